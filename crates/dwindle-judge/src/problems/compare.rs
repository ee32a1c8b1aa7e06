//! Comparing an output with an answer.

use std::ops::Range;

use crate::diagnose::Verdict;
use crate::text;

/// A longer word is cut short in a message.
const SHOWN: usize = 40;

/// Statements usually allow one of these.
const USUAL_ERRORS: [f64; 3] = [1e-9, 1e-6, 1e-4];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub tolerance: Option<Tolerance>,
    pub ignores_case: Option<bool>,
    /// Without this, only the words count.
    pub spacing: Option<Spacing>,
}

/// Two numbers match if either of their differences is within this.
#[derive(Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// Whether two integers must still be equal. As doubles, large ones would match their neighbours.
    pub spares_integers: bool,
}

/// Which of the blanks between words must be as in the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Words,
    /// All but those at the end of a line, or of the output.
    Lines,
    /// All but the last line end.
    ExactLines,
    Exact,
}

/// The first place in which two texts differ.
pub struct Difference {
    /// How many words come before.
    index: usize,
    /// Where the next word stands in each. An empty range is the end of a text that has no more.
    pub places: [Range<usize>; 2],
    /// If all words match, the blanks before those two.
    gaps: Option<[Range<usize>; 2]>,
}

impl Tolerance {
    /// The one that `--tolerance` gives.
    pub fn of(error: f64) -> Self {
        Self { absolute: error, relative: error, spares_integers: true }
    }

    fn allows(&self, due: &[u8], found: &[u8]) -> bool {
        let is_integer =
            |word: &[u8]| word.iter().all(|&byte| matches!(byte, b'0'..=b'9' | b'-' | b'+'));
        let Some(numbers) = text::real(due).zip(text::real(found)) else { return false };
        // A real zero is often printed as `-0`.
        if self.spares_integers && is_integer(due) && is_integer(found) && numbers != (0.0, 0.0) {
            return false;
        }
        let (size, error) = (numbers.0.abs(), (numbers.0 - numbers.1).abs());
        error <= self.absolute.max(self.relative * size) + 1e-15 * size
    }
}

impl Spacing {
    /// `are_last` says that no word follows these blanks.
    fn allows(self, gaps: [&[u8]; 2], are_last: bool) -> bool {
        let [due, found] = gaps.map(|gap| {
            let gap = text::without_crlf(gap);
            match self {
                Self::Lines if !are_last => {
                    let start = gap.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
                    let breaks = gap[..start].iter().filter(|&&byte| byte == b'\n');
                    breaks.chain(&gap[start..]).copied().collect()
                }
                Self::Words | Self::Lines => Vec::new(),
                Self::ExactLines if are_last => gap.strip_suffix(b"\n").unwrap_or(&gap).into(),
                Self::ExactLines | Self::Exact => gap,
            }
        });
        due == found
    }
}

impl Comparison {
    /// With those of `other` where it has no setting.
    pub fn or(self, other: Self) -> Self {
        Self {
            tolerance: self.tolerance.or(other.tolerance),
            ignores_case: self.ignores_case.or(other.ignores_case),
            spacing: self.spacing.or(other.spacing),
        }
    }

    pub fn ignores_case(&self) -> bool {
        self.ignores_case == Some(true)
    }

    /// Whether it says how outputs are compared, and so that they are.
    pub fn is_asked_for(&self) -> bool {
        self.tolerance.is_some() || self.ignores_case() || self.spacing.is_some()
    }

    /// A difference in the words comes before any in the blanks.
    pub fn difference(&self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        let (mut due, mut found) = (text::words(answer), text::words(output));
        let (mut ends, mut first_in_blanks) = ([0, 0], None);
        for index in 0.. {
            let words = [due.next(), found.next()];
            let places = [place(answer, words[0]), place(output, words[1])];
            let is_last = words == [None, None];
            if !is_last
                && !words[0].zip(words[1]).is_some_and(|(due, found)| self.matches(due, found))
            {
                return Some(Difference { index, places, gaps: None });
            }
            let stops = if is_last {
                [answer.len(), output.len()]
            } else {
                [places[0].start, places[1].start]
            };
            let gaps = [ends[0]..stops[0], ends[1]..stops[1]];
            ends = [places[0].end, places[1].end];
            let blanks = [&answer[gaps[0].clone()], &output[gaps[1].clone()]];
            let is_wrong =
                |spacing: Spacing| blanks[0] != blanks[1] && !spacing.allows(blanks, is_last);
            if first_in_blanks.is_none() && self.spacing.is_some_and(is_wrong) {
                first_in_blanks = Some(Difference { index, places, gaps: Some(gaps) });
            }
            if is_last {
                break;
            }
        }
        first_in_blanks
    }

    fn matches(&self, due: &[u8], found: &[u8]) -> bool {
        due == found
            || self.ignores_case() && due.eq_ignore_ascii_case(found)
            || self.tolerance.is_some_and(|tolerance| tolerance.allows(due, found))
    }

