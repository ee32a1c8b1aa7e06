mod examples;
mod limits;
mod pasted;
mod properties;

use super::crosscheck::crosscheck;
use crate::Diagnostic;
use crate::wording::Language;

const COUNTED: bool = true;
const BARE: bool = false;
const SAMPLE: [u64; 3] = [2, 60, 4];

#[track_caller]
fn reads(has_count: bool, text: impl AsRef<[u8]>, values: &[u64]) -> Vec<String> {
    let (outcome, notes) = crosscheck(text.as_ref(), has_count, 1);
    assert_eq!(outcome.as_deref(), Ok(values), "{:?}", String::from_utf8_lossy(text.as_ref()));
    notes.iter().for_each(|note| has_a_translation(note, text.as_ref()));
    notes.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn refuses(has_count: bool, text: impl AsRef<[u8]>, phrase: &str) {
    let shown = String::from_utf8_lossy(text.as_ref());
    let error = crosscheck(text.as_ref(), has_count, 1).0.expect_err(&shown);
    has_a_translation(&error, text.as_ref());
    let error = error.to_string();
    assert!(error.contains(phrase), "{shown:?} gave, without {phrase:?}:\n{error}");
}

/// In Chinese, the only English words are those of the input and the names of formats and functions.
#[track_caller]
fn has_a_translation(diagnostic: &Diagnostic, text: &[u8]) {
    let chinese = diagnostic.clone().in_language(Language::Chinese).to_string();
    let text = String::from_utf8_lossy(text);
    let prose = chinese.lines().filter(|line| !line.starts_with("  | "));
    let prose = prose.flat_map(|line| line.split('`').step_by(2));
    for word in prose.flat_map(|part| part.split(|c: char| !c.is_ascii_lowercase())) {
        assert!(word.len() < 3 || text.contains(word), "{chinese}");
    }
}
