//! The solution whose answers are trusted. It is often a brute force, too slow for large inputs.

use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use super::jury;
use super::pace::{Hang, Pace, Turn};
use crate::build::{Builder, Program};
use crate::diagnose::{CheckedBuild, Execution, Kind, Protocol, Solution, Unanswered, Verdict};
use crate::run::{Cutoffs, Ending, Limits, Stop};
use crate::search::{Answer, Overflow};
use crate::sync::locked;
use crate::{Error, JuryError, Result, text};

const MUST_ANSWER: &str = "every test needs an answer. If it is only slow there, give a faster \
    reference, lower the bounds of the inputs, or allow it more with --reference-time";
const GIVES_UP: &str =
    "it may skip its work there, as `m < (1 << n)` does from n = 31 on; write 1LL << n";
const MAY_BE_SLOW: &str = "if it is only slow there, allow it more with --reference-time";

const MISSING_NUMBER: &str = "see that the input has all that it reads, and that it opens no file, \
    as with freopen; for a contest that uses files, give --file-io";
const UNSTEADY: &str = "look for a variable with no value, or a use of the clock or of chance";

/// With so many items, a recursion that ends can pass Python's limit of 1000 calls.
const LONG_INPUT: usize = 300;

pub struct Reference {
    program: Program,
    checked: CheckedBuild,
    /// Why an audit could not use that, although the language has one.
    obstacle: OnceLock<&'static str>,
    protocol: Protocol,
    time: Duration,
    /// Without this, it must answer every input.
    pace: Option<Mutex<Pace>>,
}

impl Reference {
    /// `time` is the processor time that one run may take.
    pub fn new(program: Program, builder: Builder, protocol: Protocol, time: Duration) -> Self {
        let checked = CheckedBuild::new(builder, program.source().cloned());
        Self { program, checked, obstacle: OnceLock::new(), protocol, time, pace: None }
    }

    /// Lets it be too slow for large inputs.
    pub fn paced(self) -> Self {
        Self { pace: Some(Pace::new(self.time).into()), ..self }
    }

    pub fn answer(&self, input: &[u8]) -> Result<Answer> {
        let turn = self.pace().map_or(Turn::Ask(self.time), |pace| pace.turn(input));
        let (Turn::Ask(allowed) | Turn::Probe(allowed)) = turn else {
            return Ok(Err(Unanswered::TooSlow));
        };
        let (execution, time) = self.run(input, allowed)?;
        let failure = |Execution { run, interaction, .. }| {
            let error = jury::failure("reference", &self.program, run, input);
            Error::from(JuryError { transcript: interaction.map(|it| it.transcript), ..error })
        };
        match self.pace() {
            Some(mut pace) => pace.record(input, turn, time).map_err(|hang| self.hangs(hang))?,
            None if time.is_none() => return Err(failure(execution).help(MUST_ANSWER)),
            None => {}
        }
        match (turn, time) {
            (Turn::Ask(_), Some(_)) if execution.run.succeeded() => self.output(execution, input),
            (Turn::Ask(_), Some(_)) => Err(failure(execution)),
            _ => Ok(Err(Unanswered::TooSlow)),
        }
    }

    /// Gives its time too, unless it ran out of time, memory or stack.
    fn run(&self, input: &[u8], processor: Duration) -> Result<(Execution, Option<Duration>)> {
        // On a Mac, all time counts as sleep while a program runs.
        let cutoffs = Cutoffs { processor, asleep: 2 * processor, ..jury::cutoffs() };
        let execution = self.solution().execute(input.into(), cutoffs)?;
        let is_cut_off = execution.has(Kind::OutOfMemory)
            || execution.has(Kind::RecursionLimit) && text::items(input) >= LONG_INPUT
            || matches!(execution.run.ending, Ending::Stopped(Stop::Time(_) | Stop::Memory));
        let time = (!is_cut_off).then_some(execution.run.usage.processor);
        Ok((execution, time))
    }

