//! Explanations that no sanitizer gives. Each rests on something that the program does or contains.

use super::{Cause, Evidence, Execution, Kind, Place, Protocol, Solution, Verdict};
use crate::Result;
use crate::build::Kind::Python;
use crate::build::{Builder, Platform, Source, module_finder};
use crate::run::{Limits, Stop, Timer, Workspace};
use crate::text::{self, integer};

patterns! {
    INPUT_FILE = r#"["']([\w-]+\.(?:in|inp|txt))["']"#;
    WIDE_INTEGER = r"(?i)long|int64|int128|[iu](64|128|size)|size_t|bigint|qword|double";
    FLOATING_POINT = r"\b(double|float|f64|f32|real|extended|ceil)\b";
    REFUSAL = r"Permission denied|Function not implemented|Operation not permitted";
    TRUE_DIVISION = r"(?m)^[^#'\x22]*[^/]/[^/]";
}

pub enum Hint {
    /// It reads or writes this file in place of a standard stream.
    UsesFile(String),
    /// Under file I/O, it did not write this file.
    NoOutputFile(String),
    PrintedNothing,
    TryPyPy,
    /// The wrong number is the right one, cut to 32 bits.
    Wrapped,
    /// The other way round, so the answer may be at fault.
    AnswerWrapped,
    /// It crashed on something that confinement refuses.
    Confined,
    /// The input needs 64 bits, and the source names no such type.
    NoWideIntegers,
    /// The input passes 2^53, and this line uses floating point.
    FloatingPoint(Place),
}

/// Those that only suggest are given if `is_unexplained`.
pub(super) fn find(evidence: &Evidence, is_unexplained: bool) -> Vec<Hint> {
    let Evidence { solution: Solution { program, protocol, .. }, execution, verdict, .. } =
        evidence;
    let must_print = verdict.is_wrong_output() && protocol.output_file().is_none();
    let is_silent = must_print && is_unexplained && execution.is_silent();
    let mut hints = Vec::from_iter(files(evidence).or(is_silent.then_some(Hint::PrintedNothing)));
    let is_cpython = |source: &Source| source.language.kind == Python && !source.language.is_pypy();
    let is_refused = || REFUSAL.is_match(&String::from_utf8_lossy(&execution.run.stderr));
    hints.extend(match verdict {
        Verdict::Exceeded(Stop::Time(Timer::Processor)) => {
            program.source().is_some_and(is_cpython).then_some(Hint::TryPyPy)
        }
        Verdict::Crash(_) if program.is_confined() && is_refused() => Some(Hint::Confined),
        Verdict::WrongAnswer(_) if hints.is_empty() => {
            wrapped(evidence).or_else(|| narrow_types(evidence).filter(|_| is_unexplained))
        }
        _ => None,
    });
    hints
}

/// A Python module that the source imports and would not find, if it may go on without it.
pub fn missing_module(builder: &Builder, source: &Source) -> Result<Option<String>> {
    let Some(finder) = module_finder(source) else { return Ok(None) };
    let (finder, cutoffs) = (builder.build(&finder)?, Limits::default().cutoffs());
    let found =
        Execution::of(&finder, &Protocol::Streams, source.text[..].into(), cutoffs, |_| {})?;
    Ok(String::from_utf8_lossy(&found.run.stdout).lines().next().map(Into::into))
}

/// Whether the program and the judge disagree on where the input and the output are.
pub fn files(evidence @ Evidence { solution, execution, .. }: &Evidence) -> Option<Hint> {
    if let Some(output) = solution.protocol.output_file() {
        let is_missing = execution.files.iter().all(|file| file != output);
        return is_missing.then(|| Hint::NoOutputFile(output.into()));
    } else if solution.protocol.is_interactive() {
        return None;
    }
    let written = execution.files.first().filter(|_| execution.is_silent());
    written.cloned().or_else(|| needed_file(evidence)).map(Hint::UsesFile)
}

