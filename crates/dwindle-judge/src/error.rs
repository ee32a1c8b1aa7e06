//! Why judging could not go on. None of these is a verdict on a program that ran.

use std::fmt::Display;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub enum Error {
    /// A signal asked us to stop.
    Interrupted,
    Compile(CompileError),
    Jury(JuryError),
    /// A description's fault that showed only while an input was made, and its text.
    Description(dwindle_notation::Error, String),
    /// A file or a tool that cannot be used, or trouble of our own or of the machine.
    System {
        message: String,
        help: Option<String>,
    },
}

#[derive(Clone, Debug)]
pub struct CompileError {
    /// The source's name.
    pub name: String,
    /// One line that says why.
    pub cause: String,
    /// All that the compiler said.
    pub log: String,
}

/// A reference, a checker or a generator failed.
#[derive(Clone, Debug)]
pub struct JuryError {
    /// Names the program, and says what it did.
    pub message: String,
    /// What it was given.
    pub input: Vec<u8>,
    /// What a checker was to judge.
    pub output: Option<Vec<u8>>,
    pub stderr: Vec<u8>,
}

impl Error {
    pub fn system(message: impl Display) -> Self {
        Self::System { message: message.to_string(), help: None }
    }

    /// Turns the system's error into "cannot ACTION: why".
    pub fn cannot<E: Display>(action: impl Display) -> impl FnOnce(E) -> Self {
        move |error| Self::system(format_args!("cannot {action}: {error}"))
    }

    /// Adds advice to a system error.
    pub fn help(self, help: impl Display) -> Self {
        match self {
            Self::System { message, .. } => Self::System { message, help: Some(help.to_string()) },
            other => other,
        }
    }
}

impl JuryError {
    pub(crate) fn new(message: String, input: &[u8], stderr: Vec<u8>) -> Self {
        Self { message, input: input.to_vec(), output: None, stderr }
    }
}

impl From<JuryError> for Error {
    fn from(error: JuryError) -> Self {
        Self::Jury(error)
    }
}