    pub fn verdict(&self, answer: &[u8], output: &[u8]) -> Verdict {
        let output = text::without_mark(output);
        let Some(Difference { index, places: [due, found], gaps }) =
            self.difference(answer, output)
        else {
            return Verdict::Accepted;
        };
        let (due, found, number) = (&answer[due], &output[found], index + 1);
        Verdict::WrongAnswer(match (due, found, gaps) {
            (_, _, Some([due_gap, found_gap])) => {
                let [due, found_gap] = [&answer[due_gap], &output[found_gap]]
                    .map(|gap| shown(gap).escape_debug().to_string());
                let place = if found.is_empty() {
                    "at the end".into()
                } else {
                    format!("before word {number}")
                };
                format!("{place} there is \"{found_gap}\", expected \"{due}\"")
            }
            (_, [], _) if index == 0 => format!("the output is empty, expected {}", shown(due)),
            (_, [], _) => {
                format!("the output ends after word {index}, expected {} next", shown(due))
            }
            ([], ..) => format!("word {number} is {}, expected no more", shown(found)),
            _ => format!("word {number} is {}, expected {}", shown(found), shown(due)),
        })
    }

    /// If an output that this rejects differs only in its form, says so, and names the flag for that.
    pub fn advice(&self, answer: &[u8], output: &[u8]) -> Option<String> {
        let passes = |looser: Self| looser.verdict(answer, output) == Verdict::Accepted;
        let mut errors = USUAL_ERRORS.into_iter().filter(|_| self.tolerance.is_none());
        let (what, flag) = if passes(*self) {
            return None;
        } else if passes(Self { ignores_case: Some(true), ..*self }) {
            ("letter case", "--ignore-case".into())
        } else if passes(Self { spacing: None, ..*self }) {
            ("spaces and line ends", "--compare words".into())
        } else {
            let error =
                errors.find(|&it| passes(Self { tolerance: Some(Tolerance::of(it)), ..*self }))?;
            ("how real numbers are printed", format!("--tolerance {error:e}"))
        };
        Some(format!(
            "the outputs differ only in {what}; if the statement allows that, pass {flag}"
        ))
    }
}

fn place(text: &[u8], word: Option<&[u8]>) -> Range<usize> {
    let start = word
        .map_or(text.trim_ascii_end().len(), |word| word.as_ptr().addr() - text.as_ptr().addr());
    start..start + word.map_or(0, <[u8]>::len)
}

fn shown(word: &[u8]) -> String {
    let more = if word.len() > SHOWN { "..." } else { "" };
    format!("{}{more}", String::from_utf8_lossy(&word[..word.len().min(SHOWN)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_count() {
        let wrong = |why: &str| Verdict::WrongAnswer(why.into());
        for (output, expected) in [
            ("\u{feff}1\r\n YES\t\n\n", Verdict::Accepted),
            ("1 yes", wrong("word 2 is yes, expected YES")),
            ("01 YES", wrong("word 1 is 01, expected 1")),
            ("1", wrong("the output ends after word 1, expected YES next")),
            ("1 YES 0", wrong("word 3 is 0, expected no more")),
            ("\n", wrong("the output is empty, expected 1")),
        ] {
            assert_eq!(Comparison::default().verdict(b"1 YES\n", output.as_bytes()), expected);
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_real_numbers() {
        for (answer, output, matches) in [
            ("0.5", "0.500001", true),
            ("0.5", "0.500002", false),
            ("1e9", "1000000900", true),
            ("2", "2.0000001", true),
            ("0.0", "-0.000", true),
            ("1000000000", "1000000001", false),
            ("1000000000", "+1000000001", false),
            ("0.5", "nan", false),
            ("1e308", "inf", false),
        ] {
            let tolerant =
                Comparison { tolerance: Some(Tolerance::of(1e-6)), ..Comparison::default() };
            let found = tolerant.difference(answer.as_bytes(), output.as_bytes());
            assert_eq!(found.is_none(), matches, "{output}");
        }
    }

    #[test]
    fn each_spacing_allows_only_its_own_differences() {
        use Spacing::*;
        for (output, strictest) in [
            ("2 10\r\n3\r\n", Exact),
            ("2 10\n3", ExactLines),
            ("2 10 \n3\t\n\n", Lines),
            ("2\n10\n3\n", Words),
            ("2  10\n3\n", Words),
            ("2 10\n\n3\n", Words),
            ("\n2 10\n3\n", Words),
        ] {
            let passes = |&spacing: &Spacing| {
                let comparison = Comparison { spacing: Some(spacing), ..Comparison::default() };
                comparison.verdict(b"2 10\n3\n", output.as_bytes()) == Verdict::Accepted
            };
            let all = [Words, Lines, ExactLines, Exact];
            assert!(
                all.into_iter().filter(passes).eq(all[..=strictest as usize].iter().copied()),
                "{output:?}"
            );
        }
    }

    #[test]
    fn advice_names_the_flag_only_if_that_is_enough() {
        let lines = Comparison { spacing: Some(Spacing::Lines), ..Comparison::default() };
        for (output, flag) in [
            ("Yes 0.333333", Some("--ignore-case")),
            ("YES\n0.333333", Some("--compare words")),
            ("YES 0.333333000", Some("--tolerance 1e-9")),
            ("YES 0.333333333", Some("--tolerance 1e-6")),
            ("YES 0.4", None),
            ("no 0.333333", None),
        ] {
            let advice = lines.advice(b"YES 0.333333", output.as_bytes());
            assert_eq!(advice.as_deref().and_then(|it| it.split("pass ").nth(1)), flag, "{output}");
        }
    }
}
