//! `grade` gives no score for a failure that may not be the student's.

use serde_json::json;

use super::class::{TESTS, grade, scores};
use super::grade::columns;
use super::rust;
use crate::support::Folder;

#[test]
fn another_encoding_or_a_blank_first_line_gives_no_score() {
    let prints = |bytes: &str| {
        rust(&format!(
            "assert!(!text.starts_with('\\n')); std::io::Write::write_all(&mut std::io::stdout(), {bytes});"
        ))
    };
    let folder = Folder::new(&[
        ("sum/1.in", "1"),
        ("sum/1.out", "是"),
        ("class/ann.rs", &prints(r#""是".as_bytes()"#)),
        ("class/bo.rs", &prints(r#"b"\xca\xc7""#)),
        ("class/cy.rs", &prints(r#""否".as_bytes()"#)),
    ]);
    assert_eq!(scores(&grade(&folder, "sum", "class --format json")), [Some(100), None, Some(0)]);
    folder.write("sum/1.in", "\n1");
    assert_eq!(scores(&grade(&folder, "sum", "class --format json")), [None; 3]);
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn a_failure_that_may_be_ours_gives_no_score() {
    let (calls, opens) = ("int f(); int main() { return f(); }", "open(__file__ + '.txt')");
    let class = [
        ("class/ann/sum.cpp", calls),
        ("class/ann/util.cpp", "int f() { return 0; }"),
        ("class/bo/sum.cpp", calls),
        ("class/cy/sum.py", opens),
        ("class/dee/sum.py", "n = input()\nif n == '9': import not_installed\nprint(n)"),
        ("class/eli/sum.py", "open('primes.txt')"),
        ("class/eli/primes.txt", "2 3"),
        ("class/fay/sum.py", "open('input.txt')"),
        ("class/fay/input.txt", "1"),
        ("class/gus/sum.py", "from util import mine"),
        ("class/gus/lib/util.py", "mine = 1"),
        ("class/hal/sum.cpp", "#include \"Hal.h\""),
        ("class/hal/include/hal.h", ""),
        ("class/ida/sum.py", "import os, sys\nos.chdir(sys.path[0])"),
        ("class/jo/sum.cpp", "#include <atcoder/segtree>"),
    ];
    let folder = Folder::new(&[&class[..], &TESTS].concat());
    let expected = json!([
        ["ann", null, "not judged", null],
        ["bo", 0, "does not build", null],
        ["cy", null, "not judged", null],
        ["dee", null, "not judged", null],
        ["eli", null, "not judged", null],
        ["fay", 0, "crash", "1"],
        ["gus", null, "not judged", null],
        ["hal", null, "not judged", null],
        ["ida", null, "not judged", null],
        ["jo", null, "not judged", null],
    ]);
    assert_eq!(columns(&grade(&folder, "sum", "class --format json")), expected);
}
