import java.io.*;
import java.nio.charset.StandardCharsets;
import org.antlr.v4.runtime.*;

/** Prints the lines of standard input that an export's parser accepts. U+001E is a line break.  */
public class Accepts {
    public static void main(String[] arguments) {
        var out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        in.lines().filter(Accepts::accepts).forEach(out::println);
    }

    private static boolean accepts(String line) {
        var lexer = new GramstoreLexer(CharStreams.fromString(line.replace('\036', '\n')));
        var parser = new GramstoreParser(new CommonTokenStream(lexer));
        parser.start();
        return parser.getNumberOfSyntaxErrors() == 0;
    }
}
