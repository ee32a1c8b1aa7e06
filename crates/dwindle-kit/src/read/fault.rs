//! All that the reader can object to, and what the user can do about each.

use super::CountLimit;
use super::doubts::Doubt;
use super::spelling::{Caveat, Misspelling};
use crate::{Diagnostic, Spot};

pub enum Fault {
    Empty,
    OnlyTitles,
    Binary,
    EarlyEndMark,
    UnclosedQuote,
    UnclosedBracket,
    UnopenedBracket,
    InnerBracket,
    AfterList,
    EmptyCell,
    Doubt(Doubt),
    WordTooLong(usize),
    Misspelt(String, Misspelling),
    TooLarge {
        word: String,
        name: &'static str,
        most: u64,
    },
    CountTooLarge(String, CountLimit),
    TooFew {
        announced: usize,
        found: usize,
    },
    TooMany(usize),
    ListTooLong(CountLimit),
    /// These three are about the one long number of the given name.
    NoCountFor(&'static str),
    Missing(&'static str),
    MoreThanOne(&'static str),
}

const NO_COUNT: &str = "if the first number is a value and not a count, pass --no-count";
const ONE_LIST: &str = "put one pair of brackets around all the values, or use none";
const FILL_CELL: &str = "fill in the missing value, or remove the extra separator";

fn says(message: impl ToString, help: impl ToString) -> Diagnostic {
    Diagnostic::new(message.to_string()).help(help.to_string())
}

impl Fault {
    pub fn at(self, spot: Spot) -> Diagnostic {
        Diagnostic::from(self).at(spot)
    }
}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Empty => says("the input is empty", "give a count, and then that many values"),
            Fault::OnlyTitles => says(
                "the input holds no values, only lines that start with text",
                "put the numbers on lines of their own",
            ),
            Fault::Binary => says(
                "this is a binary file, not text",
                "save or export it as plain text or CSV, in UTF-8, or in UTF-16 with a byte-order mark",
            ),
            Fault::EarlyEndMark => says(
                "more follows this end-of-file mark, so this may be a binary file",
                "remove the mark (Ctrl-Z), or what follows it",
            ),
            Fault::UnclosedQuote => says("this quote is not closed", "close it, or remove it"),
            Fault::UnclosedBracket => says(
                "this bracket is never closed",
                "close it after the last value, once you are sure that the list was not cut short",
            ),
            Fault::UnopenedBracket => says("this bracket closes nothing", ONE_LIST),
            Fault::InnerBracket => says("a bracket stands among the values", ONE_LIST),
            Fault::AfterList => says("this stands after the closing bracket", ONE_LIST),
            Fault::EmptyCell => says("an empty cell stands among the values", FILL_CELL),
            Fault::Doubt(doubt) => doubt.into(),
            Fault::WordTooLong(longest) => says(
                format_args!("this word is longer than the limit of {longest} characters"),
                "separate the values with spaces, commas or line ends",
            ),
            Fault::Misspelt(word, how) => misspelt(&word, how),
            Fault::TooLarge { word, name, most } => says(
                format_args!("{word} is above the limit of {most} for {name}"),
                "check for a typo, or for two values that have run together",
            ),
            Fault::CountTooLarge(word, CountLimit { most, of }) => says(
                format_args!("the count {word} is above the limit of {most} for {of}"),
                format_args!("use a smaller input; {NO_COUNT}"),
            ),
            Fault::TooFew { announced, found } => says(
                format_args!("too few values: {announced} announced, {found} found"),
                format_args!("add the missing values or correct the count; {NO_COUNT}"),
            ),
            Fault::TooMany(announced) => says(
                format_args!("too many values: {announced} announced, more found"),
                format_args!("remove the extra values or correct the count; {NO_COUNT}"),
            ),
            Fault::ListTooLong(CountLimit { most, of }) => says(
                format_args!("there are more values than the limit of {most} for {of}"),
                "use a smaller input",
            ),
            Fault::NoCountFor(name) => says(
                format_args!("a {name} needs a count before it"),
                format_args!("give the count and then the {name}, without brackets"),
            ),
            Fault::Missing(name) => says(
                format_args!("no {name} follows this count"),
                format_args!("give the count and then the {name}"),
            ),
            Fault::MoreThanOne(name) => says(
                format_args!("this follows the {name}, which is a single number"),
                format_args!("write the {name} without spaces, commas or line ends"),
            ),
        }
    }
}

impl From<Doubt> for Diagnostic {
    fn from(doubt: Doubt) -> Self {
        match doubt {
            Doubt::Grouped { by_commas: true, .. } => says(
                "ambiguous: a comma here may group digits or separate values",
                "remove commas that group digits, and put a space after those that separate values",
            ),
            Doubt::Grouped { .. } => says(
                "ambiguous: a no-break or thin space here may group digits or separate values",
                "remove spaces that group digits, and separate values with ordinary ones",
            ),
            Doubt::MixedSeparators => says(
                "ambiguous: with other separators here, a comma may be a decimal mark, group digits \
                 or separate values",
                "use one kind of separator, and write whole numbers without commas",
            ),
            Doubt::SharedQuotes => says(
                "ambiguous: a comma or space inside these quotes may group digits or separate values",
                "write each value without grouping, and in quotes of its own or none",
            ),
            Doubt::Unseen => says(
                "ambiguous: only an invisible character or a quote parts this from the value before",
                "put a space between two values, or retype them if they are one",
            ),
            Doubt::Table => says(
                "ambiguous: this is a table of several rows and columns, or its commas group digits",
                "keep one row or one column, or put brackets around all of it to take every cell",
            ),
            Doubt::EmptyCell => says("an empty cell seems to stand here", FILL_CELL),
        }
    }
}

fn misspelt(word: &str, how: Misspelling) -> Diagnostic {
    const WHOLE: &str = "every value is a whole number, 0 or more";
    const UNGROUPED: &str =
        "write whole numbers in plain decimal digits, without grouping or units";
    match how {
        Misspelling::Negative => says(format_args!("{word} is negative"), WHOLE),
        Misspelling::NotWhole => says(
            format_args!("{word} is not whole"),
            format_args!("{WHOLE}; if the point groups digits, remove it"),
        ),
        Misspelling::NotANumber => says(
            format_args!("`{word}` is not a number"),
            match word {
                "..." | "…" => "the list was shortened when it was printed; print all of it",
                _ if word.contains(char::is_numeric) => UNGROUPED,
                _ => "remove or replace it; text is skipped only on lines above the first number",
            },
        ),
    }
}

pub fn caveat(word: &str, caveat: Caveat) -> Diagnostic {
    match caveat {
        Caveat::FilledIn => says(
            format_args!(
                "the exponent of {word} fills in zeros, so the value may have been rounded"
            ),
            "if it comes from a spreadsheet, export it with all its digits",
        ),
        Caveat::PointMayGroup => says(
            format_args!("the point in {word} is read as a decimal point"),
            "if it groups thousands, remove it",
        ),
    }
}

pub fn grid() -> Diagnostic {
    says(
        "the values fill several rows and columns, and all are read, row by row",
        "check that none is a count, a row number or a group of digits",
    )
}

pub fn cycle() -> Diagnostic {
    says(
        "the values in parentheses are read as the elements in order, and not as a cycle",
        "if this is cycle notation, list the image of each element instead",
    )
}

pub fn number_in_title(line: u64, what: &str) -> Diagnostic {
    says(
        format_args!("line {line} holds a number, but was skipped because it starts with text"),
        format_args!("if that number is {what}, remove the text before it"),
    )
}
