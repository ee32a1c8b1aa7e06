//! Verdicts and hints, in words.

use std::time::Duration;

use dwindle_judge::MEGABYTE;
use dwindle_judge::diagnose::hints::Hint;
use dwindle_judge::diagnose::{Kind, Verdict};
use dwindle_judge::run::{
    Ending, MOST_FILES, MOST_PROCESSES, MOST_THREADS, MOST_WRITTEN, Stop, Timer, status,
};
use dwindle_judge::search::{Overflow, Trial};
use dwindle_notation::Attack;

pub const EMPTY_OUTPUT: &str = "the output is empty, and no answer was ever empty";
pub const WIDE_LONG: &str = "it was built with a `long` of 64 bits, where the judge's has 32";
pub const NO_LONG: &str = "write `int` or `long long` for each `long`, in headers too, and `to_ullong` for `to_ulong`, or try it on Windows";

const FLUSH: &str = "the usual cause is a missing flush, so end each line and flush it, as with endl, \
    fflush(stdout) or print(flush=True)";

pub fn name(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "accepted",
        Verdict::Unchecked(_) => "unchecked",
        Verdict::Partial(..) => "partly right",
        Verdict::WrongAnswer(_) | Verdict::EmptyOutput => "wrong answer",
        Verdict::WrongFormat(_) => "wrong output format",
        Verdict::Crash(_) => "crash",
        Verdict::Exceeded(Stop::Time(_)) => "time-out",
        Verdict::Exceeded(Stop::Deadlock) => "deadlock",
        Verdict::Exceeded(Stop::Memory) => "too much memory",
        Verdict::Exceeded(Stop::Output | Stop::Files) => "too much output",
        Verdict::Exceeded(Stop::Tasks) => "too many processes",
        Verdict::Undefined(Kind::Overflow) => "overflow",
        Verdict::Undefined(Kind::BadIterator) => "bad iterator",
        Verdict::Undefined(Kind::UseAfterFree) => "use after free",
        Verdict::Undefined(_) => "out of bounds",
    }
}

/// It may hold a program's own text, so it must still be made printable.
pub fn details(Trial { limits, execution, verdict, .. }: &Trial) -> String {
    let run = &execution.run;
    let at = if matches!(run.ending, Ending::Stopped(_)) { "and stopped at" } else { "at" };
    match *verdict {
        Verdict::Accepted | Verdict::Unchecked(_) => String::new(),
        Verdict::Partial(share, ref why) => {
            let colon = if why.is_empty() { "" } else { ": " };
            format!("it earns {share} of the points{colon}{why}")
        }
        Verdict::WrongAnswer(ref why) | Verdict::WrongFormat(ref why) => why.clone(),
        Verdict::EmptyOutput => EMPTY_OUTPUT.into(),
        Verdict::Crash(status) if status.success() => {
            "an exception ends a thread, on an input whose answer was not compared".into()
        }
        Verdict::Crash(status) => status::describe(status),
        Verdict::Exceeded(Stop::Time(timer)) => {
            let (limit, time) =
                (limits.time(timer).as_secs_f64(), run.usage.time(timer).as_secs_f64());
            match timer {
                Timer::Processor => format!("over the time limit of {limit} s, {at} {time:.3} s"),
                Timer::Asleep if execution.interaction.is_some() => {
                    format!("asleep or blocked for {limit} s; {FLUSH}")
                }
                Timer::Asleep => format!("asleep or blocked for {limit} s"),
                Timer::Wall => format!("still running after {limit} s on the wall clock"),
            }
        }
        Verdict::Exceeded(Stop::Memory) => {
            let peak = megabytes(run.usage.memory.unwrap_or_default());
            match limits.memory.map(megabytes) {
                Some(limit) if limit < peak => {
                    format!("over the memory limit of {limit} MB, {at} {peak} MB")
                }
                Some(limit) => format!(
                    "over the memory limit of {limit} MB, with an allocation that was refused"
                ),
                None => "it ran out of memory, because the system refused an allocation".into(),
            }
        }
        Verdict::Exceeded(Stop::Deadlock) => {
            format!("the program and the interactor wait for each other; {FLUSH}")
        }
        Verdict::Exceeded(Stop::Output) => format!("more than {} bytes", limits.output),
        Verdict::Exceeded(Stop::Files) => {
            let most = megabytes(MOST_WRITTEN);
            format!(
                "more than {most} MB in files and standard error, or more than {MOST_FILES} files"
            )
        }
        Verdict::Exceeded(Stop::Tasks) => {
            format!("more than {MOST_PROCESSES} processes or {MOST_THREADS} threads at once")
        }
        Verdict::Undefined(Kind::Overflow) => {
            "an integer overflows, on an input whose answer was not compared".into()
        }
        Verdict::Undefined(_) => "the output shows nothing wrong, but only by luck".into(),
    }
}

