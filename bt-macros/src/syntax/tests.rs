//! What is concluded from the spelling of users' code.

use proc_macro2::{Delimiter, Group, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::Parser;
use syn::{Expr, Pat};

use super::pattern::enum_type;
use super::text::as_written;
use super::{
    Exact, Header, Kind, Leaf, MAX_BINDERS, Storage, bindings, context_reader, inside_ok,
    is_constant, is_constant_argument, is_constant_control, is_irrefutable, is_stub,
    mentioned_paths, mentions, output, reads_context,
};
use crate::errors::Errors;
use crate::tests::{checked, parsed};

/// `leaf` as the whole of a named tree that has a parameter of each kind.
fn named(leaf: &str) -> (Leaf, Header) {
    let source = format!(
        "[bt_core] struct Tree<N: Node<C>, F: Fn(&C) -> bool, G>(
            node: N, pointer: fn(&C), bounded: F, in_where: G, object: &(dyn Fn(&C) + Send),
        ) for C where G: FnMut(&C): {leaf}"
    );
    let input = crate::parse::input(source.parse().unwrap(), &mut Errors::default());
    let Kind::Leaf(parsed) = input.root.kind else { panic!("`{leaf}` is not a leaf") };
    (*parsed, input.header.unwrap())
}

#[track_caller]
fn assert_stored(expected: &str, leaves: &[&str]) {
    for source in leaves {
        let (leaf, header) = named(source);
        let stored = match leaf.storage(&header) {
            None => "unknown".to_owned(),
            Some(Storage::Function) => "function".to_owned(),
            Some(Storage::Child(position)) => format!("child {position}"),
            Some(Storage::Task(ty)) => format!("task {}", ty.to_token_stream()),
            Some(Storage::Value(ty)) => format!("value {}", ty.to_token_stream()),
        };
        assert_eq!(stored, expected, "{source}");
    }
}

#[test]
fn a_constructor_shows_its_type() {
    assert_stored("value Go", &["Go", "Go(1)", "Go { to: 1 }", "Go::new(1)", "Go::default()"]);
    assert_stored("value Go", &["Go::Home", "HOME as Go", "make() as Go"]);
    assert_stored("value G", &["G", "G(1)"]);
    assert_stored("unknown", &["make()", "Go::home()", "Box::new(a)", "GO(1)"]);
    assert_stored("unknown", &["<A as B>::Go(1)", "<A as B>::Go { to: 1 }"]);
}

#[test]
fn any_other_path_is_a_function_or_a_parameter() {
    assert_stored("function", &["go", "Go::new", "HOME", "<A as B>::Go"]);
    assert_stored("function", &["pointer", "bounded", "in_where", "object"]);
    assert_stored("value N", &["node"]);
    assert_stored("task Go", &["go as Go", "pointer as Go"]);
}

#[test]
fn a_closure_is_a_task_if_it_visibly_returns_a_node() {
    assert_stored("task Go", &["|c| Go", "|c| -> Go { go(c) }", "|c| go(c) as Go"]);
    assert_stored("task Go", &["|c| { a(); Go(1) }", "|c| match c { _ => Go(1) }"]);
    assert_stored("function", &["|c| go(c)", "|c| Running", "|c| Status::Running", "|c| Ok(true)"]);
    assert_stored(
        "function",
        &["|c| -> () {}", "|c| -> bool { true }", "|c| { Go(1); }", "|c| Go::new"],
    );
}

#[test]
fn a_stub_diverges_and_shows_no_type() {
    let stub = |source| is_stub(&syn::parse_str(source).unwrap());
    assert!(stub("|c| todo!()"));
    assert!(!["|c| go(c)", "|c| matches!(c, A)", "|c| -> Go { todo!() }"].into_iter().any(stub));
}

fn expr(source: &str) -> Expr {
    syn::parse_str(source).unwrap()
}

