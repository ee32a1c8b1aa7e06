//! Parses a description, and checks that what it makes or offers is valid. Any text after a zero
//! byte is validated against it, and shrunk if it is valid.

#![no_main]

use std::ops::ControlFlow::{Break, Continue};

use dwindle_notation::Description;

libfuzzer_sys::fuzz_target!(|data: &str| {
    let (text, other) = data.split_once('\0').unwrap_or((data, ""));
    let description = match Description::parse(text) {
        Ok(description) => description,
        Err(error) => return assert!(text.get(error.into_parts().span).is_some()),
    };
    for note in description.notes() {
        assert!(text.get(note.clone().into_parts().span).is_some());
    }
    match description.validate(other.as_bytes()) {
        Ok(()) => shrink(&description, other.as_bytes()),
        Err(error) => assert!(other.as_bytes().get(error.into_parts().span).is_some()),
    }
    let Ok(input) = description.make(Some(4), data.len() as u64) else { return };
    assert_eq!(description.measure(&input).err(), None);
    shrink(&description, &input);
});

fn shrink(description: &Description, input: &[u8]) {
    if input.len() >= 100 {
        return;
    }
    let mut turns = 0..30;
    let _ = description.shrink(input, &mut |offer| {
        assert_eq!(description.validate(&offer), Ok(()));
        turns.next().map_or(Break(()), |turn| Continue(turn % 5 == 0))
    });
}
