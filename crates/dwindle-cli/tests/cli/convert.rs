//! `dwindle convert`.

use crate::support::{Run, dwindle};

/// One permutation in every form, worked out from the definitions.
const FORMS: [(&str, &str); 7] = [
    ("permutation", "4\n3 1 4 2\n"),
    ("sums", "4\n0 0 4 1\n"),
    ("lehmer", "4\n2 0 1 0\n"),
    ("smaller-before", "4\n0 0 2 1\n"),
    ("larger-before", "4\n0 1 0 2\n"),
    ("inversion-table", "4\n1 2 0 0\n"),
    ("rank", "4\n13\n"),
];

fn convert(from: &str, to: &str, flags: &str, input: &str) -> Run {
    dwindle(format!("convert --from {from} --to {to} {flags}"), input)
}

#[test]
fn every_form_to_every_form() {
    let empty = |form| if form == "rank" { "0\n0\n" } else { "0\n\n" };
    for (from, input) in FORMS {
        for (to, output) in FORMS {
            assert_eq!(convert(from, to, "", input).output(), output, "{from} to {to}");
            assert_eq!(convert(from, to, "", empty(from)).output(), empty(to), "{from} to {to}");
        }
    }
}

#[test]
fn zero_based_moves_only_the_permutation() {
    for (form, text) in &FORMS[1..] {
        assert_eq!(convert("permutation", form, "--zero-based", "[2, 0, 3, 1]").output(), *text);
        assert_eq!(convert(form, "permutation", "--zero-based", text).output(), "4\n2 0 3 1\n");
    }
}

#[test]
fn what_may_be_cycle_notation_is_refused() {
    for text in ["(1 3 2)", "3 (1,3,2)", "p = (1 3 2)"] {
        convert("permutation", "lehmer", "", text).fails(1, &["may hold a cycle"]);
    }
    for text in ["(1, 3, 2)", "[1 3 2]", "c(1,3,2)"] {
        assert_eq!(convert("permutation", "lehmer", "", text).output(), "3\n0 1 0\n");
    }
    assert_eq!(convert("lehmer", "rank", "", "(0 1 0)").output(), "3\n1\n");
}

#[test]
fn a_large_permutation_pipes_through_every_form_and_into_solve() {
    let elements: Vec<_> = (1..5003_u64).map(|index| (index * 1777 % 5003).to_string()).collect();
    let mut text = format!("5002\n{}\n", elements.join(" "));
    let route = [
        "permutation",
        "lehmer",
        "rank",
        "smaller-before",
        "larger-before",
        "inversion-table",
        "sums",
    ];
    for pair in route.windows(2) {
        text = convert(pair[0], pair[1], "", &text).output();
    }
    assert_eq!(dwindle("solve restore", text).output(), elements.join(" ") + "\n");
}

#[test]
fn a_rank_is_spelled_like_any_number() {
    for text in ["Rank\r\n４，+013.0", "4 1.3e1", "\"4\";\"13\";"] {
        assert_eq!(convert("rank", "permutation", "", text).output(), "4\n3 1 4 2\n");
    }
    assert_eq!(convert("rank", "rank", "", "30 1e30").output(), format!("30\n1{:030}\n", 0));
}

#[test]
fn a_code_that_lacks_only_its_last_zero_is_traced_to_sympy() {
    for (from, text, is_traced) in [
        ("lehmer", "[2, 0, 1]", true),
        ("lehmer", "3\n2 0 1", true),
        ("lehmer", "4\n2 0 1", true),
        ("inversion-table", "[1, 2, 0]", true),
        ("lehmer", "[2, 0, 2]", false),
        ("lehmer", "4\n2 0 2", false),
        ("lehmer", "5\n2 0 1", false),
        ("larger-before", "[2, 0, 1]", false),
    ] {
        let run = convert(from, "permutation", "", text);
        assert_eq!(run.stderr.contains("sympy"), is_traced, "{from} {text}: {}", run.stderr);
        run.fails(1, &[]);
    }
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let cases: [(_, _, &[&str]); _] = [
        ("permutation", "3\n1 2 1", &["line 2, column 5", "1 is repeated, at positions 1 and 3"]),
        ("permutation", "2\n1 0", &["line 2, column 3", "out of range", "pass --zero-based"]),
        ("permutation", "1\n4294967297", &["line 2, column 1", "above the limit"]),
        ("lehmer", "3\n0 2 0", &["line 2, column 3", "position 2, which takes 0 to 1"]),
        ("smaller-before", "2\n1 0", &["line 2, column 1", "out of range"]),
        ("larger-before", "2\n0 2", &["line 2, column 3", "which takes 0 to 1"]),
        ("inversion-table", "2\n0 1", &["line 2, column 3", "out of range"]),
        ("sums", "3\n0 0 2", &["line 2, column 5", "no permutation has these sums"]),
        ("rank", "4\n24", &["line 2, column 1", "the rank is 4! or more"]),
        ("rank", "0\n1", &["the rank is 0! or more"]),
        ("rank", "4\n1e999999999999", &["the rank is 4! or more"]),
        ("rank", "4\n-1", &["negative"]),
        ("rank", "4", &["a count and a rank are needed"]),
        ("rank", "9\n1 2", &["line 2, column 3", "single number"]),
        ("rank", "[4, 1]", &["with no brackets"]),
        ("rank", "10000001 0", &["limit of 10000000 for ranks"]),
    ];
    for (from, input, phrases) in cases {
        convert(from, "lehmer", "", input).fails(1, phrases);
    }
    convert("lehmer", "rank", "", "10000001 0").fails(1, &["limit of 10000000 for ranks"]);
    convert("rank", "lehmer", "--no-count", "5").fails(2, &["--no-count"]);
}
