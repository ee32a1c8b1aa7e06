//! Answers that hold less than the program's output does, which no sanitizer shows.

use std::iter;
use std::sync::Arc;

use super::{Judge, Problem, Test, Trial};
use crate::diagnose::{Verdict, hints};
use crate::{Error, JuryError, Result, text};

/// Neither a product of two numbers below this nor a sum of so many of them needs over 32 bits.
const SAFE_IN_32_BITS: u128 = 1 << 15;

/// A number that has wrapped is seldom as near to 0 as this.
const NEAR_ZERO: i128 = 1 << 20;

/// `cout` and `%g` print so many significant digits.
const DEFAULT_DIGITS: i32 = 6;

const WIDEN: &str = "use a wider type wherever the answer is worked out or printed";

patterns! {
    // How `cout` and `%g` print a real from a million on.
    SHORTENED = r"^-?\d(?:\.\d{1,5})?e\+\d\d$";
    REAL = r"^-?(\d+)(?:\.(\d+))?(?:[eE]([-+]?\d{1,3}))?$";
}

/// The most that any of some numbers is printed with.
#[derive(Clone, Copy, Default)]
struct Precision {
    digits: i32,
    decimals: i32,
    /// Whether any ends in a digit other than 0 and 5. Halves and quarters are probably exact.
    may_be_rounded: bool,
}

/// Whether the answer has a number below `bound`, though the input has no negative one.
pub(super) fn falls_below(bound: i128, input: &[u8], answer: &[u8]) -> bool {
    let has_below = |text, bound| text::words(text).filter_map(text::integer).any(|it| it < bound);
    answer.contains(&b'-') && has_below(answer, bound) && !has_below(input, 0)
}

pub(super) fn may_have_wrapped(input: &[u8], answer: &[u8]) -> bool {
    falls_below(-NEAR_ZERO, input, answer)
}

/// Whether a program that is off by a multiple of 2^32 has misread a negative number, as `%d` does
/// into a `long long`. Small numbers seldom wrap to a small answer.
fn has_lost_a_sign(input: &[u8], answer: i128) -> bool {
    falls_below(0, b"", input)
        && text::greatest(input) < SAFE_IN_32_BITS
        && (1..NEAR_ZERO).contains(&answer.abs())
}

impl Problem {
    /// Fails if the reference has given an answer far below 0, and gives no negative one for small
    /// numbers. A problem could be like that, so this is only for when there is another reason for doubt.
    pub(super) fn refuse_wrapped_answer(
        &self,
        others: impl Iterator<Item = Arc<Test>>,
    ) -> Result<()> {
        let Some(input) = self.first_wrapped.get() else { return Ok(()) };
        let mut has_small_numbers = false;
        for other in others.filter(|it| text::greatest(&it.input) < SAFE_IN_32_BITS) {
            let Ok(answer) = self.answer(&other)? else { continue };
            if falls_below(-1, b"", answer) {
                return Ok(());
            }
            has_small_numbers = true;
        }
        let why = "the reference's answer is far below 0, as it never is for small numbers, so it has overflowed";
        let error = Error::from(JuryError::new(why.into(), input)).help(WIDEN);
        if has_small_numbers { Err(error) } else { Ok(()) }
    }
}

