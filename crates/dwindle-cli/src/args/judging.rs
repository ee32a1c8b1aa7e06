//! The flags that say where inputs come from, how to build a program, what to hold it to, and who
//! says what is right. They are the keys of `dwindle.toml` too.

use std::ffi::OsString;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dwindle_judge::MEGABYTE;
use dwindle_judge::archive::Encoding;
use dwindle_judge::build::Flags;
use dwindle_judge::diagnose::FileNames;
use dwindle_judge::problems::compare::{Comparison, Spacing, Tolerance};
use dwindle_judge::problems::{Exclusion, Settings, Style};
use dwindle_judge::search::SetLimits;
use glob::{MatchOptions, Pattern, PatternError};

use super::number;
use crate::io::shell;

const SPACINGS: [(&str, Spacing); 2] = [("words", Spacing::Words), ("lines", Spacing::Lines)];

/// All that has a part in making inputs.
#[derive(clap::Args, Default)]
pub struct MakingArgs {
    /// A program that reads each described input and prints the real one, or nothing to drop it
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    map: Option<PathBuf>,

    /// A program that reads each real input, and keeps it by exiting with 0 or 42
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    validator: Option<PathBuf>,

    /// Arguments for a generator, after its seed or around {seed}: --generator-args "10 1000"
    #[arg(long, value_name = "TEXT", value_parser = splittable, allow_hyphen_values = true)]
    generator_args: Option<String>,

    /// More flags for the compiler, split as a shell would: --flags "-std=c++14 -DX -Ilib"
    #[arg(long, value_name = "TEXT", value_parser = splittable, allow_hyphen_values = true)]
    flags: Vec<String>,

    /// A file or a folder of the problem's that holds no test, such as old or '**/*.csv'
    #[arg(long, value_name = "PATTERN", value_parser = pattern)]
    exclude: Vec<Pattern>,

    /// The encoding of the names in a zip file, if they are not UTF-8; Chinese Windows writes gbk
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    zip_encoding: Option<&'static Encoding>,

    /// Run programs with all of your rights
    #[arg(long)]
    unconfined: bool,

    /// The seed of every random choice [default: 1]
    #[arg(long, value_name = "K", value_parser = number::whole)]
    seed: Option<u64>,
}

#[derive(clap::Args, Default)]
pub struct JudgingArgs {
    /// A solution whose answers are trusted, such as a brute force
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    reference: Option<PathBuf>,

    /// The processor time that it may take on one input [default: 1, or 8 under grade and suite;
    /// more with a higher --time-limit]
    #[arg(long, value_name = "SECONDS", value_parser = number::some_seconds)]
    reference_time: Option<Duration>,

    /// A program that judges outputs
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    checker: Option<PathBuf>,

    /// A program that gets the input, talks with the solution, and gives the verdict
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    interactor: Option<PathBuf>,

    /// The judge whose way of calling them those two follow [default: testlib]
    #[arg(long, value_name = "NAME", value_parser = one_of(Style::ALL.map(|it| (it.name(), it))))]
    checker_style: Option<Style>,

    /// Whether spaces and line ends count, other than at the end of a line [default: words, or lines
    /// with --file-io]
    #[arg(long, value_name = "NAME", value_parser = one_of(SPACINGS))]
    compare: Option<Spacing>,

    /// Take yes for YES [default: false, or the package's]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    ignore_case: Option<bool>,

    /// The absolute or relative error that a real number may have, such as 1e-6
    #[arg(long, value_name = "X", value_parser = number::tolerance)]
    tolerance: Option<f64>,

    /// The processor time that one run may take, such as 0.5 or 500ms [default: the judge's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = number::time_limit)]
    time_limit: Option<Duration>,

    /// The memory that one run may hold, which is also its stack [default: the judge's, or 256]
    #[arg(long, value_name = "MB", value_parser = number::memory_limit)]
    memory_limit: Option<u64>,

    /// The program reads NAME.in and writes NAME.out, in place of the standard streams. For other
    /// names, give both, as in input.txt,output.txt
    #[arg(long, value_name = "NAME", value_parser = file_names)]
    file_io: Option<FileNames>,

    /// Judge C and C++ as Windows does: %I64d works, and long has 32 bits [default for restore]
    #[arg(long)]
    windows: bool,

    #[command(flatten)]
    pub making: MakingArgs,
}

impl MakingArgs {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        self.fill(&mut settings, Path::new(""));
        settings
    }

    fn fill(&self, settings: &mut Settings, folder: &Path) {
        fill(&mut settings.seed, self.seed);
        fill(&mut settings.map, self.map.clone());
        fill(&mut settings.validator, self.validator.clone());
        fill(&mut settings.generator_arguments, self.generator_args.as_deref().and_then(split));
        let flags = self.flags.iter().filter_map(|flags| split(flags)).flatten();
        fill(&mut settings.flags, (!self.flags.is_empty()).then(|| Flags::new(flags, folder)));
        settings.exclusions.extend(self.exclude.iter().map(|it| exclusion(it.clone(), folder)));
        fill(&mut settings.zip_encoding, self.zip_encoding);
        settings.is_unconfined |= self.unconfined;
    }

    /// The arguments that give these again, but for the seed.
    fn spelled(&self) -> Vec<OsString> {
        let pairs = [
            ("--map", self.map.as_deref().map(shell::unlike_a_flag)),
            ("--validator", self.validator.as_deref().map(shell::unlike_a_flag)),
            ("--generator-args", self.generator_args.clone().map(OsString::from)),
            ("--zip-encoding", self.zip_encoding.map(|encoding| encoding.name().into())),
        ];
        let flags = self.flags.iter().map(|flags| ("--flags", Some(flags.into())));
        let excluded = self.exclude.iter().map(|it| ("--exclude", Some(it.as_str().into())));
        spelled(pairs.into_iter().chain(flags).chain(excluded), [("--unconfined", self.unconfined)])
    }

    /// Those that `gen` needs to print the same input for a description.
    pub fn spelled_for_gen(&self) -> Vec<OsString> {
        if self.map.is_some() || !self.exclude.is_empty() { self.spelled() } else { Vec::new() }
    }
}

