//! Parses a description, and checks that what it makes or offers is valid. Any text after a zero
//! byte is validated against it.

#![no_main]

use std::ops::ControlFlow::{Break, Continue};

use dwindle_notation::Description;

libfuzzer_sys::fuzz_target!(|data: &str| {
    let (text, other) = data.split_once('\0').unwrap_or((data, ""));
    let description = match Description::parse(text) {
        Ok(description) => description,
        Err(error) => return assert!(text.get(error.into_parts().span).is_some()),
    };
    if let Err(error) = description.validate(other.as_bytes()) {
        assert!(other.as_bytes().get(error.into_parts().span).is_some());
    }
    let Ok(input) = description.make(Some(4), other.len() as u64) else { return };
    assert_eq!(description.validate(&input), Ok(()));
    if input.len() < 100 {
        let mut turns = 0..30;
        let _ = description.shrink(&input, &mut |_| {
            turns.next().map_or(Break(()), |turn| Continue(turn % 5 == 0))
        });
    }
});
