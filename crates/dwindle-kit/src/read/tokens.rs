//! The tokeniser: words and brackets, each with the gap before it.

use logos::Logos;

use super::messages::{Cause, Message, Result};
use super::window::{Place, Window, plain_space};
use crate::Spot;

/// The most characters in one number. No spelling of a 64-bit value needs nearly so many.
pub const LONGEST_WORD: usize = 1000;
/// How a gap spells any no-break or thin space.
pub const NARROW_SPACE: char = '\u{a0}';

/// A character, or a run of ASCII of one kind. A token is a `Word`, a bracket or the `End`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(utf8 = false)]
pub enum Kind {
    /// Everything else, including bytes that are not UTF-8 and the escape that starts a colour.
    #[regex(r"[0-9A-Za-z.+-]+|\x1b", priority = 3)]
    #[regex(r"(?s:.)|(?-u:[\x80-\xff])", priority = 0)]
    Word,
    #[regex(r"[\[［【(（{｛]")]
    Open,
    #[regex(r"[\]］】)）}｝]")]
    Close,
    End,
    /// Part of a gap, as the one character that stands for its kind.
    #[regex(r"\s", |_| ' ', priority = 2)]
    #[regex(r"[\u{a0}\u{2007}\u{2009}\u{202f}]", |_| NARROW_SPACE, priority = 3)]
    #[token("\t", |_| '\t', priority = 3)]
    #[regex(r"\r\n|[\n\r\u{85}\u{2028}\u{2029}]", |_| '\n', priority = 3)]
    #[regex("[,，、､]", |_| ',')]
    #[regex("[;；]", |_| ';')]
    #[regex("[\"＂“”'＇‘’]", |_| '"')]
    Mark(char),
    /// Ctrl-Z, with which DOS ends a file, and the zero-width marks that come with copied text.
    #[regex(r"[\x1a\u{180e}\u{200b}-\u{200f}\u{202a}-\u{202e}\u{2060}-\u{2069}\u{feff}]")]
    Invisible,
    #[regex(r"[\x00-\x1f]", priority = 1)]
    Binary,
}

/// The latest token of a text.
pub struct Tokens<'a> {
    pub window: Window<'a>,
    pub kind: Kind,
    /// The marks before it. The text's first gap starts with a line end.
    pub gap: String,
    /// The word or bracket, with full-width forms as ASCII. It is cut one character past `longest`.
    pub word: String,
    pub longest: usize,
    pub gap_start: Place,
    pub start: Place,
}

impl<'a> Tokens<'a> {
    pub fn new(window: Window<'a>) -> Self {
        let (gap, word, gap_start, start) = Default::default();
        Self { window, kind: Kind::End, gap, word, longest: LONGEST_WORD, gap_start, start }
    }

    pub fn next(&mut self) -> Result<Kind> {
        self.gap_start = self.window.place;
        self.gap.clear();
        self.gap.extend((self.gap_start.offset == 0).then_some('\n'));
        self.word.clear();
        loop {
            let (kind, len) = self.peek();
            (self.kind, self.start) = (kind, self.window.place);
            match kind {
                Kind::Word => self.read_word(len),
                Kind::Open | Kind::Close => self.read_character(len),
                Kind::End if self.window.is_past_limit() => return Err(Cause::Endless.into()),
                _ => self.window.pass(len, 1),
            }
            match kind {
                Kind::Mark('\n') => {
                    (self.window.place.line, self.window.place.column) = (self.start.line + 1, 1);
                    self.gap.push('\n');
                }
                Kind::Mark(mark) => self.gap.push(mark),
                Kind::Invisible => {}
                Kind::Binary => return Err(self.error(Cause::Binary)),
                _ => return Ok(kind),
            }
        }
    }

    /// Makes [`next`](Self::next) read the latest token again.
    pub fn unread(&mut self) {
        self.window.place = self.gap_start;
    }

    /// Calls `look` on the next token, and then comes back to this one.
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let place = self.gap_start;
        let seen = self.next().and_then(|_| look(self))?;
        self.window.place = place;
        self.next().map(|_| seen)
    }

    pub fn starts_row(&self) -> bool {
        self.gap.contains('\n')
    }

    /// The bracket that closes this opening one.
    pub fn closer(&self) -> &'static str {
        match self.word.as_str() {
            "(" => ")",
            "[" => "]",
            _ => "}",
        }
    }

    pub fn spot(&mut self) -> Spot {
        self.window.spot(self.start, self.window.place)
    }

    pub fn error(&mut self, cause: Cause) -> Message {
        cause.at(self.spot())
    }

    fn peek(&mut self) -> (Kind, usize) {
        let mut lexer = Kind::lexer(self.window.ahead(size_of::<char>()));
        let kind = lexer.next().map_or(Kind::End, |kind| kind.expect("the table has every byte"));
        (kind, lexer.span().end)
    }

    fn read_word(&mut self, first_len: usize) {
        let (mut room, mut piece) = (self.longest + 1, (Kind::Word, first_len));
        while let (1.., (Kind::Word, len)) = (room, piece) {
            let bytes = &self.window.ahead(1)[..len];
            if let Some(ascii) = str::from_utf8(bytes).ok().filter(|text| text.is_ascii()) {
                let len = len.min(room);
                self.word.push_str(&ascii[..len]);
                self.window.pass(len, len);
                room -= len;
            } else {
                self.read_character(len);
                room -= 1;
            }
            piece = self.peek();
        }
    }

    fn read_character(&mut self, len: usize) {
        self.word.extend(String::from_utf8_lossy(&self.window.ahead(1)[..len]).chars().map(fold));
        self.window.pass(len, 1);
    }
}

/// The text with ASCII in place of full-width and typographic forms.
pub fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

fn fold(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '\u{3000}' => ' ',
        '【' => '[',
        '】' => ']',
        '−' | '–' => '-',
        _ => plain_space(character),
    }
}
