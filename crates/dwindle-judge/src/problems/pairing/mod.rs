//! Which files in a folder are tests, and which answer belongs to which input.
//!
//! Some words of a path say what the file is for, such as `in` or `output`. An input and an answer
//! belong together if their paths differ only in such words.

mod on_disk;
mod strays;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

pub use self::on_disk::stored_answer;
pub use self::strays::{Stray, is_in_tool_folder, may_hold_rules, strays};
use crate::files::{has_extension, shown};
use crate::{Error, Result};

const INPUT_WORDS: [&str; 6] = ["in", "inp", "input", "inputs", "stdin", "输入"];
const OUTPUT_WORDS: [&str; 7] = ["out", "ou", "output", "outputs", "sol", "stdout", "输出"];
/// Where there are both, a file with one of the words above is usually some program's output.
const ANSWER_WORDS: [&str; 6] = ["ans", "answer", "answers", "correct", "expected", "答案"];
/// Anywhere else in a path, these are likely to mean something else.
const ANSWER_EXTENSIONS: [&str; 3] = ["exp", "ok", "std"];
const NEUTRAL_WORDS: [&str; 2] = ["txt", "dat"];

patterns! {
    PIECE = r"(?s)\d+|[A-ZÀ-Þ]?[a-zß-ɏ\x{300}-\x{36f}\x{1e00}-\x{1eff}]+|[A-Z]+|输入|输出|答案|.";
    NUMBER = r"\d+";
    // These letters are words only here: `I.1`, `O.1` and `01.a`.
    LETTER = r"(?i)^([io])\.\d+$|\.(a)$";
}

/// An input, and its answer if it has one.
pub type Pair = (PathBuf, Option<PathBuf>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Answer,
}

struct File<'a> {
    path: &'a Path,
    pieces: Vec<String>,
    role: Option<Role>,
    /// Whether its extension or a folder's name says so, and not only a word within its name.
    is_plain: bool,
    /// The words that say which test it is, in its whole path and in its name alone.
    key: Vec<String>,
    name_key: Vec<String>,
}

/// The files of one test.
#[derive(Default)]
struct Sides<'a> {
    inputs: Vec<&'a File<'a>>,
    answers: Vec<&'a File<'a>>,
}

/// Whether a file of this name could be part of a test.
pub fn may_be_test(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let first = PIECE.find(&extension).map_or("", |piece| piece.as_str());
    let is_known = role_of(first).is_some() || NEUTRAL_WORDS.contains(&first) || first == "a";
    let rest = &extension[if is_known { first.len() } else { 0 }..];
    rest.is_empty()
        || rest.starts_with(|it: char| it.is_ascii_digit())
        || has_extension(path, &ANSWER_EXTENSIONS)
}

/// Whether its path says that it is a test's input.
pub fn is_input(path: &Path) -> bool {
    may_be_test(path) && File::of(path).role == Some(Role::Input)
}

/// Whether its path says that it is a test's input or answer.
pub fn has_role(path: &Path) -> bool {
    may_be_test(path) && File::of(path).role.is_some()
}

