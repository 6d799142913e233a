#include "formats/names.h"

static const char *respelled(region *memory, slice label, const name_style *style)
{
    text_buffer name = {0};
    vec_append(memory, &name, style->prefix, strlen(style->prefix));
    for (size_t next = 0; next < label.size;) {
        UChar32 character = next_character(label, &next);
        bool plain = character < 0x80 && u_isalnum(character);
        if (!name.count && !(plain && u_isalpha(character)))
            vec_push(memory, &name, 't');
        character = style->lower_case ? u_tolower(character) : character;
        vec_push(memory, &name, plain ? (char)character : style->filler);
    }
    vec_push(memory, &name, '\0');
    return name.at;
}

const char **names_in_style(region *memory, const outline *o, const name_style *style)
{
    const char **names = NEW(memory, const char *, o->grammar->symbols.count);
    interner *taken = interner_new(memory);
    for (size_t i = 0; i < COUNT_OF(style->reserved) && style->reserved[i]; i++)
        interner_add(taken, style->reserved[i], strlen(style->reserved[i]));
    for_each (type, &o->types) {
        const char *label = outline_text(o, type->symbol);
        bool helper = o->grammar->symbols.at[type->symbol].traits.helper;
        const char *name = respelled(memory, slice_of(label + (helper && *label == '_')), style);
        name = helper ? region_format(memory, "%s%s", style->helper_prefix, name) : name;
        while (interner_find(taken, name, strlen(name)) != ID_NONE)
            name = region_format(memory, "%s%c%td", name, style->filler, type - o->types.at);
        interner_add(taken, name, strlen(name));
        names[type->symbol] = name;
    }
    return names;
}

const char *exported_label(region *memory, const outline *o, symbol_id id)
{
    const symbol *s = &o->grammar->symbols.at[id];
    return s->traits.helper && *s->text != '_' ? region_format(memory, "_%s", s->text) : s->text;
}

const char *const *names_for_nltk(region *memory, const outline *o)
{
    const char **names = NEW(memory, const char *, o->grammar->symbols.count);
    for_each (type, &o->types) {
        const char *label = names[type->symbol] = exported_label(memory, o, type->symbol);
        if (!is_type_name(slice_of(label)))
            region_fail(memory, GS_USAGE,
                        "the name '%s' cannot be written in this format; rename the type with "
                        "letters, digits and '_', or export --to json",
                        label);
    }
    return names;
}

const char *name_apart(region *memory, interner *taken, const char *name)
{
    const char *apart = name;
    for (unsigned number = 2; interner_find(taken, apart, strlen(apart)) != ID_NONE; number++)
        apart = region_format(memory, "%s_%u", name,
                              number > 9 ? interner_count(taken) + number : number);
    interner_add(taken, apart, strlen(apart));
    return apart;
}

const char *in_capitals(region *memory, const char *name)
{
    char *capitals = region_format(memory, "%s", name);
    for (char *c = capitals; *c; c++)
        *c = (char)u_toupper(*c);
    return capitals;
}
