/* Which types tell a reader most. */
#ifndef COMPARE_RANKING_H
#define COMPARE_RANKING_H

#include "compare/view.h"

/* Every type that has rules, most useful first. */
id_list rank_types(version_view *view);

#endif
