//! What a description or a generator cannot guarantee: a map turns each of their inputs into a real
//! one, and a validator says whether that is valid. Either may drop an input.

use super::jury;
use crate::build::Program;
use crate::run::Ending;
use crate::search::{Draw, Test};
use crate::{Result, text};

/// The statuses with which testlib's and Kattis's validators accept.
const VALID: [i32; 2] = [0, 42];

/// Gives the real input, or says why there is none.
type Map = dyn Fn(&[u8]) -> Result<std::result::Result<Vec<u8>, String>> + Send + Sync;

#[derive(Default)]
pub struct Filter {
    map: Option<Box<Map>>,
    validator: Option<Program>,
}

impl Filter {
    pub(super) fn of_programs(map: Option<Program>, validator: Option<Program>) -> Self {
        let map = map.map(|map| Box::new(move |input: &[u8]| run_map(&map, input)) as Box<Map>);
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
        let refuse =
            |why| Err(crate::Error::system(format_args!("this input is not valid: {why}")));
        self.objection(input)?.map_or(Ok(()), refuse)
    }

    fn objection(&self, input: &[u8]) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let run = jury::execute(validator, input, [""; 0])?.run;
        // A failed assertion is a usual way to refuse, so only a validator that is stopped has failed.
        let Ending::Exited(status) = run.ending else {
            return Err(jury::failure("validator", validator, run, input).into());
        };
        if status.code().is_some_and(|code| VALID.contains(&code)) {
            return Ok(None);
        }
        let said = String::from_utf8_lossy(run.stderr.trim_ascii());
        let said = said.lines().last().map_or(status.to_string(), |line| format!("{line:.200}"));
        Ok(Some(format!("the validator {} refused it ({said})", validator.name())))
    }
}

fn run_map(map: &Program, input: &[u8]) -> Result<std::result::Result<Vec<u8>, String>> {
    let run = jury::execute(map, input, [""; 0])?.run;
    if !run.succeeded() {
        return Err(jury::failure("map", map, run, input).into());
    }
    Ok(match run.stdout.trim_ascii().is_empty() {
        true => Err(format!("the map {} printed nothing", map.name())),
        false => Ok(text::without_crlf(&run.stdout)),
    })
}
