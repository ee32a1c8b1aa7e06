//! The flags that move a contest's limits, and the seed: spelled the same by every verb.

use dwindle::MAX_LEN;

use crate::failure::Failure;
use crate::problems::contest::{Bounds, Limits};
use crate::problems::{self, Problem};

#[derive(clap::Args)]
pub struct LimitArgs {
    #[arg(long, value_name = "N", value_parser = length)]
    #[arg(help = with_defaults("The greatest n", |problem| Some(problem.contest.limits.len as u64)))]
    max_n: Option<usize>,

    #[command(flatten)]
    values: BoundArgs,
}

impl LimitArgs {
    pub fn of(&self, problem: &Problem) -> Result<Limits, Failure> {
        let len = self.max_n.unwrap_or(problem.contest.limits.len);
        Ok(Limits { len, values: self.values.of(problem)? })
    }
}

#[derive(clap::Args)]
pub struct BoundArgs {
    #[arg(long, value_name = "V", value_parser = whole_number)]
    #[arg(help = with_defaults("The least value", |problem| Some(movable(problem)?.least)))]
    min: Option<u64>,

    #[arg(long, value_name = "V", value_parser = whole_number)]
    #[arg(help = with_defaults("The greatest value", |problem| Some(movable(problem)?.most)))]
    max: Option<u64>,
}

impl BoundArgs {
    pub fn of(&self, problem: &Problem) -> Result<Bounds, Failure> {
        let (name, values, usual) = (problem.name, problem.values, problem.contest.limits.values);
        let (least, most) = (self.min.unwrap_or(usual.least), self.max.unwrap_or(usual.most));
        let objection = if movable(problem).is_none() && self.min.or(self.max).is_some() {
            format!("{name} takes neither --min nor --max: its {} follow from n", values.name)
        } else if most > values.most {
            format!("--max is {most}, but {} can be at most {}", values.name, values.most)
        } else if least > most {
            format!("--min is {least}, which is above --max, {most}")
        } else {
            return Ok(Bounds { least, most });
        };
        Err(Failure::usage(objection))
    }
}

#[derive(clap::Args)]
pub struct SeedArgs {
    /// The seed of every random choice
    #[arg(long, value_name = "K", default_value_t = 1)]
    pub seed: u64,
}

fn movable(problem: &Problem) -> Option<Bounds> {
    problem.contest.has_free_values.then_some(problem.contest.limits.values)
}

fn with_defaults(help: &str, default: fn(&Problem) -> Option<u64>) -> String {
    let describe = |problem: &&Problem| Some(format!("{}: {}", problem.name, default(problem)?));
    let defaults: Vec<_> = problems::ALL.iter().filter_map(describe).collect();
    format!("{help} [default for {}]", defaults.join("; "))
}

/// The length of an instance.
pub fn length(text: &str) -> Result<usize, String> {
    let len = usize::try_from(whole_number(text)?).ok().filter(|len| (1..=MAX_LEN).contains(len));
    len.ok_or_else(|| format!("n must be from 1 to {MAX_LEN}"))
}

/// Digits, perhaps with a power of ten as statements write their limits: `2e5`.
pub fn whole_number(text: &str) -> Result<u64, String> {
    let (digits, zeros) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(digits) || !is_digits(zeros) {
        return Err("expected a whole number, such as 200000 or 2e5".to_owned());
    }
    let exact = || 10_u64.checked_pow(zeros.parse().ok()?)?.checked_mul(digits.parse().ok()?);
    exact().ok_or_else(|| "the number is too large".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_of_ten_are_exact_or_refused() {
        assert_eq!(whole_number("2e5"), Ok(200_000));
        assert_eq!(whole_number("18E18"), Ok(18 * 10_u64.pow(18)));
        assert_eq!(whole_number("18446744073709551615"), Ok(u64::MAX));
        for text in ["19e18", "1e20", "1e9999999999", "18446744073709551616"] {
            assert!(whole_number(text).unwrap_err().contains("too large"), "{text}");
        }
        for text in ["", "e5", "1e", "1.5e3", "1e-1", "+1", "1e2e3"] {
            assert!(whole_number(text).unwrap_err().contains("whole number"), "{text}");
        }
    }
}
