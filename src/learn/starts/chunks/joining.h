/* Joins classes into broader ones, most alike first. Punctuation keeps its classes and numbers. */
#ifndef LEARN_STARTS_CHUNKS_JOINING_H
#define LEARN_STARTS_CHUNKS_JOINING_H

#include "learn/starts/chunks/classes.h"

typedef struct joining joining;

joining *joining_new(region *memory, const class_set *tight);
/* Joins on until at most `wanted` classes of words stand. Returns each tight class's joined one. */
class_id *joining_down_to(region *memory, joining *j, double wanted);

class_set classes_joined(region *memory, const class_set *tight, const class_id *broad_of);

#endif
