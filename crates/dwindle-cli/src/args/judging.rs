//! The flags that say how to build a program, what to hold it to, and who says what is right.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use dwindle_judge::MEGABYTE;
use dwindle_judge::search::Rules;

use super::number;
use crate::io::shell;

#[derive(clap::Args)]
pub struct JudgingArgs {
    /// A solution whose answers are trusted, such as a brute force
    #[arg(long, value_name = "SOURCE", value_hint = ValueHint::FilePath)]
    pub reference: Option<PathBuf>,

    /// A program that judges outputs, called as testlib's are: INPUT OUTPUT ANSWER
    #[arg(long, value_name = "SOURCE", value_hint = ValueHint::FilePath)]
    pub checker: Option<PathBuf>,

    /// The absolute or relative error that a real number may have, such as 1e-6
    #[arg(long, value_name = "X", value_parser = number::tolerance, conflicts_with = "checker")]
    pub tolerance: Option<f64>,

    /// The processor time that one run may take [default: the judge's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = number::some_seconds)]
    time_limit: Option<Duration>,

    /// The memory that one run may hold, which is also its stack [default: the judge's, or 256]
    #[arg(long, value_name = "MB", value_parser = number::megabytes)]
    memory_limit: Option<u64>,

    /// The program reads NAME.in and writes NAME.out, in place of the standard streams
    #[arg(long, value_name = "NAME", value_parser = file_stem)]
    file_io: Option<String>,

    /// More flags for the compiler, split as a shell would: --flags '-std=c++14 -DX'
    #[arg(long, value_name = "TEXT", value_parser = splittable, allow_hyphen_values = true)]
    flags: Vec<String>,

    /// Judge C and C++ as Windows does: %I64d works, and long has 32 bits [default for restore]
    #[arg(long)]
    pub windows: bool,

    /// Run programs with all of your rights
    #[arg(long)]
    pub unconfined: bool,
}

impl JudgingArgs {
    pub fn rules(&self) -> Rules {
        let memory = self.memory_limit.map(|megabytes| megabytes.saturating_mul(MEGABYTE));
        Rules { time: self.time_limit, memory, file_io: self.file_io.clone() }
    }

    pub fn flags(&self) -> Vec<String> {
        self.flags.iter().filter_map(|text| shlex::split(text)).flatten().collect()
    }

    /// The arguments that give these again.
    pub fn spelled(&self) -> Vec<OsString> {
        let text = |value: Option<String>| value.map(OsString::from);
        let pairs = [
            ("--reference", self.reference.as_deref().map(shell::unlike_a_flag)),
            ("--checker", self.checker.as_deref().map(shell::unlike_a_flag)),
            ("--tolerance", text(self.tolerance.map(|tolerance| format!("{tolerance:e}")))),
            ("--time-limit", text(self.time_limit.map(|time| time.as_secs_f64().to_string()))),
            ("--memory-limit", text(self.memory_limit.map(|megabytes| megabytes.to_string()))),
            ("--file-io", text(self.file_io.clone())),
        ];
        let flags = self.flags.iter().map(|flags| ("--flags", Some(flags.into())));
        let pairs =
            pairs.into_iter().chain(flags).filter_map(|(flag, it)| Some([flag.into(), it?]));
        let switches = [("--windows", self.windows), ("--unconfined", self.unconfined)];
        let switches = switches.into_iter().filter(|it| it.1).map(|(flag, _)| flag.into());
        pairs.flatten().chain(switches).collect()
    }
}

fn splittable(text: &str) -> Result<String, &'static str> {
    shlex::split(text).map(|_| text.into()).ok_or("missing closing quote")
}

fn file_stem(name: &str) -> Result<String, &'static str> {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    let expected = "expected a name with no folder or extension: `sum` for sum.in and sum.out";
    is_plain.then(|| name.into()).ok_or(expected)
}
