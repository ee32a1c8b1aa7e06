//! No verdict rests on a folder whose tests, settings or checker would be left out.

use std::fs;

use super::class::scores;
use super::jury::{ECHO, WRONG_FROM_SEVEN};
use super::{QUICK, marks, print, rust, zip};
use crate::support::Folder;

/// One test, a right program, and these files in the tests' folder.
fn with(names: &str) -> Folder {
    let paths = Vec::from_iter(names.split_whitespace().map(|name| format!("t/{name}")));
    let files = [("t/1.in", "1"), ("t/1.ans", "1"), ("a.rs", &*rust(ECHO))];
    Folder::new(&Vec::from_iter(paths.iter().map(|it| (&**it, "Say two")).chain(files)))
}

#[test]
fn files_that_may_be_a_test_stop_the_run_and_are_named() {
    for names in [
        "2.dat 2.res",
        "2.inn 2.out",
        "big.inn big.out",
        "input.txt result.txt",
        "edge.result edge.test",
        "negin.txt negout.txt",
        "a/big.txt b/large.txt",
        "answers/big.txt data/big.txt",
        "in/big.csv out/big.csv",
        "in/big.xml",
        "input2.json output2.json",
        "sum.i3 sum.o3",
        "sum.in.a sum.out.a",
        "sum.in.c",
        "input.max output.max",
        "input_no_answer.txt output_no_answer.txt",
        "correct/input.txt correct/output.txt",
        "no_answer/1.txt",
        "5/data.txt 5/result.txt",
        "notes.dat notes.res",
        "2.dat",
        "2.out",
        "1.ref",
        "big_input.txt",
        "input_format.txt",
        "scores.txt",
        "config.json",
        "2.in.gz",
        "secret.rar",
    ] {
        let folder = with(names);
        let paths = Vec::from_iter(names.split(' ').map(|name| format!("t/{name}")));
        let parts = [&*paths.join(", "), "in no test", "--exclude"];
        folder.dwindle("test t a.rs", "").fails(3, &parts);
        marks(&folder, "t a.rs --reference a.rs").fails(1, &parts);
    }
    for (names, stray) in [
        ("2.in 2.res", "t/2.res"),
        ("data.in data.out std.out", "t/std.out"),
        ("data.in data.out expected.txt", "t/expected.txt"),
        ("input04.txt output4.txt", "t/output4.txt"),
        ("big.in big.out gold/big.out", "t/gold/big.out"),
        ("big.in big.out mine_big.txt", "t/mine_big.txt"),
        ("input.txt output.txt gold.txt", "t/gold.txt"),
    ] {
        with(names).dwindle(format!("{QUICK} t a.rs"), "").fails(3, &[stray, "in no test"]);
    }
    let folder = with("more/config.yaml more/2.in more/2.out");
    folder.dwindle("test t a.rs", "").fails(3, &["more has settings of its own"]);
    let folder = with("");
    for files in [[("1.in", "2"), ("1.ans", "2")], [("big.dat", "2"), ("std.cpp", "int")]] {
        zip(&folder.file("t/more.zip"), &files);
        folder.dwindle("test t a.rs", "").fails(3, &["more.zip is in no test"]);
    }
}

#[test]
fn what_is_plainly_no_test_is_passed_over() {
    let folder = with(
        "1.desc 1.in.bak 1.in~ 1.out mine/1.out mine/1.err hw1.md README notes.txt 题目.txt Makefile \
         sol1.cpp gen_input2.py sol.go run.sh sum.cbp sum.layout .lint-config.yaml target/CACHEDIR.TAG target/config.toml \
         target/debug/sum1.d .git/HEAD",
    );
    folder.write("t/1.png", b"\x89PNG\0");
    folder.write("t/log2.txt", "");
    zip(&folder.file("t/unpacked.zip"), &[("t/1.in", "1"), ("t/1.ans", "1")]);
    zip(&folder.file("t/class.zip"), &[("ann/sum.rs", ""), ("ann/README", "Mine")]);
    let run = folder.dwindle("test t a.rs", "");
    assert_eq!(run.stderr, "");
    run.totals(0, "ok: passed 1 test");
}

