//! Polygon's packages.

use super::{jury, package, score, test};
use crate::contest::grade_verb;
use crate::contest::marks;
use crate::support::Folder;

pub fn polygon(judging: &str, tests: &str, assets: &str) -> Folder {
    let xml = format!(
        r#"<?xml version="1.0" encoding="utf-8"?><problem><judging {judging}><testset name="tests">
        <time-limit>9000</time-limit><memory-limit>314572800</memory-limit><test-count>3</test-count>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        {tests}</testset></judging>
        <assets><checker type="testlib"><source path="files/check.rs"/></checker>{assets}</assets></problem>"#
    );
    let checker = jury("exit(i32::from(read(&args[2]) != read(&args[3])))");
    let tests = [("tests/01", "1"), ("tests/02", "9"), ("tests/03", "2")];
    package(&[("problem.xml", &xml), ("files/check.rs", &checker)], &tests, ["", ".a"])
}

#[test]
fn its_limits_files_and_groups_are_read() {
    let folder = polygon(r#"input-file="" output-file="""#, "", "");
    test(&folder, "a.rs").totals(1, "wrong answer: failed 1 of 3 tests, first on 2");
    assert_eq!(score(&folder, "a.rs"), 0);
    std::fs::remove_file(folder.file("p/tests/03")).unwrap();
    test(&folder, "a.rs").fails(3, &["no file p/tests/03", "full package"]);

    let folder = polygon(r#"input-file="input.txt" output-file="output.txt""#, "", "");
    folder.write("files.rs", r#"fn main() { std::env::var("ONLINE_JUDGE").unwrap(); std::fs::write("output.txt", std::fs::read("input.txt").unwrap()).unwrap() }"#);
    let stress = format!("{} p files.rs --no-diagnose", grade_verb().replace("grade", "stress"));
    folder.dwindle(stress, "").passes().says(&["of 9 s", "of 300 MB"]);

    let tests = r#"<tests><test group="a" points="5"/><test group="a" points="15"/><test group="b" points="30"/></tests>"#;
    for (a, b, expected) in [
        ("each-test", "", 70),
        ("complete-group", "", 60),
        ("each-test", r#"<dependencies><dependency group="a"/></dependencies>"#, 10),
    ] {
        let groups = format!(
            r#"<groups><group name="a" points-policy="{a}"/><group name="b" points="30" points-policy="complete-group">{b}</group></groups>"#
        );
        assert_eq!(
            score(&polygon("", &format!("{tests}{groups}"), ""), "a.rs"),
            expected,
            "{a}{b}"
        );
    }
}

#[test]
fn no_group_s_points_are_dropped() {
    let tests = r#"<tests><test group="a"/><test group="b"/><test group="a"/></tests>"#;
    for (other, cause) in [
        (r#"name="b" points-policy="each-test""#, "group `b` lack their points"),
        (r#"name="c" points-policy="complete-group""#, "`c` has no tests"),
    ] {
        let groups = format!(
            r#"<groups><group name="a" points="30" points-policy="complete-group"/><group {other} points="70"/></groups>"#
        );
        marks(&polygon("", &format!("{tests}{groups}"), ""), "p a.rs").fails(1, &[cause]);
    }
}
