//! Descriptions of valid inputs, such as `n:2e5; a[n]:1e9`, and how to make, validate and shrink
//! those inputs. The manual defines the notation.
//!
//! **This crate has no stable API.** It is published only so that the `dwindle` command can be.

#![expect(missing_docs, reason = "this is no API, so a name that explains itself is enough")]

/// Declares regular expressions, each compiled on its first use.
macro_rules! patterns {
    ($($name:ident = $pattern:expr;)*) => {$(
        static $name: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("the pattern is well formed")
        });
    )*};
}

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

pub use self::plan::Recipe;
use self::syntax::{Item, Variable};

/// The most numbers and characters in one input.
pub const LARGEST_INPUT: i64 = 50_000_000;

pub struct Description {
    text: String,
    items: Vec<Item>,
    variables: Vec<Variable>,
    /// The greatest value that any length or count can take.
    greatest_count: i64,
    notes: Vec<Error>,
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

/// The greatest magnitude that one of a description's names has in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measure {
    /// Such as `n`, or `|s|` for a length that the input does not show.
    pub name: String,
    /// Whether the input's size follows from it.
    pub is_count: bool,
    pub greatest: u64,
}

/// Says whether the input is now the one to shrink further, or breaks when it is time to stop.
pub type Offer<'a> = dyn FnMut(Vec<u8>) -> ControlFlow<(), bool> + 'a;

type Result<T, E = Error> = std::result::Result<T, E>;

impl Description {
    /// Also makes sure that some input fits, and that none is too large.
    pub fn parse(text: &str) -> Result<Self> {
        let (items, variables) = parse::description(text)?;
        let mut description =
            Self { text: text.into(), items, variables, greatest_count: 1, notes: Vec::new() };
        description.greatest_count = check::description(&description)?;
        Ok(description)
    }

    /// An input whose lengths and counts are near `size`, as far as their bounds allow. The seed
    /// chooses what kind of input it is, and its size if none is given.
    pub fn make(&self, size: Option<u64>, seed: u64) -> Result<Vec<u8>> {
        make::input(self, size.unwrap_or_else(|| plan::any_size(self, seed)), seed)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Parts that are valid, but may not mean what their author meant.
    pub fn notes(&self) -> &[Error] {
        &self.notes
    }

    /// One for each integer and array of integers, in the same order for every valid input.
    pub fn measure(&self, input: &[u8]) -> Result<Vec<Measure>> {
        read::measure(self, input)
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
