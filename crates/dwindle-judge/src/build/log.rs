//! What a compiler's log says of a build that failed.

patterns! {
    // Not in a line that quotes the source, which is indented or numbered.
    ERROR = r"(?i)^(\S.*)?(error|fatal|undefined reference|multiple definition|ld: (cannot|unrecognized)|错误)";
    PLACE_BELOW = r#"^\s*(?:--> (.*)|File "(.*)", line (\d+))$"#;
    SCRATCH = r"\S*\.dwindle-\w+[/\\]\S*?([^/\\\s]+:)";
    FAR_RELOCATION = r"relocation (truncated to fit|overflow|\w+ out of range)|failed to convert GOTPCREL";
    AFTER_COMPILING = r"collect2|linker command failed|linking with|^error: the compiler ";
    RESERVED = r"(?m)^\s*\.(?:zero|space|comm\s+[^,]+,)\s*(\d+)";
}

/// The line that best says why a build failed, with its place.
pub fn first_error(log: &str) -> String {
    let line = log.lines().find(|line| ERROR.is_match(line)).unwrap_or("the compiler failed");
    // Rust and Python give the place on a line of its own.
    let place = log.lines().take(3).find_map(|line| PLACE_BELOW.captures(line)).map(|found| {
        match found.get(1) {
            Some(place) => format!("{}: ", place.as_str()),
            None => format!("{}:{}: ", &found[2], &found[3]),
        }
    });
    place.unwrap_or_default()
        + &SCRATCH.replace_all(line, "$1").chars().take(300).collect::<String>()
}

pub fn is_out_of_address_space(log: &str) -> bool {
    FAR_RELOCATION.is_match(log)
}

pub fn could_depend_on_standard(log: &str) -> bool {
    !AFTER_COMPILING.is_match(log)
}

/// Says why a program with this assembly cannot be linked.
pub fn large_globals(assembly: &[u8]) -> String {
    let assembly = String::from_utf8_lossy(assembly);
    let sizes = RESERVED.captures_iter(&assembly).filter_map(|found| found[1].parse().ok());
    let size = match sizes.fold(0, u64::saturating_add) {
        0 => String::new(),
        bytes => format!("they take {:.1} GB, and ", bytes as f64 / 1e9),
    };
    format!("its global variables are too large: {size}no program can have more than about 2 GB")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_error_has_its_place_in_every_language() {
        for (log, expected) in [
            (
                "ld: in `_start':\n(.text): undefined reference to `main'\ncollect2: error: ld",
                "(.text): undefined reference to `main'",
            ),
            ("a.c:1:5: warning: x\n    1 | int error;\na.c:2:1: error: no", "a.c:2:1: error: no"),
            ("ld: cannot find -lx\ncollect2: error: ld", "ld: cannot find -lx"),
            ("error: expected item\n --> a.rs:1:2\n", "a.rs:1:2: error: expected item"),
            ("  File \"a.py\", line 3\n    print(\nSyntaxError: no", "a.py:3: SyntaxError: no"),
            ("", "the compiler failed"),
        ] {
            assert_eq!(first_error(log), expected);
        }
    }
}