/// The paths are relative to one folder. `show` gives the name of each for a message.
pub fn pairs(paths: &[PathBuf], show: impl Fn(&Path) -> String) -> Result<Vec<Pair>> {
    let files: Vec<_> =
        paths.iter().filter(|path| may_be_test(path)).map(|it| File::of(it)).collect();
    let ambiguous = |files: &[&File]| {
        let names: Vec<_> = files.iter().map(|file| show(file.path)).collect();
        let why = format!("it is unclear which of these belong together: {}", names.join(", "));
        Error::system(why)
            .help("call each test's files NAME.in and NAME.ans, and move the others away")
    };

    let (mut pairs, mut singles, mut spares) = (Vec::new(), Vec::new(), Vec::new());
    for mut sides in by_key(files.iter(), |file| &file.key) {
        if sides.inputs.is_empty() || sides.answers.is_empty() {
            singles.extend(sides.inputs.iter().chain(&sides.answers));
            continue;
        } else if sides.inputs.iter().any(|file| file.role.is_some()) {
            sides.inputs.retain(|file| file.role.is_some());
        }
        let mut owned = BTreeMap::<_, Vec<_>>::new();
        for answer in sides.answers {
            let distance = |it: &File| strsim::generic_levenshtein(&answer.pieces, &it.pieces);
            let owner = best(answer, &sides.inputs, distance).map_err(|tied| ambiguous(&tied))?;
            owned.entry(owner.path).or_default().push(answer);
        }
        for input in sides.inputs {
            let rank = |it: &File| Reverse(it.answer_words());
            let answer = owned.get(input.path).map(|answers| best(input, answers, rank));
            let answer = answer.transpose().map_err(|tied| ambiguous(&tied))?;
            let is_spare = |it: &&&File| answer.is_some_and(|answer| answer.path != it.path);
            spares.extend(owned.get(input.path).into_iter().flatten().filter(is_spare).copied());
            pairs.push((input, answer));
        }
    }

    // Inputs and answers may lie in two folders of any names.
    let shapes: HashSet<_> = pairs.iter().map(|(input, _)| input.shape()).collect();
    singles.retain(|file: &&File| file.role.is_some() || shapes.contains(&file.shape()));
    for Sides { inputs, answers } in by_key(singles.into_iter(), |file| &file.name_key) {
        match (&inputs[..], &answers[..]) {
            ([input, ..], [answer, ..]) if !input.name_key.is_empty() => {
                if inputs.len() + answers.len() > 2 {
                    return Err(ambiguous(&[&inputs[..], &answers].concat()));
                }
                pairs.push((input, Some(answer)));
            }
            _ => pairs.extend(inputs.iter().map(|&input| (input, None))),
        }
    }

    refuse_own_outputs(pairs.iter().filter_map(|pair| pair.1), &spares, &show)?;

    // With no answer, `input_format.txt` is hardly a test, but `big_input2.txt` is beside `big_input1.txt`.
    let mut series = HashMap::<_, usize>::new();
    pairs.iter().for_each(|(input, _)| *series.entry(input.shape()).or_default() += 1);
    pairs.retain(|(input, answer)| {
        answer.is_some() || input.is_clear_input() || series[&input.shape()] > 1
    });
    let paths = |(input, answer): (&File, Option<&File>)| {
        (input.path.into(), answer.map(|it| it.path.into()))
    };
    Ok(pairs.into_iter().map(paths).collect())
}

/// If `1.out` is only some program's output, since there is a `1.ans`, then `2.out` is no answer either.
fn refuse_own_outputs<'a>(
    answers: impl Iterator<Item = &'a File<'a>>,
    spares: &[&File],
    show: impl Fn(&Path) -> String,
) -> Result<()> {
    let kind = |file: &File| {
        let shape = PathBuf::from(file.shape());
        (shape.with_file_name(shape.extension().unwrap_or_default()), file.answer_words())
    };
    let spares: HashMap<_, _> = spares.iter().map(|it| (kind(it), it.path)).collect();
    let mut alike = answers.filter_map(|answer| Some((answer.path, *spares.get(&kind(answer))?)));
    alike.next().map_or(Ok(()), |(answer, spare)| {
        let why = format!("{} may be some program's output, as {} is", show(answer), show(spare));
        Err(Error::system(why)
            .help("call it NAME.ans if it is the answer, and otherwise remove it"))
    })
}

/// The input's path, without an extension that only says what it is.
pub fn test_name(input: &Path) -> String {
    let extension = input.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_plain = role_of(&extension).is_some() || NEUTRAL_WORDS.contains(&&*extension);
    shown(&if is_plain { input.with_extension("") } else { input.into() })
}

/// The files that would be taken for this input's answer, the preferred one first. There are none
/// unless it is called NAME.in.
pub fn answers_beside(input: &Path) -> Vec<PathBuf> {
    let is_test = has_extension(input, &["in"]);
    ["ans", "out"].iter().filter(|_| is_test).map(|it| input.with_extension(it)).collect()
}

