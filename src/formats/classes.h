/* Each word's broad class. */
#ifndef FORMATS_CLASSES_H
#define FORMATS_CLASSES_H

#include "formats/outline.h"

/* By symbol; ID_NONE for a word that no type but S has as a whole rule. A word's class is the type
 * that most often derives it so, or that type's commonest parent among the types that do nothing
 * but choose between word classes and words. */
const symbol_id *word_classes(region *memory, const outline *o);

#endif
