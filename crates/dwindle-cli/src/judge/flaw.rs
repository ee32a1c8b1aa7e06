//! What compilers, sanitizers and assertions say, cut down to a cause and a line.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

/// Later flaws mostly follow from the first few.
const MOST: usize = 3;

macro_rules! patterns {
    ($($name:ident = $pattern:expr;)*) => {$(
        static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("the pattern is well formed"));
    )*};
}

patterns! {
    // By the flag, since the rest may be in the user's language.
    BUG_WARNING = concat!(
        r":\d+:\d+: [^:：]*[:：] ?(.*) \[-W(return-type|return-local-addr|format|[a-z-]*uninitialized",
        r"|array-bounds|aggressive-loop-optimizations|stringop-overflow|overflow|integer-overflow",
        r"|shift-count-overflow|shift-overflow|constant-conversion|sequence-point|unsequenced",
        r"|div-by-zero|division-by-zero|implicit-function-declaration)=?\d?\]",
    );
    BUILD_ERROR = r"(?i)error|fatal|undefined reference|错误";
    SCRATCH = r"\S*\.dwindle-\w+[/\\]";
    ASSERTION = r"Assertion [`'](.*)' failed";
    BOUNDS_ASSERTION = r"size\(\)|empty\(\)|_Nm|_M_len";
    ADDRESS_KIND = r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)";
    NEAR_NULL = r"unknown address 0x0*[0-9a-f]{1,3} ";
    ADDRESS_DETAIL = concat!(
        r"is located (\d+ bytes (?:to the \w+ of|after|before) (?:global variable '.*?'|\S+ region))",
        r"|('.*') .*<== Memory access at offset \d+ (?:partially )?(?:over|under)flows",
    );
    PLACE = r"([^\s:]+):(\d+)";
    NOT_THE_USERS = r"^/usr/|^/rustc/|libsanitizer/|compiler-rt/|sysdeps/|csu/|nptl/|stdlib/|assert/";
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub cause: String,
    pub place: Option<Place>,
    pub is_out_of_bounds: bool,
}

/// A line of the user's own code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

/// The compiler's warnings that point at bugs.
pub fn in_log(log: &[u8], source: &Path) -> Vec<Flaw> {
    let log = String::from_utf8_lossy(log);
    let flaws = log.lines().filter(|line| line.contains("[-W")).filter_map(|line| {
        let cause = BUG_WARNING.captures(line)?[1].to_owned();
        Some(Flaw { cause, place: Some(place(line, Some(source))?), is_out_of_bounds: false })
    });
    first_few(flaws.collect())
}

/// The line that best says why a build failed, without our temporary folders.
pub fn gist(log: &[u8], otherwise: &str) -> String {
    let log = String::from_utf8_lossy(log);
    let line = log.lines().find(|line| BUILD_ERROR.is_match(line)).unwrap_or(otherwise);
    SCRATCH.replace_all(line, "").chars().take(300).collect()
}

/// Each message is followed by a stack, whose first frame in the user's code gives the place.
pub fn in_stderr(stderr: &[u8], source: Option<&Path>) -> Vec<Flaw> {
    let stderr = String::from_utf8_lossy(stderr);
    let mut flaws: Vec<Flaw> = Vec::new();
    let mut lines = stderr.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some((cause, is_out_of_bounds)) = message(line, lines.peek().copied(), source) {
            flaws.push(Flaw { cause, place: place(line, source), is_out_of_bounds });
        } else if let Some(flaw) = flaws.last_mut() {
            if flaw.place.is_none() && line.trim_start().starts_with(['#', 'a']) {
                flaw.place = place(line, source);
            } else if line.contains("is located") || line.contains("<==") {
                flaw.cause.extend(address_detail(line));
            }
        }
    }
    first_few(flaws)
}

/// Whether a sanitizer gave up before the program began, as it does under `ulimit -v`.
pub fn is_false_start(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    let signs = ["ReserveShadowMemoryRange", "ASan cannot proceed", "ASan runtime does not come"];
    signs.into_iter().chain(["loading shared libraries"]).any(|sign| stderr.contains(sign))
}

