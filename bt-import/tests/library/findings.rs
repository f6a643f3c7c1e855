//! Errors, warnings and limits.

use std::fmt::Write;

use crate::{assert_has, file, import};

const SUB: &str = "<BehaviorTree ID='Sub'><Script code='y := x + 1'/></BehaviorTree>";

/// Asserts that a tree with one of the `cases` on each line gets just their findings.
#[track_caller]
fn assert_findings(level: &str, cases: &[(&str, &str)]) {
    let nodes: Vec<_> = cases.iter().map(|case| case.0).collect();
    let result = import(file(&format!("<Sequence><A/>{}</Sequence>", nodes.join("\n")), SUB));
    let said = result.map_or_else(|errors| errors, |module| module.warnings);
    let lines: Vec<_> =
        said.lines().filter(|line| level == "warning" || !line.contains(": warning: ")).collect();
    assert_eq!(lines.len(), cases.len(), "{said}");
    for (number, (line, (_, reason))) in lines.into_iter().zip(cases).enumerate() {
        assert_has(line, &format!("a.xml:{}: {level}: {reason}", number + 1));
    }
}

#[test]
fn all_errors_come_at_once() {
    assert_findings(
        "error",
        &[
            ("<SubTree ID='Gone'/>", "there is no tree `Gone`"),
            ("<SubTree/>", "`<SubTree>` needs an `ID`"),
            ("<SubTree ID='Sub'><A/></SubTree>", "a `<SubTree>` has no children"),
            ("<IfThenElse><A/></IfThenElse>", "`IfThenElse` takes 2 or 3 children, and has 1"),
            ("<Sequence/>", "`Sequence` takes 1 or more children, and has 0"),
            ("<Repeat><A/></Repeat>", "`Repeat` needs `num_cycles`"),
            ("<Repeat num_cycles='many'><A/></Repeat>", "in `num_cycles`: `many` is no `i32`"),
            ("<Sleep msec='-1'/>", "in `msec`: `-1` is no `u32`"),
            ("<Sleep msec=''/>", "`msec` is empty"),
            ("<Inverter fast='1'><A/></Inverter>", "`Inverter` has no port `fast`"),
            (
                "<Parallel success_count='2'><A/></Parallel>",
                "`success_count` is more than the 1 children",
            ),
            ("<RunOnce then_skip='{k}'><A/></RunOnce>", "`then_skip` must be true or false"),
            ("<Precondition if='true' else='IDLE'><A/></Precondition>", "`else` must be SUCCESS"),
            (
                "<TryCatch catch_on_halt='true'><A/><A/></TryCatch>",
                "`catch_on_halt` cannot be kept",
            ),
            (
                "<IfThenElse><A _skipIf='b'/><A/></IfThenElse>",
                "this test of `IfThenElse` can be SKIPPED",
            ),
            (
                "<Fallback><TryCatch><A _skipIf='b'/><A/></TryCatch><A/></Fallback>",
                "this `TryCatch` can be SKIPPED",
            ),
            (
                "<Switch2 variable='{b}' case_1='1' case_2='2'><A/><A/><A/></Switch2>",
                "a switch compares texts and numbers",
            ),
            ("<A _while='a +'/>", "in `_while`: expected a value at the end"),
            ("<A _post='a := (1'/>", "in `_post`: expected `)` at the end"),
            (
                "<Script code='a := b := 1'/>",
                "in `code`: an assignment must be a statement of its own",
            ),
            ("<Script code='a := 1 % 2'/>", "in `code`: scripts have no `%`"),
            ("<Script code='a := 1x'/>", "in `code`: `1x` is not a number"),
            ("<Script code=\"a := 'x\"/>", "in `code`: a quote is never closed"),
            ("<Script code=' ; '/>", "in `code`: the script is empty"),
            (
                "<Script code=\"s := 'x' + 1\"/>",
                "in the value for `s`: `+` does not work on this text",
            ),
            ("<A _successIf='s'/>", "in `_successIf`: a `String` stands where a `bool` is needed"),
        ],
    );
}

