//! The flags that say where inputs come from, how to build a program, what to hold it to, and who
//! says what is right.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use dwindle_judge::MEGABYTE;
use dwindle_judge::build::Flags;
use dwindle_judge::problems::Settings;
use dwindle_judge::run::Protocol;
use dwindle_judge::search::Rules;

use super::number;
use crate::io::shell;

/// The programs that have a part in making inputs.
#[derive(clap::Args)]
pub struct MakingArgs {
    /// A program that reads each described input and prints the real one, or nothing to drop it
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    map: Option<PathBuf>,

    /// A program that reads each real input, and keeps it by exiting with 0 or 42
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    validator: Option<PathBuf>,

    /// Arguments for a generator, after its seed or around {seed}: --generator-args '10 1000'
    #[arg(long, value_name = "TEXT", value_parser = splittable, allow_hyphen_values = true)]
    generator_args: Option<String>,

    /// More flags for the compiler, split as a shell would: --flags '-std=c++14 -DX -Ilib'
    #[arg(long, value_name = "TEXT", value_parser = splittable, allow_hyphen_values = true)]
    flags: Vec<String>,

    /// Run programs with all of your rights
    #[arg(long)]
    unconfined: bool,
}

#[derive(clap::Args)]
pub struct JudgingArgs {
    /// A solution whose answers are trusted, such as a brute force
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    reference: Option<PathBuf>,

    /// The processor time that it may take on one input [default: 1, or 8 under grade; more with a
    /// higher --time-limit]
    #[arg(long, value_name = "SECONDS", value_parser = number::some_seconds, requires = "reference")]
    reference_time: Option<Duration>,

    /// A program that judges outputs, called as testlib's are: INPUT OUTPUT ANSWER
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    checker: Option<PathBuf>,

    /// The absolute or relative error that a real number may have, such as 1e-6
    #[arg(long, value_name = "X", value_parser = number::tolerance, conflicts_with = "checker")]
    tolerance: Option<f64>,

    /// The processor time that one run may take [default: the judge's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = number::some_seconds)]
    time_limit: Option<Duration>,

    /// The memory that one run may hold, which is also its stack [default: the judge's, or 256]
    #[arg(long, value_name = "MB", value_parser = number::megabytes)]
    memory_limit: Option<u64>,

    /// The program reads NAME.in and writes NAME.out, in place of the standard streams
    #[arg(long, value_name = "NAME", value_parser = file_stem)]
    pub file_io: Option<String>,

    /// Judge C and C++ as Windows does: %I64d works, and long has 32 bits [default for restore]
    #[arg(long)]
    windows: bool,

    #[command(flatten)]
    pub making: MakingArgs,
}

impl MakingArgs {
    pub fn settings(&self, seed: u64) -> Settings {
        Settings {
            seed,
            map: self.map.clone(),
            validator: self.validator.clone(),
            generator_arguments: split(&self.generator_args).collect(),
            flags: Flags::new(split(&self.flags)),
            is_unconfined: self.unconfined,
            ..Settings::default()
        }
    }

    /// The arguments that give these again.
    fn spelled(&self) -> Vec<OsString> {
        let pairs = [
            ("--map", self.map.as_deref().map(shell::unlike_a_flag)),
            ("--validator", self.validator.as_deref().map(shell::unlike_a_flag)),
            ("--generator-args", self.generator_args.clone().map(OsString::from)),
        ];
        let flags = self.flags.iter().map(|flags| ("--flags", Some(flags.into())));
        spelled(pairs.into_iter().chain(flags), ("--unconfined", self.unconfined))
    }

    /// Those that `gen` needs to print the same input for a description.
    pub fn spelled_for_gen(&self) -> Vec<OsString> {
        if self.map.is_some() { self.spelled() } else { Vec::new() }
    }
}

impl JudgingArgs {
    pub fn settings(&self, seed: u64) -> Settings {
        let protocol = self.file_io.clone().map_or(Protocol::Streams, Protocol::Files);
        let memory = self.memory_limit.map(|megabytes| megabytes.saturating_mul(MEGABYTE));
        Settings {
            reference: self.reference.clone(),
            reference_time: self.reference_time,
            checker: self.checker.clone(),
            tolerance: self.tolerance,
            rules: Rules { protocol, time: self.time_limit, memory },
            runs_windows: self.windows,
            ..self.making.settings(seed)
        }
    }

    /// The arguments that give these again.
    pub fn spelled(&self) -> Vec<OsString> {
        let text = |value: Option<String>| value.map(OsString::from);
        let seconds = |time: Option<Duration>| text(time.map(|it| it.as_secs_f64().to_string()));
        let pairs = [
            ("--reference", self.reference.as_deref().map(shell::unlike_a_flag)),
            ("--reference-time", seconds(self.reference_time)),
            ("--checker", self.checker.as_deref().map(shell::unlike_a_flag)),
            ("--tolerance", text(self.tolerance.map(|tolerance| format!("{tolerance:e}")))),
            ("--time-limit", seconds(self.time_limit)),
            ("--memory-limit", text(self.memory_limit.map(|megabytes| megabytes.to_string()))),
            ("--file-io", text(self.file_io.clone())),
        ];
        [spelled(pairs, ("--windows", self.windows)), self.making.spelled()].concat()
    }
}

fn spelled(
    pairs: impl IntoIterator<Item = (&'static str, Option<OsString>)>,
    (switch, is_on): (&str, bool),
) -> Vec<OsString> {
    let pairs = pairs.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?]));
    pairs.flatten().chain(is_on.then(|| switch.into())).collect()
}

fn split<'a>(texts: impl IntoIterator<Item = &'a String>) -> impl Iterator<Item = String> {
    texts.into_iter().filter_map(|text| shlex::split(text)).flatten()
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