/// The cause, if this line begins a message, and whether it is an access out of bounds.
fn message(line: &str, next: Option<&str>, source: Option<&Path>) -> Option<(String, bool)> {
    if let Some((_, cause)) = line.split_once(": runtime error: ") {
        let is_out_of_bounds =
            cause.contains("out of bounds") || cause.contains("insufficient space");
        Some((cause.to_owned(), is_out_of_bounds))
    } else if line.contains("ERROR: AddressSanitizer") {
        address_error(&ADDRESS_KIND.captures(line)?[1], NEAR_NULL.is_match(line))
    } else if line.contains("Assertion ") {
        let (condition, is_users) = (&ASSERTION.captures(line)?[1], place(line, source).is_some());
        Some(match !is_users && BOUNDS_ASSERTION.is_match(condition) {
            true => (format!("out of the bounds of a container, which needs `{condition}`"), true),
            false => (format!("the assertion `{condition}` failed"), false),
        })
    } else if let Some(thrown) = line.strip_prefix("terminate called after throwing an instance of")
    {
        Some((format!("nothing caught the exception{thrown}"), false))
    } else if line.starts_with("thread '") && line.contains(" panicked at ") {
        Some((next?.to_owned(), false))
    } else {
        None
    }
}

fn address_error(kind: &str, is_near_null: bool) -> Option<(String, bool)> {
    let cause = match kind {
        // The assertion or exception before this gave the cause.
        "ABRT" | "ILL" => return None,
        "SEGV" if is_near_null => "an access through a null pointer",
        "SEGV" => return Some(("an access far out of bounds".to_owned(), true)),
        "FPE" => "a division by zero",
        "stack-overflow" => "the stack overflowed, as it does when recursion never ends",
        _ if kind.ends_with("flow") || kind == "unknown-crash" || kind == "negative-size-param" => {
            return Some(("an access out of bounds".to_owned(), true));
        }
        _ => return Some((kind.replace('-', " "), false)),
    };
    Some((cause.to_owned(), false))
}

fn address_detail(line: &str) -> Option<String> {
    let found = ADDRESS_DETAIL.captures(line)?;
    let beside = found.get(1).map(|place| format!(", {}", place.as_str()));
    beside.or_else(|| Some(format!(", beside the local variable {}", found.get(2)?.as_str())))
}

fn place(line: &str, source: Option<&Path>) -> Option<Place> {
    let Some(source) = source else {
        let mut places = PLACE.captures_iter(line);
        let found = places.find(|found| !NOT_THE_USERS.is_match(&found[1]))?;
        return Some(Place { file: found[1].to_owned(), line: found[2].parse().ok()? });
    };
    // Each tool spells the folder in its own way.
    let (before, rest) = line.rsplit_once(&format!("{}:", source.file_name()?.display()))?;
    if !(before.is_empty() || before.ends_with([' ', '/', '\\'])) {
        return None;
    }
    let digits = rest.split(|character: char| !character.is_ascii_digit()).next()?;
    Some(Place { file: source.display().to_string(), line: digits.parse().ok()? })
}

/// One for each line, and an access out of bounds is never the one that is left out.
pub fn first_few(flaws: Vec<Flaw>) -> Vec<Flaw> {
    let mut kept: Vec<Flaw> = Vec::new();
    for flaw in flaws {
        let is_first_overreach = flaw.is_out_of_bounds && !kept.iter().any(|f| f.is_out_of_bounds);
        let is_new = kept.len() < MOST && kept.iter().all(|other| other.place != flaw.place);
        if is_first_overreach || is_new {
            kept.push(flaw);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wild_address_is_out_of_bounds_and_a_null_one_is_not() {
        for (address, is_out_of_bounds) in [("0x000000000008", false), ("0x55d0c0a01000", true)] {
            let stderr = format!(
                "==7==ERROR: AddressSanitizer: SEGV on unknown address {address} (pc 0x1 T0)\n\
                 #0 0x2 in f /usr/include/c++/12/bits/stl_vector.h:9\n#1 0x3 in main a.cpp:4\n"
            );
            let [flaw] = &in_stderr(stderr.as_bytes(), None)[..] else { panic!("{stderr}") };
            assert_eq!(flaw.is_out_of_bounds, is_out_of_bounds);
            assert_eq!(flaw.place, Some(Place { file: "a.cpp".into(), line: 4 }));
        }
    }

    #[test]
    fn the_gist_of_a_log_is_its_first_cause() {
        let log = "ld: in `_start':\n(.text): undefined reference to `main'\ncollect2: error: ld";
        assert_eq!(gist(log.as_bytes(), ""), "(.text): undefined reference to `main'");
        assert_eq!(gist(b"/t/.dwindle-x1/main.c:1:1: error: no", ""), "main.c:1:1: error: no");
        assert_eq!(gist(b"", "too slow"), "too slow");
    }
}