#[test]
fn what_is_doubtful_or_different_gets_a_warning() {
    assert_findings(
        "warning",
        &[
            (
                "<inverter><A/></inverter>",
                "`inverter` is taken for a node of your own: did you mean `Inverter`?",
            ),
            ("<A _skipif='a'/>", "the engine ignores `_skipif`"),
            ("<Script code='a == 1'/>", "a statement assigns nothing"),
            (
                "<A _while='a || a &amp;&amp; a'/>",
                "`_while` is read as BehaviorTree.CPP 4.9 reads it",
            ),
            ("<Script code='n := 10 - 3 - 2'/>", "`code` is read as BehaviorTree.CPP 4.9 reads it"),
            (
                "<Mine><A _skipIf='a'/></Mine>",
                "this can be SKIPPED, which `Mine` above it then sees as Success",
            ),
            (
                "<SequenceWithMemory><A/><A/></SequenceWithMemory>",
                "the engine gives Running after a child",
            ),
            ("<WhileDoElse><A/><A/></WhileDoElse>", "if this test gives Running"),
            (
                "<Switch2 variable='{s}' case_1='a' case_2='a'><A/><A/><A/></Switch2>",
                "`case_2` repeats an earlier case",
            ),
            (
                "<ReactiveSequence><Sleep msec='5'/><A/></ReactiveSequence>",
                "starvation: the `ReactiveSequence` at line 10",
            ),
            (
                "<ReactiveSequence><Fallback><A/><B/></Fallback><A/></ReactiveSequence>",
                "late halt: `B` is ticked before",
            ),
        ],
    );
    assert_has(
        &import(file("<SubTree ID='Sub'/>", SUB)).unwrap().warnings,
        "`x` is read, but nothing writes it",
    );
    assert_has(
        &import(file("<A _skipIf='a'/>", "")).unwrap().warnings,
        "`Main` can be SKIPPED as a whole",
    );
}

#[test]
fn sound_trees_get_no_warning_and_no_allow() {
    let node = "<ReactiveSequence><A/><Inverter><A/></Inverter><A _while='(a || a) &amp;&amp; a'/></ReactiveSequence>";
    let module = import(file(node, "")).unwrap();
    assert_eq!(module.warnings, "");
    assert!(!module.trees.contains("#[allow"));
}

#[test]
fn a_late_halt_is_allowed_at_its_leaf_in_a_subtree() {
    let node = "<ReactiveFallback><SubTree ID='Flee'/><A/></ReactiveFallback>";
    let module = import(file(
        node,
        "<BehaviorTree ID='Flee'><Sequence><A/>\n<Run/></Sequence></BehaviorTree>",
    ))
    .unwrap();
    assert_has(
        &module.warnings,
        "a.xml:2: warning: late halt: `Run` is ticked before the `ReactiveFallback` at line 1",
    );
    assert_has(&module.trees, "#[allow(late_halt)]\n        Run::default(),");
}

#[test]
fn a_finding_stays_on_its_line() {
    assert_eq!(
        import(file("<SubTree ID='a&#10;&#27;b'/>", ""))
            .unwrap_err()
            .matches(char::is_control)
            .count(),
        0
    );
}

#[test]
fn the_limits_are_the_macros() {
    let deep = |levels: usize, leaf| {
        file(
            &format!(
                "{}{leaf}{}",
                "<Inverter>".repeat(levels - 1),
                "</Inverter>".repeat(levels - 1)
            ),
            "",
        )
    };
    assert!(import(deep(128, "<A/>")).is_ok());
    assert_has(&import(deep(128, "<A _post='a := 1'/>")).unwrap_err(), "more than 128 levels deep");
    for levels in [129, 100_000] {
        assert_has(&import(deep(levels, "<A/>")).unwrap_err(), "this is more than 128 levels deep");
    }

    let wide =
        |nodes: usize| file(&format!("<Sequence>{}</Sequence>", "<A/>".repeat(nodes - 1)), "");
    assert!(import(wide(4096)).is_ok());
    assert_has(&import(wide(4097)).unwrap_err(), "more than 4096 nodes");
}

