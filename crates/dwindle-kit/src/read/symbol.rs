//! What each character is to the reader.

use super::window::is_line_end;

/// The role of a character that has been through [`fold`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Part of a word, whether or not it can be part of a number.
    Letter,
    Space,
    /// A space that typographers also put between groups of digits.
    NarrowSpace,
    Invisible,
    Tab,
    Comma,
    Semicolon,
    LineEnd,
    Quote,
    /// An opening bracket, with the one that closes it.
    Open(char),
    Close,
    /// Ctrl-Z, with which DOS ends a file.
    EndMark,
    /// A control character that no text holds.
    Binary,
}

/// The ASCII that a full-width or typographic character stands for, or else the character itself.
#[inline]
pub fn fold(character: char) -> char {
    match character {
        '\0'..='\x7f' => character,
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '、' | '､' => ',',
        '【' => '[',
        '】' => ']',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '−' | '–' => '-',
        _ => character,
    }
}

impl Symbol {
    #[inline]
    pub fn of(character: char) -> Self {
        match character {
            '0'..='9' => Self::Letter,
            '\t' => Self::Tab,
            ',' => Self::Comma,
            ';' => Self::Semicolon,
            '"' | '\'' => Self::Quote,
            '[' => Self::Open(']'),
            '(' => Self::Open(')'),
            '{' => Self::Open('}'),
            ']' | ')' | '}' => Self::Close,
            '\x1a' => Self::EndMark,
            '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}' => Self::NarrowSpace,
            // Zero-width spaces and joiners, and the direction marks that come with copied text.
            '\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{feff}' => Self::Invisible,
            _ if is_line_end(character) => Self::LineEnd,
            _ if character.is_whitespace() => Self::Space,
            // Escape is text in a coloured title, and in some Japanese encodings.
            '\x1b' => Self::Letter,
            '\0'..='\x1f' => Self::Binary,
            _ => Self::Letter,
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Space | Self::NarrowSpace | Self::Invisible | Self::Tab)
    }
}
