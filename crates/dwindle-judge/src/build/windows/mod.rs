//! C and C++ as a judge on Windows reads them, and how far we can do the same.

mod rewrite;
#[cfg(all(test, not(windows)))]
mod tests;

use self::rewrite::Longs;
pub(super) use self::rewrite::prelude;

patterns! {
    FORMAT = r#"\b(?:(?:printf|scanf)\s*\(|[fs](?:printf|scanf)\s*\([^",]*,)(?:\s*"(?:\\.|[^"\\\n])*")+\s*[,)]"#;
    CALL = r"\w*(?:printf|scanf)\b.*";
    LITERAL = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#;
    // On Windows `rand` has 15 bits, `clock` counts milliseconds, and a wide character has 16 bits.
    UNEMULATED = r"\b(rand|clock)\s*\(\s*\)|\b(RAND_MAX|wchar_t|wstring)\b";
}

/// Stands for a call with its format. It shows that the source has formats, but is no `CALL`.
const SURE_CALL: &str = "printf_done(";

/// Which of Windows's differences a build has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Platform {
    #[default]
    Native,
    /// `%I64d` and `__int64` work, and `long` has 32 bits.
    Windows,
    /// The same, but `long` keeps this machine's width.
    WindowsWithNativeLong,
}

impl Platform {
    /// A `long` keeps its width everywhere unless we can narrow it everywhere, and headers are not rewritten.
    pub(super) fn suiting(self, source: &[u8], headers: &[Vec<u8>]) -> Self {
        let longs = |text| self.rewritten(text).1;
        let is_wide = longs(source).is_any_doubtful || headers.iter().any(|it| longs(it).is_any);
        if is_wide { Self::WindowsWithNativeLong } else { self }
    }

    pub(super) fn rewrite(self, source: &[u8]) -> Vec<u8> {
        self.rewritten(source).0
    }

    fn rewritten(self, source: &[u8]) -> (Vec<u8>, Longs) {
        if self == Self::Native || cfg!(windows) {
            return (source.to_vec(), Longs::default());
        }
        rewrite::source(source, self == Self::Windows)
    }

    /// Something in the source that may act otherwise on this platform than it does once rewritten.
    pub fn unemulated(self, source: &[u8]) -> Option<String> {
        let code = String::from_utf8_lossy(source);
        if let Some(name) = UNEMULATED.captures(&code) {
            return Some(name.extract::<1>().1[0].into());
        }
        // Any other string that we change may be no format, and any other call may have one that we miss.
        let rest = FORMAT.replace_all(&code, SURE_CALL);
        let rewritten = self.rewrite(rest.as_bytes());
        let rewritten = String::from_utf8_lossy(&rewritten);
        let mut strings = LITERAL.find_iter(&rest).zip(LITERAL.find_iter(&rewritten));
        let changed = strings.find(|(one, other)| one.as_str() != other.as_str()).map(|it| it.0);
        let has_other_sizes = rest.contains("I64") || self.narrows(source);
        Some(changed.or(CALL.find(&rest).filter(|_| has_other_sizes))?.as_str().into())
    }

    /// Whether it makes a `long` of the source's narrower than this machine's.
    pub(super) fn narrows(self, source: &[u8]) -> bool {
        self.first_difference(Self::WindowsWithNativeLong, source).is_some()
    }

    /// The first line that reads differently on the two platforms.
    pub fn first_difference(self, other: Self, source: &[u8]) -> Option<usize> {
        let [one, other] = [self, other].map(|platform| platform.rewrite(source));
        let is_end = |&byte: &u8| byte == b'\n';
        Some(1 + one.split(is_end).zip(other.split(is_end)).position(|(one, other)| one != other)?)
    }
}
