//! The code around a list. It is skipped only where it cannot change the values.

use logos::Logos;

use super::messages::{Cause, Result};
use super::tokens::{Kind, Tokens};
use super::window::{Place, abridged};

/// No declaration is this long, and the limit keeps the work on a long title linear.
const LONGEST_START: usize = 200;

/// All that may lead up to the first value, in lower case and with no spaces.
#[derive(Logos)]
#[logos(utf8 = false)]
#[logos(subpattern target = r"(?-u:([a-z0-9_.,:;<>&$\[\]\x80-\xff])*[a-z0-9_>\]\x80-\xff])")]
#[logos(subpattern call = r"(c|list\.of|arrays\.aslist|listof)\(")]
#[logos(subpattern array = r"((np|numpy|torch)\.)?(array|tensor|list)\([\[(]")]
#[logos(subpattern typed = r"vec!\[|(new[a-z]+\[[0-9]*\]|\[\]u?int[0-9]*)\{")]
#[logos(subpattern wrapper = r"(?&call)|(?&array)|(?&typed)")]
enum Start {
    #[regex(r"(?&wrapper)")]
    #[regex(r"(?&target)(=|:=|<-)((?&wrapper)|&?[\[({])")]
    #[regex(r"(?&target):((?&wrapper)|\[)")]
    // C++ can initialise with no `=`, as in `vector<int> v{` or `int a[]{`.
    #[regex(r"((?&target)=)?(?&target)(>[a-z0-9_]*|\])\{", priority = 1)]
    List,
}

/// A declaration, an assignment or a wrapper that opens a list.
#[derive(Clone, Copy, Default)]
pub struct Code {
    /// As in `int a[5]`, `[u64; 5]` or `array<int, 5>`.
    pub size: Option<usize>,
    /// Whether the values are the arguments of a call, as in `c(1, 2)`.
    pub is_call: bool,
    /// Whether the list is the argument of a call, as in `array([1, 2])`.
    is_argument: bool,
}

impl Code {
    /// Recognises the text of a line up to the bracket `opener`.
    pub fn parse(line: &str, opener: &str) -> Option<Self> {
        let line = Some(line).filter(|line| line.len() <= LONGEST_START)?.to_lowercase();
        // IPython's prompt, as in `Out[3]:`, is no size.
        let line = line.rsplit_once("]:").map_or(line.clone(), |(_, rest)| format!("out:{rest}"));
        let line: String = line.split_whitespace().collect();
        let start = line.clone() + opener;
        let mut lexer = Start::lexer(start.as_bytes());
        let is_known = lexer.next()?.is_ok() && lexer.remainder().is_empty();
        let mut sizes = line
            .split_inclusive(|c: char| !c.is_alphanumeric() && c != '_')
            .filter_map(|word| word.strip_suffix([']', '>']))
            .filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        let size = sizes.next().map(str::parse).transpose().ok()?;
        let is_call = opener == "(" && line.ends_with(char::is_alphabetic);
        // A set sorts its values, and two sizes make a matrix.
        (is_known && !line.contains("set<") && sizes.next().is_none()).then_some(Self {
            size,
            is_call,
            is_argument: line.ends_with('('),
        })
    }

    /// Skips what follows the closing bracket of a list, up to the end of the text, a sample's
    /// output or a token that `ends_data`. Returns the place of the first word skipped.
    pub fn skip_end(
        mut self,
        tokens: &mut Tokens,
        ends_data: impl Fn(&mut Tokens) -> Result<bool>,
    ) -> Result<Option<Place>> {
        let (mut first, mut in_comment) = (None, false);
        while tokens.next()? != Kind::End {
            let is_label = tokens.word.starts_with("Output:") || tokens.word.starts_with("输出");
            if is_label && tokens.starts_row() || ends_data(tokens)? {
                return Ok(first.or(Some(tokens.start)));
            }
            let word = tokens.word.as_str();
            in_comment &= !tokens.starts_row();
            // Within a statement, `//` may be Python's division.
            in_comment |=
                word.starts_with('#') || word.starts_with("//") && tokens.gap.contains([';', '\n']);
            match word {
                _ if in_comment => first = first.or(Some(tokens.start)),
                ")" if self.is_argument => self.is_argument = false,
                _ if self.is_argument && is_numeric_dtype(word) => {}
                "}" => {}
                _ => return Err(tokens.error(Cause::AfterList)),
            }
        }
        Ok(first)
    }
}

fn is_numeric_dtype(word: &str) -> bool {
    let name = word.strip_prefix("dtype=").and_then(|name| name.rsplit('.').next());
    matches!(name, Some("int" | "int32" | "int64" | "uint32" | "uint64" | "object"))
}

/// A literal within code, without a suffix such as R's `L` or C's `ULL`.
pub fn literal(word: &str) -> std::result::Result<&str, Cause> {
    match word.trim_end_matches(['L', 'l', 'U', 'u']) {
        digits if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) => {
            Err(Cause::Octal { word: abridged(word.chars()) })
        }
        "" => Ok(word),
        digits => Ok(digits),
    }
}
