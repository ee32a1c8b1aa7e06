mod examples;
mod limits;
mod pasted;
mod properties;

use super::crosscheck::crosscheck;

const COUNTED: bool = true;
const BARE: bool = false;
const SAMPLE: [u64; 3] = [2, 60, 4];

#[track_caller]
fn reads(has_count: bool, text: impl AsRef<[u8]>, values: &[u64]) -> Vec<String> {
    let (outcome, notes) = crosscheck(text.as_ref(), has_count, 1);
    assert_eq!(outcome.as_deref(), Ok(values), "{:?}", String::from_utf8_lossy(text.as_ref()));
    notes.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn refuses(has_count: bool, text: impl AsRef<[u8]>, phrase: &str) {
    let shown = String::from_utf8_lossy(text.as_ref());
    let error = crosscheck(text.as_ref(), has_count, 1).0.expect_err(&shown).to_string();
    assert!(error.contains(phrase), "{shown:?} gave, without {phrase:?}:\n{error}");
}
