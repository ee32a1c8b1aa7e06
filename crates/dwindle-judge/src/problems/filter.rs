//! What a description or a generator cannot guarantee: a map turns each of their inputs into a real
//! one, and a validator says whether that is valid. Either may drop an input.

use std::sync::atomic::{AtomicUsize, Ordering};

use dwindle_notation::Measure;

use super::{jury, testlib};
use crate::build::Program;
use crate::diagnose::Execution;
use crate::run::Ending;
use crate::search::{Coverage, Draw, Test};
use crate::{Error, Result, text};

/// The statuses with which testlib's and Kattis's validators accept.
const VALID: [i32; 2] = [0, 42];

/// A map's first runs are made twice, to see that its input decides its output.
const TRIAL_RUNS: usize = 20;

const HOW_TO_REFUSE: &str =
    "to refuse an input, exit with 1 or fail an assertion; any other exception is a crash";

patterns! {
    INVALID = r"(?i)\b(?:invalid|not valid|illegal)\b|不合法|非法";
    // These are usual ways to refuse an input, where any other crash is the validator's own fault.
    REFUSAL = r"AssertionError|Assertion .*failed|Assertion failed|panicked at";
    // Rust has only the message to tell these from an assertion.
    RUST_FAULT = r"panicked at .*\n(?:called `|attempt to |.*(?:index out of bounds|out of range for|Error \{))";
}

/// Gives the real input, or says why there is none.
type Map = dyn Fn(&[u8]) -> Result<std::result::Result<Vec<u8>, String>> + Send + Sync;

#[derive(Default)]
pub struct Filter {
    map: Option<Box<Map>>,
    validator: Option<Program>,
}

impl Filter {
    pub(super) fn of_programs(map: Option<Program>, validator: Option<Program>) -> Self {
        let map = map.map(|program| {
            let runs = AtomicUsize::new(0);
            let is_on_trial = move || runs.fetch_add(1, Ordering::Relaxed) < TRIAL_RUNS;
            Box::new(move |input: &[u8]| run_map(&program, input, is_on_trial())) as Box<Map>
        });
        Self { map, validator }
    }

    /// A map of our own, which drops nothing.
    pub fn of_function(map: impl Fn(&[u8]) -> Vec<u8> + Send + Sync + 'static) -> Self {
        Self { map: Some(Box::new(move |input| Ok(Ok(map(input))))), validator: None }
    }

    pub(super) fn has_map(&self) -> bool {
        self.map.is_some()
    }

    pub(super) fn apply(&self, mut test: Test) -> Result<Draw> {
        if let Some(map) = &self.map {
            match map(&test.input)? {
                Ok(real) => test.preimage = Some(std::mem::replace(&mut test.input, real)),
                Err(why) => return Ok(Draw::Dropped(test.measures, why)),
            }
        }
        Ok(match self.objection(&test.input)? {
            Some(why) => Draw::Dropped(test.measures, why),
            None => Draw::Test(test),
        })
    }

    /// Fails if the validator refuses an input that the user gives.
    pub(super) fn admit(&self, input: &[u8]) -> Result<()> {
        let refuse = |why| Err(Error::system(format_args!("this input is not valid: {why}")));
        self.objection(input)?.map_or(Ok(()), refuse)
    }

    fn objection(&self, input: &[u8]) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let execution = jury::execute(validator, input, [""; 0])?;
        let has_crashed = has_crashed(&execution);
        let (Ending::Exited(status), false) = (execution.run.ending, has_crashed) else {
            let error = Error::from(jury::failure("validator", validator, execution.run, input));
            return Err(error.help(HOW_TO_REFUSE));
        };
        let [stdout, stderr] =
            [&execution.run.stdout, &execution.run.stderr].map(|it| String::from_utf8_lossy(it));
        let says_no = |line: &&str| testlib::says_wrong(line) || INVALID.is_match(line);
        let denial = stdout.lines().chain(stderr.lines()).find(says_no);
        let denial =
            denial.or(stdout.trim().lines().last().filter(|_| testlib::is_rejection(&stdout)));
        if status.code().is_some_and(|code| VALID.contains(&code)) && denial.is_none() {
            return Ok(None);
        }
        let said = (execution.last_words.map(|cause| cause.text))
            .or(denial.or(stderr.trim().lines().last()).map(String::from))
            .map_or(crate::run::status::describe(status), |line| format!("{line:.200}"));
        Ok(Some(format!("the validator {} refused it ({said})", validator.name())))
    }
}

fn has_crashed(execution: &Execution) -> bool {
    let has_status = matches!(execution.run.ending, Ending::Exited(it) if it.code().is_some());
    let is_crash = !has_status || execution.last_words.is_some();
    let stderr = String::from_utf8_lossy(&execution.run.stderr);
    is_crash && (!REFUSAL.is_match(&stderr) || RUST_FAULT.is_match(&stderr))
}

fn run_map(
    map: &Program,
    input: &[u8],
    is_on_trial: bool,
) -> Result<std::result::Result<Vec<u8>, String>> {
    let execute = || jury::printed("map", map, jury::execute(map, input, [""; 0])?, input);
    let printed = execute()?;
    if is_on_trial && execute()? != printed {
        let what = "printed two different things for one input";
        let error = Error::from(jury::error("map", map, what, input));
        return Err(error.help(
            "seed its random choices, as with random.seed(1), so that tests can be made again",
        ));
    }
    Ok(match printed.trim_ascii().is_empty() {
        true => Err(format!("the map {} printed nothing", map.name())),
        false => Ok(text::without_crlf(&printed)),
    })
}

/// A group is worth its points only near the size that it is meant to have.
pub(super) fn refuse_shrunken(what: &str, tests: &[Test], dropped: &Coverage) -> Result<()> {
    let mut kept = Coverage::default();
    tests.iter().for_each(|test| kept.add(Coverage::of(&test.measures)));
    // With no counts, the values are the size. Only their magnitude matters.
    let has_counts = kept.has_counts();
    let is_shrunken = |(kept, dropped): &(&Measure, &Measure)| match has_counts {
        true => kept.is_count && kept.greatest < dropped.greatest / 2,
        false => kept.greatest < dropped.greatest / 10,
    };
    match kept.greatest.iter().zip(&dropped.greatest).find(is_shrunken) {
        Some((Measure { name, greatest, .. }, _)) => {
            let why = format!("every input of {what} with {name} > {greatest} was dropped");
            Err(Error::system(why).help(Draw::REPAIR))
        }
        None => Ok(()),
    }
}
