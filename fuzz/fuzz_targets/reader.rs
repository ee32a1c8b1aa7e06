//! Checks the reader against its reference, and against itself fed a few bytes at a time.

#![no_main]

// The command has no library target, which would be an API to keep, so its source is built here.
#[path = "../../crates/dwindle-cli/src/text"]
#[expect(dead_code, reason = "only lists are fuzzed")]
mod text {
    #[path = "read/crosscheck.rs"]
    pub mod crosscheck;
    mod diagnostic;
    pub mod read;

    pub use self::diagnostic::{Diagnostic, Spot};
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [settings, text @ ..] = data {
        let (has_count, piece) = (settings % 2 == 0, usize::from(settings / 2) + 1);
        let _ = text::crosscheck::crosscheck(text, has_count, piece);
    }
});
