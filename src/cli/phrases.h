/* How the reports on types, rules and versions word their JSON. Strings last until the process
 * ends. */
#ifndef CLI_PHRASES_H
#define CLI_PHRASES_H

#include <jansson.h>

/* `item` is each element in turn of the array under `key`. */
#define for_items(item, object, key)                                                               \
    for (size_t item##_place = 0; item##_place < json_array_size(json_object_get(object, key));    \
         item##_place++)                                                                           \
        for (const json_t *(item) = json_array_get(json_object_get(object, key), item##_place);    \
             (item); (item) = NULL)

/* The length of the array under `key`. */
long long count_of(const json_t *object, const char *key);
/* Each gives "-" for null. A percentage is 0% or 100% only if it is exactly so. */
const char *percent_of(const json_t *object, const char *key);
const char *decimal_of(const json_t *object, const char *key, int places);
/* At most `width` characters, the last of them "…" if the text was cut. */
const char *clipped(const char *text, size_t width);
/* The bytes of the first `width` characters; and the last so many. */
int head_size(const char *text, size_t width);
const char *tail_of(const char *text, size_t width);
/* The text under `key` with [brackets] round its characters from "start" up to "end". If it is
 * wider than `width`, the part that holds the opening bracket. */
const char *marked(const json_t *example, const char *key, size_t width);
/* The file's name and the line: "genesis.txt:12". */
const char *place_phrase(const json_t *example);

/* "open", "noun phrase", "open noun", "category 40"; or nothing. */
const char *traits_phrase(const json_t *type);
/* The id under `key`, then the name if there is one: "T12 city". */
const char *type_heading(const json_t *type, const char *key);
/* The id and the label: "T12<Paris|Lima|…>". */
const char *type_phrase(const json_t *type, const char *key);
/* "T3 -> fly to <city>". */
const char *rule_line(const json_t *rule);

#endif
