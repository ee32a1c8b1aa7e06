//! The numbers that flags take. A whole one is spelled as in an input, so `2e5` works everywhere.

use std::num::NonZeroUsize;
use std::time::Duration;

use dwindle::MAX_LEN;
use dwindle_kit::read::spelling::Whole;

/// Many statements give their limits in these units, so from here on a limit must name its own.
const LIKELY_MILLISECONDS: u64 = 100;
const LIKELY_KILOBYTES: u64 = 10_000;

pub fn whole(text: &str) -> Result<u64, String> {
    exact(text)?.ok_or_else(|| "the number is too large".to_owned())
}

/// For a flag whose numbers all mean the same from some size on.
pub fn saturating(text: &str) -> Result<u64, String> {
    Ok(exact(text)?.unwrap_or(u64::MAX))
}

/// At most so many of something.
pub fn at_most(text: &str) -> Result<usize, String> {
    Ok(saturating(text)?.try_into().unwrap_or(usize::MAX))
}

/// The length of an instance.
pub fn length(text: &str) -> Result<usize, String> {
    let len = Some(at_most(text)?).filter(|len| (1..=MAX_LEN).contains(len));
    len.ok_or_else(|| format!("n must be from 1 to {MAX_LEN}"))
}

pub fn threads(text: &str) -> Result<NonZeroUsize, String> {
    NonZeroUsize::new(at_most(text)?).ok_or_else(|| "it must be above 0".into())
}

/// In megabytes.
pub fn memory_limit(text: &str) -> Result<u64, String> {
    let (number, unit) = with_unit(text);
    let size = Some(whole(number)?).filter(|&size| size > 0).ok_or("it must be above 0")?;
    match &*unit {
        "" if size >= LIKELY_KILOBYTES => Err(format!("write {number}KB or {number}MB")),
        "kb" => Ok(size.div_ceil(1024)),
        "" | "mb" => Ok(size),
        "gb" => Ok(size.saturating_mul(1024)),
        _ => Err("the unit must be KB, MB or GB".into()),
    }
}

pub fn time_limit(text: &str) -> Result<Duration, String> {
    let (number, unit) = with_unit(text);
    let time = some_seconds(number)?;
    match &*unit {
        "" if time.as_secs() >= LIKELY_MILLISECONDS => {
            Err(format!("write {number}ms or {number}s"))
        }
        "ms" => Ok(time / 1000),
        "" | "s" => Ok(time),
        _ => Err("the unit must be ms or s".into()),
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=YEAR).contains(seconds));
    let expected = || "expected a number of seconds up to a year, such as 2 or 0.5".to_owned();
    seconds.map(Duration::from_secs_f64).ok_or_else(expected)
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.parse().ok().filter(|tolerance| (0.0..1.0).contains(tolerance));
    tolerance.ok_or_else(|| "expected a number from 0 to below 1, such as 1e-6".into())
}

pub fn some_seconds(text: &str) -> Result<Duration, String> {
    Some(seconds(text)?).filter(|time| !time.is_zero()).ok_or_else(|| "it must be above 0".into())
}

/// The number, and the letters after it in lower case.
fn with_unit(text: &str) -> (&str, String) {
    let number = text.trim_end_matches(char::is_alphabetic);
    (number.trim_end(), text[number.len()..].to_lowercase())
}

/// The number, if it fits.
fn exact(text: &str) -> Result<Option<u64>, String> {
    match Whole::parse(text) {
        Ok(whole) => Ok(whole.to_u64()),
        _ => Err("expected a whole number with no minus or grouping, such as 200000 or 2e5".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_that_may_be_in_another_unit_must_name_its_own() {
        for (text, milliseconds) in
            [("1.5", 1500), ("2 s", 2000), ("500MS", 500), ("600s", 600_000)]
        {
            assert_eq!(time_limit(text), Ok(Duration::from_millis(milliseconds)));
        }
        for (text, megabytes) in [("256", 256), ("65536KB", 64), ("2e4 MB", 20_000), ("1gb", 1024)]
        {
            assert_eq!(memory_limit(text), Ok(megabytes));
        }
        assert_eq!(time_limit("1000"), Err("write 1000ms or 1000s".into()));
        assert_eq!(memory_limit("65536"), Err("write 65536KB or 65536MB".into()));
        assert!(time_limit("2min").is_err() && memory_limit("2B").is_err());
    }

    #[test]
    fn whole_numbers_are_exact_or_refused() {
        assert_eq!(whole("2.5e5"), Ok(250_000));
        assert_eq!(whole("18E18"), Ok(18 * 10_u64.pow(18)));
        assert_eq!(whole("18446744073709551615"), Ok(u64::MAX));
        for text in ["19e18", "1e20", "1e9999999999", "18446744073709551616"] {
            assert!(whole(text).unwrap_err().contains("too large"), "{text}");
            assert_eq!(saturating(text), Ok(u64::MAX), "{text}");
        }
        for text in ["", "e5", "1e", "1.5", "1e-1", "-1", "1e2e3", "1,000", "1.000"] {
            assert!(saturating(text).unwrap_err().contains("whole number"), "{text}");
        }
    }
}
