# Bash completion for gramstore. Verbs and options come from the command's own help.

_gramstore_values() {
    local command=$1 store=$2
    case $3 in
    --method) echo mdl egrids emile ;;
    --format) echo lines log prose csv tsv jsonl conllu tagged trees whole ;;
    --tokens) echo words spaces chars log code ;;
    --to) echo pcfg cfg lark antlr gbnf jsgf ebnf dot json csv classes rasa bio regex grok ;;
    --sort) echo left match right ;;
    --over) echo batch source hour date month year ;;
    --from) if [[ ${COMP_WORDS[1]} == teach ]]; then echo lines rasa; else echo pcfg cfg json; fi ;;
    --at | --before)
        # compgen expands its word list, so only tags that a shell reads as plain words may pass.
        "$command" sql "$store" "SELECT tag AS '' FROM versions
                                 WHERE tag NOT GLOB '*[^A-Za-z0-9_.-]*'" 2>/dev/null
        ;;
    esac
}

_gramstore() {
    local command=$1 word=$2 before=$3 choices
    if [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        word=
    fi
    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
        choices="$("$command" --help | sed -n '/^Verbs:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
        choices+=" --help --version"
    elif [[ $word == -* ]]; then
        choices=$("$command" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -En 's/^  (-., |    )(--[a-z-]+).*/\2/p')
    else
        choices=$(_gramstore_values "$command" "${COMP_WORDS[2]}" "$before")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _gramstore gramstore
