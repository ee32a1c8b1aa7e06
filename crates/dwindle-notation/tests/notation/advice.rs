//! What people write by habit is refused with what to write, or gets a note.

use dwindle_notation::Description;

use super::parse;

#[test]
fn the_help_says_what_to_write() {
    for (text, help) in [
        ("x:0.0..1.0", "write 0.0..1.0 decimals(6)"),
        ("a[3]:-1.0..1", "write -1.0..1 decimals(6)"),
        ("x:0..1.5", "decimals(6)"),
        ("a[3]:[1-100]", "write 1..100 "),
        ("a[3]:[5-10]", "write 5..10 "),
        ("a[3]:[-5-5]", "write -5..5 "),
        ("a[3]:[0-10^9+7]", "write 0..10^9+7 "),
        ("n:9; a[n]:[1-n]", "write 1..n "),
        ("s[3]:[+-*/]", r"write `\-`"),
        ("s[3]:['a'-'z']", "write [a-z]"),
        ("s[3]:[\"abc\"]", "write [abc]"),
        ("n:9; p[n]:n perm", "p[n]:n distinct"),
        ("n:9; p[n]:permutation", "p[n]:n distinct"),
        ("n:9 even", "where n%2==0"),
        ("n:9 prime", "--map"),
        ("a[3]:9 unique", "`distinct`"),
        ("d:{left,right}", "{\"left\",\"right\"}"),
        ("x:{1-100}", "write 1..100,"),
        ("x:{0-9}", "write 0..9,"),
        ("x:{1-3,5}", "write 1..3,"),
        ("x:{-5-5}", "write -5..5,"),
        ("x:{1e5-10^9}", "write 1e5..10^9,"),
        ("n:9; x:{1-n}", "write 1..n,"),
        ("x:{1..5}", "drop the braces and write 1..5,"),
        ("1<=n<=2e5", "write n:1..2e5"),
        ("n:1<=n<=2e5", "write n:1..2e5"),
        ("1 ≤ n, m ≤ 100", "write n,m:1..100"),
        ("n:9; 0 < a_i < 10^9", "write a[n]:1..10^9-1"),
        ("n:9 k:9 k!=n", "`where k!=n`"),
        ("a[3]:9 where a[i]!=a[j]", "`distinct`"),
        ("a[3]:9 where a_i>1", "a[i]"),
        ("s[1..9]:[ab] k:len(s)", "the number that gives the length"),
        ("a[len]:9", "as in len:100"),
        ("a[3]:a[i-1]..9", "where a[i]>a[i-1]"),
        ("a[3]:9; b[3]:a[i-1]..9", "where b[i]>=a[i-1]"),
        ("a[3]:9; x:a[0]", "a[1]"),
        ("a[3]:9 where a[0]==1", "a[1]"),
        ("s[3]:[.] once[S] once[G]", "once[SG]"),
        ("3{s[3]:[.]} once[S] once[G]", "once[SG]"),
        ("3{s[3]:[.]} once[S,G]", "once[SG]"),
        ("u,v:9 distinct", "where u!=v"),
        ("u,v:9 sorted", "where u<=v"),
        ("a,b,c,d:9 where a<b, c<d", "`and`"),
        ("3{l,r:9 where l>r[i-1]}", "--map"),
        ("x:0..9 decimals(2) y:x", "y:0..x decimals(6)"),
        ("x:9 where x=3", "`==`"),
        ("x:9 where x>1 && x<5", "`and`"),
        ("2{x:9 where x<2 || x>5}", "`or`"),
        ("3{x,y:9} where x<y", "inside any repeat"),
        ("tree(3) where u<v", "have no names"),
        ("tree(3) w:9 from(0)", "right after a graph"),
        ("a[3]:9 sorted decimals(2)", "right after the bounds"),
        ("s[3]:[.]; once[SG]", "follows a word or a grid"),
        ("t:9; t{n:1e5 sum<=2e5}", "write sum(n):2e5"),
        ("t:9; t{n:1e5}; sum<=2e5", "`sum` follows a number"),
        ("t:1e4; t{n:2e5; a[n]:9}", "the sum of n, write `sum`"),
        ("t:1e4; t{n:2e5 sum q:2e5; a[n]:9; q{x:9}}", "the sum of q, write `sum`"),
        ("t:1e4; t{s[1..2e5]:[a-z]}", "the sum of |s|, write `sum`"),
        ("t:1e4; t{n:2e5 sum m:2e5/n; n{a[m]:9}}", "write sum(n*m):"),
        ("n,m:2e5; n{a[m]:9}", "where n*m<="),
        ("n,m:2e5 where n*m<=1e9; n{a[m]:9}", "lower the bounds"),
        ("t:9; t{n:1e9 sum; a[n]:9}", "lower the bounds"),
    ] {
        let error = Description::parse(text).err().unwrap_or_else(|| panic!("{text}")).into_parts();
        assert!(error.help.as_ref().is_some_and(|it| it.contains(help)), "{text}: {error:?}");
    }
}

