//! What `stress` prints.

use std::ffi::OsStr;

use dwindle_judge::build::Platform;
use dwindle_judge::diagnose::{Cause, Place};
use dwindle_judge::search::{
    Counterexample, Diagnosis, Judge, Origin, Record, Summary, Trial, Verdict,
};
use dwindle_kit::printable;
use dwindle_kit::wording::counted;

use super::verdict::{self, megabytes};
use super::{excerpt, replay};
use crate::io::shell;
use crate::judging::AnyProblem;

/// The parts of a report on one program.
pub struct Report<'a> {
    pub problem: &'a AnyProblem,
    /// The problem, as the user gave it.
    pub argument: &'a OsStr,
    pub judge: Judge<'a>,
}

/// A label and its text.
pub fn line(label: &str, text: impl AsRef<str>) -> String {
    format!("{label}: {}\n", printable(text.as_ref()))
}

fn section(heading: &str, text: String) -> String {
    if text.is_empty() { text } else { format!("{heading}:\n{text}\n") }
}

impl Report<'_> {
    pub fn success(&self, summary: &Summary) -> String {
        let mut text = line("ok", format!("passed {}", counted(summary.passed, "input", "inputs")));
        text.extend(self.answers(summary).map(|answers| line("answers", answers)));
        text += &self.facts(summary);
        if !summary.warnings.is_empty() {
            text += "\nwarning: no test failed for this, but it may on a judge:\n";
            text += &self.causes(&summary.warnings);
        }
        text
    }

    /// How much a clean run has shown.
    fn answers(&self, summary: &Summary) -> Option<String> {
        let Summary { passed, compared, largest, largest_compared, .. } = *summary;
        let jury = self.problem.jury()?;
        let size = |values| counted(values, "value", "values");
        Some(match (compared, &jury.reference) {
            _ if compared == passed => format!("compared on every input, up to {}", size(largest)),
            (0, None) if jury.checker.is_some() => {
                "none was compared with a right one, though the checker took each; give --reference"
                    .into()
            }
            (0, None) => "no answer was checked; give a brute force with --reference".into(),
            (_, None) => format!("compared on {compared} of them, because the others have none"),
            (0, Some(_)) => "no answer was checked, because the reference is too slow".into(),
            (_, Some(_)) => {
                let larger = match largest > largest_compared {
                    true => format!("of up to {}", size(largest)),
                    false => "with larger values".into(),
                };
                let others = counted(passed - compared, "input", "inputs");
                let slow = format!("the reference is too slow for {others} {larger}");
                format!("compared on inputs of up to {}; {slow}", size(largest_compared))
            }
        })
    }

    /// All that is known before the diagnosis.
    pub fn evidence(&self, trial @ Trial { test, run, verdict, .. }: &Trial) -> String {
        // A message about the output's format shows the place on further lines.
        let details = verdict::details(trial);
        let details: Vec<_> = details.lines().map(printable).collect();
        let mut text = format!("{}: {}\n\n", verdict::name(verdict), details.join("\n"));
        text += &section("input", excerpt::ends(&test.input));
        if matches!(verdict, Verdict::Undefined(_)) {
            return text;
        }
        let (jury, output) = (self.problem.jury(), &run.stdout);
        let has_checker = jury.is_some_and(|jury| jury.checker.is_some());
        let [expected, actual] = match test.answer(self.judge.problem).ok().flatten() {
            None => [String::new(), excerpt::ends(output)],
            Some(answer) if has_checker => [answer, output].map(excerpt::ends),
            Some(answer) => excerpt::difference(answer, output, jury.and_then(|it| it.tolerance)),
        };
        text += &(section("expected", expected) + &section("actual", actual));
        if !run.stderr.is_empty() {
            text += &section("standard error", excerpt::ends(&run.stderr));
        }
        text
    }

    pub fn diagnosis(&self, Diagnosis { causes, warnings, hints }: &Diagnosis) -> String {
        let notes: String = hints.iter().map(|hint| line("note", verdict::hint(hint))).collect();
        section("cause", self.causes(causes))
            + &section("compiler warnings", self.causes(warnings))
            + &notes
    }

    /// What it used, where the input came from, and how to learn more.
    pub fn background(&self, summary: &Summary, found: &Counterexample) -> String {
        let mut text = String::new();
        if let Some((failed, runs)) = found.intermittent {
            text += &format!(
                "note: the failure does not always repeat: it came in {failed} of {runs} runs on \
                 this input; look for a variable with no value, or a use of the clock or of chance\n"
            );
        }
        text += &self.facts(summary);
        let label = if found.is_shrunk { "shrunk from" } else { "from" };
        text.extend(self.origin(&found.origin).map(|origin| line(label, origin)));
        if let AnyProblem::BuiltIn(problem) = self.problem
            && let Some(feeder) = replay::spelled_out(self.problem, &found.trial.test)
        {
            let name = problem.contest.problem.name;
            text += &line("explain", format!("{feeder} | dwindle explain {name}"));
        }
        text
    }

    /// How it was built, if that is news, and the most that it used.
    fn facts(&self, Summary { slowest, most_memory, .. }: &Summary) -> String {
        let mut text = String::new();
        let built = self.judge.program.built();
        if let Some(standard) = built.and_then(|built| built.standard) {
            text += &line("built as", format!("{}, so choose that on the judge", standard.name));
        }
        if built.is_some_and(|built| built.platform == Platform::WindowsWithNativeLong) {
            text +=
                &line("note", "it was built with a `long` of 64 bits, where the judge's has 32");
        }
        if let Some(Record { usage, limits, origin }) = slowest {
            let on = self.origin(origin).map(|origin| format!(", on {origin}")).unwrap_or_default();
            let [time, limit] = [usage.processor, limits.time].map(|time| time.as_secs_f64());
            text += &line("slowest", format!("{time:.3} s of {limit} s{on}"));
        }
        if let Some(Record { usage, limits, .. }) = most_memory {
            let peak = megabytes(usage.memory.unwrap_or_default());
            let limit = limits.memory.map(|limit| format!(" of {} MB", megabytes(limit)));
            let limit = limit.as_deref().unwrap_or(", with no limit at this size");
            text += &line("peak memory", format!("{peak} MB{limit}"));
        }
        text
    }

    pub fn origin(&self, origin: &Origin) -> Option<String> {
        Some(match origin {
            Origin::Other => return None,
            Origin::File(path) => path.display().to_string(),
            Origin::Sample(number) => format!("sample {number}"),
            Origin::Command(command) => command.clone(),
            Origin::Recipe { size, seed } => {
                format!("dwindle gen {} -n {size} --seed {seed}", shell::command([self.argument]))
            }
            Origin::Seed(seed) => format!("the generator's seed {seed}"),
        })
    }

    /// Each above the line of the source that it is in.
    fn causes(&self, causes: &[Cause]) -> String {
        let describe = |Cause { text, place, .. }: &Cause| {
            let text = format!("{:.300}", printable(text));
            let Some(Place { file, line }) = place else { return format!("  {text}\n") };
            let code = self.judge.program.source().and_then(|source| source.line(*line));
            let code = code.map(<[u8]>::trim_ascii).filter(|code| !code.is_empty());
            let code = code.map(|code| format!("  {}", excerpt::ends(code)));
            format!("  {}:{line}: {text}\n{}", printable(file), code.unwrap_or_default())
        };
        causes.iter().map(describe).collect()
    }
}
