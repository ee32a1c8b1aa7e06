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
        ("n:9; x:n..1e99", "1e99", "64-bit"),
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
        ("s[3]:[z-a]", "[z-a", "runs backwards"),
        ("s[3]:[+-*/]", "[+-*", "runs backwards"),
        ("s[3]:[a b]", "[a ", "no class"),
        ("2{x:9 | x:9; y:9}", "2", "told apart"),
        ("a[3]:[0,1e9]", "[0,1e9]", "list the characters"),
        ("a[3]:[1..100]", "[1..100]", "list the characters"),
        ("s[3]:[0|1]", "[0|1]", "list the characters"),
        ("s[3]:[^a]", "[^a]", "list the characters"),
        ("n:200 000", "000", "leading zero"),
        ("3\n1 2 3", "", "looks like an input"),
        ("", "", "expected something"),
        ("x:9 where x>9", "x>9", "no value meets"),
        ("n:9; a[n]:9 where a[i]%2==2", "a[i]%2==2", "no value meets"),
        ("x:1e18 where x%2==0 and x%2==1", "1e18", "no input was found"),
        ("p[3]:3 distinct where p[i]!=2", "3", "no input was found"),
        ("x:9 where x", "x", "expected a comparison"),
        ("x:9 where x+(x<3)>1", "(x<3)", "found a condition"),
        ("x,y,z:9 where x!=y!=z", "x!=y!=z", "all of them differ"),
        ("x:9 where x>2 -1", "-", "the end of the condition"),
        ("x:1e18 where x^3>1", "x^3>1", "128 bits"),
        ("n:9; a[n]:9 where n>1", "n>1", "not about the values"),
        ("a[3]:9 where a[i+1]>a[i]", "a[i+1]>a[i]", "those before it"),
        ("2{x:9 where x>x[i-1]}", "x", "a single value"),
        ("s[3]:[ab] where s[i]!=\"c\"", "\"c\"", "not in the class"),
        ("s[3]:[ab] where s[i]!=1", "1", "cannot be compared"),
        ("a[3]:9; b[a[1]]:9", "a[1]", "only single numbers"),
        ("w[3][2]:[ab] where w[i]!=\"aa\"", "w", "an array of words"),
        ("5{x,y:2} distinct", "5", "too few values"),
        ("3{x:{1,9} distinct}", "{1,9}", "too few values"),
        ("x:9 sorted", "sorted", "does not apply"),
        ("3{x:1e30 sorted}", "sorted", "does not apply"),
        ("3{x:9 sum distinct}", "distinct", "cannot go with `sum`"),
        ("3{x:i} sorted", "sorted", "rows that use `i`"),
        ("3{x:9 distinct y:9} sorted", "sorted", "a column"),
        ("3{1 x:9 | 2} sorted", "sorted", "alternatives"),
        ("3{2{x:9} distinct} distinct", "distinct", "an inner repeat"),
        ("3{x:9 sorted | y:9}", "3", "told apart"),
        ("2{a[3]:9 sum}", "sum", "no number or free length"),
        ("2{n:9; n{x:9 sum(n):9}}", "sum(n):9", "not about the values"),
        ("2{x,y:-9..9 sum(x*y):9}", "sum(x*y):9", "cannot be negative"),
        ("x:{1,\"a\"}", "\"a\"", "only words"),
        ("n:9; x:{1,n}", "n", "constants"),
        ("w[3][0..2]:[ab]", "0", "cannot be empty"),
        ("a[3][2]:9", "2", "two lengths"),
        ("w[1..3][1]:[ab] \"a\"", "", "any length"),
        ("x:0..0.125 decimals(2)", "0.125", "more than 2 decimals"),
        ("x:5 decimals(2)", "5", "both of its bounds"),
        ("x:0..1/2 decimals(2)", "1/2", "rounds down"),
        ("x:0..1e15 decimals(9)", "1e15", "64 bits"),
        ("x:0..1 decimals(2); a[x]:9", "x", "not a whole number"),
        ("x:1e999999", "1e999999", "64-bit"),
        ("s[3]:[()] balanced", "[()]", "odd length"),
        ("s[2]:[(x)] balanced", "balanced", "pairs of brackets"),
        ("s[2]:[()] balanced sorted", "sorted", "cannot go with `balanced`"),
        ("s[2]:[()] balanced where s[i]!=s[i-1]", "where s[i]!=s[i-1]", "cannot go with `where`"),
        ("1{s[1]:[.]} once[SG]", "[.]", "too few places"),
        ("3{s[i]:[.]} once[S]", "once", "the same length"),
        ("a[3]:9 once[S]", "once", "needs a word"),
        ("tree(3) multi", "multi", "a tree has no"),
        ("graph(3,2) dag loops", "dag loops", "a dag has no"),
        ("graph(1,2) multi", "2", "too many edges"),
        ("tree(3) from(2)", "2", "0 or 1"),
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

#[test]
fn the_span_of_a_bad_input_is_the_value_at_fault() {
    // The span is between `<` and `>`.
    for (description, marked, cause) in [
        ("u,v:9 where u>1 and u!=v", "3 <3>\n", "v breaks the condition `u!=v`"),
        ("u,v:9 where u>1 and u!=v", "<1> 3\n", "u breaks the condition `u>1`"),
        ("a[3]:9 where a[i]!=i", "2 <2> 1\n", "a[2] breaks"),
        ("a[2]:9; b[2]:a[i]..9", "1 5\n1 <4>\n", "b[2] must be at least 5"),
        ("3{x,y:99} distinct", "1 2\n1 3\n<1 2>\n", "the rows must be distinct"),
        ("2{x:9 t:99 sorted}", "1 50\n2 <49>\n", "t must be sorted"),
        ("w[3][1..2]:[ab] distinct", "ab a <ab>\n", "w must be distinct"),
        ("w[2][1..2]:[ab]", "a <aaa>\n", "|w[i]| must be at most 2"),
        ("2{s[1..3]:[a] sum}", "aa\n<aa>\n", "the sum of |s| must be at most 3"),
        ("2{n,m:9 sum(n*m):9}", "2 3\n2 <2>\n", "the sum of n*m must be at most 9"),
        ("a[2]:{-1,1}", "1 <0>\n", "a[2] is not in {-1,1}"),
        ("x:0..1 decimals(2)", "<0.123>\n", "at most 2 decimals"),
        ("x:0..1 decimals(2)", "<1.01>\n", "at most 1, found 1.01"),
        ("x:0..1 decimals(2)", "<.5>\n", "a number such as"),
        ("x:1e20", "<100000000000000000001>\n", "outside its bounds"),
        ("s[4]:[()] balanced", "()<)>(\n", "s[3] closes no bracket"),
        ("s[4]:[()] balanced", "(<(>()\n", "s[2] is never closed"),
        ("2{s[2]:[é#]} once[S]", "S#\né<S>\n", "exactly one `S`"),
        ("2{s[2]:[.#]} once[SG]", "<>S#\n..\n", "exactly one `G`, but it has none"),
        ("tree(2) from(0)", "1 <2>\n", "at most 1"),
    ] {
        let span = marked.find('<').unwrap()..marked.find('>').unwrap() - 1;
        let input = marked.replace(['<', '>'], "");
        let error = parse(description).validate(input.as_bytes()).unwrap_err().into_parts();
        assert!(error.span == span && error.message.contains(cause), "{description}: {error:?}");
    }
}
