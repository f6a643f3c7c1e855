//! Spellings of XML, includes and the search for subtrees.

use std::fs;

use bt_import::Import;

use crate::{assert_has, file, import, import_with};

const PLAIN: &str = "<root BTCPP_format=\"4\">
<BehaviorTree ID=\"Main\">
<!-- caf\u{e9} -- au lait -->
<Sequence>
<Say text=\"a &amp; b &amp;nbsp;\n\u{e9}\" to=\"{all}\" _skipIf=\"x &lt; 1 &amp;&amp; y\"/>
<Beep/>
</Sequence>
</BehaviorTree>
</root>";

#[test]
fn every_spelling_gives_the_same_module() {
    let expected = import(PLAIN).unwrap();
    assert_has(&expected.trees, "\"a & b &nbsp;\\n\u{e9}\"");
    assert_has(&expected.trees, "// caf\u{e9} -- au lait");
    let texts = [
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        format!("\u{feff}{PLAIN}"),
        format!("  <?xml version='1.0'?><!DOCTYPE root>{PLAIN}<root><junk>"),
        PLAIN.replace("&amp;", "&").replace("&lt;", "<"),
        PLAIN.replace("&lt;", "&#x3c;").replace('"', "'"),
        PLAIN.replace("\" to=", "\"to = ").replace("<Beep/>", "stray & text<Beep ></Beep >"),
        PLAIN.replace("<Beep/>", "<Action ID='Beep' name='Beep' _skipIf='false' _uid='3'/>"),
        PLAIN.replace("{all}", " {all} "),
    ];
    for text in texts {
        assert_eq!(import(&text).as_ref(), Ok(&expected), "{text}");
    }
    let wide: Vec<_> =
        format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(import(wide).as_ref(), Ok(&expected));
    let latin = |text: &str| text.chars().map(|it| u8::try_from(it).unwrap()).collect::<Vec<_>>();
    let declared = format!("<?xml version='1.0' encoding='ISO-8859-1'?>{PLAIN}");
    assert_eq!(import(latin(&declared)), Ok(expected));
    assert_has(&import(latin(PLAIN)).unwrap_err(), "a.xml:5: error: `text` is not valid text");
}

#[test]
fn what_the_engine_cannot_parse_is_refused_at_its_line() {
    for (wrong, error) in [
        ("<Beep a='1' a='2'/>", "a.xml:7: error: `<Beep>` has the attribute `a` twice"),
        ("<Beep a=1/>", "a.xml:7: error: a value of `<Beep>` needs quotes"),
        ("<Beep>", "a.xml:8: error: expected `</Beep>`"),
    ] {
        assert_has(&import(PLAIN.replace("<Beep/>", wrong)).unwrap_err(), error);
    }
    assert_eq!(import("").unwrap_err(), "a.xml: error: this file holds no XML");
    assert_eq!(import("\n<root>").unwrap_err(), "a.xml:2: error: `<root>` is never closed");
    assert_has(&import("<launch/>").unwrap_err(), "begins with `<root>`, not `<launch>`");
    assert_has(&import_with(&[], &["b.xml"], |it| it).unwrap_err(), "cannot read b.xml");
}

fn tree(id: &str, node: &str) -> String {
    format!("<root><BehaviorTree ID='{id}'>{node}</BehaviorTree></root>")
}

#[test]
fn subtrees_are_looked_up_in_the_order_of_the_paths() {
    let (main, one, two) =
        (file("<SubTree ID='Sub'/>", ""), tree("Sub", "<One/>"), tree("Sub", "<Two/>"));
    let broken = tree("Unused", "<Inverter/>");
    let files = [
        ("a.xml", main.as_bytes()),
        ("one/deep/sub.xml", one.as_bytes()),
        ("one/package.xml", b"<package><open>"),
        ("one/unused.xml", broken.as_bytes()),
        ("two/sub.xml", two.as_bytes()),
    ];
    for (paths, used, hidden) in
        [(["a.xml", "one", "two"], "One", "Two"), (["two", "one", "a.xml"], "Two", "One")]
    {
        let module = import_with(&files, &paths, |it| it).unwrap();
        assert!(module.trees.contains(used) && !module.trees.contains(hidden), "{}", module.trees);
        assert_eq!(module.warnings, "");
    }
    let both = import_with(&files, &["a.xml", ""], |it| it).unwrap();
    assert_has(&both.warnings, "this `Sub` is used, and not the one at two/sub.xml:1");
    assert_has(&import_with(&files, &["one"], |it| it).unwrap_err(), "unused.xml:1: error");
}

#[test]
fn a_folder_keeps_the_trees_of_each_file_apart() {
    let project = |leaf| {
        file("<SubTree ID='Sub'/>", &format!("<BehaviorTree ID='Sub'><{leaf}/></BehaviorTree>"))
    };
    let (one, two) = (project("One"), project("Two"));
    let module =
        import_with(&[("a.xml", one.as_bytes()), ("b.xml", two.as_bytes())], &[""], |it| it)
            .unwrap();
    assert_has(&module.trees, "struct Main for Context:\n    Sub::new()");
    assert_has(&module.trees, "struct MainTree for Context:\n    SubTree::new()");
    assert_has(&module.trees, "struct SubTree for Context:\n    Two::default()");
}

