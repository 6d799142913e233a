#include "text/type_name.h"

size_t type_name_size(slice text)
{
    size_t size = 0;
    for (size_t next = 0; next < text.size; size = next) {
        UChar32 character = next_character(text, &next);
        bool in_word = U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_N_MASK);
        bool arrow = character == '-' && character_at(text, next) == '>';
        if (arrow || !(in_word || is_one_of(character, size ? "_/^<>-" : "_/")))
            break;
    }
    return size;
}
