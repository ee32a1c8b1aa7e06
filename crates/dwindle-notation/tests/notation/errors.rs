//! A bad description is refused at its place, and so is a bad input.

use dwindle_notation::Description;

use super::parse;

#[test]
fn a_bad_description_is_refused_with_the_place_and_the_cause() {
    for (text, place, cause) in [
        ("n:9; a[m]:9", "m", "not defined"),
        ("a[n]:9; n:9", "n", "comes later"),
        ("2{x:9}; y:x", "x", "no value here"),
        ("x:i", "i", "only in an array or a repeat"),
        ("a[3]:9; x:a", "a", "is an array"),
        ("n:5..3", "5..3", "empty"),
        ("n:0", "0", "empty"),
        ("q:0..5; q{x:9..q}", "9..q", "empty"),
        ("n:1e19; a[n]:9", "n", "past 64 bits"),
        ("n:9; x:n..1e99", "n", "must be constants"),
        ("n:100; x:2^n", "2^n", "64-bit"),
        ("n:0..5; x:100/n", "100/n", "divides by zero"),
        ("n:1.5", "1.5", "not a whole number"),
        ("n:200,000", ",", "the end of the bound"),
        ("n:5; a[2n]:9", "n", "a sign is missing"),
        ("n:10..20; a[n]:5 distinct", "5", "too few values"),
        ("n:3 m:4..9; graph(n,m)", "m", "too many edges"),
        ("n:9..20 m:5; graph(n,m) connected", "m", "too few edges"),
        ("t:50..99; t{n:2..60 sum}", "2..60", "their sum"),
        ("n:1e9; x:n..n-1", "1e9", "no input was found"),
        ("n:2e5 sum", "sum", "needs a repeat"),
        ("t:1e4; t{n:2e5; a[n]:9}", "t", "more than 50000000"),
        ("q:1e18; q{x:9}", "q", "more than 50000000"),
        ("n m:5", "n", "has no bounds"),
        ("n:5 n{x:9}", "", "must start a line"),
        ("n:5; n{x:9", "", "expected `}`"),
        ("a[1..5]:9 x:9", "", "any length"),
        ("s[3]:[z-a]", "[z-a", "no class"),
        ("2{x:9 | x:9; y:9}", "2", "told apart"),
        ("a[3]:[0,1e9]", "[0,1e9]", "list the characters"),
        ("a[3]:[1..100]", "[1..100]", "list the characters"),
        ("s[3]:[0|1]", "[0|1]", "list the characters"),
        ("s[3]:[^a]", "[^a]", "list the characters"),
        ("n:200 000", "000", "leading zero"),
        ("3\n1 2 3", "", "looks like an input"),
        ("", "", "expected something"),
        (&format!("{}x:9{}", "1{".repeat(9), "}".repeat(9)), "1", "at most 8 deep"),
        (&format!("x:{}", "(".repeat(99)), "", "at most 32 deep"),
        (&"x:9 ".repeat(2000), "", "at most 5000 characters"),
    ] {
        let error = Description::parse(text).err().unwrap_or_else(|| panic!("{text}")).into_parts();
        assert!(
            &text[error.span.clone()] == place && error.message.contains(cause),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn a_bad_input_is_refused_with_the_place_and_the_cause() {
    for (description, input, at, cause) in [
        ("n:9; a[n]:9", "2\n1 10\n", 4, "a[2] must be at most 9"),
        ("n:9; a[n]:9", "2\n1  2\n", 4, "expected a[2], found a space"),
        ("n:9; a[n]:9", "1\n1 2\n", 3, "expected the end of the line"),
        ("n:9", "1\r\n", 1, "carriage return"),
        ("n:9", "01\n", 0, "leading zero"),
        ("n:9", "1\n\n", 2, "expected the end of the file"),
        ("a[3]:9 sorted", "1 3 2\n", 4, "must be sorted"),
        ("a[3]:9 distinct", "1 3 1\n", 4, "must be distinct"),
        ("s[3]:[a-c]", "abd\n", 2, "s[3] is not in [a-c]"),
        ("2{n:9 sum}", "5\n5\n", 2, "the sum of n must be at most 9"),
        ("1{1 x:9 | 2 y:5}", "2 7\n", 2, "y must be at most 5"),
        ("1{1 x:9 | 2 y:5}", "3 7\n", 0, "expected `1`, or else expected `2`"),
        ("tree(4)", "1 2\n2 3\n3 1\n", 0, "do not connect"),
        ("graph(3,3) dag", "1 2\n2 3\n3 1\n", 0, "have a cycle"),
        ("graph(3,1)", "2 2\n", 0, "a loop"),
    ] {
        let error = parse(description).validate(input.as_bytes()).unwrap_err().into_parts();
        assert!(
            error.span.start == at && error.message.contains(cause),
            "{description}: {error:?}"
        );
    }
}
