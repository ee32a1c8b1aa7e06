//! A program that holds the input, answers a solution's questions, and gives the verdict.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::package::Format;
use super::referee::{REJECTS_NONE, Referee};
use super::{Style, jury, testlib};
use crate::diagnose::{self, Case, Ruling, Unanswered, Verdict};
use crate::run::{Cutoffs, Limits, Link, Workspace};
use crate::search::{Answer, Oracle, Test};
use crate::{Error, JuryError, Result};

/// Each is what some solutions print, so many times, before they end. They must not all pass every test.
const NONSENSE: [(&[&str], usize); 8] = [
    (&[""], 0),
    (&["nonsense\n"], REPEATS),
    (&["-1987654321\n"], REPEATS),
    (&["? 1\n"], 1),
    (&["? 1 2\n"], 1),
    (&["? 1\n"], REPEATS),
    (&["? 1 2\n"], REPEATS),
    (&["! 1\n", "! 2\n"], 1),
];
/// These may be right. They are for an interactor that crashes on a line in another form.
const PLAUSIBLE: [&[&str]; 3] = [&["1\n"], &["! 0\n"], &["! 1\n"]];
const REPEATS: usize = 1000;

pub struct Interactor {
    referee: Referee,
    has_read_answer: AtomicBool,
}

impl Interactor {
    pub fn new(referee: Referee) -> Self {
        Self { referee, has_read_answer: false.into() }
    }

    /// Whether its runs so far show that its verdict counts only on a test with an answer.
    pub fn needs_answers(&self) -> bool {
        self.has_read_answer.load(Ordering::Relaxed)
    }

    /// As a checker, it must not always accept a kind of nonsense, and it must reject something.
    pub fn try_with(&self, oracle: &dyn Oracle, tests: &[(Test, Answer)]) -> Result<()> {
        let Some((first, _)) = tests.first() else { return Ok(()) };
        let help = format!(
            "if it leaves the verdict to a checker, give --checker; {}",
            self.referee.style.convention()
        );
        let mut has_rejected = false;
        for (lines, times) in NONSENSE.into_iter().chain(PLAUSIBLE.map(|lines| (lines, REPEATS))) {
            let may_be_right = !NONSENSE.contains(&(lines, times));
            if has_rejected && may_be_right {
                break;
            }
            let verdicts = lines.iter().flat_map(|line| {
                tests.iter().map(move |test| self.verdict_on(&line.repeat(times), oracle, test))
            });
            let mut others = verdicts.filter(|it| !matches!(it, Ok(Some(Verdict::Accepted))));
            match others.next().transpose()? {
                Some(verdict) => has_rejected |= verdict.is_some(),
                None if may_be_right => {}
                None => {
                    let error = self.referee.error("accepts nonsense", &first.input);
                    let error = JuryError { output: Some(lines[0].repeat(times).into()), ..error };
                    return Err(Error::from(error).help(help));
                }
            }
        }
        let why = format!("{REJECTS_NONE}; a crash is no rejection");
        has_rejected
            .then_some(())
            .ok_or_else(|| Error::from(self.referee.error(&why, b"")).help(help))
    }

    /// For a solution that prints this. There is none if the interactor or the checker fails.
    fn verdict_on(
        &self,
        output: &str,
        oracle: &dyn Oracle,
        (Test { input, .. }, answer): &(Test, Answer),
    ) -> Result<Option<Verdict>> {
        let workspace = Workspace::new()?;
        workspace.set_input(output.as_bytes())?;
        let case = Case { input, answer: answer.as_deref().ok() };
        let ruling = self.rule(&workspace, case, Limits::default().cutoffs())?;
        Ok(match ruling.verdict {
            Ok(Verdict::Accepted) => oracle.check(input, &ruling.output, answer).ok(),
            verdict => verdict.ok(),
        })
    }

    fn rule(&self, workspace: &Workspace, case: Case, cutoffs: Cutoffs) -> Result<Ruling> {
        let referee = &self.referee;
        let judgement = referee.judge(workspace, case.input, case.answer, cutoffs)?;
        let has_read_answer = referee.always_gets_answer_file() && judgement.may_have_read_answer;
        self.has_read_answer.fetch_or(has_read_answer, Ordering::Relaxed);
        let is_misled = has_read_answer && case.answer.is_none();
        let verdict = judgement.verdict.map_err(Error::from);
        let verdict =
            verdict.map(|it| if is_misled { Verdict::Unchecked(Unanswered::Absent) } else { it });
        // Hydro does not look at what an interactor leaves.
        let output = workspace
            .read("output", cutoffs.output)
            .filter(|_| referee.package != Some(Format::Hydro));
        Ok(Ruling { verdict, output: output.unwrap_or_default() })
    }
}

impl diagnose::Interactor for Interactor {
    fn run(&self, case: Case, link: Arc<Link>) -> Result<Ruling> {
        self.rule(&Workspace::linked(link)?, case, jury::cutoffs())
    }

    /// Only in testlib's style does a forgotten status accept. A package's has served on a judge.
    fn refuse_rejection(&self, farewell: &[u8], input: &[u8]) -> Result<()> {
        let (referee, line) = (&self.referee, String::from_utf8_lossy(farewell));
        if referee.style != Style::Testlib
            || referee.package.is_some()
            || !testlib::says_wrong(&line)
        {
            return Ok(());
        }
        let what = format!("failed: it says `{line:.300}`, but exits with 0, which accepts");
        Err(Error::from(self.error(&what, input)).help(referee.style.convention()))
    }

    fn error(&self, what: &str, input: &[u8]) -> JuryError {
        self.referee.error(what, input)
    }
}
