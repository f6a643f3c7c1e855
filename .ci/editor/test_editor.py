"""What rust-analyzer does inside `bt!`. In each tree, `$` is the cursor."""

import os
import re
import unittest
from pathlib import Path

from client import Editor

ROBOT = Path(__file__).with_name("robot.rs").read_text()
# Every word that the compiler knows, as the editor must offer it.
WORDS = set(re.findall(r'=> \("(\w+)\*?", ', Path("bt-macros/src/syntax/word.rs").read_text()))
LEAVES = {"charged", "navigate", "Spin"}
FIELDS = {"battery", "docked"}

INFERRED = "pub fn tree(laps: u32, name: String) -> impl Node<Robot> { bt! { %s } }"
INLINE = "pub fn tree(laps: u32, name: String) -> impl Node<Robot> { bt! { for Robot: %s } }"
NAMED = "bt! { pub struct Tree(laps: u32, name: String) for Robot: %s }"

CORRECT = """
    #[ensure(navigate only_while charged)]
    reactive_sequence <
        charged,
        retry,
        |r| r.battery > 20,
        move |r: &Robot| r.battery > laps && name.is_empty(),
        if* < |r| r.docked, turn: Spin::new(laps), |r| Spin { turns: r.battery } >,
        match*(|r| r.docked) < true => charged, false => invert < charged > >,
        parallel(success = 1) < retry(|r| r.battery) < charged >, repeat(laps) < charged > >,
        timeout(Duration::from_secs(5)) < navigate >,
        sequence* <
            let Some(spot): Option<Spot> = nearest,
            let route: Vec<Spot> = await |_| route_to(spot),
            for stop in route < Spin::new(stop.north) >,
            match*(nearest as Option<Spot>) < Some(other) if other != spot => Spin::new(other.east), _ => charged >,
            focus(|r| -> &mut Spot { &mut r.spot }) < |at| *at == spot >,
        >,
    >"""


def setUpModule():
    global editor
    editor = Editor(os.environ["RUST_ANALYZER"], Path(os.environ["EDITOR_PACKAGE"]))
    unittest.addModuleCleanup(editor.close)


