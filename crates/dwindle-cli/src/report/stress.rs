//! What `stress` prints.

use std::ffi::{OsStr, OsString};

use dwindle_judge::build::Unusual;
use dwindle_judge::diagnose::{Cause, Diagnosis, Place, Solution, Verdict};
use dwindle_judge::search::{Counterexample, Origin, Record, Summary, Trial};
use dwindle_kit::printable;
use dwindle_notation::Recipe;

use super::verdict::{self, megabytes};
use super::{DIALOGUE, excerpt, replay};
use crate::args::judging::JudgingArgs;
use crate::args::problem::ProblemArg;
use crate::io::shell;
use crate::judging::Task;

/// The parts of a report on one program.
pub struct Report<'a> {
    pub task: &'a Task,
    pub origins: Origins<'a>,
    pub solution: Solution<'a>,
}

/// Says where a problem's inputs came from.
pub struct Origins<'a> {
    /// The problem, as the user gave it.
    pub argument: &'a OsStr,
    /// What `gen` needs besides a recipe to print the same input.
    gen_arguments: Vec<OsString>,
}

/// A label and its text.
pub fn line(label: &str, text: impl AsRef<str>) -> String {
    format!("{label}: {}\n", printable(text.as_ref()))
}

pub fn section(heading: &str, text: String) -> String {
    if text.is_empty() { text } else { format!("{heading}:\n{text}\n") }
}

impl<'a> Origins<'a> {
    pub fn new(problem: &'a ProblemArg, judging: &JudgingArgs) -> Self {
        Self { argument: &problem.0, gen_arguments: judging.making.spelled_for_gen() }
    }

    pub fn of(&self, origin: &Origin) -> Option<String> {
        Some(match origin {
            Origin::Other => return None,
            Origin::File(path) => path.display().to_string(),
            Origin::Packed(name) => name.clone(),
            Origin::Sample(number) => format!("sample {number}"),
            Origin::Command(command) => command.clone(),
            Origin::Recipe(Recipe { size, seed }) => {
                let recipe =
                    ["-n", &size.to_string(), "--seed", &seed.to_string()].map(OsString::from);
                let more = recipe.iter().chain(&self.gen_arguments).map(OsString::as_os_str);
                shell::command(
                    ["dwindle".as_ref(), "gen".as_ref(), self.argument].into_iter().chain(more),
                )
            }
            Origin::Seed(seed) => format!("the generator's seed {seed}"),
        })
    }
}

impl<'a> Report<'a> {
    pub fn new(
        task: &'a Task,
        problem: &'a ProblemArg,
        judging: &JudgingArgs,
        solution: Solution<'a>,
    ) -> Self {
        Self { task, origins: Origins::new(problem, judging), solution }
    }

    /// All that is known before the diagnosis.
    pub fn evidence(&self, trial @ Trial { test, execution, verdict, .. }: &Trial) -> String {
        // A message about the output's format shows the place on further lines.
        let details = verdict::details(trial);
        let details: Vec<_> = details.lines().map(printable).collect();
        let colon = if details.is_empty() { "" } else { ": " };
        let mut text = format!("{}{colon}{}\n\n", verdict::name(verdict), details.join("\n"));
        text += &section("input", excerpt::ends(&test.input));
        if matches!(verdict, Verdict::Undefined(_)) {
            return text;
        }
        let (settings, run) = (&self.task.settings, &execution.run);
        let [expected, actual] = match trial.answer(&self.task.problem) {
            None => [String::new(), excerpt::ends(&run.stdout)],
            Some(answer) if settings.checker.is_some() => [answer, &run.stdout].map(excerpt::ends),
            Some(answer) => excerpt::difference(answer, &run.stdout, settings.comparison()),
        };
        text.extend(
            execution.interaction.iter().map(|it| section(DIALOGUE, excerpt::ends(&it.transcript))),
        );
        // What an interactor has left matters only if it accepted the program.
        let is_left = execution.ruling() == Some(&Verdict::Accepted) && !run.stdout.is_empty();
        if execution.interaction.is_none() || is_left {
            text += &(section("expected", expected) + &section("actual", actual));
        }
        if !run.stderr.is_empty() {
            text += &section("standard error", excerpt::ends(&run.stderr));
        }
        text.extend(self.task.advice(trial).map(|advice| line("note", advice) + "\n"));
        text
    }

    /// This runs the checked build, so it may take a while.
    pub fn diagnosis(&self, Counterexample { trial, attack, .. }: &Counterexample) -> String {
        let Diagnosis { causes, warnings, hints } =
            &trial.evidence(&self.task.problem, self.solution).diagnose();
        // Hints are guesses, and an attack that succeeds is the likelier cause.
        let hints = hints.iter().filter(|_| attack.is_none());
        let notes: String = hints.map(|hint| line("note", verdict::hint(hint))).collect();
        section("cause", self.causes(causes))
            + &section("compiler warnings", self.causes(warnings))
            + &notes
    }

    /// What it used, where the input came from, and how to learn more.
    pub fn background(&self, summary: &Summary, found: &Counterexample) -> String {
        let overflows = found.overflows.iter();
        let mut text: String = overflows.map(|it| line("note", verdict::overflow(it))).collect();
        text.extend(found.attack.map(|it| {
            line("note", format!("no ordinary input failed, but {}", verdict::attack(it)))
        }));
        if let Some((failed, runs)) = found.intermittent {
            text += &format!(
                "note: the failure does not always repeat: it came in {failed} of {runs} runs on \
                 this input; look for a variable with no value, or a use of the clock or of chance\n"
            );
        }
        text += &self.facts(summary);
        let label = if found.is_shrunk { "shrunk from" } else { "from" };
        text.extend(self.origins.of(&found.origin).map(|origin| line(label, origin)));
        if let Some(solver) = self.task.extras.solver
            && let Some(feeder) = replay::spelled_out(self.task.extras, &found.trial.test)
        {
            let name = solver.name;
            text += &line("explain", format!("{feeder} | dwindle explain {name}"));
        }
        text
    }

    /// It is empty unless that is news.
    pub(super) fn how_built(&self) -> String {
        let mut text = String::new();
        let built = self.solution.program.built();
        text.extend(built.and_then(|built| built.standard.as_ref()).map(
            |standard| match standard {
                Unusual::Needed(name) => {
                    line("built as", format!("{name}, so choose that on the judge"))
                }
                Unusual::Old(name) => {
                    line("built as", format!("{name}, the newest that this compiler has"))
                }
            },
        ));
        if self.solution.program.has_wider_long() {
            text += &line("note", verdict::WIDE_LONG);
        }
        text
    }

    /// How it was built, and the most that it used.
    pub(super) fn facts(&self, Summary { slowest, most_memory, .. }: &Summary) -> String {
        let mut text = self.how_built();
        if let Some(Record { usage, limits, origin }) = slowest {
            let on =
                self.origins.of(origin).map(|origin| format!(", on {origin}")).unwrap_or_default();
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

    /// Each above the line of the source that it is in.
    pub(super) fn causes(&self, causes: &[Cause]) -> String {
        let describe = |Cause { text, place, .. }: &Cause| {
            let text = format!("{:.300}", printable(text));
            let Some(Place { file, line }) = place else { return format!("  {text}\n") };
            let code = self.solution.program.source().and_then(|source| source.line(*line));
            let code = code.map(<[u8]>::trim_ascii).filter(|code| !code.is_empty());
            let code = code.map(|code| format!("  {}", excerpt::ends(code)));
            format!("  {}:{line}: {text}\n{}", printable(file), code.unwrap_or_default())
        };
        causes.iter().map(describe).collect()
    }
}
