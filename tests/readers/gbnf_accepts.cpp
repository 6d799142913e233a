// Prints the lines of standard input that llama.cpp accepts under the GBNF grammar in argv[1].
// Its public interface needs a model, so this declares the inner functions that do not.
// In a line, U+001E stands for a line break.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

struct llama_grammar;
struct llama_grammar_element;
struct llama_vocab;

llama_grammar *llama_grammar_init_impl(const llama_vocab *, const char *text, const char *root,
                                       bool lazy, const char **, size_t, const int *, size_t);
void llama_grammar_accept_str(llama_grammar &, const std::string &);
std::vector<std::vector<const llama_grammar_element *>> &llama_grammar_get_stacks(llama_grammar *);

static bool accepts(llama_grammar *grammar, std::string line)
{
    std::replace(line.begin(), line.end(), '\036', '\n');
    try {
        llama_grammar_accept_str(*grammar, line);
    } catch (const std::runtime_error &) {
        return false;
    }
    for (const auto &stack : llama_grammar_get_stacks(grammar))
        if (stack.empty())
            return true;
    return false;
}

int main(int, char **argv)
{
    std::ifstream file(argv[1]);
    std::string text(std::istreambuf_iterator<char>(file), {});
    llama_grammar *grammar =
        llama_grammar_init_impl(nullptr, text.c_str(), "root", false, nullptr, 0, nullptr, 0);
    if (!grammar)
        return 1;
    const auto start = llama_grammar_get_stacks(grammar);
    for (std::string line; std::getline(std::cin, line); llama_grammar_get_stacks(grammar) = start)
        if (accepts(grammar, line))
            std::cout << line << '\n';
}