#[test]
fn a_single_text_or_outputs_alone_get_only_a_note() {
    for (names, note) in [
        ("in.txt", "t/in.txt is in no test\n"),
        ("roster.csv", "t/roster.csv is in no test\n"),
        ("my.out std.out", "t/my.out, t/std.out are in no test\n"),
    ] {
        let run = with(names).dwindle("test t a.rs", "");
        run.says(&[note]);
        run.totals(0, "ok: passed 1 test");
    }
}

#[test]
fn the_flag_and_the_key_both_exclude() {
    let folder = with("2.dat 2.res old/3.in old/3.ans");
    folder.write("t/7.in", "7");
    folder.write("t/7.ans", "7");
    folder.write("b.rs", rust(WRONG_FROM_SEVEN));
    folder.dwindle("test t a.rs --exclude old", "").fails(3, &["t/2.dat, t/2.res are in no test"]);
    folder.dwindle("test t a.rs --exclude ./t/old/ --exclude 2.?*", "").totals(0, "ok: passed 2");
    folder.write("t/dwindle.toml", "exclude = ['old', '*.dat']");
    let run = folder.dwindle("test t b.rs --exclude t/2.res", "");
    let report = run.totals(1, "wrong answer: failed 1 of 2 tests");
    folder.shell(report.line("replay"), "").finds("wrong answer");

    folder.dwindle("test queue a.rs --exclude old", "").fails(2, &["takes no --exclude"]);
    folder.dwindle("stress n:9 a.rs --exclude old", "").fails(2, &["only a folder"]);
    folder.dwindle("test t a.rs --exclude [", "").fails(2, &["--exclude"]);
}

#[test]
fn the_class_its_marks_and_the_description_are_no_tests() {
    let folder = with("class/ann/report.txt class/in1/essay.txt");
    folder.write("t/class/ann/a.rs", rust(ECHO));
    folder.write("t/class/in1/a.rs", print("0"));
    folder.write("t/dwindle.toml", "input = 'input1.txt'\nreference = '../a.rs'");
    folder.write("t/input1.txt", "n:99");
    for _ in 0..2 {
        let run = marks(&folder, "t t/class --feedback t/feedback");
        assert_eq!(scores(&run), [Some(100), Some(0)]);
        folder.write("t/marks1.json", run.output());
    }
    folder.dwindle("test t a.rs --exclude class", "").totals(0, "ok: passed 1 test");
}

#[test]
fn a_stored_input_that_is_not_as_described_earns_no_marks() {
    let folder = with("2.in");
    folder.write("t/dwindle.toml", "input = 'n:9'");
    marks(&folder, "t a.rs --reference a.rs")
        .fails(2, &["2.in has no answer, and is not as described"]);
}

#[test]
fn a_package_has_no_test_beside_its_own_and_loses_none() {
    let folder = Folder::new(&[
        ("p/problem.yaml", "name: echo"),
        ("p/.timelimit", "5"),
        ("p/data/secret/1.in", "1"),
        ("p/data/secret/1.ans", "1"),
        ("p/2.in", "2"),
        ("p/more/hard/", ""),
        ("a.rs", &rust(ECHO)),
    ]);
    folder.dwindle("test p a.rs", "").fails(3, &["2.in is none of the package's tests"]);
    fs::rename(folder.file("p/2.in"), folder.file("p/more/hard/2.in")).unwrap();
    folder.write("p/more/hard/2.ans", "2");
    marks(&folder, "p a.rs").fails(1, &["2.in is none of the package's tests"]);
    folder.dwindle("test p a.rs --exclude more", "").totals(0, "ok: passed 1 test");
    folder
        .dwindle("test p a.rs --exclude data/secret", "")
        .fails(2, &["cannot take p/data/secret"]);
    folder.dwindle("test p/data/secret a.rs", "").fails(3, &["p would not be used"]);
}

