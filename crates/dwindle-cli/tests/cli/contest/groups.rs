//! The groups in a `dwindle.toml`, and which tests each gets.

use serde_json::json;

use super::class::scores;
use super::grade::columns;
use super::jury::{ECHO, WRONG_FROM_SEVEN};
use super::{grade_verb, marks, print, rust};
use crate::support::Folder;

#[test]
fn a_group_includes_only_those_within_its_bounds() {
    let group = |name, points, max| {
        format!("[[group]]\nname = '{name}'\npoints = {points}\nmax = {{ {max} }}\n")
    };
    let groups =
        group("few", 10, "n = 5") + &group("low", 20, "a = 3") + &group("some", 30, "n = 20");
    let solving = |when: &str| {
        rust(&format!(
            r#"let is_known = {when}; println!("{{}}", if is_known {{ v.iter().sum() }} else {{ -1 }});"#
        ))
    };
    let folder = Folder::new(&[
        (
            "dwindle.toml",
            &format!("input = 'n:100; a[n]:-1e9..1e9'\nreference = 'all.rs'\n{groups}"),
        ),
        ("all.rs", &solving("true")),
        ("low.rs", &solving("v[1..].iter().all(|it| it.abs() <= 3)")),
        ("some.rs", &solving("v[0] <= 20")),
        ("gap.rs", &solving("v[0] != 1")),
    ]);
    let rows = columns(
        &folder
            .dwindle(format!("{} . all.rs low.rs some.rs gap.rs --format json", grade_verb()), ""),
    );
    assert_eq!([0, 1, 2, 3].map(|row| rows[row][1].clone()), [100, 20, 40, 0].map(|it| json!(it)));
}

#[test]
fn stored_tests_join_the_group_that_their_folder_is_named_after() {
    let folder = Folder::new(&[
        (
            "dwindle.toml",
            "group = [{ name = 'hard', points = 75 }, { name = 'easy', points = 25 }]",
        ),
        ("easy/1.in", "1"),
        ("easy/1.ans", "1"),
        ("hard/1.in", "9"),
        ("hard/1.ans", "9"),
        ("a.rs", &rust(WRONG_FROM_SEVEN)),
    ]);
    let rows = columns(&folder.dwindle(format!("{} . a.rs --format json", grade_verb()), ""));
    assert_eq!(rows, json!([["a.rs", 25, "wrong answer", "hard/1"]]));
    folder.write("large.in", "99");
    marks(&folder, ". a.rs").fails(2, &["unclear which group's limits the test large keeps to"]);
}

#[test]
fn a_default_group_has_its_folder_too_in_any_letter_case() {
    let fails_on_the_hack = "if v == [2, 123456, 654321] { 0 } else { v.iter().sum::<i64>() }";
    let folder = Folder::new(&[
        ("dwindle.toml", "input = 'n:9000; a[n]:1e9'\nreference = 'right.rs'"),
        ("Largest/hack.in", "2\n123456 654321\n"),
        ("right.rs", &print("v.iter().sum::<i64>()")),
        ("a.rs", &print(fails_on_the_hack)),
    ]);
    assert_eq!(scores(&marks(&folder, ". a.rs")), [Some(60)]);
}

#[test]
fn integers_past_64_bits_keep_to_their_groups() {
    let echo = |kind| {
        format!(
            r#"fn main() {{ let mut x = String::new(); std::io::stdin().read_line(&mut x).unwrap(); println!("{{}}", x.trim().parse::<{kind}>().unwrap()) }}"#
        )
    };
    let huge = "100000000000000000000000\n";
    let settings = "input = 'x:1e30'\nreference = '../u128.rs'\n\
        [[group]]\nname = 'small'\npoints = 40\nmax = { x = 1000 }\n";
    let folder = Folder::new(&[
        ("u64.rs", &echo("u64")),
        ("u128.rs", &echo("u128")),
        ("p/dwindle.toml", settings),
        ("p/1.in", huge),
        ("p/1.ans", huge),
    ]);
    assert_eq!(columns(&marks(&folder, "x:1e30 u64.rs --reference u128.rs"))[0][1], 60);
    assert_eq!(columns(&marks(&folder, "p u64.rs"))[0][1], 40);
}