impl<'a> File<'a> {
    fn of(path: &'a Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = LETTER.replace(&name, |found: &regex_lite::Captures| match found.get(1) {
            Some(letter) if letter.as_str().eq_ignore_ascii_case("i") => {
                format!("in{}", &found[0][1..])
            }
            Some(_) => format!("out{}", &found[0][1..]),
            None => ".out".into(),
        });
        let mut spelled = path.with_file_name(&*name);
        if has_extension(path, &ANSWER_EXTENSIONS) {
            spelled.set_extension("ans");
        }
        let name = spelled.file_name().unwrap_or_default().to_string_lossy();
        let text = spelled.to_string_lossy();
        let words = |text| PIECE.find_iter(text).map(|piece| piece.as_str().to_lowercase());
        let key = |text| {
            let is_key = |word: &String| {
                word.starts_with(char::is_alphanumeric)
                    && role_of(word).is_none()
                    && !NEUTRAL_WORDS.contains(&&**word)
            };
            words(text).filter(is_key).collect()
        };
        // An extension or a whole folder's name says more than a word within a name.
        let wholes = spelled.extension().into_iter().chain(path.iter().rev().skip(1));
        let wholes = wholes.map(|whole| whole.to_string_lossy().to_lowercase());
        let role = wholes.filter_map(|whole| role_of(&whole)).next();
        let is_plain = role.is_some();
        let role = role.or_else(|| words(&text).filter_map(|word| role_of(&word)).last());
        let pieces = PIECE.find_iter(&text).map(|piece| piece.as_str().into()).collect();
        Self { path, pieces, role, is_plain, key: key(&text), name_key: key(&name) }
    }

    /// Whether it is an input by its extension or its folder, or is called like `in2.txt`.
    fn is_clear_input(&self) -> bool {
        let is_number = |word: &String| NUMBER.is_match(word);
        let is_numbered = self.key.iter().any(is_number) && self.name_key.iter().all(is_number);
        self.role == Some(Role::Input) && (self.is_plain || is_numbered)
    }

    /// Unlike `no_answer/1.txt` and `input_no_answer.txt`, which may be inputs.
    fn is_clear_output(&self) -> bool {
        let has_own_word = || self.path.file_name().is_some_and(|it| has_role(it.as_ref()));
        self.role == Some(Role::Answer)
            && !self.has_input_word()
            && (self.is_plain || has_own_word())
    }

    fn has_input_word(&self) -> bool {
        self.pieces.iter().any(|piece| role_of(&piece.to_lowercase()) == Some(Role::Input))
    }

    fn answer_words(&self) -> usize {
        self.pieces.iter().filter(|piece| ANSWER_WORDS.contains(&&*piece.to_lowercase())).count()
    }

    /// Its path, whatever the numbers in it.
    fn shape(&self) -> String {
        NUMBER.replace_all(&self.path.to_string_lossy(), "0").into()
    }
}

fn role_of(word: &str) -> Option<Role> {
    let roles = [
        (&INPUT_WORDS[..], Role::Input),
        (&OUTPUT_WORDS, Role::Answer),
        (&ANSWER_WORDS, Role::Answer),
    ];
    roles.into_iter().find(|(words, _)| words.contains(&word)).map(|(_, role)| role)
}

/// A file with no role is taken for an input.
fn by_key<'a>(
    files: impl Iterator<Item = &'a File<'a>>,
    key: fn(&'a File) -> &'a Vec<String>,
) -> impl Iterator<Item = Sides<'a>> {
    let mut tests = BTreeMap::<_, Sides>::new();
    for file in files {
        let Sides { inputs, answers } = tests.entry(key(file)).or_default();
        if let None | Some(Role::Input) = file.role { inputs } else { answers }.push(file);
    }
    tests.into_values()
}