#[test]
fn settings_that_would_not_be_read_are_refused() {
    for (name, help) in [
        ("dwindle.toml.txt", "call it dwindle.toml"),
        (".dwindle.toml", "call it dwindle.toml"),
        ("dwindle.yaml", "call it dwindle.toml"),
        ("dwindle.tml", "call it dwindle.toml"),
        ("config.yaml.txt", "call it config.yaml"),
        (".timelimit", "add a problem.yaml"),
        ("config.toml", "put its limits and groups in dwindle.toml"),
        ("problem.toml", "put its limits and groups in dwindle.toml"),
        ("secret/testdata.yaml", "put its limits and groups in dwindle.toml"),
        ("secret/test_group.yaml", "put its limits and groups in dwindle.toml"),
    ] {
        let folder = with(name);
        folder.dwindle("test t a.rs", "").fails(3, &[&format!("{name} would not be read"), help]);
        folder.dwindle(format!("test t a.rs --exclude {name}"), "").totals(0, "ok");
    }
    let folder = with("");
    folder.write("config.yaml", "theme: dark");
    folder.dwindle("test t a.rs", "").totals(0, "ok");
    folder.write("config.yaml", "time: 500ms");
    folder.dwindle("test t a.rs", "").fails(3, &["would not be used"]);
}

#[test]
fn settings_in_a_subfolder_are_another_problem_s_only_if_the_folder_has_its_own() {
    let folder = with("config/dwindle.toml");
    folder.dwindle("test t a.rs", "").fails(3, &["config has settings of its own"]);
    folder.write("t/dwindle.toml", "");
    folder.dwindle("test t a.rs", "").totals(0, "ok");
}

/// A Hydro package and a Kattis one, each with one test, and this empty file.
fn packages_with(name: &str) -> Folder {
    Folder::new(&[
        ("h/problem.yaml", "title: echo"),
        ("h/testdata/config.yaml", "time: 5s"),
        ("h/testdata/1.in", "1"),
        ("h/testdata/1.out", "1"),
        ("k/problem.yaml", "name: echo"),
        ("k/.timelimit", "5"),
        ("k/data/secret/test_group.yaml", ""),
        ("k/data/secret/group1.in", "1"),
        ("k/data/secret/group1.ans", "1"),
        ("k/data/secret/group1.yaml", "hint: none"),
        ("k/generators/config.yaml", ""),
        ("k/attachments/grader.py", ""),
        ("a.rs", &rust(ECHO)),
        (name, ""),
    ])
}

#[test]
fn settings_in_a_package_are_read_or_refused_at_any_depth() {
    for name in [
        "h/testdata/dwindle.toml",
        "h/config.yaml",
        "h/testdata/config.yml",
        "h/testdata/problem.conf",
        "h/.timelimit",
        "k/config.toml",
        "k/data/dwindle.toml",
        "k/data/problem.yaml",
        "k/data/secret/dwindle.toml",
        "k/data/secret/testdata.yaml",
    ] {
        let (folder, test) = (packages_with(name), format!("test {} a.rs", &name[..1]));
        folder.dwindle(&test, "").fails(3, &[&format!("{name} would not be read")]);
        folder.dwindle(format!("{test} --exclude {name}"), "").totals(0, "ok");
    }
}

#[test]
fn a_checker_that_its_package_does_not_use_stops_the_marking() {
    for name in ["h/testdata/checker.py", "k/checker.py", "k/data/spj.cpp"] {
        let (folder, arguments) = (packages_with(name), format!("{} a.rs", &name[..1]));
        marks(&folder, &arguments).fails(2, &[name, "may be meant to judge outputs"]);
        for flag in ["--compare words", &format!("--exclude {name}")] {
            assert_eq!(scores(&marks(&folder, &format!("{arguments} {flag}"))), [Some(100)]);
        }
    }
}

#[test]
fn a_checker_that_nothing_names_stops_the_marking() {
    for name in ["grader.py", "tools/scorer.cpp", "checker/main.cpp"] {
        let folder = with(name);
        marks(&folder, "t a.rs").fails(2, &[name, "may be meant to judge outputs"]);
        assert_eq!(scores(&marks(&folder, "t a.rs --compare words")), [Some(100)]);
    }
}

#[test]
fn a_folder_with_a_built_in_problem_s_name_is_not_overlooked() {
    let folder =
        Folder::new(&[("queue/1.in", "1\n5"), ("queue/1.ans", "1"), ("a.rs", &print("5"))]);
    folder.dwindle("test queue a.rs", "").says(&["the tests in ./queue are not used"]);
    folder.write("queue/1.ans", "5");
    marks(&folder, "queue a.rs").fails(2, &["the folder queue holds another problem"]);
    folder.dwindle("test ./queue a.rs", "").totals(0, "ok");
    folder.write("queue/1.ok", "5");
    marks(&folder, "queue a.rs").fails(2, &["the folder queue holds another problem"]);
}

