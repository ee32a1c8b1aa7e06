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
    /// As the user gave it.
    pub problem_argument: &'a OsStr,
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
            text += &format!(
                "\nwarning: no test failed for this, but it may on a judge:\n{}",
                self.causes(&summary.warnings)
            );
        }
        text
    }

    /// How much a clean run has shown.
    fn answers(
        &self,
        &Summary { passed, compared, largest, largest_compared, .. }: &Summary,
    ) -> Option<String> {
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
                let larger = if largest > largest_compared {
                    format!("of up to {}", size(largest))
                } else {
                    "with larger values".into()
                };
                let others = counted(passed - compared, "input", "inputs");
                format!(
                    "compared on inputs of up to {}; the reference is too slow for {others} {larger}",
                    size(largest_compared)
                )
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
        if !matches!(verdict, Verdict::Undefined(_)) {
            let [expected, actual] =
                match (test.answer(self.judge.problem).ok().flatten(), self.problem.jury()) {
                    (None, _) => [String::new(), excerpt::ends(&run.stdout)],
                    (Some(answer), Some(jury)) if jury.checker.is_some() => {
                        [answer, &run.stdout].map(excerpt::ends)
                    }
                    (Some(answer), jury) => excerpt::difference(
                        answer,
                        &run.stdout,
                        jury.and_then(|jury| jury.tolerance),
                    ),
                };
            text += &(section("expected", expected) + &section("actual", actual));
            text.extend(
                (!run.stderr.is_empty())
                    .then(|| section("standard error", excerpt::ends(&run.stderr))),
            );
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
            let note = format!(
                "the failure does not always repeat: it came in {failed} of {runs} runs on this input"
            );
            text += &line(
                "note",
                note + "; look for a variable with no value, or a use of the clock or of chance",
            );
        }
        text += &self.facts(summary);
        let label = if found.is_shrunk { "shrunk from" } else { "from" };
        text.extend(self.origin(&found.origin).map(|origin| line(label, origin)));
        if let AnyProblem::BuiltIn(problem) = self.problem
            && let Some(feeder) = replay::spelled_out(self.problem, &found.trial.test)
        {
            text += &line(
                "explain",
                format!("{feeder} | dwindle explain {}", problem.contest.problem.name),
            );
        }
        text
    }

    /// How it was built, if that is news, and the most that it used.
    fn facts(&self, Summary { slowest, most_memory, .. }: &Summary) -> String {
        let mut text = String::new();
        if let Some(built) = self.judge.program.built() {
            text.extend(built.standard.map(|standard| {
                line("built as", format!("{}, so choose that on the judge", standard.name))
            }));
            if built.platform == Platform::WindowsWithNativeLong {
                text += &line(
                    "note",
                    "it was built with a `long` of 64 bits, where the judge's has 32",
                );
            }
        }
        if let Some(Record { usage, limits, origin }) = slowest {
            let on = self.origin(origin).map(|origin| format!(", on {origin}")).unwrap_or_default();
            text += &line(
                "slowest",
                format!(
                    "{:.3} s of {} s{on}",
                    usage.processor.as_secs_f64(),
                    limits.time.as_secs_f64()
                ),
            );
        }
        if let Some(Record { usage, limits, .. }) = most_memory {
            let limit = limits.memory.map_or(", with no limit at this size".into(), |limit| {
                format!(" of {} MB", megabytes(limit))
            });
            text += &line(
                "peak memory",
                format!("{} MB{limit}", megabytes(usage.memory.unwrap_or_default())),
            );
        }
        text
    }

    pub fn origin(&self, origin: &Origin) -> Option<String> {
        Some(match origin {
            Origin::Other => return None,
            Origin::File(path) => path.display().to_string(),
            Origin::Sample(number) => format!("sample {number}"),
            Origin::Command(command) => command.clone(),
            Origin::Recipe { size, seed } => format!(
                "dwindle gen {} -n {size} --seed {seed}",
                shell::command([self.problem_argument])
            ),
            Origin::Seed(seed) => format!("the generator's seed {seed}"),
        })
    }

    /// Each above the line of the source that it is in.
    fn causes(&self, causes: &[Cause]) -> String {
        let describe = |Cause { text, place, .. }: &Cause| {
            let text: String = printable(text).chars().take(300).collect();
            let Some(Place { file, line }) = place else { return format!("  {text}\n") };
            let code = self
                .judge
                .program
                .source()
                .and_then(|source| source.line(*line))
                .map(<[u8]>::trim_ascii);
            let code = code
                .filter(|code| !code.is_empty())
                .map(|code| format!("  {}", excerpt::ends(code)));
            format!("  {}:{line}: {text}\n{}", printable(file), code.unwrap_or_default())
        };
        causes.iter().map(describe).collect()
    }
}