impl JudgingArgs {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        self.fill(&mut settings, Path::new(""));
        settings
    }

    /// Leaves alone what is set already. Paths within `--flags` start at `folder`.
    pub fn fill(&self, settings: &mut Settings, folder: &Path) {
        if settings.checker.is_none() {
            let (tolerance, spacing) = (self.tolerance.map(Tolerance::of), self.compare);
            let comparison = Comparison { tolerance, ignores_case: self.ignore_case, spacing };
            settings.comparison = settings.comparison.or(comparison);
        }
        fill(&mut settings.reference, self.reference.clone());
        fill(&mut settings.reference_time, self.reference_time);
        fill(&mut settings.checker, self.checker.clone());
        fill(&mut settings.interactor, self.interactor.clone());
        fill(&mut settings.style, self.checker_style);
        fill(&mut settings.files, self.file_io.clone());
        let memory = self.memory_limit.map(|megabytes| megabytes.saturating_mul(MEGABYTE));
        settings.limits =
            settings.limits.or(SetLimits { time: self.time_limit, memory, output: None });
        settings.runs_windows |= self.windows;
        self.making.fill(settings, folder);
    }

    /// The arguments that give these again, but for the seed.
    pub fn spelled(&self) -> Vec<OsString> {
        let text = |value: Option<String>| value.map(OsString::from);
        let spacing = SPACINGS.into_iter().find(|&(_, it)| Some(it) == self.compare);
        let pairs = [
            ("--reference", self.reference.as_deref().map(shell::unlike_a_flag)),
            ("--reference-time", text(self.reference_time.map(|it| it.as_secs_f64().to_string()))),
            ("--checker", self.checker.as_deref().map(shell::unlike_a_flag)),
            ("--interactor", self.interactor.as_deref().map(shell::unlike_a_flag)),
            ("--checker-style", self.checker_style.map(|style| style.name().into())),
            ("--compare", spacing.map(|(name, _)| name.into())),
            ("--tolerance", text(self.tolerance.map(|tolerance| format!("{tolerance:e}")))),
            ("--time-limit", text(self.time_limit.map(|it| format!("{}s", it.as_secs_f64())))),
            ("--memory-limit", text(self.memory_limit.map(|it| format!("{it}MB")))),
            ("--file-io", text(self.file_io.as_ref().map(FileNames::to_string))),
        ];
        let switches = [
            ("--ignore-case", self.ignore_case == Some(true)),
            ("--ignore-case=false", self.ignore_case == Some(false)),
            ("--windows", self.windows),
        ];
        [spelled(pairs, switches), self.making.spelled()].concat()
    }
}

fn fill<T>(setting: &mut Option<T>, value: Option<T>) {
    *setting = setting.take().or(value);
}

fn spelled(
    pairs: impl IntoIterator<Item = (&'static str, Option<OsString>)>,
    switches: impl IntoIterator<Item = (&'static str, bool)>,
) -> Vec<OsString> {
    let pairs = pairs.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?]));
    let switches = switches.into_iter().filter(|&(_, is_on)| is_on).map(|(flag, _)| flag.into());
    pairs.flatten().chain(switches).collect()
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let named =
        move |name: String| choices.into_iter().find(|it| it.0 == name).expect("clap checked it").1;
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(named)
}

/// On Windows a backslash is part of a path, and compilers take a slash in its place.
fn split(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) { shlex::split(&text.replace('\\', "/")) } else { shlex::split(text) }
}

fn splittable(text: &str) -> Result<String, &'static str> {
    split(text).map(|_| text.into()).ok_or("missing closing quote")
}

/// A shell completes a folder's name with a slash.
fn pattern(text: &str) -> Result<Pattern, PatternError> {
    let parts = Path::new(text).components().filter(|part| *part != Component::CurDir);
    Pattern::new(&parts.collect::<PathBuf>().to_string_lossy())
}

/// The pattern starts at the problem's folder. A shell completes a path from the current `folder`, so
/// such a path is taken too.
fn exclusion(pattern: Pattern, folder: &Path) -> Exclusion {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let name = format!("--exclude {pattern}");
    let completed = path::absolute(folder.join(pattern.as_str())).ok();
    let matches = move |path: &Path, within: &Path| {
        pattern.matches_path_with(within, options) || path::absolute(path).ok() == completed
    };
    Exclusion { name, matches: Arc::new(matches) }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label(name.as_bytes())
        .ok_or("expected an encoding such as gbk, big5, shift_jis or cp866")
}

fn file_names(text: &str) -> Result<FileNames, &'static str> {
    match text.split_once(',') {
        _ if text.split(',').any(|it| it == "stdin" || it == "stdout") => {
            Err("both must be files; for the standard streams, leave this out")
        }
        None if FileNames::is_plain(text) && !text.contains('.') => Ok(FileNames::of(text)),
        Some((input, output))
            if input != output && [input, output].into_iter().all(FileNames::is_plain) =>
        {
            Ok(FileNames::new(input, output))
        }
        _ => Err(
            "expected a name with no folder or extension, such as `sum` for sum.in and sum.out, or two names, such as SUM.INP,SUM.OUT",
        ),
    }
}
