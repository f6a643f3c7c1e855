//! `docs/errors.md` quotes the failing cases.
//!
//! Each of its code blocks follows a comment such as `<!-- errors: starvation 1, match_arms 2 -->`,
//! which names cases and the position of an error in each.

use std::fs;

use expect_test::expect_file;

#[test]
fn quotes_the_cases() {
    let page = expect_file!["../../docs/errors.md"];
    let text = page.data();
    let mut sections = text.split("<!-- errors: ");
    let mut expected = sections.next().unwrap().to_owned();
    for section in sections {
        let (list, rest) = section.split_once(" -->\n```text\n").unwrap();
        let errors = list.split(", ").map(quote).collect::<Vec<_>>().join("\n");
        let (_, prose) = rest.split_once("```").unwrap();
        expected.extend(["<!-- errors: ", list, " -->\n```text\n", &errors, "```", prose]);
    }
    assert_eq!(text.matches("```").count(), 2 * text.matches("<!-- errors: ").count());
    page.assert_eq(&expected);
}

/// The tree, the marks under it, the message, and the notes that come with the message.
fn quote(reference: &str) -> String {
    let (case, position) = reference.split_once(' ').unwrap();
    let folder = if case.starts_with("fail_") { "built" } else { "fail" };
    let read = |kind| fs::read_to_string(format!("tests/ui/{folder}/{case}.{kind}")).unwrap();
    let (source, stderr) = (read("rs"), read("stderr"));
    let mut errors = stderr.split("\n\n").filter(|block| block.starts_with("error"));
    let error = errors.nth(position.parse::<usize>().unwrap() - 1).expect(reference);

    let message = error.lines().take_while(|line| !line.trim_start().starts_with("-->"));
    let notes = error.lines().filter(|line| line.trim_start().starts_with("= note:"));
    let mut snippet = error.lines().filter_map(|line| {
        let (gutter, text) = line.split_once(" | ")?;
        gutter.chars().all(|letter| matches!(letter, ' ' | '0'..='9')).then_some(text)
    });
    let (line, marks) = (snippet.next().unwrap(), snippet.next().unwrap());
    assert!(source.contains(line), "{case}.stderr is out of date");

    let start = line.find("bt!").unwrap();
    let tree = line[start..].trim_end_matches(");");
    let marks = marks.replace('-', " ");
    let marks = marks[start..].trim_end_matches(|mark| mark != '^');
    let lines = [tree, marks].into_iter().chain(message).chain(notes.map(str::trim_start));
    lines.flat_map(|line| [line, "\n"]).collect::<String>().replace("$DIR/", "")
}