/// A file that the source names, and with the input in which the program is right.
fn needed_file(evidence: &Evidence) -> Option<String> {
    let Evidence { solution: Solution { program, .. }, limits, verdict, .. } = evidence;
    let input = evidence.case.input;
    let code = String::from_utf8_lossy(&program.source()?.text);
    // A time-out may come from reading nothing, but is not worth a second wait on a large input.
    let is_costly = matches!(verdict, Verdict::Exceeded(_)) && text::items(input) > 1000;
    let mut names = INPUT_FILE.captures_iter(&code).map(|found| found[1].to_owned());
    let name = names.find(|name| !name.contains("out.") && !name.contains("output"));
    let (name, workspace) = (name.filter(|_| !is_costly)?, Workspace::new().ok()?);
    workspace.write(&name, input).ok()?;
    let mut run = program.run(&workspace, limits.cutoffs(), |_| {}).ok()?;
    let written = workspace.files().into_iter().find(|file| *file != name);
    run.stdout = written.and_then(|it| workspace.read(&it, limits.output)).unwrap_or(run.stdout);
    (evidence.accepts)(&Execution::from(run)).then_some(name)
}

fn wrapped(Evidence { case, execution, .. }: &Evidence) -> Option<Hint> {
    let (answer, output) = (case.answer?, &execution.run.stdout);
    (cut_to_32_bits(output, answer).map(|_| Hint::Wrapped))
        .or(cut_to_32_bits(answer, output).map(|_| Hint::AnswerWrapped))
}

/// The first words in which the texts differ, if the first is the second's number cut to 32 bits.
pub fn cut_to_32_bits(text: &[u8], other: &[u8]) -> Option<(i128, i128)> {
    let mut words = text::words(text).zip(text::words(other));
    let (cut, whole) = words.find(|(ours, theirs)| ours != theirs)?;
    integer(cut).zip(integer(whole)).filter(|&(cut, whole)| {
        i32::try_from(whole).is_err()
            && whole != cut
            && [i128::from(whole as i32), i128::from(whole as u32)].contains(&cut)
    })
}

fn narrow_types(Evidence { solution, case, .. }: &Evidence) -> Option<Hint> {
    let source = solution.program.source()?;
    let (code, is_python) = (String::from_utf8_lossy(&source.text), source.language.kind == Python);
    let greatest = text::greatest(case.input);
    if greatest >= 1 << 31 && !is_python && !WIDE_INTEGER.is_match(&code) {
        return Some(Hint::NoWideIntegers);
    }
    let is_inexact =
        |line: &str| FLOATING_POINT.is_match(line) || is_python && TRUE_DIVISION.is_match(line);
    let line = code.lines().position(is_inexact).filter(|_| greatest > 1 << 53)?;
    Some(Hint::FloatingPoint(Place::in_source(source, line + 1)))
}

/// Blames a difference between Windows and other systems, if the program passes without it.
pub(super) fn platform_cause(evidence: &Evidence) -> Option<Cause> {
    let Evidence { solution, case, limits, verdict, .. } = *evidence;
    let (built, platform) = (solution.program.built()?, Platform::WindowsWithNativeLong);
    let source = &built.source;
    if !source.language.is_c_family() || matches!(verdict, Verdict::Undefined(_)) {
        return None;
    }
    let line = built.platform.first_difference(platform, &source.text)?;
    let place = Some(Place::in_source(source, line));
    let program = &Builder { platform, ..solution.checked?.builder.clone() }.build(source).ok()?;
    let text = match built.platform {
        Platform::Windows => {
            "`long` has 32 bits on this problem's judge, which runs Windows, and with 64 this \
             input passes: write `long long`"
        }
        _ => "`%I64d` works only on Windows, and this problem's judge wants `%lld`",
    };
    let execution = Solution { program, ..solution }.execute(case, limits.cutoffs()).ok()?;
    (evidence.accepts)(&execution).then(|| Cause { kind: Kind::Other, text: text.into(), place })
}
