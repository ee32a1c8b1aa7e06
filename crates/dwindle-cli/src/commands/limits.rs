//! The flags that move a contest's limits, and the seed: spelled the same by every verb.

use super::number;
use crate::failure::Failure;
use crate::problems::contest::{Bounds, Limits};
use crate::problems::{self, Problem};

#[derive(clap::Args)]
pub struct LimitArgs {
    #[arg(long, value_name = "N", value_parser = number::length)]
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
    #[arg(long, value_name = "V", value_parser = number::whole)]
    #[arg(help = with_defaults("The least value", |problem| Some(movable(problem)?.least)))]
    min: Option<u64>,

    #[arg(long, value_name = "V", value_parser = number::whole)]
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
    #[arg(long, value_name = "K", value_parser = number::whole, default_value_t = 1)]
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