/// The verdict, if shrinking would hold it up for long.
pub fn before_shrinking(trial: &Trial, shrink_time: Duration) -> Option<String> {
    let is_slow = trial.test.is_long() || trial.verdict.is_time_out();
    (is_slow && !shrink_time.is_zero()).then(|| {
        let (name, seconds) = (name(&trial.verdict), shrink_time.as_secs_f64());
        format!("found a failure ({name}); shrinking it for up to {seconds} s, or until Ctrl-C")
    })
}

/// What the input attacks, and the usual cure.
pub fn attack(attack: Attack) -> &'static str {
    match attack {
        Attack::UnorderedMap => {
            "this one's keys collide in libstdc++'s unordered_map and unordered_set; use map or \
             sorting, or give the container a hash with a random seed"
        }
        Attack::PythonDict => {
            "this one's keys collide in Python's dict and set; use sorting, or XOR each key with a \
             random number"
        }
        Attack::HashModulo2To64 => {
            "this one has Thue–Morse words, which collide under any polynomial hash modulo 2^64; \
             hash modulo a large prime such as 2^61 − 1, with a random base. If the reference hashes so, it \
             may be the one at fault"
        }
    }
}

pub fn hint(hint: &Hint) -> String {
    match hint {
        Hint::UsesFile(file) => {
            let name = file.strip_suffix(".in").or(file.strip_suffix(".out")).unwrap_or("INPUT,OUTPUT");
            format!(
                "the program uses the file {file}, as with freopen, but it must use standard input and output; \
                 if the contest uses files, judge with --file-io {name}"
            )
        }
        Hint::NoOutputFile(file) => format!("the program did not write {file}, which is where its output must go"),
        Hint::PrintedNothing => "the program printed nothing; it must use standard input and output".into(),
        Hint::TryPyPy => "most judges offer PyPy, which is often many times as fast; to judge with it, install it and set PYTHON=pypy3".into(),
        Hint::Wrapped => "the wrong number is the right one cut to 32 bits, so some type is too narrow".into(),
        Hint::AnswerWrapped => "the expected number is the program's cut to 32 bits, so the reference may be the one at fault".into(),
        Hint::Confined => "the program is confined, as on a judge, and was refused something; --unconfined lifts that".into(),
        Hint::NoWideIntegers => "the input passes 2^31, and the source has no 64-bit integers".into(),
        Hint::FloatingPoint(place) => format!("{}:{} uses floating point, which rounds numbers above 2^53, and the input has some", place.file, place.line),
    }
}

pub fn overflow(Overflow { reference, cause }: &Overflow) -> String {
    format!(
        "the reference {reference} overflows{}; it does so where both agree too, as a hash would, so \
         its answer stands. If that is no hash, the reference may be the one at fault",
        cause.with_line()
    )
}

/// Rounded up, so that a peak over a limit never looks level with it.
pub fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(MEGABYTE)
}
