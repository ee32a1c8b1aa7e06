//! An answer is not relied on if it has lost bits or digits.

use serde_json::json;

use super::grade::columns;
use super::{QUICK, grade_verb, marks, print, rust};
use crate::support::Folder;

#[test]
fn an_answer_that_is_cut_to_32_bits_stops_both_verbs_unless_it_is_unsigned() {
    let sum = |cast| print(&format!("v[1..].iter().sum::<i64>() as {cast}"));
    let folder = Folder::new(&[
        ("i64.rs", &sum("i64")),
        ("i32.rs", &sum("i32")),
        ("u32.rs", &sum("u32")),
        ("t/1.in", "2 4000000000 1000000000"),
    ]);
    for verb in [QUICK, grade_verb()] {
        let run = folder.dwindle(format!("{verb} 'n:99; a[n]:1e9' i64.rs --reference i32.rs"), "");
        run.fails(3, &["use a wider type wherever the answer"]);
    }
    marks(&folder, "t i64.rs --reference i32.rs")
        .fails(3, &["705032704 is a program's 5000000000"]);
    let run = marks(&folder, "'n:99; a[n]:1e9' i64.rs --reference u32.rs");
    assert_eq!(columns(&run)[0][1], json!(0));
    let run = marks(&folder, "'n:2; a[n]:-1e9..1e9' u32.rs --reference i32.rs");
    assert_eq!(columns(&run)[0][1], json!(0));
}