/// The one of `others` with the least cost, or else the file and all that tie.
fn best<'a, C: Ord>(
    file: &'a File<'a>,
    others: &[&'a File<'a>],
    cost: impl Fn(&File) -> C,
) -> std::result::Result<&'a File<'a>, Vec<&'a File<'a>>> {
    let least = others.iter().map(|other| cost(other)).min();
    let tied: Vec<_> = others.iter().copied().filter(|it| Some(cost(it)) == least).collect();
    if let [only] = tied[..] { Ok(only) } else { Err([vec![file], tied].concat()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each pair is written `input=answer`, or as the input alone.
    fn paired(files: &str) -> std::result::Result<String, String> {
        let paths: Vec<_> = files.split([' ', '=']).map(PathBuf::from).collect();
        let show = |path: &Path| path.display().to_string();
        let spell = |(input, answer): Pair| {
            [input].iter().chain(&answer).map(|it| show(it)).collect::<Vec<_>>().join("=")
        };
        match pairs(&paths, show) {
            Ok(pairs) => {
                let mut pairs: Vec<_> = pairs.into_iter().map(spell).collect();
                pairs.sort();
                Ok(pairs.join(" "))
            }
            Err(error) => Err(format!("{error:?}")),
        }
    }

    #[test]
    fn tests_are_paired_as_judges_name_them() {
        for files in [
            "01=01.a 02=02.a 03",
            "input/input1.txt=output/output1.txt input/input10.txt=output/output10.txt",
            "I.1=O.1 I.2=O.2",
            "in/1.txt=out/1.txt in/a.txt=out/a.txt in/no_sol.txt=out/no_sol.txt",
            "in1.txt=ans1.txt in2.txt",
            "sum.dummy.in.1=sum.dummy.out.1 sum.in.1=sum.out.1 sum.in.1a=sum.out.1a",
            "sum.in1=sum.ou1",
            "input1.in=output1.out",
            "Test01/SUM.INP=Test01/SUM.OUT Test02/SUM.INP=Test02/SUM.OUT",
            "1.dat=1.sol 2.in=2.sol",
            "g1/in/1.txt=g1/out/1.txt g2/in/1.txt=g2/out/1.txt g3/in/1.txt",
            "1/input.txt=1/output.txt 2/input.txt=2/output.txt",
            "sampleInput1.txt=sampleOutput1.txt 样例输入1.txt=样例输出1.txt",
            "1.in.txt=1.out.txt",
            "1-1.in=1-1.out 11.in=11.out 1_1.in=1_1.out 1a.in=1a.out 1i.in=1i.out",
            "a.in=a.out big_input.in=big_input.ans big_output.in=big_output.ans i.in=i.out",
            "questions/1.in=results/1.out",
            "big.in",
            "big_input1.txt big_input2.txt",
            "big.stdin=big.stdout input_ok.txt=output_ok.txt",
            "in/1.txt=out/1.txt in/max.txt",
        ] {
            assert_eq!(paired(files).as_deref(), Ok(files));
        }
    }

    #[test]
    fn other_files_are_left_alone() {
        let others =
            "1.out 1.desc 1.in.bak mine/1.out README notes.txt in.txt sol1.cpp 2024.txt Inés.txt";
        assert_eq!(paired(&format!("1.in 1.ans {others}")).as_deref(), Ok("1.in=1.ans"));
    }

    #[test]
    fn an_output_that_was_left_behind_is_not_taken_for_the_answer() {
        for (test, output) in [
            ("input.txt=expected_output.txt", "output.txt"),
            ("1.in=expected/1.out", "1.out"),
            ("1.in=1.out.expected", "1.out"),
            ("1.in=1.ok", "1.out"),
            ("input/1.txt=correct_output/1.txt", "output/1.txt"),
            ("no_answer.in=no_answer.ans", "no_answer.out"),
        ] {
            assert_eq!(paired(&format!("{test} {output}")).as_deref(), Ok(test));
        }
    }

    #[test]
    fn what_is_unclear_is_refused_with_the_names() {
        for (files, names) in [
            ("1.in 1.out 1.sol", "1.in, 1.out, 1.sol"),
            ("in1.txt input1.txt out1.txt", "out1.txt, in1.txt, input1.txt"),
            ("a/1.in b/1.in c/1.out", "a/1.in, b/1.in, c/1.out"),
            ("1.in 1.ans 1.out big.in big.out", "big.out may be some program's output, as 1.out"),
            ("in/1.txt expected/1.txt out/1.txt in/2.txt out/2.txt", "out/2.txt may be some"),
            ("1.in 1.out out/1.txt", "1.in, 1.out, out/1.txt"),
        ] {
            assert!(paired(files).is_err_and(|error| error.contains(names)), "{:?}", paired(files));
        }
    }
}