#[test]
fn an_exclusion_that_is_misspelt_gives_no_marks() {
    let folder = with("old/3.in old/3.ans");
    for pattern in ["olds", "3.in", "old/3"] {
        let run = marks(&folder, &format!("t a.rs --exclude {pattern}"));
        run.fails(2, &[&format!("--exclude {pattern} matches nothing in t")]);
    }
    folder.write("t/dwindle.toml", "exclude = ['out.txt']");
    folder.dwindle("test t a.rs --exclude **/3.*", "").totals(0, "ok: passed 1 test");
}

#[test]
fn tests_are_not_taken_out_of_their_problem_as_a_zip_file_or_from_deep_within() {
    let folder = Folder::new(&[
        ("p/dwindle.toml", "compare = 'lines'"),
        ("p/a/b/c/d/1.in", "1"),
        ("p/a/b/c/d/1.ans", "1"),
        ("q/dwindle.toml", ""),
        ("a.rs", &rust(ECHO)),
    ]);
    super::zip(&folder.file("q/tests.zip"), &[("1.in", "1"), ("1.ans", "1")]);
    folder.dwindle("test p/a/b/c/d a.rs", "").fails(3, &["p would not be used"]);
    folder.dwindle("test q/tests.zip a.rs", "").fails(3, &["q would not be used"]);
    folder.dwindle("test q a.rs", "").fails(3, &["q has no tests", "unpack it"]);
}

#[test]
fn excluding_a_scratch_file_keeps_the_tests_of_its_name() {
    let folder = with("input.txt output.txt");
    for name in ["t/all/7/input.txt", "t/all/7/output.txt"] {
        fs::create_dir_all(folder.file("t/all/7")).unwrap();
        folder.write(name, "7");
    }
    folder.write("b.rs", rust(WRONG_FROM_SEVEN));
    marks(&folder, "t b.rs").fails(2, &["pass --exclude input.txt,"]);
    let flags = "--exclude input.txt --exclude t/output.txt";
    assert_eq!(scores(&marks(&folder, &format!("t b.rs {flags}"))), [Some(50)]);
    folder.write("t/all/8.res", "8");
    marks(&folder, &format!("t b.rs {flags}")).fails(1, &["as in --exclude all/8.res"]);
}

#[test]
fn a_generator_or_a_description_s_file_is_not_taken_out_of_its_problem() {
    let folder = Folder::new(&[
        ("p/dwindle.toml", "input = 'n:9'\nreference = 'right.rs'"),
        ("p/tools/gen.rs", "fn main() {}"),
        ("p/input.txt", "n:9"),
        ("p/right.rs", &rust(ECHO)),
    ]);
    for part in ["p/tools/gen.rs", "p/input.txt"] {
        let run = marks(&folder, &format!("{part} p/right.rs --reference p/right.rs"));
        run.fails(1, &["p would not be used", "as the `input` in its dwindle.toml"]);
    }
}

#[test]
fn settings_outside_a_package_or_above_its_data_are_not_passed_over() {
    let files = [
        ("problem.yaml", "limits: {time_limit: 9}"),
        ("data/secret/1.in", "1"),
        ("data/secret/1.ans", "1"),
    ];
    let folder = Folder::new(&[("q/p/data/secret/", ""), ("a.rs", &rust(ECHO))]);
    files.iter().for_each(|(name, text)| folder.write(format!("q/p/{name}"), text));
    super::zip(&folder.file("q/p.zip"), &files);
    folder.dwindle("test q/p.zip a.rs", "").totals(0, "ok");
    folder.write("q/dwindle.toml", "time-limit = 1");
    for package in ["q/p", "q/p.zip"] {
        folder
            .dwindle(format!("test {package} a.rs"), "")
            .fails(3, &["dwindle.toml would not be used"]);
    }
    folder.write("q/p/dwindle.toml", "");
    folder.dwindle("test q/p a.rs", "").totals(0, "ok");
    folder.write("q/p/testdata.yaml", "output_validator_flags: case_sensitive");
    folder.dwindle("test q/p a.rs", "").fails(3, &["testdata.yaml would not be read"]);
}