#[test]
#[ignore = "needs a C++ compiler"]
#[cfg(target_os = "linux")]
fn a_reference_that_reads_a_long_number_into_an_int_has_failed() {
    let reads =
        [r#"scanf("%d", &n)"#].into_iter().chain((!super::uses_clang()).then_some("std::cin >> n"));
    for read in reads {
        let brute = format!(
            "#include <cstdio>\n#include <iostream>\nint main() {{ int n; {read}; std::cout << n % 7; }}"
        );
        let folder = Folder::new(&[("a.rs", &print("v[0] % 7")), ("brute.cpp", &brute)]);
        let run = marks(&folder, "n:1e18 a.rs --reference brute.cpp");
        run.fails(3, &["brute.cpp failed on line 3: the input's", "does not fit the int"]);
    }
}

#[test]
fn a_reference_must_print_the_digits_that_the_tolerance_asks_for() {
    let third = |format, more| rust(&format!(r#"println!("{format}", v[0] as f64 / 3.0 {more});"#));
    let folder = Folder::new(&[
        ("short.rs", &third("{:.2}", "")),
        ("long.rs", &third("{}", "")),
        ("off.rs", &third("{}", "+ 0.001")),
    ]);
    for verb in [QUICK, grade_verb()] {
        let arguments = "n:999 long.rs --reference short.rs --tolerance 1e-6";
        folder.dwindle(format!("{verb} {arguments}"), "").fails(3, &["too few digits"]);
    }
    for wrong in ["long.rs --reference short.rs", "off.rs --reference long.rs --tolerance 1e-6"] {
        folder.dwindle(format!("{QUICK} n:999 {wrong}"), "").finds("wrong answer");
    }
}

#[test]
fn a_student_s_unsigned_or_imprecise_output_blames_no_exact_answer() {
    let folder = Folder::new(&[
        ("t/1.in", "1 500000000"),
        ("t/1.out", "-499999999"),
        ("unsigned.rs", &print("(v[0] - v[1]) as u32")),
        ("quarter.rs", &print("v[0] as f64 / 4.0")),
        ("off.rs", &print("v[0] as f64 / 4.0 + 1e-4")),
    ]);
    for arguments in ["t unsigned.rs", "n:99 off.rs --reference quarter.rs --tolerance 1e-6"] {
        assert_eq!(columns(&marks(&folder, arguments))[0][1], json!(0));
    }
}

#[test]
fn a_program_that_misreads_negative_numbers_blames_no_answer() {
    let folder = Folder::new(&[
        ("t/1.in", "-1000000000 -7"),
        ("t/1.out", "-1000000007"),
        ("a.rs", &print("v[0] as u32 as i64 + v[1] as u32 as i64")),
    ]);
    marks(&folder, "t a.rs").fails(3, &["cut to 32 bits", "a.rs"]);
    folder.write("t/2.in", "-5 -7");
    folder.write("t/2.out", "-12");
    assert_eq!(columns(&marks(&folder, "t a.rs"))[0][1], json!(0));
}

#[test]
fn halves_that_lose_their_seventh_digit_are_rounded_and_minus_zero_is_zero() {
    let six = "{ let it = v[0] as f64 / 2.0; if it < 1e5 { it } else { it.round() } }";
    let folder = Folder::new(&[
        ("six.rs", &print(six)),
        ("exact.rs", &print("v[0] as f64 / 2.0")),
        ("minus.rs", &print("-((1 - v[0]) as f64)")),
        ("plus.rs", &print("v[0] - 1")),
    ]);
    marks(&folder, "n:1e6 exact.rs --reference six.rs --tolerance 1e-7")
        .fails(3, &["too few digits"]);
    let run = marks(&folder, "n:99 minus.rs --reference plus.rs --tolerance 1e-6");
    assert_eq!(columns(&run)[0][1], json!(100));
}

#[test]
fn a_mean_of_a_narrowed_sum_is_not_believed_but_a_debt_is() {
    let folder = Folder::new(&[
        ("narrow.rs", &print("v[1..].iter().sum::<i64>() as i32 / v[0] as i32")),
        ("wide.rs", &print("v[1..].iter().sum::<i64>() / v[0]")),
        ("debt.rs", &print("10000 - v[1]")),
        ("floor.rs", &print("(10000 - v[1]).max(-50000)")),
    ]);
    let run = marks(&folder, "'n:99; a[n]:1e9' wide.rs --reference narrow.rs");
    run.fails(3, &["far below 0, as it never is for small numbers"]);
    let run = marks(&folder, "'n:99; a[n]:1e9' floor.rs --reference debt.rs");
    assert_eq!(columns(&run)[0][2], json!("wrong answer"));
}

#[test]
#[ignore = "needs a C compiler"]
fn an_overflow_that_reaches_the_output_is_no_hash() {
    for step in ["h = x * 365", "h = (h * 131 + x) % 1000000007"] {
        let source = format!(
            "#include <stdio.h>\nint main(void) {{ int n, x, h = 0; scanf(\"%d\", &n);\n\
             while (n--) scanf(\"%d\", &x), {step};\nprintf(\"%d\", h); }}"
        );
        let folder = Folder::new(&[("brute.c", &source), ("a.c", &format!("{source}\n"))]);
        for verb in ["stress --cases 100 --search-time 2", grade_verb()] {
            let run = folder.dwindle(format!("{verb} 'n:9; a[n]:1e8' a.c --reference brute.c"), "");
            run.fails(3, &["the reference brute.c failed on line 3: signed integer overflow"]);
        }
    }
}

#[test]
fn an_integer_that_is_printed_as_a_real_of_six_digits_fails_no_program() {
    let folder = Folder::new(&[
        ("t/1.in", "3"),
        ("t/1.ans", "8"),
        ("t/2.in", "40"),
        ("t/2.ans", "1.09951e+12"),
        ("right.rs", &print("1_i64 << v[0]")),
        ("wrong.rs", &print("1_i64 << v[0].min(39)")),
    ]);
    marks(&folder, "t right.rs").fails(3, &["1.09951e+12 is a program's 1099511627776"]);
    assert_eq!(columns(&marks(&folder, "t wrong.rs"))[0][1], json!(50));
    folder.write("t/1.ans", "8.00000e+00");
    assert_eq!(columns(&marks(&folder, "t right.rs"))[0][1], json!(0));
}
