/* Edits that keep every derivation valid.
 *
 * An edit touches rules only. It retires a rule by naming the fragment of derivation that takes
 * its place, and model_refresh later brings all derivations up to date in one pass:
 *
 *     r: A -> a X Y b     fold X Y into Z     r': A -> a Z b     z: Z -> X Y
 *     r is replaced by the fragment  r' z HOLE HOLE,  the holes taking r's subtrees in order
 *
 * Edits are for drafts: a working set lacks the derivations that they would have to reach. */
#ifndef GRAMMAR_EDIT_H
#define GRAMMAR_EDIT_H

#include "grammar/model.h"

#define HOLE (ID_NONE - 1)

/* Moves a live rule's frequency to each rule of `fragment`, and its prior to the first. The
 * fragment derives the rule's body, with a HOLE for each type in it, and does not use the rule. */
void edit_replace(grammar *g, rule_id id, derivation fragment);

/* Replaces a rule by one with this head and body, which has as many types. Returns that rule, or
 * ID_NONE if it would be A -> A, which is dropped. */
rule_id edit_rewrite(grammar *g, rule_id id, symbol_id head, const symbol_id *body,
                     uint32_t length);

/* In rule `id`, puts the head of rule `part` in place of each occurrence of its body, from the
 * left and without overlap. Returns the rule that results, as edit_rewrite does; `id` if none. */
rule_id edit_fold_in(grammar *g, rule_id id, rule_id part);

/* Folds `part` into every rule with a longer body, and those of other heads with the same. */
void edit_fold(grammar *g, rule_id part);

/* Renames type `gone` to `kept` everywhere; rules that become equal are joined. `gone` is not S. */
void edit_merge(grammar *g, symbol_id kept, symbol_id gone);

/* Rewrites the derivations that hold replaced rules. Call it after edits and before any other
 * function of model.h. */
void model_refresh(model *m);

#endif
