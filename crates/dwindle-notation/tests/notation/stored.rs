//! Descriptions are a stored format: each of these must keep its meaning. Add rows, and change none.

use super::parse;

/// A description, a valid input and an invalid one, with `/` for each line end.
const VERSION_1: &[(&str, &str, &str)] = &[
    ("n:2e5; a[n]:1e9", "2/1 1000000000/", "2/0 1/"),
    (
        "n,q:2e5\na[n]:-1e9..1e9; q{1 l:n r:l..n u:1e9 | 2 k:n}",
        "2 2/-5 5/1 2 2 7/2 1/",
        "2 1/0 0/1 2 1 7/",
    ),
    ("t:1e4; t{n:3 sum; p[n]:n distinct}", "2/1/1/2/2 1/", "2/2/1 2/2/1 2/"),
    ("2{n:5; 2{k:0..n sum}}", "3/1/2/3/3/0/", "3/2/2/3/3/0/"),
    ("n:2..1e5 m:2e5; graph(n,m) connected w:1e9", "3 2/1 2 9/3 2 9/", "3 1/1 2 9/"),
    ("graph(2,2) directed", "1 2/2 1/", "1 2/1 2/"),
    ("graph(3,2) dag", "3 1/1 2/", "1 2/2 1/"),
    ("n:9; tree(n)", "1/", "3/1 2/2 1/"),
    ("n,m:1000; n{s[m]:[.#]}", "1 2/.#/", "1 2/.x/"),
    (r"s[1..3]:[a-c\]-] c[1]:[LR]", "]-b R/", "abca L/"),
    ("n:9; p[n-1]:i", "1//", "3/1 3/"),
    ("a[0..3]:9 sorted", "2 2/", "2 1/"),
    ("2{\"add\" x:i | -1}", "-1/add 2/", "add 2/-1/"),
    ("2{i:5 j:i..5}", "4 4/1 1/", "4 3/1 1/"),
    ("x:-2^63..2^63-1 y:2.5e1..1e9+7", "-9223372036854775808 1000000007/", "0 24/"),
    ("n:9 x:-7/2..min(n,3)*(max(1,2)+1)", "2 -4/", "2 7/"),
    ("n：2·10^5；a【n】：1_000", "1/1000/", "1/1001/"),
];

#[test]
fn released_descriptions_keep_their_meaning() {
    for (text, valid, invalid) in VERSION_1 {
        let takes = |input: &str| parse(text).validate(input.replace('/', "\n").as_bytes());
        assert_eq!(takes(valid), Ok(()), "{text}");
        assert!(takes(invalid).is_err(), "{text}");
    }
}