impl Judge<'_> {
    /// Fails if the answers are the program's numbers, cut to a signed type of 32 bits. An unsigned
    /// one may be what the problem asks for, and a program may print a negative answer as unsigned.
    pub(super) fn refuse_cut_answer(
        &self,
        trial: &Trial,
        others: impl Iterator<Item = Arc<Test>>,
    ) -> Result<()> {
        let cut = |trial: &Trial| {
            hints::cut_to_32_bits(trial.answer(self.problem)?, &trial.execution.run.stdout)
        };
        if cut(trial).is_none() {
            return Ok(());
        }
        let (mut negative, mut other_cut, mut has_other_fault) = (None, None, false);
        for test in iter::once(Arc::clone(&trial.test)).chain(others) {
            let other = self.judge(test)?;
            let Some((cut, whole)) = cut(&other) else {
                has_other_fault |= other.verdict.is_wrong_output();
                continue;
            };
            if cut > i32::MAX.into() || has_lost_a_sign(&other.test.input, cut) {
                return Ok(());
            } else if u32::try_from(whole).is_err() && i64::try_from(whole).is_ok() {
                let why = format!("the answer {cut} is a program's {whole}, cut to 32 bits");
                let error = Error::from(JuryError::new(why, &other.test.input)).help(WIDEN);
                if cut < 0 { &mut negative } else { &mut other_cut }.get_or_insert(error);
            }
        }
        // An answer that is not negative shows a cut only if nothing else is ever wrong.
        negative.or(other_cut.filter(|_| !has_other_fault)).map_or(Ok(()), Err)
    }

    /// Fails if the answer is a program's integers in six digits, as `cout << pow(2, 40)` prints them,
    /// though other answers have plain integers.
    pub(super) fn refuse_shortened_answer(
        &self,
        trial: &Trial,
        others: impl Iterator<Item = Arc<Test>>,
    ) -> Result<()> {
        let is_shortened =
            |word: &[u8]| str::from_utf8(word).is_ok_and(|it| SHORTENED.is_match(it));
        let shortens = |&(due, found): &(&[u8], &[u8])| {
            let rounded = |it| format!("{:.5e}", it as f64).parse().ok();
            is_shortened(due) && text::integer(found).and_then(rounded) == text::real(due)
        };
        let (answer, output) =
            (trial.answer(self.problem).unwrap_or_default(), &trial.execution.run.stdout);
        let differences =
            iter::zip(text::words(answer), text::words(output)).filter(|(due, found)| due != found);
        let differences = Vec::from_iter(differences);
        let Some(words) = differences.first().filter(|_| differences.iter().all(shortens)) else {
            return Ok(());
        };
        for other in others {
            let answer = self.problem.answer(&other)?.as_deref().unwrap_or_default();
            if !text::words(answer).any(is_shortened)
                && text::words(answer).any(|it| text::integer(it).is_some())
            {
                let [due, found] = [words.0, words.1].map(String::from_utf8_lossy);
                let why = format!("the answer {due} is a program's {found}, rounded to six digits");
                let error = Error::from(JuryError::new(why, &trial.test.input));
                return Err(error
                    .help("work it out and print it as an integer; `pow` and `floor` give reals"));
            }
        }
        Ok(())
    }

    /// Fails if the output differs from the answer only in digits that no answer has,
    /// although more digits are allowed.
    pub(super) fn refuse_rounded_answer(
        &self,
        trial: &Trial,
        others: impl Iterator<Item = Arc<Test>>,
    ) -> Result<()> {
        let (test, output) = (&trial.test, &trial.execution.run.stdout);
        let Some(answer) = trial.answer(self.problem) else {
            return Ok(());
        };
        let mut precision = Precision::default().with(answer);
        if !precision.rounds(output, answer) {
            return Ok(());
        }
        for other in others {
            precision = precision.with(self.problem.answer(&other)?.as_deref().unwrap_or_default());
            if !precision.rounds(output, answer) {
                return Ok(());
            }
        }
        let respelled = respelled(answer, output);
        let is_default = precision.digits == DEFAULT_DIGITS
            && Precision { decimals: i32::MAX, ..precision }.rounds(output, answer);
        if !(precision.may_be_rounded || is_default)
            || self.problem.check(test, &respelled)? != Verdict::Accepted
        {
            return Ok(());
        }
        let why = "the answers have too few digits to judge an output that has more";
        let error =
            JuryError { output: Some(output.clone()), ..JuryError::new(why.into(), &test.input) };
        Err(Error::from(error).help("print them with more, as with printf(\"%.10f\")"))
    }
}

impl Precision {
    fn with(self, text: &[u8]) -> Self {
        let of = |word| {
            let parts = REAL.captures(str::from_utf8(word).ok()?)?;
            let [whole, fraction, exponent] =
                [1, 2, 3].map(|at| parts.get(at).map_or("", |part| part.as_str()));
            let digits = whole.bytes().chain(fraction.bytes()).skip_while(|&digit| digit == b'0');
            let decimals = fraction.len() as i32 - exponent.parse().unwrap_or(0);
            let may_be_rounded = !fraction.ends_with(['0', '5']);
            (!fraction.is_empty()).then(|| Self {
                digits: digits.count() as i32,
                decimals,
                may_be_rounded,
            })
        };
        text::words(text).filter_map(of).fold(self, |most, it| Self {
            digits: most.digits.max(it.digits),
            decimals: most.decimals.max(it.decimals),
            may_be_rounded: most.may_be_rounded || it.may_be_rounded,
        })
    }

    /// Whether each word of the answer is the output's, to within its last digit.
    fn rounds(self, output: &[u8], answer: &[u8]) -> bool {
        let is_within = |(due, found): (f64, f64)| {
            let last_digit = due.abs().log10().floor() + 1.0 - f64::from(self.digits);
            (due - found).abs() < 10_f64.powf(last_digit.max(-f64::from(self.decimals)))
        };
        let rounds = |(due, found)| {
            let is_exact = text::integer(due).and(text::integer(found)).is_some();
            due == found
                || !is_exact && text::real(due).zip(text::real(found)).is_some_and(is_within)
        };
        text::words(answer).count() == text::words(output).count()
            && iter::zip(text::words(answer), text::words(output)).all(rounds)
    }
}

/// The output, with the answer's number in more decimals wherever the two differ.
fn respelled(answer: &[u8], output: &[u8]) -> Vec<u8> {
    let mut answers = text::words(answer);
    let respell = |piece: &[u8]| {
        let (found, blank) = piece.split_at(piece.trim_ascii_end().len());
        let due = if found.is_empty() { None } else { answers.next() };
        match due.filter(|&due| due != found).and_then(text::real) {
            Some(number) => [format!("{number:.15}").as_bytes(), blank].concat(),
            None => piece.into(),
        }
    };
    output.split_inclusive(u8::is_ascii_whitespace).flat_map(respell).collect()
}