#[test]
fn includes_nest_and_a_later_tree_replaces_an_earlier() {
    let includes = "<include path='sub/b.xml'/><include ros_pkg='other' path='c.xml'/>";
    let main = file(
        "<SubTree ID='B'/>",
        &format!("{includes}<BehaviorTree ID='C'><Mine/></BehaviorTree>"),
    );
    let b = tree("B", "<SubTree ID='C'/>")
        .replace("<root>", "<root><include path='../../other/c.xml'/>");
    let c = tree("C", "<Theirs/>");
    let files = [
        ("own/a.xml", main.as_bytes()),
        ("own/sub/b.xml", b.as_bytes()),
        ("other/c.xml", c.as_bytes()),
        ("own/all.btproj", b"<root><include path='a.xml'/></root>"),
    ];
    for path in ["own/a.xml", "own/all.btproj"] {
        let trees = import_with(&files, &[path], |it| it).unwrap().trees;
        assert!(trees.contains("Mine") && !trees.contains("Theirs"), "{trees}");
    }
}

#[test]
fn cycles_are_refused() {
    let files = [
        ("a.xml", &b"<root><include path='b.xml'/></root>"[..]),
        ("b.xml", b"<root>\n<include path='a.xml'/></root>"),
    ];
    assert_has(
        &import_with(&files, &["a.xml"], |it| it).unwrap_err(),
        "b.xml:2: error: a.xml includes itself",
    );

    let others = "<BehaviorTree ID='A'><SubTree ID='B'/></BehaviorTree>\n<BehaviorTree ID='B'><SubTree ID='A'/></BehaviorTree>";
    let error = import(file("<SubTree ID='A'/>", others)).unwrap_err();
    assert_eq!(error, "a.xml:2: error: a tree cannot contain itself: `A` calls `B` calls `A`");
}

#[test]
fn a_model_alone_gives_stubs() {
    let module = import("<root><TreeNodesModel><Decorator ID='Gate'/><Control ID='Sequence'/></TreeNodesModel></root>").unwrap();
    assert_has(&module.nodes, "Control<Context, N> for Gate");
    assert!(!module.nodes.contains("Sequence"));
    assert_has(&module.warnings, "there is no tree to import");
}

#[test]
fn format_3_may_have_a_node_of_its_own_with_a_later_built_in_name() {
    let module =
        import(tree("Old", "<Sequence><Sleep seconds='2'/><Sleep msec='5'/></Sequence>")).unwrap();
    assert_has(&module.trees, "SleepNode { seconds: Fixed(2), ..Default::default() },");
    assert_has(&module.trees, "Wait(Duration::from_millis(5)),");
    assert_has(&module.warnings, "taken for a node of your own");
    assert_has(&import(file("<Sleep seconds='2'/>", "")).unwrap_err(), "`Sleep` needs `msec`");
}

#[test]
fn a_folder_is_searched_only_for_visible_xml() {
    let (main, broken) = (tree("Main", "<A/>"), tree("Broken", "<Inverter/>"));
    let files = [".all/a.XML", ".all/.old/b.xml", ".all/c.txt"];
    let files =
        files.map(|name| (name, if name.contains("/a.") { &main } else { &broken }.as_bytes()));
    assert_has(&import_with(&files, &[".all"], |it| it).unwrap().trees, "struct Main");
    assert_eq!(
        import_with(&[("empty/c.txt", b"")], &["empty"], |it| it).unwrap_err(),
        "error: there is no file of trees in these paths"
    );
}

#[test]
fn a_broken_file_that_is_only_searched_gets_a_warning() {
    let main = tree("Main", "<A/>");
    let files = [("a.xml", main.as_bytes()), ("more/b.xml", b"<root>")];
    let module = import_with(&files, &["a.xml", "more"], |it| it).unwrap();
    assert_eq!(module.warnings, "more/b.xml:1: warning: `<root>` is never closed");
}

#[test]
fn a_build_script_keeps_its_stubs_elsewhere_and_shows_errors_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let [xml, stubs, out] = ["a.xml", "mine.rs", "out"].map(|name| folder.path().join(name));
    let import = Import::new([&xml]).stubs(&stubs);
    let error = import.write(&out).unwrap_err();
    assert_eq!(format!("{error:?}"), error.to_string());

    fs::write(&xml, tree("Main", "<Beep/>")).unwrap();
    import.write(&out).unwrap();
    assert_has(&fs::read_to_string(&stubs).unwrap(), "pub struct Beep");
    assert_has(&fs::read_to_string(out.join("mod.rs")).unwrap(), "nodes::World, trees::*}");
    assert!(!out.join("nodes.rs").exists());

    for (mine, warnings) in [("pub use crate::all::*;", 0), ("use a::*;\npub use a::World;", 1)] {
        fs::write(&stubs, mine).unwrap();
        assert_eq!(import.write(&out).unwrap().warnings.len(), warnings, "{mine}");
    }
}

#[test]
fn stubs_that_cannot_be_read_stop_the_import() {
    let folder = tempfile::tempdir().unwrap();
    let [xml, out] = ["a.xml", "out"].map(|name| folder.path().join(name));
    fs::write(&xml, tree("Main", "<Beep/>")).unwrap();
    assert!(Import::new([xml]).stubs(folder.path()).write(&out).is_err());
    assert!(!out.exists());
}