#[test]
fn a_doubtful_description_gets_one_note() {
    for (text, place, help) in [
        ("n:9; a[1..n]:9", "1..n", "write a[n]"),
        ("n:9; s[0..n-1]:[ab]", "0..n-1", "write s[n]"),
        ("n:9; p[2..n]:9", "2..n", "write p[n-1]"),
        ("a[3],b[3]:[100]", "[100]", "leave out the brackets"),
        ("n:9; a[n]:[1-2*n]", "[1-2*n]", "write 1..2*n "),
        ("n:9; a[n]:[0-n+1]", "[0-n+1]", "write 0..n+1 "),
        ("n:9; a[n]:[-1-n]", "[-1-n]", "write -1..n "),
        ("a[3]:[1:100]", "[1:100]", "write 1..100 "),
        ("a[3]:[1~100]", "[1~100]", "write 1..100 "),
        ("s[3]:[+-/*]", "[+-/*]", r"write `\-`"),
        ("3{x,a[2]:9 sorted}", "sorted", "bounds of their own"),
        ("3{a[2],x:9 sum}", "sum", "bounds of their own"),
        ("t:9; t{n:1e5 sum:2e5; a[n]:9}", "sum:2e5", "write sum(n):2e5"),
        ("n,m:9; s[n][m]:[.#]", "n][m", "write n{s[m]:"),
        ("n:9; n{s[1..9]:[a-z] distinct}", "[a-z]", "after the `}`"),
        ("n:9; n{s[3]:[a-z] distinct}", "[a-z]", "after the `}`"),
        ("3{x,y:9 distinct}", "distinct", "after the `}`"),
    ] {
        let notes: Vec<_> = parse(text).notes().iter().map(|it| it.clone().into_parts()).collect();
        let [note] = &notes[..] else { panic!("{text}: {notes:?}") };
        assert_eq!(&text[note.span.clone()], place);
        assert!(note.help.as_ref().is_some_and(|it| it.contains(help)), "{text}: {note:?}");
    }
}

#[test]
fn what_only_looks_like_those_is_taken_with_no_note() {
    for text in [
        "n:2.5e5 m:2.0*10^5",
        "s[1..10]:[0-9] t[3]:[1-9a-f] u[3]:[0-z] v[3]:[01] w[3]:[0-90-9]",
        r#"s[3]:['"] t[3]:[\'a'] u[3]:[-+0-9]"#,
        "n:9 sum:100; 3{sum:9 k:9 sum(k):20 sum:9}",
        r"s[3]:[+\-*/] t[3]:[-+*/] u[3]:[*/+-] v[3]:[!-~] w[3]:[0-9:] x[3]:[0-9+a]",
        "n:9; v[n][1..10]:[a-z] w[n][5]:[a-z]",
        "3{n:9; s[n]:[a-z] distinct}; 3{p[3]:3 distinct}; 3{s[3]:[a-z] distinct} distinct",
        "perm,even,prime:9; prime{x:perm}",
    ] {
        assert_eq!(parse(text).notes(), [], "{text}");
    }
}
