#!/usr/bin/env bash
# Learns the King James Bible, a version for each book: tools/demo.sh COMMAND FOLDER
set -euo pipefail

command=$1
folder=$2
store=$folder/bible.db

books=(genesis exodus leviticus numbers deuteronomy joshua judges ruth {1,2}-samuel {1,2}-kings
    {1,2}-chronicles ezra nehemiah esther job psalms proverbs ecclesiastes song-of-solomon isaiah
    jeremiah lamentations ezekiel daniel hosea joel amos obadiah jonah micah nahum habakkuk
    zephaniah haggai zechariah malachi matthew mark luke john acts romans {1,2}-corinthians
    galatians ephesians philippians colossians {1,2}-thessalonians {1,2}-timothy titus philemon
    hebrews james {1,2}-peter {1,2,3}-john jude revelation)
files=("${books[@]/#/$folder/}")
files=("${files[@]/%/.txt}")

# Each verse follows its reference, and each book opens with chapter 1, verse 1.
write_books() {
    bible -f gen1:1-rev22:21 </dev/null | awk -v folder="$folder" -v names="${books[*]}" '
        BEGIN { split(names, name) }
        $1 ~ /[A-Za-z]1:1$/ { close(file); file = folder "/" name[++book] ".txt" }
        { sub(/^[^ ]+ /, ""); print > file }'
}

show() {
    printf '\n$ %s' "$command"
    for word; do
        if [[ $word == *' '* ]]; then printf ' "%s"' "$word"; else printf ' %s' "$word"; fi
    done
    printf '\n'
    "$command" "$@"
}

mkdir -p "$folder"
rm -f "$store" "$store-journal"
write_books

printf '\n$ %s learn %s --each-file %s ... %s\n' "$command" "$store" "${files[0]}" "${files[-1]}"
SECONDS=0
"$command" learn "$store" --each-file "${files[@]}"
echo "Learned ${#books[@]} books in $SECONDS s."

show log "$store"
show sql "$store" "$(sed 1d "$(dirname "$0")/demo.sql")"
show diff "$store" malachi matthew
show report "$store" -o "$folder/bible.html"
echo "Open $folder/bible.html in a browser."
