//! Checks the reader against its reference, and against itself fed a few bytes at a time.

#![no_main]

use dwindle_kit::read::crosscheck::crosscheck;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [settings, text @ ..] = data {
        let (has_count, piece) = (settings % 2 == 0, usize::from(settings / 2) + 1);
        let _ = crosscheck(text, has_count, piece);
    }
});
