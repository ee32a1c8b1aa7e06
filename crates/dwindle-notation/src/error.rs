//! What is wrong, and where.

use std::fmt::Display;

/// A range of bytes, in a description or in an input.
pub type Span = std::ops::Range<usize>;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What is wrong with a description, or with an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Box<ErrorParts>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ErrorParts {
    pub message: String,
    pub help: Option<String>,
    /// The bytes at fault.
    pub span: Span,
}

impl Error {
    pub(crate) fn new(span: Span, message: impl Display) -> Self {
        Self(Box::new(ErrorParts { message: message.to_string(), help: None, span }))
    }

    pub(crate) fn help(mut self, help: impl Display) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    pub fn into_parts(self) -> ErrorParts {
        *self.0
    }
}

pub fn refuse<T>(span: Span, message: impl Display, help: impl Display) -> Result<T> {
    Err(Error::new(span, message).help(help))
}