class InsideTheMacro(unittest.TestCase):
    def check(self, question, trees, assertion):
        """Types each tree in each form of the macro, and passes the answer to `assertion`."""
        for tree in trees:
            for form in (INFERRED, INLINE, NAMED):
                with self.subTest(form % tree):
                    editor.write(ROBOT + form % tree)
                    assertion(editor.ask(question))

    def completes(self, expected, *trees):
        def assertion(answer):
            # An item's label and filter have its aliases too, so read the name that it inserts.
            inserted = (item["textEdit"]["newText"] for item in (answer or {"items": []})["items"])
            offered = {re.match(r"(?:r#)?(\w*)", text)[1] for text in inserted}
            self.assertEqual(expected - offered, set())

        self.check("completion", trees, assertion)

    def explains(self, text, *trees):
        def assertion(answer):
            self.assertIn(text, answer["contents"]["value"])
            self.assertNotRegex(answer["contents"]["value"], r"__|bt_argument|::runtime")

        self.check("hover", trees, assertion)

    def goes_to(self, definition, *trees):
        def line(place):
            text = ROBOT if place["uri"] == editor.file["uri"] else Path(place["uri"].removeprefix("file://")).read_text()
            return text.split("\n")[place["range"]["start"]["line"]].strip()

        self.check("definition", trees, lambda places: self.assertEqual({line(place) for place in places}, {definition}))

    def test_completes_a_word_in_front_of_its_children(self):
        self.assertIn("reactive_sequence", WORDS)
        self.completes(
            WORDS,
            "rea$ < charged, navigate >",
            "seq$* < charged, navigate >",
            "race < charged, inv$ < navigate > >",
            "race < charged, time$(Duration::ZERO) < navigate > >",
            "race < charged, inv$ <",
        )

    def test_completes_words_and_leaves_where_either_may_stand(self):
        self.completes(
            WORDS | LEAVES | {"laps"},
            "$",
            "rea$",
            "race < $ >",
            "race < charged, $ >",
            "race < na$, charged >",
            "race < charged, inv$ navigate >",
            "race < charged, time$(Duration::ZERO) >",
            "match*(|r: &Robot| r.docked) < true => $ >",
            "race < |r| r.docked, step: na$ >",
            "race < charged, invert < na$",
        )

    def test_completes_the_fields_of_a_closure(self):
        self.completes(
            FIELDS,
            "race < charged, |r| r.$ >",
            "race < |r| r.$, charged >",
            "race < charged, |r| r.bat$ >",
            "race < charged, |r| r.$ > 20 >",
            "race < charged, |r| r.docked && r.$ >",
            "race < charged, |r| { r.$ } >",
            "race < charged, |r| Spin::new(r.$) >",
            "race < charged, invert < |r| r.$",
            "race < charged, invert < |r| r.bat$",
            "race < |r: &Robot| r.$ >",
            "retry(|r| r.$) < charged >",
            "match*(|r| r.$) < _ => charged >",
        )

    def test_completes_inside_leaves_and_arguments(self):
        self.completes({"new"}, "race < charged, Spin::$ >", "race < charged, Spin::n$(1) >")
        self.completes({"turns"}, "race < charged, Spin { $ } >", "race < charged, |_| Spin { tu$ } >")
        self.completes({"laps"}, "race < charged, |r| r.battery > la$ >", "race < Spin::new($) >", "retry($) < charged >")
        self.completes({"from_secs"}, "timeout(Duration::$) < navigate >")

    def test_completes_values_and_their_fields(self):
        found = "sequence* < charged, let Some(spot): Option<Spot> = nearest, %s >"
        self.completes({"spot"}, found % "Spin::new(sp$)", found % "|r| r.spot == sp$", found % "retry($) < navigate >")
        self.completes(
            {"north", "east"},
            found % "Spin::new(spot.$)",
            found % "|r| r.battery > spot.no$",
            found % "let same: Spot = spot, |_| same.$",
            found % "let route: Vec<Spot> = await |_| route_to(spot), for stop in route < Spin::new(stop.$) >",
            "for stop in ROUND < sequence* < charged, |_| stop.$ > >",
            "match*(nearest as Option<Spot>) < Some(spot) => Spin::new(spot.$), _ => charged >",
            "match*(nearest as Option<Spot>) < Some(spot) if spot.n$ == 1 => navigate, _ => charged >",
            "race < charged, focus(|r| -> &mut Spot { &mut r.spot }) < |at| at.$ > >",
        )
        self.completes(FIELDS, "sequence* < charged, let level: u32 = |r| r.$ >", "race < charged, focus(|r| &mut r.$) < navigate > >")

    def test_infers_the_types_of_values(self):
        for tree in (
            "sequence* < let Some(spot) = nearest, let route = await |_| route_to(spot), for stop in route < |_| stop.$ > >",
            "sequence* < charged, let spot = |r| r.spot, Spin::new(spot.$) >",
            "match*(nearest) < Some(spot) => Spin::new(spot.$), _ => charged >",
            "race < charged, focus(|r| &mut r.spot) < |at| at.$ > >",
        ):
            with self.subTest(tree):
                editor.write(ROBOT + INFERRED % tree)
                self.assertIn("north", [item["filterText"] for item in editor.ask("completion")["items"]])

    def test_explains_words(self):
        self.explains("remembers which is running", "seq$uence* < charged, navigate >", "seq$uence* < charged,")
        self.explains("tests once", "i$f* < charged, navigate >", "r#i$f* < charged, navigate >")
        self.explains("fails at the deadline", "time$out(Duration::ZERO) < navigate >")
        self.explains("picks an arm", "reactive_m$atch(|r: &Robot| r.docked) < _ => navigate >")
        self.explains("for each item", "fo$r stop in ROUND < navigate >")
        self.explains("has failed n times", "re$try(2) < retry >")

    def test_explains_leaves(self):
        self.explains("Drives to the goal", "race < charged, navi$gate >", "race < navi$gate, |r| r.")
        self.explains("Turns on the spot", "race < charged, Sp$in::new(1) >")
        self.explains("Drives to the goal", "finally < navi$gate, retry >", "match*(|r| r.docked) < _ => navi$gate >")
        self.explains("named like a word", "retry(2) < re$try >")
        self.explains("battery: u32", "race < charged, |r| r.bat$tery > 20 >")

    def test_goes_to_definitions(self):
        self.goes_to("pub fn navigate(_: &mut Robot) -> Status {", "race < navi$gate >", "race < navi$gate, |r| r.")
        self.goes_to("pub struct Spin {", "race < charged, Sp$in::new(1) >")
        self.goes_to("pub battery: u32,", "race < charged, |r| r.bat$tery > 20 >")
        self.goes_to("pub enum timeout {}", "time$out(Duration::ZERO) < navigate >")

    def test_a_correct_tree_has_no_diagnostics(self):
        self.check("diagnostic", [CORRECT, "r#if* < charged, navigate >"], lambda report: self.assertEqual(report["items"], []))

    def test_a_tree_may_be_generic_and_its_context_may_borrow(self):
        tree = """
            pub struct Npc<'a> { pub health: &'a mut u32 }
            fn idle<C>(_: &mut C) {}
            bt! {
                pub struct Guard<N: for<'a> Node<Npc<'a>>>(action: N, low: u32) for Npc<'_>:
                sequence* < idle, |npc| *npc.$health > low, action >
            }"""
        editor.write(ROBOT + tree)
        self.assertIn("health", [item["filterText"] for item in editor.ask("completion")["items"]])
        self.assertEqual(editor.ask("diagnostic")["items"], [])

    def test_a_half_typed_tree_is_still_a_node(self):
        for tree in ("bt! { race < charged, |r| r. }", "{ bt! { struct Tree for Robot: race < charged, inv } Tree::new() }"):
            editor.write(ROBOT + "pub fn run() { let mut tree = %s; tree.$ }" % tree)
            self.assertIn("tick", [item["filterText"] for item in editor.ask("completion")["items"]])

    def test_a_wrong_tree_has_its_diagnostic(self):
        self.check("diagnostic", ["rase < charged >"], lambda report: self.assertIn("did you mean `race`", str(report)))
