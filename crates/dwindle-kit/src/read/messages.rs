//! All that the readers say. A message stays data until a reader returns it as a [`Diagnostic`].

use std::fmt::{self, Display};

use crate::wording::counted;
use crate::{Diagnostic, Spot};

pub type Result<T> = std::result::Result<T, Message>;

/// An error or a note, with its place in the text.
#[derive(Clone)]
pub struct Message {
    pub cause: Box<Cause>,
    pub spot: Option<Box<Spot>>,
}

impl From<Cause> for Message {
    fn from(cause: Cause) -> Self {
        Self { cause: Box::new(cause), spot: None }
    }
}

impl Cause {
    pub(super) fn at(self, spot: Spot) -> Message {
        Message { cause: Box::new(self), spot: Some(Box::new(spot)) }
    }
}

/// Declares [`Cause`] and its wording. An entry is `Name { fields } => what is wrong, what to do;`.
macro_rules! causes {
    ($($name:ident $({ $($field:ident: $type:ty),* })? => $what:literal $(, $help:literal)?;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Cause {
            $($name $({ $($field: $type),* })?,)*
        }

        impl From<Message> for Diagnostic {
            fn from(Message { cause, spot }: Message) -> Self {
                let worded = match *cause {
                    $(Cause::$name $({ $($field),* })? => {
                        Self::new(format_args!($what))$(.help(format_args!($help)))?
                    })*
                };
                worded.at(spot.map(|spot| *spot))
            }
        }
    };
}

causes! {
    // Notes.
    SkippedTitle { line: u64, text: String } =>
        "skipped the text above the values, down to line {line}: {text}";
    SkippedCode => "skipped the code around the list, without running it";
    SkippedRest { line: u64, text: String } =>
        "skipped the text after the values, from line {line}: {text}";

    // The text as a whole.
    Unreadable { error: String } => "cannot read: {error}";
    Empty { wanted: Wanted } => "the input is empty", "give {wanted}";
    Binary => "this is a binary file, not text",
        "save or export it as plain text or CSV, in UTF-8, or in UTF-16 with a byte-order mark";
    Endless => "more than the limit of 64 MiB of text holds no value",
        "check the program that wrote it";
    Object => "this is a JSON object, not a list", "give the values alone, as in [2, 2, 6]";
    Table => "this is a table of several columns",
        "keep only the column of values, with no grouping in a number; if every cell is a value, \
         put brackets around them all";

    // Titles and code.
    OnlyTitles => "the input holds no values, only lines that start with text",
        "put the numbers on lines of their own";
    CountInTitle { number: u64 } => "ambiguous: the {number} in this title may be the count",
        "if it is the count, remove the text around it; if not, remove the line";
    ValueInTitle => "ambiguous: this line may hold values or be a title",
        "if it holds the values, remove the text around them; if it is a title, put # before it";
    Code => "this code may change the values, and code is not run",
        "run it yourself and paste its values, as in [2, 2, 6]";
    AfterList => "this stands after the closing bracket, and code is not run",
        "paste the values alone, in one pair of brackets or none";
    Octal { word: String } => "ambiguous: in code, `{word}` may be octal",
        "write it in decimal, with no leading zero";
    Cycle => "ambiguous: parentheses may hold a cycle, or the elements in order",
        "list the image of each element in order, in square brackets";

    // Brackets, quotes and separators.
    UnclosedBracket => "this bracket is never closed",
        "close it after the last value, once you are sure that the list was not cut short";
    StrayBracket => "this bracket does not belong to one list of all the values",
        "put one pair of brackets around all the values, or use none";
    UnclosedQuote => "a quote on this line is not closed", "close it, or remove it";
    EmptyCell => "an empty cell stands here, so a value may be missing",
        "fill in the value, or remove the extra separator or quotes";
    Grouping => "ambiguous: a comma or space here may group digits or separate values",
        "write each value with no grouping, no leading zero and no quotes, and put a space between \
         values";
    MixedSeparators =>
        "ambiguous: with mixed separators, one kind may be a decimal mark, group digits or end a row",
        "use one kind of separator, and write whole numbers without commas";
    InvisibleSeparator =>
        "ambiguous: only an invisible character or a quote separates this from the value before",
        "put a space between two values, or retype them if they are one";

    // One word.
    NotANumber { word: String } => "`{word}` is not a number, but stands among the values",
        "write a value in plain digits, without grouping or units; if this is a label, remove it \
         and all that it labels";
    NotUtf8 { word: String } => "`{word}` is not a number, and its bytes are not UTF-8",
        "save the file as UTF-8";
    MissingValue { word: String } => "`{word}` is not a number",
        "it marks a missing value or a failed formula; fill in the value";
    Ellipsis => "an ellipsis stands among the values",
        "the list was shortened when it was printed; print all of it";
    NumPyScalar { word: String } => "`{word}` is not a number, but stands among the values",
        "in NumPy, .tolist() gives plain numbers";
    Negative { word: String } => "`{word}` is negative", "every value is a whole number, 0 or more";
    NotWhole { word: String } => "`{word}` is not whole",
        "every value is a whole number, 0 or more; if the point groups digits, remove it";
    GroupingPoint { word: String } => "ambiguous: the point in `{word}` may group digits",
        "remove the point if it does, and else the point and the zeros after it";
    RoundedExponent { word: String } =>
        "`{word}` leaves out digits, so a spreadsheet or a program may have rounded it",
        "export or type it with all its digits";
    RoundedFloat { word: String } => "`{word}` is a float of 2^53 or more, so it may have been rounded",
        "write the values as integers; for NumPy's savetxt, pass fmt='%d'";
    LongWord { word: String, most: usize } => "`{word}` is longer than the limit of {most} characters",
        "separate the values with spaces, commas or line ends";
    LargeValue { word: String, most: u64, of: &'static str } =>
        "`{word}` is above the limit of {most} for {of}",
        "check for a typo, or for values that have run together";

    // The count.
    LargeCount { word: String, most: usize, of: &'static str, or: IfNoCount } =>
        "`{word}` is above the limit of {most} for {of}", "use a smaller count{or}";
    LongList { most: usize, of: &'static str } =>
        "there are more values than the limit of {most} for {of}", "use a smaller input";
    TooMany { count: usize, or: IfNoCount } => "too many values: {count} announced, more found",
        "remove the extra values or correct the count{or}";
    TooFew { count: usize, found: usize, or: IfNoCount } =>
        "too few values: {count} announced, {found} found",
        "add the missing values or correct the count{or}";
    TooFewAboveText { count: usize, found: usize, line: u64 } =>
        "too few values: {count} announced, {found} found above the text on line {line}",
        "add the missing values above that line; if it is a value, write plain digits, in UTF-8";
    OneShort { count: usize, found: usize, help: &'static str } =>
        "too few values: {count} announced, {found} found", "{help}";
    NoRank => "a count and a rank are needed", "give the count and then the rank, with no brackets";
    AfterRank => "this follows the rank, which is a single number",
        "write the rank with no separator in it";

    // The strict reader.
    NoInteger { found: Found } => "expected an integer, found {found}";
    NoSpace { found: Found } => "expected a space between values, found {found}";
    NoLineEndAfterCount { found: Found } => "expected the end of the line after n, found {found}";
    NoLineEndAfterValues { count: u64, found: Found } =>
        "expected the end of the line after value {count} of {count}, found {found}";
    NoFileEnd { found: Found } => "expected the end of the file after line 2, found {found}";
    ShortLine { found: u64, count: u64, name: &'static str } =>
        "the line ends after {found} of {count} {name}";
    ShortAnswer { due: Numbers, found: usize } => "expected {due}, found {found}";
    LongAnswer { due: Numbers } => "expected {due}, found more";
    NotAnInteger => "expected an integer";
    LeadingZero => "an integer has no leading zero, and zero has no sign";
    TooManyDigits => "this has too many digits";
    Overflow => "this does not fit in a signed 64-bit integer";
    Below { name: &'static str, least: u64, found: i128 } =>
        "{name} must be at least {least}, found {found}";
    Above { name: &'static str, most: u64, found: i128 } =>
        "{name} must be at most {most}, found {found}";
}

/// What the user should type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    pub has_count: bool,
    pub name: &'static str,
}

impl Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}the {}", if self.has_count { "the count and then " } else { "" }, self.name)
    }
}

/// How the user can say that there is no count, if that may be the mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IfNoCount(pub Option<&'static str>);

impl Display for IfNoCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(how) = self.0 else { return Ok(()) };
        write!(f, "; if the first number is a value and not a count, {how}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers(pub usize);

impl Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.0, "number", "numbers"))
    }
}

/// The next few bytes, which are named by what they start with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found(pub Vec<u8>);

impl Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0[..] {
            [] => "the end of the file",
            [b'\n', ..] => "the end of the line",
            [b'\r', ..] => "a carriage return (lines end in LF alone)",
            [b' ', ..] => "a space",
            [b'\t', ..] => "a tab",
            [0xef, 0xbb, 0xbf, ..] => "a byte-order mark",
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                "UTF-16's byte-order mark, which `>` writes in Windows PowerShell"
            }
            _ => return write!(f, "`{:.1}`", String::from_utf8_lossy(&self.0)),
        })
    }
}
