"""e-GRIDS and EMILE through the command and the store."""

import math

from support import ANIMALS, GRAMMARS, CommandTest

DRINKS = [f"John {verb} {drink}" for verb in ("makes", "likes") for drink in ("thé", "coffee")]
MORE_DRINKS = ["John makes soup", "John likes soup", "we pour thé"]


class Egrids(CommandTest):
    def test_a_version_reports_the_papers_lengths(self):
        [version] = self.learn(["the dog ran", "the dog barked"], "--method", "egrids",
                               "--min-gain", 1000)
        self.assertAlmostEqual(version["grammar_bits"], 14 * math.log2(5) + 4 * 2)
        self.assertAlmostEqual(version["data_bits"], 2)

    def test_the_lengths_stay_right_through_batches_and_reverts(self):
        self.learn(ANIMALS + DRINKS, "--method", "egrids", "--batch-size", 20)
        self.gramstore("check", self.STORE)
        self.gramstore("revert", self.STORE, 3, "--only")
        self.gramstore("check", self.STORE)

    def test_an_imported_grammar_is_generalised_not_replaced(self):
        self.gramstore("import", self.STORE, GRAMMARS / "dyck.cfg")
        self.learn(["( ) x", "( ( ) )"], "--method", "egrids")
        self.gramstore("check", self.STORE)
        [deep] = self.json_lines("parse", self.STORE, stdin="( ( ( ) ( ) ) ) ( )\n")
        self.assertEqual(deep["status"], "full")

    def test_an_absurd_beam_is_refused(self):
        message = self.error("learn", self.STORE, "--method", "egrids", "--beam", 100000,
                             stdin="a b\n")
        self.assertIn("--beam 1000 or less", message)


class Emile(CommandTest):
    def members(self, side, *arguments):
        """Those of the type that has "coffee", by their roles."""
        rows = self.query(f"SELECT {side} AS text, role FROM type_{side}s WHERE type IN "
                          "(SELECT type FROM type_expressions WHERE expression = 'coffee')",
                          *arguments)
        return {row["text"]: row["role"] for row in rows}

    def coffee_block(self):
        return self.column("SELECT block FROM block_expressions WHERE expression = 'coffee'")

    def test_a_later_batch_grows_a_block_and_history_keeps_its_states(self):
        self.learn(DRINKS, "--method", "emile")
        first = {"thé": "characteristic", "coffee": "characteristic"}
        self.assertEqual(self.members("expression"), first)
        block = self.coffee_block()

        self.learn(MORE_DRINKS)
        self.assertEqual(self.coffee_block(), block)
        self.assertEqual(self.members("expression"), {**first, "soup": "characteristic"})
        self.assertEqual(self.members("context"), {"John makes (.)": "characteristic",
                                                   "John likes (.)": "characteristic",
                                                   "we pour (.)": "secondary"})
        self.assertEqual(self.members("expression", "--at", 1), first)

        for undo in ((2, "--only"), (1,)):
            self.gramstore("revert", self.STORE, *undo)
            self.assertEqual(self.members("expression"), first)
        self.gramstore("prune", self.STORE, "--before", 4)
        self.assertEqual(self.members("expression"), first)
        self.learn(["John makes milk", "John likes milk"])
        self.assertEqual(self.coffee_block(), block)
        self.gramstore("check", self.STORE)

    def test_show_lists_the_roles_of_any_version(self):
        self.learn(DRINKS + MORE_DRINKS, "--method", "emile")
        [drink] = self.column("SELECT type FROM type_expressions WHERE expression = 'coffee'")
        self.learn(["we spill thé"])
        newest = self.gramstore("show", self.STORE, drink)
        self.assertRegex(newest, r"secondary +we spill \(\.\)")
        older = self.gramstore("show", self.STORE, drink, "--at", 1)
        self.assertRegex(older, r"secondary +we pour \(\.\)")
        self.assertNotIn("spill", older)

    def test_the_settings_last_until_they_are_given_again(self):
        self.learn(DRINKS, "--method", "emile", "--expression-length", 1)
        longest = ("SELECT max(expression LIKE '% %') FROM block_expressions "
                   "WHERE role <> 'secondary'")
        self.learn(MORE_DRINKS)
        self.assertEqual(self.column(longest), [0])
        self.learn(["John likes milk"], "--expression-length", 2)
        self.assertEqual(self.column(longest), [1])

    def test_a_rebuild_changes_the_method_and_its_blocks(self):
        self.learn(ANIMALS, "--method", "egrids")
        for method, has_blocks in (("emile", 1), ("egrids", 0)):
            self.gramstore("learn", self.STORE, "--rebuild", "--method", method)
            self.assertEqual(self.column("SELECT count(*) > 0 FROM blocks"), [has_blocks])
            self.gramstore("check", self.STORE)

    def test_an_imported_grammar_lasts_until_a_rebuild(self):
        self.gramstore("import", self.STORE, self.write(
            "calls.cfg", "S -> 'call' WHO | 'page' WHO\nWHO -> 'Ann' | 'Bo' | 'Cy'\n"))
        named = "SELECT type, frequency FROM types WHERE name = 'WHO'"
        [who] = self.column(named)
        self.learn(DRINKS + ["call Ann", "call Bo"], "--method", "emile")
        self.learn(MORE_DRINKS + ["page Ann"])
        self.assertEqual(self.query(named), [{"type": who, "frequency": 3}])
        self.assertIn("soup", self.members("expression"))
        self.gramstore("check", self.STORE)
        self.assertEqual(self.json("parse", self.STORE, stdin="page Cy\n")["status"], "full")
        self.gramstore("learn", self.STORE, "--rebuild")
        self.assertEqual(self.json("parse", self.STORE, stdin="page Cy\n")["status"], "partial")

    def test_characters_give_the_structure_of_words(self):
        words = [stem + ending for stem in ("walk", "jump", "lift", "mend")
                 for ending in ("s", "ed", "er", "ing")]
        self.learn(words[:-1], "--method", "emile", "--tokens", "chars")
        [unseen] = self.json_lines("parse", self.STORE, stdin="mending\n")
        self.assertEqual(unseen["status"], "full")
