//! What the examples share: reading numbers, and reporting bad input.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::str::{FromStr, SplitAsciiWhitespace};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// An example: it reads its input and writes its answers.
pub type Program = fn(&mut Input, &mut dyn Write) -> Result<()>;

/// Numbers, in any whitespace layout.
pub struct Input<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Input<'a> {
    /// The text of the next number. Errors call it `name`.
    pub fn token(&mut self, name: &str) -> Result<&'a str> {
        Ok(self.0.next().ok_or_else(|| format!("the input ends before {name}"))?)
    }

    /// The next number, which must be in `range`. Errors call it `name`.
    pub fn read<T>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let token = self.token(name)?;
        token.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            format!("{name} must be a whole number from {least} to {most}, not {token:?}").into()
        })
    }
}

/// Runs `program` from standard input to standard output.
pub fn main(program: Program) -> ExitCode {
    let text = io::read_to_string(io::stdin()).map_err(Box::from);
    match text.and_then(|text| run(program, &text, &mut BufWriter::new(io::stdout().lock()))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(program: Program, text: &str, output: &mut dyn Write) -> Result<()> {
    let mut input = Input(text.trim_start_matches('\u{feff}').split_ascii_whitespace());
    program(&mut input, output)?;
    if let Some(extra) = input.0.next() {
        return Err(format!("the input should have ended before {extra:?}").into());
    }
    Ok(output.flush()?)
}

/// What `program` prints for `text`, or its error.
#[cfg(test)]
pub fn outcome(program: Program, text: &str) -> String {
    let mut output = Vec::new();
    match run(program, text, &mut output) {
        Ok(()) => String::from_utf8(output).unwrap(),
        Err(error) => format!("error: {error}"),
    }
}