#[test]
fn a_statement_has_limits() {
    let script = |code: String| import(file(&format!("<Script code='a := {code}'/>"), ""));
    let too_heavy = "more than `bt!` can parse";
    for (piece, most, last, reason) in [
        ("a + ", 43, "1 + -1", too_heavy),
        ("a + ", 41, "-(1 + 0.5) + 1 + 1 + 1 + 1 + 1 + 1", too_heavy),
        ("a * ", 43, "1", too_heavy),
        ("(a - a) * ", 32, "1", "more than 64 operators"),
        ("b &lt; b || ", 16, "true", too_heavy),
        ("1 + ", 64, "1", "more than 64 operators"),
        ("1 + ", 61, "1 &lt; 2 &lt; 3", "more than 64 operators"),
    ] {
        assert_eq!(script(piece.repeat(most) + last).err(), None, "{piece}");
        assert_has(&script(piece.repeat(most + 1) + last).unwrap_err(), reason);
    }
    assert!(script(format!("&apos;&quot;{}&apos;", "\\..".repeat(1000))).is_ok());
    assert_has(&script("(".repeat(100_000)).unwrap_err(), "nests more than 16 deep");
}

#[test]
fn calls_may_not_multiply_or_nest_without_bound() {
    let chain = |trees: usize, calls: usize| {
        let mut more = format!("<BehaviorTree ID='T{trees}'><A/></BehaviorTree>");
        for tree in 0..trees {
            let calls = format!("<SubTree ID='T{}'/>", tree + 1).repeat(calls);
            write!(more, "<BehaviorTree ID='T{tree}'><Sequence>{calls}</Sequence></BehaviorTree>")
                .unwrap();
        }
        import(file("<SubTree ID='T0'/>", &more))
    };
    assert_has(&chain(100, 2).unwrap_err(), "more than 65536 nodes");
    assert_has(&chain(128, 1).unwrap_err(), "subtrees nest more than 128 deep");
    assert_has(&chain(127, 1).unwrap().warnings, "recursion_limit");
}

#[test]
fn the_module_may_have_just_65536_nodes() {
    let sub =
        format!("<BehaviorTree ID='T'><Sequence>{}</Sequence></BehaviorTree>", "<A/>".repeat(254));
    let main = format!("<Sequence>{}</Sequence>", "<SubTree ID='T'/><A/>".repeat(255));
    assert!(import(file(&main, &sub)).is_ok());
}

#[test]
fn many_nested_control_nodes_get_a_hint_for_rustc() {
    let warnings = |levels: usize| {
        let node = format!("{}<A/>{}", "<Mine>".repeat(levels), "</Mine>".repeat(levels));
        import(file(&node, "")).unwrap().warnings
    };
    assert_eq!(warnings(16), "");
    assert_has(&warnings(17), "recursion_limit");
}

#[test]
fn nav2s_nodes_are_checked_too() {
    assert_findings(
        "error",
        &[
            ("<RecoveryNode><A/></RecoveryNode>", "`RecoveryNode` takes 2 children, and has 1"),
            (
                "<RecoveryNode><A/><A _skipIf='a'/></RecoveryNode>",
                "this can be SKIPPED, and what that does to `RecoveryNode`",
            ),
            ("<RoundRobin><A _skipIf='a'/></RoundRobin>", "this `RoundRobin` can be SKIPPED"),
            ("<RateController hz='0'><A/></RateController>", "`hz` must be a rate above zero"),
            (
                "<PipelineSequence><RateController _while='a'><A/></RateController><A/></PipelineSequence>",
                "with conditions around it",
            ),
        ],
    );
    assert_findings(
        "warning",
        &[
            (
                "<RateController><A/></RateController>",
                "under `Sequence`, which resets it, this `RateController` limits nothing",
            ),
            (
                "<PipelineSequence><A _skipIf='a'/><A/></PipelineSequence>",
                "the pipeline asks this node's conditions each time",
            ),
            (
                "<RecoveryNode number_of_retries='{n}'><A/><A/></RecoveryNode>",
                "`number_of_retries` is read when this node starts",
            ),
            (
                "<RoundRobin><A/><A/></RoundRobin>",
                "without `wrap_around`, this fails when its last child ends",
            ),
            (
                "<RateController gain='2'/>",
                "this is not how the library's `RateController` is written",
            ),
        ],
    );
}

#[test]
fn round_robin_wraps_in_format_3() {
    let module =
        import("<root><BehaviorTree><RoundRobin><A/><A/></RoundRobin></BehaviorTree></root>")
            .unwrap();
    assert_has(&module.trees, "round_robin < ");
}