#[test]
fn a_stored_test_keeps_to_the_group_of_its_folder() {
    let settings = "input = 'n:9'\nreference = 'a.rs'\ngroup = [{ name = 'easy', points = 25, max = { n = 5 } }]";
    let files = [("dwindle.toml", settings), ("easy/1.in", "6"), ("a.rs", &*rust(ECHO))];
    let run = Folder::new(&files).dwindle(format!("{} . a.rs", grade_verb()), "");
    run.fails(2, &["is in the group `easy`, but not within its bounds", "at most 5"]);
}

#[test]
fn a_test_s_own_folder_is_not_taken_for_its_group_s() {
    let folder = Folder::new(&[
        ("dwindle.toml", "group = [{ name = '1', points = 40 }, { name = '2', points = 60 }]"),
        ("1/1/input.txt", "1"),
        ("1/1/output.txt", "1"),
        ("2/1/input.txt", "9"),
        ("2/1/output.txt", "9"),
        ("a.rs", &rust(r#"println!("1");"#)),
    ]);
    assert_eq!(columns(&marks(&folder, ". a.rs"))[0][1], 40);
}

#[test]
fn a_group_s_bound_holds_for_negative_values_too() {
    let settings = "input = 'k:1e9; a:-k..k'\nreference = 'right.rs'\n\
        group = [{ name = 'small', points = 40, max = { a = 10 } }]";
    let folder = Folder::new(&[
        ("dwindle.toml", settings),
        ("right.rs", &rust(r#"println!("{}", v[1]);"#)),
        ("a.rs", &rust(r#"println!("{}", v[1].clamp(-10, 10));"#)),
    ]);
    assert_eq!(columns(&marks(&folder, ". a.rs"))[0][1], 40);
}

#[test]
#[cfg(unix)]
fn a_sample_joins_no_group_whose_limits_it_may_break() {
    let settings = "input = 'n:9'\nreference = 'right.rs'\nmap = 'same'\n\
        group = [{ name = 'all', points = 70 }, { name = 'low', points = 30, max = { n = 3 } }]";
    let folder = Folder::new(&[
        ("dwindle.toml", settings),
        ("1.in", "8 \n"),
        ("same", &super::script("cat")),
        ("right.rs", &rust(ECHO)),
        ("a.rs", &rust(WRONG_FROM_SEVEN)),
    ]);
    assert_eq!(columns(&marks(&folder, ". a.rs"))[0][1], 30);
}

#[test]
fn a_generator_s_groups_must_differ_and_a_stored_test_needs_the_folder_of_one() {
    let settings = "input = 'gen.rs'\nreference = 'a.rs'\ngroup = [\
        { name = 'a', points = 40, generator-args = '6' }, { name = 'b', points = 60, generator-args = '9' }]";
    let prints_seed = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()) }"#;
    let folder = Folder::new(&[
        ("dwindle.toml", settings),
        ("gen.rs", prints_seed),
        ("1.in", "77"),
        ("a.rs", &rust(ECHO)),
    ]);
    marks(&folder, ". a.rs").fails(2, &["`a` and `b` would get the same inputs"]);
    folder.write("gen.rs", prints_seed.replace("nth(1).unwrap()", "skip(1).collect::<String>()"));
    marks(&folder, ". a.rs").fails(2, &["unclear which group's limits the test 1 keeps to"]);
    let run = marks(&folder, ". a.rs --exclude 1.in --generator-args 5");
    run.says(&["--generator-args is not used"]);
}

#[test]
fn a_stored_test_joins_no_group_whose_sum_or_bound_it_passes() {
    let settings = |groups| {
        format!("input = 't:50; t{{n:99 sum; a[n]:9}}'\nreference = 'right.rs'\ngroup = [{groups}]")
    };
    let small = "{ name = 'small', points = 30, max = { n = 9 } }";
    let folder = Folder::new(&[
        ("dwindle.toml", &settings(small.to_owned())),
        ("many.in", &format!("9\n{}", "9\n1 1 1 1 1 1 1 1 1\n".repeat(9))),
        ("right.rs", &print("v.len()")),
        ("a.rs", &print("v.len().min(50)")),
    ]);
    assert_eq!(columns(&marks(&folder, ". a.rs"))[0][1], 30);

    folder.write(
        "dwindle.toml",
        settings(format!("{small}, {{ name = 'one', points = 70, max = {{ t = 1 }} }}")),
    );
    marks(&folder, ". a.rs").fails(2, &["unclear which group's limits the test many keeps to"]);
}

#[test]
fn a_number_that_bounds_others_grows_with_the_counts() {
    let up_to = |most| {
        rust(&format!(r#"println!("{{}}", v.iter().sum::<i64>() + i64::from(v[0] > {most}));"#))
    };
    let folder =
        Folder::new(&[("a.rs", &up_to(20)), ("b.rs", &up_to(1000)), ("c.rs", &up_to(10_000))]);
    for (description, expected) in [
        ("n,m:1e4; m{u,v:n}", [30, 60]),
        ("n:2..1e4 m:1e4; m{u,v:n where u<v} distinct", [30, 60]),
        ("n:21..1e4 q:1e4; q{l:n r:l..n}", [0, 60]),
    ] {
        let run = marks(&folder, &format!("'{description}' a.rs b.rs --reference c.rs"));
        assert_eq!(scores(&run), expected.map(Some), "{description}");
    }
}

#[test]
fn a_stored_test_that_cannot_be_measured_joins_no_group_with_a_bound() {
    let settings = "input = 'a:100'\nreference = 'a.rs'\n\
        group = [{ name = 'low', points = 40, max = { a = 5 } }]";
    let folder = Folder::new(&[
        ("dwindle.toml", settings),
        ("a.rs", &rust(r#"println!("{}", v[0]);"#)),
        ("low/1.in", "600"),
        ("low/1.ans", "600"),
    ]);
    marks(&folder, ". a.rs").fails(2, &["low/1 is in the group `low`, but not within its bounds"]);
}

#[test]
fn a_stored_test_keeps_to_its_group_s_lowered_sum() {
    let settings = "input = 't:50; t{n:99 sum; a[n]:9}'\nreference = 'right.rs'\n\
        group = [{ name = 'small', points = 30, max = { n = 10 } }]";
    let total = "let (mut at, mut total) = (1, 0); while at < v.len() { total += v[at]; at += v[at] as usize + 1 }";
    let input = "2\n6\n1 1 1 1 1 1\n6\n1 1 1 1 1 1\n";
    let folder = Folder::new(&[
        ("dwindle.toml", settings),
        ("right.rs", &rust(&format!(r#"{total} println!("{{total}}");"#))),
        ("a.rs", &rust(&format!(r#"{total} println!("{{}}", total.min(10));"#))),
        ("1.in", input),
        ("small/", ""),
    ]);
    assert_eq!(scores(&marks(&folder, ". a.rs")), [Some(30)]);
    folder.write("small/2.in", input);
    marks(&folder, ". a.rs").fails(2, &["small/2 is in the group `small`, but not within"]);
}

#[test]
fn only_one_group_gets_the_whole_problem() {
    let settings = "input = 'n:99'\nreference = 'a.rs'\n\
        group = [{ name = 'samples', points = 10 }, { name = 'rest', points = 90 }]";
    let folder = Folder::new(&[
        ("dwindle.toml", settings),
        ("a.rs", &rust(r#"println!("{}", v[0]);"#)),
        ("samples/1.in", "1"),
    ]);
    marks(&folder, ". a.rs").fails(2, &["`samples` and `rest` would get the same inputs"]);
}

#[test]
fn a_group_whose_answers_are_all_alike_gives_no_marks_unless_one_is_stored() {
    let folder = Folder::new(&[
        ("p/dwindle.toml", "input = 'n:1e9'\nreference = '../right.rs'"),
        ("right.rs", &print("v[0] / 100")),
        ("zero.rs", &print("v[0] * 0")),
    ]);
    marks(&folder, "p zero.rs").fails(2, &["answers in the group `small` are `0`"]);
    folder.write("p/1.in", "7\n");
    folder.write("p/1.ans", "0\n");
    assert_eq!(scores(&marks(&folder, "p zero.rs")), [Some(30)]);
}
