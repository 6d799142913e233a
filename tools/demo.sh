#!/usr/bin/env bash
# Learns a log, requests, a format and the King James Bible: tools/demo.sh COMMAND FOLDER
set -euo pipefail

command=$1
folder=$2
examples=$(dirname "$0")/../examples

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

show_log() {
    local store=$folder/shop.db
    python3 "$examples/shop_log.py" 2027-01-05 > "$folder/tue.log"
    python3 "$examples/shop_log.py" 2027-01-06 --deploy > "$folder/wed.log"
    show learn "$store" --each-file "$folder/tue.log" "$folder/wed.log"
    show templates "$store"
    show diff "$store"
}

show_requests() {
    local store=$folder/chat.db
    "$command" import "$folder/source.db" "$examples/requests.cfg" > /dev/null
    "$command" generate "$folder/source.db" -n 2000 > "$folder/requests.txt"
    show learn "$store" "$folder/requests.txt"
    show teach "$store" --examples "$examples/requests-marked.txt"
    show templates "$store" -n 8
    echo 'play purple zeppelin on songbird' > "$folder/new.txt"
    show parse "$store" "$folder/new.txt"
}

show_format() {
    local store=$folder/offers.db
    python3 "$examples/offers.py" "$folder/offers"
    show learn "$store" "$folder/offers" --format whole --tokens code
    show export "$store" --to ebnf
    show generate "$store" -n 2
}

show_books() {
    local store=$folder/bible.db
    write_books
    printf '\n$ %s learn %s --each-file %s ... %s | tail -n 8\n' \
        "$command" "$store" "${files[0]}" "${files[-1]}"
    SECONDS=0
    "$command" learn "$store" --each-file "${files[@]}" | tail -n 8
    echo "Learned ${#books[@]} books in $SECONDS s."
    show sql "$store" "$(sed 1d "$(dirname "$0")/demo.sql")"
    show compare "$store" malachi matthew -n 1
    show report "$store" -o "$folder/bible.html"
    echo "Open $folder/bible.html in a browser."
}

mkdir -p "$folder"
rm -f "$folder"/{shop,source,chat,offers,bible}.db{,-journal}
for kind in log requests format books; do
    printf '\n======== %s ========\n' "$kind"
    "show_$kind"
done
