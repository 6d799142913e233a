#!/bin/sh
# Writes the man page from the command's own help: tools/manpage.sh COMMAND
set -eu

command=$1
export LC_ALL=C ARGP_HELP_FMT=rmargin=1000,no-dup-args-note

# Help text on standard input, as roff.
as_roff() {
    sed -e 's/\\/\\e/g; s/-/\\-/g' -e "s/'/\\\\(aq/g" | awk '
        function end_example() { if (example) print ".EE\n.PP"; example = 0 }
        function item(line) {
            sub(/^ +/, "", line)
            split(line, part, /   */)
            print ".TP\n.B " part[1] "\n" part[2]
        }
        /^Usage: / { sub(/^Usage: /, ""); print ".B " $0 "\n.PP"; next }
        /^ +(\\-\?, |\\-\\-usage)/ { next }
        /^$/ { end_example(); next }
        /^ ?[A-Z][a-z ]*:$/ { sub(/^ /, ""); print ".PP\n" $0; next }
        /^  gramstore / { if (!example) print ".IP\n.EX"; example = 1; print substr($0, 3); next }
        /^          / { sub(/^ +/, ""); print; next }
        /^  / { item($0); next }
        { print }
        END { end_example() }'
}

verbs() {
    "$command" --help | sed -n '/^Verbs:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

cat <<END
.TH GRAMSTORE 1 "" "$("$command" --version)" "User Commands"
.SH NAME
gramstore \- learn a context-free grammar from sentences, versioned in SQLite
.SH SYNOPSIS
END
"$command" --help | as_roff
echo .SH VERBS
for verb in $(verbs); do
    echo ".SS $verb"
    "$command" "$verb" --help | as_roff
done
cat <<'END'
.SH ENVIRONMENT
.TP
.B NO_COLOR
When set and not empty, headings on a terminal are plain.
.SH SEE ALSO
.BR sqlite3 (1)
END
