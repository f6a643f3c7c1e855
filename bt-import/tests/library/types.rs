//! Where types come from.

use crate::{assert_has, file, import, import_with};

fn model(ty: &str) -> String {
    let port = format!("<input_port name='p' type='{}'/>", ty.replace('<', "&lt;"));
    format!("<TreeNodesModel><Action ID='Typed'>{port}</Action></TreeNodesModel>")
}

#[test]
fn the_model_gives_a_key_its_type() {
    for (cpp, rust) in [
        ("unsigned int", "u32"),
        ("uint16", "u16"),
        ("short", "i16"),
        ("size_t", "u64"),
        ("float", "f32"),
        ("std::__cxx11::basic_string<char, std::char_traits<char> >", "String"),
        ("chrono::milliseconds", "Duration"),
        ("std::vector<std::vector<int, A>, B>", "Vec<Vec<i32>>"),
        ("std::shared_ptr<std::deque<double>>", "Vec<f64>"),
        ("geometry_msgs::msg::Pose_<std::allocator<void> >", "Pose"),
        ("Stamped<std::allocator<void> >", "StampedOfStdAllocatorVoid"),
        ("Pair_<Box<int>, int>", "PairOfBoxInt"),
        ("builtin_interfaces::msg::Duration", "DurationValue"),
        ("BT::Any", "Goal"),
    ] {
        let keys = import(file("<Typed p='{goal}'/>", &model(cpp))).unwrap().keys;
        assert_has(&keys, &format!("pub goal: Field<{rust}>,"));
    }
}

#[test]
fn lists_that_nest_too_deep_are_a_type_of_the_users() {
    let keys = |levels: usize| {
        let ty = format!("{}int{}", "vector<".repeat(levels), ">".repeat(levels));
        import(file("<Typed p='{k}'/>", &model(&ty))).unwrap().keys
    };
    assert_has(&keys(16), "Vec<i32>");
    assert_has(&keys(17), "Field<Vector>");
}

#[test]
fn else_its_uses_do() {
    for (nodes, ty) in [
        ("<A p='{k}'/><A p='1'/>", "i64"),
        ("<A p='{k}'/><A p='1'/><A p='0.5'/>", "f64"),
        ("<A p='{k}'/><A p='True'/>", "bool"),
        ("<A p='{k}'/><A p='007'/>", "String"),
        ("<A _while='k'/>", "bool"),
        ("<A _while='k == 2'/>", "i64"),
        ("<A _while='k > 2'/>", "f64"),
        ("<A _while='k == IDLE'/>", "i64"),
        ("<A _while=\"k != 'idle'\"/>", "String"),
        ("<Script code='k := 0; k += 1'/>", "i64"),
        ("<Script code='j := 1; k := j + 1'/>", "f64"),
        ("<Script code=\"k := j + j; j := i + i; i := 'a'\"/>", "String"),
        ("<Script code='k := j'/><Typed p='{j}'/>", "u8"),
        ("<Sleep msec='{k}'/>", "u32"),
    ] {
        let keys =
            import(file(&format!("<Sequence>{nodes}</Sequence>"), &model("uint8_t"))).unwrap().keys;
        assert_has(&keys, &format!("pub k: Field<{ty}>,"));
    }
}

#[test]
fn the_user_has_the_last_word() {
    let xml = file("<Sequence><Typed p='{a}'/><Other q='{b}'/></Sequence>", &model("int"));
    let with = |name, ty| {
        import_with(&[("a.xml", xml.as_bytes())], &["a.xml"], |it| it.with_type(name, ty))
    };
    assert_has(&with("Typed.p", "Vec<Pose>").unwrap().keys, "pub a: Field<Vec<Pose>>,");
    assert_has(&with("b", "double").unwrap().nodes, "pub q: Port<f64>,");
    assert_has(
        &with("a", "Pose").unwrap_err(),
        "this port is a `i32`, and `a` is a `Pose` elsewhere",
    );
    assert_has(&with("c", "i32").unwrap_err(), "`c`, which is no key and no `Node.port`");
}

#[test]
fn a_literal_is_parsed_as_its_ports_type() {
    for (ty, literal, code) in [
        ("int", "-12 px", "Fixed(-12)"),
        ("double", "2", "Fixed(2.0)"),
        ("float", "1.5f", "Fixed(1.5)"),
        ("bool", "0", "Fixed(false)"),
        ("vector<string>", "a;b c", "Fixed(vec![\"a\".into(), \"b c\".into()])"),
        ("vector<int>", "json:[1, 2]", "Fixed(vec![1, 2])"),
        ("std::chrono::microseconds", "5", "Fixed(Duration::from_micros(5))"),
        ("std::chrono::seconds", "5", "Fixed(Duration::from_secs(5))"),
        ("Pose", "1;2", "Fixed(parse_pose(\"1;2\"))"),
        ("int", "", "Typed::default()"),
    ] {
        assert_has(
            &import(file(&format!("<Typed p='{literal}'/>"), &model(ty))).unwrap().trees,
            code,
        );
    }
    assert_has(&import(file("<Typed p='256'/>", &model("uint8"))).unwrap_err(), "`256` is no `u8`");
}

#[test]
fn a_name_in_capitals_is_the_main_trees_unless_a_tree_may_write_it() {
    let trees = "<BehaviorTree ID='Sub'><SubTree ID='Set' out='{GOAL}' _skipIf='GOAL == IDLE'/></BehaviorTree>
        <BehaviorTree ID='Set'><Script code='out := 1'/></BehaviorTree>";
    let trees = import(file("<SubTree ID='Sub'/>", trees)).unwrap().trees;
    assert_has(&trees, "*ctx.keys.sub.goal == *ctx.keys.idle");
    assert_has(&trees, "ctx.keys.sub.goal.set(1)");
}

#[test]
fn a_port_without_a_type_that_takes_several_is_generic() {
    let nodes = "<Sequence><Typed p='{pose}'/><Sleep msec='{pause}'/>
        <Log it='{pose}'/><Log it='{pause}'/><Log it='{other}'/><Log it='0.5'/></Sequence>";
    let module = import(file(nodes, &model("Pose"))).unwrap();
    for ty in ["Pose", "u32", "Other", "f64"] {
        assert_has(&module.trees, &format!("Log::<{ty}> {{ it: "));
    }
    assert_has(&module.nodes, "impl<T1: Clone> Node<Context> for Log<T1> {");
}
