//! The flags that say how to build a program and what to hold it to.

use std::time::Duration;

use super::number;
use crate::judge::quota::Overrides;

#[derive(clap::Args)]
pub struct JudgingArgs {
    /// The processor time that one run may take [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = number::some_seconds)]
    cpu_limit: Option<Duration>,

    /// How long one run may take by the wall clock, in place of the judge's limit
    #[arg(long, value_name = "SECONDS", value_parser = number::some_seconds)]
    time_limit: Option<Duration>,

    /// The memory that one run may hold, which is also its stack [default: the judge's]
    #[arg(long, value_name = "MB", value_parser = number::megabytes)]
    memory_limit: Option<u64>,

    /// More flags for the compiler, split as a shell would: --flags '-std=c++14 -DX'
    #[arg(long, value_name = "TEXT", value_parser = Words::split, allow_hyphen_values = true)]
    flags: Vec<Words>,
}

#[derive(Clone)]
struct Words {
    text: String,
    words: Vec<String>,
}

impl JudgingArgs {
    pub fn overrides(&self) -> Overrides {
        Overrides {
            clock: self.time_limit,
            processor: self.cpu_limit,
            megabytes: self.memory_limit,
        }
    }

    pub fn flags(&self) -> Vec<String> {
        self.flags.iter().flat_map(|flags| &flags.words).cloned().collect()
    }

    /// The arguments that give these again.
    pub fn spelled(&self) -> impl Iterator<Item = String> {
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let flags = self.flags.iter().map(|flags| ("--flags", Some(flags.text.clone())));
        let pairs = [
            ("--cpu-limit", self.cpu_limit.map(seconds)),
            ("--time-limit", self.time_limit.map(seconds)),
            ("--memory-limit", self.memory_limit.map(|megabytes| megabytes.to_string())),
        ];
        pairs
            .into_iter()
            .chain(flags)
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten()
    }
}

impl Words {
    fn split(text: &str) -> Result<Self, &'static str> {
        Ok(Self {
            text: text.to_owned(),
            words: shlex::split(text).ok_or("missing closing quote")?,
        })
    }
}
