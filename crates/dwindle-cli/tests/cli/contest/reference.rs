//! A reference may be slow, but it is not believed when it is at fault.

use serde_json::json;

use super::grade::columns;
use super::jury::ECHO;
use super::{grade_verb, rust};
use crate::support::Folder;

const LIST: &str = "'n:2e5; a[n]:1e9'";

/// The sum of a list, after `more`.
fn sum(more: &str) -> String {
    rust(&format!(r#"let n = v[0]; {more} println!("{{}}", v[1..].iter().sum::<i64>());"#))
}

fn spin(condition: &str) -> String {
    sum(&format!("while {condition} {{ std::hint::spin_loop() }}"))
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_reference_whose_arrays_are_too_short_is_not_believed() {
    let brute = "#include <cstdio>\nstruct { int a[60], total; } s; int main() { int n; scanf(\"%d\", &n);\n\
                 for (volatile int i = 0; i < n; i = i + 1) scanf(\"%d\", &s.a[i]), s.a[i] = s.a[i], s.total++;\nprintf(\"%d\", s.total); }";
    let folder = Folder::new(&[("a.rs", &rust(ECHO)), ("brute.cpp", brute)]);
    let stress = "stress 'n:61; a[n]:9' a.rs --reference brute.cpp --cases 5 --shrink-time 0";
    folder.dwindle(stress, "").fails(3, &["the reference brute.cpp failed on line 3"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_reference_that_overflows_is_not_believed_by_either_verb() {
    let brute = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b);\nprintf(\"%d\", a + b); }";
    let folder =
        Folder::new(&[("a.rs", &rust(r#"println!("{}", v[0] + v[1]);"#)), ("brute.c", brute)]);
    for verb in ["stress", super::grade_verb()] {
        let run = folder.dwindle(format!("{verb} a,b:2e9 a.rs --reference brute.c"), "");
        run.says(&["the reference brute.c failed on line 3: signed integer overflow"]);
        assert_eq!(run.status, Some(3));
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_reference_is_audited_on_an_input_of_one_word() {
    let brute = "#include <stdio.h>\nstruct { char s[9]; volatile char n; } w; int main(void) {\n\
                 for (volatile int c, i = 0; (c = getchar()) > ' '; i++) w.s[i] = c, w.n++; printf(\"%d\", w.n); }";
    let length = r#"fn main() { println!("{}", std::io::read_to_string(std::io::stdin()).unwrap().len() - 1) }"#;
    let folder = Folder::new(&[("a.rs", length), ("brute.c", brute)]);
    let run = folder.dwindle("stress 's[1..10]:[a-b]' a.rs --reference brute.c", "");
    run.fails(3, &["the reference brute.c failed on line 3: index 9 out of bounds"]);
}

#[test]
fn an_overflow_that_the_reference_also_has_where_both_agree_is_a_note() {
    let hash = sum("std::hint::black_box(v.iter().fold(1, |hash, x| hash * 1000003 + x));");
    let late = sum("if n >= 60 { return println!(\"0\") }");
    let folder = Folder::new(&[("hash.rs", &hash), ("late.rs", &late)]);
    let note = "the reference hash.rs overflows on line 3";
    let stress = format!(
        "stress {LIST} late.rs --reference hash.rs --cases 50 --search-time 3600 --shrink-time 1 --no-diagnose"
    );
    folder.dwindle(stress, "").finds("wrong answer").says(&[note]);
    let run = folder
        .dwindle(format!("{} {LIST} late.rs --reference hash.rs --format json", grade_verb()), "");
    assert_eq!(
        (run.status, columns(&run)),
        (Some(0), json!([["late.rs", 30, "wrong answer", "medium 1"]]))
    );
    run.says(&[note]);
}

#[test]
fn a_reference_that_hangs_on_a_small_input_is_named_with_it() {
    let folder = Folder::new(&[("a.rs", &sum("")), ("hang.rs", &spin("n == 4"))]);
    for verb in ["stress --search-time 3600 --no-diagnose", grade_verb()] {
        let run = folder
            .dwindle(format!("{verb} {LIST} a.rs --reference hang.rs --reference-time 0.3"), "");
        run.fails(3, &["the reference hang.rs failed", "input:\n  4\n"]);
    }
}

#[test]
fn past_a_slow_reference_nobody_is_marked_and_silence_fails() {
    let folder = Folder::new(&[
        ("mute.rs", &sum("if n > 1e5 as i64 { return }")),
        ("slow.rs", &spin("n > 5000")),
    ]);
    let arguments = format!("{LIST} mute.rs --reference slow.rs --reference-time 0.3");
    let run = folder.dwindle(format!("{} {arguments}", grade_verb()), "");
    run.fails(3, &["the reference slow.rs failed: it took too long", "give a faster reference"]);
    let run =
        folder.dwindle(format!("stress {arguments} --cases 9 --shrink-time 0 --no-diagnose"), "");
    run.finds("wrong answer: the output is empty, and no answer was ever empty");
}

#[test]
fn a_quadratic_solution_passes_medium_and_a_group_needs_the_earlier_ones() {
    // These give up, where a real one would take too long.
    let quadratic = sum("assert!(v.len() <= 4000);");
    let folder = Folder::new(&[
        ("right.rs", &sum("")),
        ("quadratic.rs", &quadratic),
        ("edge.rs", &sum("assert!(n > 1);")),
    ]);
    let grade = format!(
        "{} 'n,q:2e5; a[n]:9; b[q]:9' quadratic.rs edge.rs --reference right.rs --format json",
        grade_verb()
    );
    let rows = columns(&folder.dwindle(grade, ""));
    assert_eq!(
        [&rows[0][1], &rows[0][3], &rows[1][1]],
        [&json!(60), &json!("largest 1"), &json!(0)]
    );
}

#[test]
fn the_report_says_how_far_it_came_in_the_description_s_names_and_when_time_ran_out() {
    let length =
        r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap().len()) }"#;
    let folder = Folder::new(&[("a.rs", length), ("b.rs", &format!("{length}\n"))]);
    let stress = |description| {
        let options = "--reference b.rs --no-diagnose --search-time 1e-9";
        folder.dwindle(format!("stress '{description}' a.rs {options}"), "").passes()
    };
    let report = stress("n:1 q:900; q{l,r,x:1e9}; s[1..50]:[ab]");
    assert_eq!(report.line("answers"), "compared on every input tried, with q ≤ 900, |s| ≤ 50");
    assert!(report.line("cut short").contains(" of the medium inputs, 2 of the small"));
    assert_eq!(
        stress("x:1e9").line("answers"),
        "compared on every input tried, with x ≤ 1000000000"
    );

    let whole = |description| {
        let options = "--reference b.rs --no-diagnose --search-time 3600 --cases 50";
        folder.dwindle(format!("stress '{description}' a.rs {options}"), "").passes()
    };
    whole("x:8..12").says(&["compared on every input that the description allows"]);
    whole("x:0..1 decimals(1)").says(&["compared on every input tried\n"]);
}

#[test]
fn a_long_array_with_few_queries_is_compared_however_short_the_time() {
    let last = |most| {
        rust(&format!(r#"println!("{{}}", if v[1] < 9 {{ v[0].min({most}) }} else {{ 0 }});"#))
    };
    let folder = Folder::new(&[("a.rs", &last(4999)), ("b.rs", &last(5000))]);
    let options = "--reference b.rs --no-diagnose --search-time 1e-9 --shrink-time 0";
    let run = folder.dwindle(format!("stress 'n,q:5000; a[n]:9; q{{k:n}}' a.rs {options}"), "");
    assert!(run.finds("wrong answer").section("input").starts_with("5000 3\n"));
}

#[test]
fn a_narrow_sum_is_no_hash_even_if_it_sometimes_wraps_back_and_it_marks_nobody() {
    let narrow = rust(r#"println!("{}", v[1..].iter().map(|&x| x as i32).sum::<i32>() > 0);"#);
    let wide = rust(r#"println!("{}", v[1..].iter().sum::<i64>() > 0);"#);
    let folder = Folder::new(&[("narrow.rs", &narrow), ("wide.rs", &wide)]);
    for verb in ["stress --no-diagnose".into(), format!("{} --format csv", grade_verb())] {
        let more = if verb.starts_with("grade") { "narrow.rs" } else { "" };
        let run = folder.dwindle(
            format!("{verb} 'n:99; a[n]:-2e9..2e9' wide.rs {more} --reference narrow.rs"),
            "",
        );
        run.fails(3, &["the reference narrow.rs failed on line 3"]);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_mask_that_is_too_narrow_is_the_reference_s_fault() {
    let brute =
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n);\nprintf(\"%d\", 1 << n); }";
    let folder =
        Folder::new(&[("a.rs", &rust(r#"println!("{}", 1_u64 << v[0]);"#)), ("brute.c", brute)]);
    for verb in ["stress", grade_verb()] {
        let run = folder.dwindle(format!("{verb} n:32..40 a.rs --reference brute.c"), "");
        run.fails(3, &["the reference brute.c failed on line 3: shift exponent"]);
    }
}

#[test]
fn with_no_counts_the_groups_go_by_value() {
    let folder = Folder::new(&[
        ("right.rs", &rust(ECHO)),
        ("a.rs", &rust(r#"println!("{}", v[0].min(1000));"#)),
    ]);
    let run = folder
        .dwindle(format!("{} n,k:2e5 a.rs --reference right.rs --format json", grade_verb()), "");
    assert_eq!(columns(&run)[0][1], json!(60));
}

#[test]
fn a_stored_answer_must_agree_with_the_reference() {
    for stale in ["", "1"] {
        let tests = [("t/1.in", "1"), ("t/1.out", "1"), ("t/2.in", "2"), ("t/2.out", stale)];
        let folder = Folder::new(&[&tests[..], &[("a.rs", &rust(ECHO))]].concat());
        let run = folder.dwindle(format!("{} t a.rs --reference a.rs", grade_verb()), "");
        run.fails(3, &["the reference does not agree with the stored answer to t", "2.in"]);
    }
}

#[test]
fn an_answer_that_two_inputs_could_claim_belongs_to_neither() {
    let tests = [("t/in/1.in", "1"), ("t/out/1.out", "1"), ("t/sample/1.in", "2")];
    let folder = Folder::new(&[&tests[..], &[("a.rs", &rust(ECHO))]].concat());
    folder.dwindle("stress t a.rs --no-diagnose", "").leaves_unchecked();
}

#[test]
#[ignore = "needs a C compiler"]
fn a_product_is_no_hash_even_if_its_sign_is_often_right() {
    let sign = |step: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int n, x, p = 1; scanf(\"%d\", &n);\n\
             while (n--) scanf(\"%d\", &x), p *= {step};\nprintf(\"%d\", (p > 0) - (p < 0)); }}"
        )
    };
    let folder = Folder::new(&[("brute.c", &sign("x")), ("a.c", &sign("(x > 0) - (x < 0)"))]);
    for verb in ["stress --no-diagnose --shrink-time 1", grade_verb()] {
        let run =
            folder.dwindle(format!("{verb} 'n:100; a[n]:-100..100' a.c --reference brute.c"), "");
        run.fails(3, &["the reference brute.c failed on line 3: signed integer overflow"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn python_s_limit_on_recursion_leaves_only_long_inputs_unchecked() {
    let depth =
        "depth = lambda n: n and 1 + max([depth(m) for m in [n - 1]])\nprint(depth(int(input())))";
    let folder = Folder::new(&[("a.rs", &rust(ECHO)), ("brute.py", depth)]);
    let stress = |description| {
        let options = "--reference brute.py --cases 5 --search-time 0.1 --no-diagnose";
        folder.dwindle(format!("stress '{description}' a.rs {options}"), "")
    };
    stress("n:5000; a[n]:9").passes().says(&["the reference is too slow for"]);
    stress("n:5000..6000").fails(3, &["the reference brute.py failed", "RecursionError"]);
}

#[test]
#[ignore = "needs Java"]
fn a_reference_or_a_generator_that_prints_a_stack_trace_is_not_believed() {
    let catches = "public class Jury { public static void main(String[] a) {
        try { System.out.println(1); int[] none = {}; none[0]++; }
        catch (Exception e) { e.printStackTrace(); } } }";
    let folder = Folder::new(&[("a.rs", &rust(ECHO)), ("Jury.java", catches)]);
    for (role, arguments) in [
        ("reference", "n:9 a.rs --reference Jury.java"),
        ("generator", "Jury.java a.rs --reference a.rs"),
    ] {
        let failure = format!("the {role} Jury.java failed: it tells of a crash");
        let run = folder.dwindle(format!("stress {arguments}"), "");
        run.fails(3, &[&failure, "ArrayIndexOutOfBoundsException"]);
    }
}