#[test]
fn only_literals_constants_and_durations_of_them_are_constant() {
    for source in ["3", "limits::MAX_2", "[1, N]", "std::time::Duration::from_millis(N)"] {
        assert!(is_constant(&expr(source)), "{source}");
    }
    for source in ["n", "[1, n]", "f(1)", "Duration::from_secs(n)", "Duration::from_secs_f32(1.0)"]
    {
        assert!(!is_constant(&expr(source)), "{source}");
    }
    let fragment = Group::new(Delimiter::None, quote!(3));
    assert!(is_constant(&syn::parse_quote!([#fragment])));
}

#[test]
fn a_control_node_is_constant_unless_it_holds_a_parameter_or_is_computed() {
    let (_, header) = named("a");
    for source in ["Own", "Own(3, function, |c| c.n)", "Own { n: 3 }"] {
        assert!(is_constant_control(&expr(source), &header), "{source}");
    }
    for source in ["Own(node)", "Own { n: f() }", "Own { n: 3, ..f() }", "Own::new(3)"] {
        assert!(!is_constant_control(&expr(source), &header), "{source}");
    }
}

#[test]
fn a_variable_is_told_from_fields_and_paths_of_the_same_name() {
    let mentions_n = |source: &str| mentions(source.parse().unwrap(), &quote::format_ident!("n"));
    for source in ["n", "r#n", r#"m!("{n }")"#, "f([n])", "0..n", "A { b: n }", "m!(n: 1)"] {
        assert!(mentions_n(source), "{source}");
    }
    for source in [r#"m!("{n}")"#, r#"m!(("{n:?}"))"#, r#"m!("{:n$}")"#] {
        assert!(mentions_n(source), "{source}");
    }
    for source in ["m", "a.n", "a::n", "n::a", "A { n: 1 }", r#"f("{n}")"#, r#"m!("{nn}")"#] {
        assert!(!mentions_n(source), "{source}");
    }
}

#[test]
fn code_is_shown_with_its_own_spacing_but_for_line_breaks() {
    let shown = |source: &str| as_written(source.parse::<TokenStream>().unwrap());
    assert_eq!(shown("f(\n    a*b,\n    [ c * d ],\n)"), "f(a*b, [c * d])");
    assert_eq!(shown("sequence *"), "sequence*");
    assert_eq!(shown("match x"), "match x");

    // Tokens from another macro may all have one span.
    let one_span = "span".parse::<TokenStream>().unwrap().into_iter().next();
    let span: Span = one_span.unwrap().span();
    assert_eq!(as_written(quote_spanned!(span=> a && b)), "a && b");
}

#[test]
fn only_the_generic_nodes_of_the_library_are_known_to_read_the_context() {
    let reader =
        |source| context_reader(&mut expr(source)).map(|it| it.to_token_stream().to_string());
    for source in ["Utility(f)", "renamed::Utility(f)", "Utility(f).margin(0.1)"] {
        assert_eq!(reader(source).as_deref(), Some("f"), "{source}");
    }
    for source in ["Own(f)", "Utility::of(f)"] {
        assert_eq!(reader(source), None, "{source}");
    }
}

fn pattern(source: &str) -> Pat {
    Pat::parse_multi.parse_str(source).unwrap()
}

#[test]
fn a_pattern_shows_what_it_binds_and_whether_it_can_fail() {
    for (source, names, can_fail) in [
        ("&(a)", "a", false),
        ("(a, _, ..)", "a", false),
        ("[a, .., b]", "a b", true),
        ("a @ (b, _)", "b a", false),
        ("a @ Some(_)", "a", true),
        ("&(LIMIT)", "", true),
        ("A(a) | B(a)", "a", true),
    ] {
        let bound: Vec<_> =
            bindings(&pattern(source)).iter().map(|it| it.ident.to_string()).collect();
        assert_eq!(
            (&*bound.join(" "), !is_irrefutable(&pattern(source))),
            (names, can_fail),
            "{source}"
        );
    }
}

#[test]
fn a_variant_shows_its_enum() {
    for source in ["Alert::Calm", "Alert::Heard(_)", "Alert::Seen { .. }", "_ | Alert::Calm"] {
        assert_eq!(enum_type(&pattern(source)).to_token_stream().to_string(), "Alert", "{source}");
    }
    for source in ["Option::Some(_)", "alert::Heard(_)", "Heard(_)"] {
        assert!(enum_type(&pattern(source)).is_none(), "{source}");
    }
}

#[test]
fn a_call_with_only_constants_and_names_makes_a_function() {
    assert!(named("within(-3.0, node)").0.maker().is_some());
    for other in ["within(-node)", "within(*LIMIT)", "within(f())", "within()", "Within(3.0)"] {
        assert!(named(other).0.maker().is_none(), "{other}");
    }
}

#[test]
fn weights_are_a_function_if_their_name_is_no_constant_and_no_parameter() {
    for (weights, is_function) in [("odds", true), ("ODDS", false), ("node", false)] {
        let control = expr(&format!("Weighted({weights})"));
        assert_eq!(reads_context(&control, &named("go").1), is_function, "{weights}");
    }
}

#[test]
fn only_weights_that_are_written_out_above_zero_leave_no_child_out() {
    for (weights, may_lack) in
        [("", false), ("([1, 2])", false), ("([1, 0])", true), ("([1, n])", true)]
    {
        let node = parsed(&format!("random_fallback{weights} < a, b >"));
        assert_eq!(node.arguments().unwrap().may_lack_weight(), may_lack, "{weights}");
    }
}

#[test]
fn as_is_a_cast_in_the_source_of_a_let() {
    let node = parsed("sequence* < let a = |c| c.n as u8, b >");
    let Kind::Leaf(source) = &node.children[0].kind else { panic!("a `let` is a leaf") };
    assert_eq!(source.expr.to_token_stream().to_string(), "| c | c . n as u8");
}

#[test]
fn a_time_is_in_ticks_wherever_that_is_written() {
    for (time, is_in_ticks) in [
        ("Ticks(1)..Ticks(2)", true),
        ("|c| Ticks(c.n)", true),
        ("|c| -> Ticks { c.limit }", true),
        ("|c| -> Duration { c.limit }", false),
    ] {
        let node = parsed(&format!("timeout({time}) < a >"));
        assert_eq!(node.arguments().unwrap().is_in_ticks(), is_in_ticks, "{time}");
    }
}

#[test]
fn a_cast_to_a_function_pointer_is_not_the_type_of_an_output() {
    let ty = |source| output(&expr(source)).1.to_token_stream().to_string();
    assert_eq!([ty("mood as Mood"), ty("mood as fn(&C) -> Mood")], ["Mood", ""]);
}

#[test]
fn a_leaf_is_known_by_its_type_if_the_usual_constructors_make_it() {
    let identity = |leaf| Exact::of(&parsed(leaf)).map(|it| it.identity.join(" "));
    for (leaf, expected) in [
        ("Go::new(1)", "Go"),
        ("Go::default()", "Go"),
        ("Go { to: 1 }", "Go"),
        ("Go::Home", "Go Home"),
    ] {
        assert_eq!(identity(leaf).as_deref(), Some(expected));
    }
    assert_eq!(identity("(<A as B>::go)"), None);
    assert_eq!(identity("(<A as B>::Go { to: 1 })"), None);
}

#[test]
fn ok_holds_exactly_one_pattern() {
    let has_one = |source| inside_ok(&pattern(source)).is_some();
    assert_eq!(["Ok(a)", "Ok(..)", "Ok(a, b)"].map(has_one), [true, false, false]);
}

#[test]
fn a_leaf_mentions_whole_paths_but_none_of_a_tree_in_it() {
    let paths = |leaf| mentioned_paths(&parsed(leaf)).join(" ");
    assert_eq!(paths("crate::arm::go(a, B::<C>::D)"), "B C D a arm::go");
    assert_eq!(paths("|c| bt! { invert < b > }"), "bt c");
    assert_eq!(paths("Utility(scores) < a >"), "");
}

#[test]
fn a_child_of_a_template_is_its_bare_name() {
    let is_hole = |leaf: &str| {
        let input = checked(&format!("struct T < x > for C: sequence* < x, {leaf} >"));
        input.root.descendants().last().unwrap().hole(input.header.as_ref().unwrap()).is_some()
    };
    assert_eq!(["let a: A = x", "sequence* < let x: X = f, x >"].map(is_hole), [false; 2]);
}

#[test]
fn the_last_of_the_most_values_is_seen() {
    let lets = String::from_iter((1..=MAX_BINDERS).map(|nth| format!("let v{nth} = f, ")));
    let root = parsed(&format!("sequence* < {lets} go(v{MAX_BINDERS}) >"));
    assert_eq!(root.children[MAX_BINDERS].uses.len(), 1);
}

#[test]
fn only_ticks_of_a_constant_are_constant() {
    let is_fixed = |source| is_constant_argument(&expr(source));
    assert_eq!(["3", "Ticks(3)", "Ticks(n)", "count(3)"].map(is_fixed), [true, true, false, false]);
}
