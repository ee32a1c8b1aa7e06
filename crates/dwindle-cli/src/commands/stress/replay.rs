//! Telling the user where a failing input came from, and how to run it again.

use std::ffi::OsString;
use std::path::Path;

use dwindle_kit::cases::Case;

use super::Args;
use crate::args::origin;
use crate::io::{self, shell};
use crate::judge::trial::Finding;

/// An input of more values than this is too long to spell out in a command.
const SPELLED_OUT: usize = 16;

/// The places from which a failing input might be had again.
pub struct Origins<'a> {
    /// Where it was saved.
    pub file: Option<&'a Path>,
    /// The case that failed first, unless the user gave the input.
    pub case: Option<Case>,
    pub is_shrunk: bool,
}

/// The labelled lines that end a report.
pub fn lines(args: &Args, finding: &Finding, origins: Origins) -> Vec<(&'static str, String)> {
    let mut lines = Vec::new();
    if let Some(case) = origins.case {
        let label = if origins.is_shrunk { "shrunk from" } else { "from" };
        lines.push((label, origin::of(case, args.contest)));
    }
    let instance = &finding.solved.instance;
    lines.push(("replay", command(args, instance, origins)));
    if finding.is_time_out() {
        let help = "--time-limit allows more time; --max-n keeps inputs short";
        let more = if args.contest.has_free_values { ", and --max small" } else { "" };
        lines.push(("help", format!("{help}{more}")));
    }
    if args.save.is_none() && instance.len() > SPELLED_OUT {
        lines.push(("help", "--save FILE keeps the whole input".to_owned()));
    }
    lines
}

fn command(args: &Args, instance: &[u64], Origins { file, case, is_shrunk }: Origins) -> String {
    let given = args.replay.as_deref().filter(|_| !is_shrunk);
    if let Some(file) = file.into_iter().chain(given).find(|path| !io::is_standard(path)) {
        return replay(args, file);
    }
    let feeder = match case {
        _ if instance.len() <= SPELLED_OUT => {
            let values: String = instance.iter().map(|value| format!(" {value}")).collect();
            format!("echo {}{values}", instance.len())
        }
        Some(case @ Case::Generated(_)) if !is_shrunk => origin::of(case, args.contest),
        // Only the same search leads here again.
        _ => {
            return shell::command(
                ["dwindle".into()].into_iter().chain(std::env::args_os().skip(1)),
            );
        }
    };
    format!("{feeder} | {}", replay(args, Path::new("-")))
}

fn replay(args: &Args, input: &Path) -> String {
    let time_limit = args.time_limit.as_secs_f64().to_string();
    let words =
        ["dwindle", "stress", args.contest.problem.name, "--time-limit", &time_limit, "--replay"];
    let mut words = Vec::from(words.map(OsString::from));
    words.push(unlike_a_flag(input));
    match &args.source {
        Some(source) => words.push(unlike_a_flag(&source.path)),
        None => words.extend(["--".into()].into_iter().chain(args.command.iter().cloned())),
    }
    shell::command(words)
}

fn unlike_a_flag(path: &Path) -> OsString {
    match path.as_os_str().as_encoded_bytes() {
        [b'-', _, ..] => Path::new(".").join(path).into(),
        _ => path.into(),
    }
}
