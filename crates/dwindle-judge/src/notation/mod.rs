//! Descriptions of valid inputs, such as `n:2e5; a[n]:1e9`, and how to make, validate and shrink
//! those inputs. The manual defines the notation.

mod arrays;
mod check;
mod counts;
mod edit;
mod expression;
mod graphs;
mod input;
mod make;
mod parse;
mod plan;
mod read;
mod scanner;
mod scope;
mod shrink;
mod style;
mod syntax;

use std::fmt::Display;
use std::ops::{ControlFlow, Range};

use self::syntax::{Item, Variable};
use crate::search::Offer;

/// The most numbers and characters in one input.
pub const LARGEST_INPUT: i64 = 50_000_000;

pub struct Description {
    text: String,
    items: Vec<Item>,
    variables: Vec<Variable>,
    /// The greatest value that any length or count can take.
    greatest_count: i64,
}

/// What is wrong with a description, or with an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<ErrorParts>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ErrorParts {
    pub message: String,
    pub help: Option<String>,
    /// The bytes at fault.
    pub span: Range<usize>,
}

type Result<T, E = Error> = std::result::Result<T, E>;

impl Description {
    /// Also makes sure that some input fits, and that none is too large.
    pub fn parse(text: &str) -> Result<Self> {
        let (items, variables) = parse::description(text)?;
        let mut description = Self { text: text.into(), items, variables, greatest_count: 1 };
        description.greatest_count = check::description(&description)?;
        Ok(description)
    }

    /// An input whose lengths and counts are near `size`, as far as their bounds allow. The seed
    /// chooses what kind of input it is, and its size if none is given.
    pub fn make(&self, size: Option<u64>, seed: u64) -> crate::Result<Vec<u8>> {
        let input = make::input(self, size.unwrap_or_else(|| plan::any_size(self, seed)), seed);
        input.map_err(|error| crate::Error::Description(error, self.text.clone()))
    }

    /// The layout must be exact, as for a testlib validator. An error's span is in the input.
    pub fn validate(&self, input: &[u8]) -> Result<()> {
        read::validate(self, input)
    }

    /// The same input as someone may have saved it, in the exact layout.
    pub fn tidy(&self, input: &[u8]) -> Vec<u8> {
        read::tidy(self, input)
    }

    /// Offers only valid inputs.
    pub fn shrink(&self, input: &[u8], offer: &mut Offer) -> ControlFlow<()> {
        shrink::input(self, input, offer)
    }
}

impl Error {
    fn new(span: Range<usize>, message: impl Display) -> Self {
        Self(Box::new(ErrorParts { message: message.to_string(), help: None, span }))
    }

    fn help(mut self, help: impl Display) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    pub fn into_parts(self) -> ErrorParts {
        *self.0
    }
}
