//! What the reader says in fixed words.

use crate::Diagnostic;

/// What is wrong or doubtful, and what to do about it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Message<W = &'static str, H = &'static str>(pub W, pub H);

impl<W: ToString, H: ToString> From<Message<W, H>> for Diagnostic {
    fn from(Message(what, help): Message<W, H>) -> Self {
        Self::new(what.to_string()).help(help.to_string())
    }
}

const ONE_LIST: &str = "put one pair of brackets around all the values, or use none";
const FILL_CELL: &str = "fill in the missing value, or remove the extra separator";

pub const BINARY: Message = Message(
    "this is a binary file, not text",
    "save or export it as plain text or CSV, in UTF-8, or in UTF-16 with a byte-order mark",
);
pub const ENDLESS: Message = Message(
    "more than the limit of 64 MiB of text holds no value",
    "check the program that wrote it; if it is a list within code, remove the code",
);
pub const EARLY_END_MARK: Message = Message(
    "this follows an end-of-file mark, so it may be a binary file",
    "remove the mark (Ctrl-Z), or what follows it",
);
pub const ONLY_TITLES: Message = Message(
    "the input holds no values, only lines that start with text",
    "put the numbers on lines of their own; code around a list must hold no other number",
);
pub const OBJECT: Message =
    Message("this is a JSON object, not a list", "give the values alone, as in [2, 2, 6]");
pub const TABLE: Message = Message(
    "this is a table of several columns",
    "keep only the column of values, with no comma in a number; brackets around a table take every cell",
);
pub const UNCLOSED_QUOTE: Message =
    Message("a quote on this line is not closed", "close it, or remove it");
pub const UNCLOSED_BRACKET: Message = Message(
    "this bracket is never closed",
    "close it after the last value, once you are sure that the list was not cut short",
);
pub const UNOPENED_BRACKET: Message = Message("this bracket closes nothing", ONE_LIST);
pub const INNER_BRACKET: Message = Message("a bracket stands among the values", ONE_LIST);
pub const AFTER_LIST: Message = Message("this stands after the closing bracket", ONE_LIST);
pub const EMPTY_CELL: Message = Message("an empty cell stands before this value", FILL_CELL);

// Doubts, which a count can settle.
pub const MAY_BE_EMPTY: Message =
    Message("an empty cell seems to stand before this value", FILL_CELL);
pub const GROUPING_COMMA: Message = Message(
    "ambiguous: a comma here may group digits or separate values",
    "remove commas that group digits, and put a space after those that separate values",
);
pub const GROUPING_SPACE: Message = Message(
    "ambiguous: a no-break or thin space here may group digits or separate values",
    "remove spaces that group digits, and separate values with ordinary ones",
);
pub const MIXED_SEPARATORS: Message = Message(
    "ambiguous: with other separators here, a comma may be a decimal mark, group digits or separate values",
    "use one kind of separator, and write whole numbers without commas",
);
pub const SHARED_QUOTES: Message = Message(
    "ambiguous: a comma or space inside these quotes may group digits or separate values",
    "write each value without grouping, and in quotes of its own or none",
);
pub const UNSEEN_GAP: Message = Message(
    "ambiguous: only an invisible character or a quote parts this from the value before",
    "put a space between two values, or retype them if they are one",
);

// What a word is.
pub const NEGATIVE: Message = Message("is negative", "every value is a whole number, 0 or more");
pub const NOT_WHOLE: Message = Message(
    "is not whole",
    "every value is a whole number, 0 or more; if the point groups digits, remove it",
);
pub const FILLED_IN: Message = Message(
    "has an exponent that fills in zeros, so it may have been rounded",
    "if it comes from a spreadsheet, export it with all its digits",
);
pub const POINT_MAY_GROUP: Message =
    Message("is read with a decimal point", "if the point groups thousands, remove it");
pub const LARGE_FLOAT: Message = Message(
    "is a float of 2^53 or more, so it may have been rounded",
    "write the values as integers; for NumPy's savetxt, pass fmt='%d'",
);

// Warnings.
pub const GRID: Message = Message(
    "the values fill several rows and columns, and all are read, row by row",
    "check that none is a count, a row number or a group of digits",
);
pub const BLANK_ROW: Message =
    Message("the blank row above this may be a missing value", "fill it in, or remove it");
pub const ZERO_HEADER: Message = Message(
    "the first 0 is read as a value, but may be the header of an unnamed column",
    "if pandas wrote it, pass header=False to to_csv; if it is a value, put a title above it",
);
pub const CYCLE: Message = Message(
    "the values in parentheses are read as the elements in order, and not as a cycle",
    "if this is cycle notation, list the image of each element instead",
);
