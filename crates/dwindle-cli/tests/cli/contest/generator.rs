//! Problems that are given by a generator.

use super::jury::{ECHO, WRONG_FROM_SEVEN};
use super::rust;
use crate::support::Folder;

#[test]
fn a_generator_s_shortest_failing_output_is_reported() {
    let generator = r#"fn main() { let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap(); println!("{}", 1000 / seed); }"#;
    let (mine, right) = (rust(WRONG_FROM_SEVEN), rust(ECHO));
    let folder = Folder::new(&[("gen.rs", generator), ("a.rs", &mine), ("b.rs", &right)]);
    let stress = "stress gen.rs a.rs --reference b.rs --cases 200 --shrink-time 3600 --no-diagnose";
    let report = folder.dwindle(stress, "").finds("wrong answer");
    report.says(&["input:\n  7\n\n", "\nfrom: the generator's seed 126\n"]);
}

#[test]
#[cfg(unix)]
fn a_generator_that_ignores_its_seed_is_an_error() {
    let [constant, random, solution] = ["echo 1", "echo $$", "cat"].map(super::script);
    let folder = Folder::new(&[("constant", &constant), ("random", &random), ("mine", &solution)]);
    let stress = |generator| folder.dwindle(format!("stress {generator} -- cat"), "");
    stress("constant")
        .fails(3, &["the generator constant ignores its seed", "--reference brute.cpp"]);
    stress("random").fails(3, &["the generator random ignores its seed", "random.seed"]);
    stress("mine").fails(3, &["the generator mine printed nothing", "--reference brute.cpp"]);
}

#[test]
#[cfg(unix)]
fn a_generator_gets_its_arguments_after_the_seed_or_around_it() {
    let folder = Folder::new(&[("gen", &super::script(r#"printf '%s,' "$@""#))]);
    let made = |arguments| {
        folder.dwindle(format!("gen gen --seed 7 --generator-args {arguments}"), "").output()
    };
    assert_eq!(
        [made(r#""10 'a b'""#), made("'-n 5 --seed={seed}'")],
        ["7,10,a b,", "-n,5,--seed=7,"]
    );
    let run = folder.dwindle("stress gen --generator-args 5 --cases 1 -- false", "");
    run.finds("crash").says(&["input:\n  1,5,\n"]);
    folder.dwindle("gen n:5 --generator-args 5", "").fails(2, &["only a generator takes"]);
}
