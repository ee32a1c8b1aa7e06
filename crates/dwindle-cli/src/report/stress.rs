//! What `stress` prints.

use std::fs;
use std::io::{self, Write};

use dwindle_kit::cases::Objection;
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::wording::counted;
use dwindle_kit::write::Printer;
use dwindle_kit::{Diagnostic, printable};

use super::{excerpt, megabytes, name_of};
use crate::args::origin;
use crate::failure::Failure;
use crate::io::{Output, console};
use crate::judge::flaw::{self, Flaw, Place};
use crate::judge::process::{Ending, Timer};
use crate::judge::search::{Record, Tally};
use crate::judge::trial::{Fault, Finding, Judge, Trial};

/// A label and its text, on one line.
pub type Line = (&'static str, String);

pub fn success(judge: &Judge, tally: &Tally) -> Result<(), Failure> {
    let passed = counted(tally.passed, "input", "inputs");
    if tally.missed_largest {
        let warning = Diagnostic::new("time ran out before the largest inputs had all been tried");
        console::warning(&warning.help("allow more with --search-time"));
    }
    Output::standard().write(|printer| {
        match tally.missed_largest {
            true => writeln!(printer, "incomplete: passed {passed}, but not all of the largest")?,
            false => writeln!(printer, "ok: passed {passed}")?,
        }
        print_lines(printer, peaks(judge.contest, tally))?;
        if !tally.flaws.is_empty() {
            let flaws = describe(judge, &tally.flaws);
            write!(
                printer,
                "\nwarning: the answers are right here, but may not be elsewhere:\n{flaws}"
            )?;
        }
        Ok(())
    })
}

pub fn failure(
    judge: &Judge,
    tally: &Tally,
    finding: &Finding,
    closing_lines: Vec<Line>,
) -> Result<(), Failure> {
    let Trial { solved, run, flaws, .. } = &finding.trial;
    let [input, expected] = solved.texts().map(String::into_bytes);
    let mut sections = vec![("cause", describe(judge, flaws))];
    if let Some(source) = judge.program.source.as_ref().filter(|_| judge.is_diagnosing) {
        let warnings = flaw::in_log(&judge.program.log, &source.path);
        sections.push(("compiler warnings", describe(judge, &warnings)));
    }
    sections.push(("input", excerpt::ends(&input)));
    if !matches!(finding.fault, Fault::OutOfBounds) {
        sections.extend(
            ["expected", "actual"].into_iter().zip(excerpt::difference(&expected, &run.stdout)),
        );
        if !run.stderr.is_empty() {
            sections.push(("standard error", excerpt::ends(&run.stderr)));
        }
    }
    let notes = notes(judge.contest, finding).into_iter().filter(|_| judge.is_diagnosing);
    Output::standard().write(|printer| {
        writeln!(printer, "{}: {}\n", name_of(&finding.fault), details(finding))?;
        for (heading, text) in sections.iter().filter(|(_, text)| !text.is_empty()) {
            writeln!(printer, "{heading}:\n{text}")?;
        }
        print_lines(printer, notes.chain(peaks(judge.contest, tally)).chain(closing_lines))
    })
}

fn details(Finding { trial: Trial { quota, run, .. }, fault }: &Finding) -> String {
    let at = if matches!(run.ending, Ending::Stopped(_)) { "and stopped at" } else { "at" };
    match *fault {
        Fault::Answer(Objection::Wrong(ref why)) => why.clone(),
        Fault::Answer(Objection::Format(ref why)) => why.to_string(),
        Fault::Crash(status) => status.to_string(),
        Fault::TimeOut(timer) => {
            let limit = quota.time(timer).unwrap_or_default().as_secs_f64();
            let time = run.usage.time(timer).as_secs_f64();
            match timer {
                Timer::Processor => {
                    format!("over the time limit of {limit} s, {at} {time:.3} s")
                }
                Timer::Clock => format!("still running after {limit} s"),
                Timer::Asleep => format!("asleep or blocked for {limit} s"),
            }
        }
        Fault::Memory => {
            let peak = megabytes(run.usage.memory.unwrap_or_default());
            let over = match quota.memory.map(megabytes).filter(|&limit| limit < peak) {
                Some(limit) => format!("over the memory limit of {limit} MB"),
                None => "more than this machine can spare".to_owned(),
            };
            format!("{over}, {at} {peak} MB")
        }
        Fault::Flood => format!("more than {} bytes", quota.output),
        Fault::OutOfBounds => "the answers came out right, but only by luck".into(),
    }
}

/// What we know of the input and the output that often explains such a fault.
fn notes(contest: &Contest, Finding { trial, fault }: &Finding) -> Vec<Line> {
    let mut notes = Vec::new();
    // An exception in a Java thread ends the program quietly, and is then the better explanation.
    let has_thrown = String::from_utf8_lossy(&trial.run.stderr).contains("Exception in thread");
    if matches!(fault, Fault::Answer(_)) && trial.run.stdout.trim_ascii().is_empty() && !has_thrown
    {
        notes.push("the program printed nothing; it must use standard input and output".into());
    }
    let has_overflow = trial.flaws.iter().any(|flaw| flaw.cause.contains("overflow"));
    if has_overflow || matches!(fault, Fault::Answer(_) | Fault::Crash(_)) {
        let (values, reach) =
            (contest.problem.values.name, (contest.reach)(&trial.solved.instance));
        if reach > 1 << 53 {
            notes.push(format!(
                "the {values} pass 2^53: a double rounds them, and 32 bits overflow"
            ));
        } else if reach >= 1 << 31 {
            notes.push(format!("the {values} pass 2^31, so they need 64-bit integers"));
        }
    }
    notes.into_iter().map(|note| ("note", note)).collect()
}

fn peaks(contest: &Contest, tally: &Tally) -> impl Iterator<Item = Line> {
    let on = |record: Record| record.case.map(|case| format!(", on {}", origin::of(case, contest)));
    let slowest = tally.slowest.map(|record| {
        let limit = record.quota.time(record.quota.timer()).unwrap_or_default().as_secs_f64();
        let time = record.time().as_secs_f64();
        ("slowest", format!("{time:.3} s of {limit} s{}", on(record).unwrap_or_default()))
    });
    let hungriest = tally.hungriest.map(|Record { usage, quota, .. }| {
        let limit = quota.memory.map(|limit| format!(" of {} MB", megabytes(limit)));
        let limit = limit.unwrap_or(", with no limit at this size".to_owned());
        ("peak memory", format!("{} MB{limit}", megabytes(usage.memory.unwrap_or_default())))
    });
    slowest.into_iter().chain(hungriest)
}

/// Each flaw, above the line of the source that it is in.
fn describe(judge: &Judge, flaws: &[Flaw]) -> String {
    // Opening anything but a regular file again could block.
    let path = judge.program.source.as_ref().map(|source| &source.path).filter(|p| p.is_file());
    let source = path.and_then(|path| fs::read(path).ok()).unwrap_or_default();
    let describe = |Flaw { cause, place, .. }: &Flaw| {
        let Some(Place { file, line }) = place else { return excerpt::ends(cause.as_bytes()) };
        let code = source.split(|&byte| byte == b'\n').nth(line.saturating_sub(1));
        let code = code.map(<[u8]>::trim_ascii).filter(|code| !code.is_empty());
        let code = code.map(|code| format!("  {}", excerpt::ends(code))).unwrap_or_default();
        format!("  {}:{line}: {}\n{code}", printable(file), excerpt::ends(cause.as_bytes()).trim())
    };
    flaws.iter().map(describe).collect()
}

fn print_lines(printer: &mut Printer, lines: impl IntoIterator<Item = Line>) -> io::Result<()> {
    lines.into_iter().try_for_each(|(label, text)| writeln!(printer, "{label}: {text}"))
}
