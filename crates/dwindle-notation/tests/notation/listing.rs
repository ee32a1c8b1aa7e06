//! A description that has few inputs gives them all.

use std::collections::BTreeSet;

use super::{made, parse};

/// Each must be valid, and differ from the others.
fn listed(text: &str) -> Option<Vec<String>> {
    let description = parse(text);
    let input = |index| made(&description, description.small(index, 7));
    let inputs: Vec<_> = (0..description.count_if_few()?).map(input).collect();
    assert_eq!(BTreeSet::from_iter(&inputs).len(), inputs.len(), "{text}");
    Some(inputs)
}

#[test]
fn the_list_is_as_long_as_combinatorics_says() {
    let pairs = |fits: fn(i32, i32) -> bool| {
        (1..=100).flat_map(|x| (1..=100).filter(move |&y| fits(x, y))).count()
    };
    for (text, count) in [
        ("n:2..140", 139),
        ("n:2e4", 20_000),
        ("a,b:100", 10_000),
        ("n:2..100 m:100", 9900),
        ("s[1..8]:[ab]", 510),
        ("a[0..2]:{-1,1000000000}", 7),
        ("x:0..100 d:{\"up\",\"down\"}", 202),
        ("x,y:1e9 where x+y<=100", pairs(|x, y| x + y <= 100)),
        ("x,y:100 where x%y==1 or x*y==60", pairs(|x, y| x % y == 1 || x * y == 60)),
        ("n:7; p[n]:n distinct", 1 + 2 + 6 + 24 + 120 + 720 + 5040),
        ("n:6; p[n]:n distinct where p[i]!=i", 1 + 2 + 9 + 44 + 265),
        ("n:5; n{p:n distinct}", 1 + 2 + 6 + 24 + 120),
        ("a[5]:9 sorted", 1287),
        ("s[1..50]:[ab] where s[i]!=s[i-1]", 100),
        ("a[2]:3; b[2]:a[i]..3", 36),
        ("s[2..14]:[()] balanced", 1 + 2 + 5 + 14 + 42 + 132 + 429),
        ("2{s[3]:[.#]} once[SG]", 6 * 5 * 16),
        ("3{x,y:3} sorted distinct", 84),
        ("w[2][1..2]:[ab] distinct", 30),
        // Each tree has its edges in any order, and each edge either way round.
        ("n:4; tree(n)", 1 + 2 + 3 * 2 * 4 + 16 * 6 * 8),
        ("graph(3,2) dag from(0)", 6 * 4),
        ("t:6; t{n:6 sum}", 63),
        ("3{n:i..9 sum}", 20),
        ("2{x:3 | y:2..4}", 16),
    ] {
        assert_eq!(listed(text).map(|inputs| inputs.len()), Some(count), "{text}");
    }
}

#[test]
fn the_smallest_come_first() {
    assert_eq!(listed("x:-2..1").unwrap(), ["0\n", "-1\n", "1\n", "-2\n"]);
    assert!(listed("s[1..4]:[ab]").unwrap().is_sorted_by_key(String::len));
}

#[test]
fn every_real_comes_first_and_then_their_other_spellings() {
    let description = parse("x:0..1 decimals(2)");
    let input = |index| made(&description, description.small(index, 7));
    assert_eq!(BTreeSet::from_iter((0..101).map(input)).len(), 101);
    assert!((101..1000).map(input).any(|input| input == "1.00\n"));
    assert_eq!(description.count_if_few(), None);
}

#[test]
fn many_inputs_are_not_listed() {
    for text in
        ["n:20001", "a,b,c:1000", "n:2e5; a[n]:1e9", "n:99; p[n]:n distinct", "tree(50)", "x:1e30"]
    {
        assert_eq!(parse(text).count_if_few(), None, "{text}");
    }
}