    /// Fails if this input is past what the reference was written for: its arrays are too short,
    /// its masks too narrow, or it gives up. It also fails unless the output of its checked build
    /// `agrees` with the answer.
    pub fn audit(
        &self,
        input: &[u8],
        agrees: impl FnOnce(&[u8]) -> Result<bool>,
    ) -> Result<Vec<Overflow>> {
        let checked =
            self.solution().execute_checked(input.into(), &Limits::default(), self.time, false)?;
        if let Some(why) = checked.as_ref().map_or_else(|&why| Some(why), Execution::obstacle)
            && self.checked.get().is_some()
        {
            self.obstacle.get_or_init(|| why);
        }
        let checked = checked.ok();
        let causes = checked.as_ref().map_or(&[][..], |execution| &execution.causes);
        if let Some(cause) =
            causes.iter().find(|it| it.kind.is_bad_access() || it.kind == Kind::BadShift)
        {
            return Err(self.error(&format!("failed{}", cause.with_line()), input));
        } else if self.pace().is_some_and(|pace| pace.is_past_a_limit(input))
            && let (_, Some(time)) = self.run(input, self.time)?
            && self.pace().is_some_and(|pace| pace.is_quick(input, time))
        {
            let what = "failed: it is too slow for a shorter input, yet ends at once on this one";
            return Err(self.error(what, input).help(GIVES_UP));
        }
        let overflows = causes.iter().filter(|cause| cause.kind == Kind::Overflow).cloned();
        let overflows: Vec<_> =
            overflows.map(|cause| Overflow { reference: self.program.name(), cause }).collect();
        if let Some(execution) = checked.filter(|it| it.run.succeeded() && overflows.is_empty())
            && !agrees(text::without_mark(&execution.run.stdout))?
        {
            let (what, help) = match execution.has_missed_a_number() {
                true => ("failed: it uses a number that it could not read", MISSING_NUMBER),
                false => ("failed: it gives another answer when built with sanitizers", UNSTEADY),
            };
            return Err(self.error(what, input).help(help));
        }
        Ok(overflows)
    }

    pub fn caveat(&self) -> Option<String> {
        let (name, why) = (self.program.name(), self.obstacle.get()?);
        Some(format!("the reference {name} is not fully audited, because {why}"))
    }

    fn output(&self, execution: Execution, input: &[u8]) -> Result<Answer> {
        let is_stray =
            |file: &&String| !file.ends_with(".in") && !self.protocol.is_output_file(file);
        if let Some(Verdict::WrongAnswer(why) | Verdict::WrongFormat(why)) = execution.ruling() {
            let error =
                jury::error("reference", &self.program, &format!("was rejected: {why}"), input);
            let transcript = execution.interaction.map(|it| it.transcript);
            return Err(JuryError { transcript, ..error }.into());
        } else if let Some(&Verdict::Unchecked(why)) = execution.ruling() {
            // The interactor itself needs an answer, which no solution can give it.
            return Ok(Err(why));
        }
        jury::refuse_hidden_crash("reference", &self.program, &execution, input)?;
        match execution.files.iter().find(is_stray).filter(|_| execution.is_silent()) {
            Some(file) => Err(self.error(&format!("wrote {file}, and printed nothing"), input)),
            None => Ok(Ok(text::without_mark(&execution.run.stdout).to_vec())),
        }
    }

    fn hangs(&self, Hang(input): Hang) -> Error {
        let seconds = self.time.as_secs_f64();
        let what =
            format!("failed: it hangs on this small input, where it was stopped after {seconds} s");
        self.error(&what, &input).help(MAY_BE_SLOW)
    }

    fn error(&self, what: &str, input: &[u8]) -> Error {
        jury::error("reference", &self.program, what, input).into()
    }

    fn solution(&self) -> Solution<'_> {
        Solution { program: &self.program, protocol: &self.protocol, checked: Some(&self.checked) }
    }

    fn pace(&self) -> Option<MutexGuard<'_, Pace>> {
        self.pace.as_ref().map(locked)
    }
}
