//! A problem as the folder that an online judge imports.

mod hydro;
mod kattis;
mod statement;

use crate::cases::Test;

pub use self::hydro::hydro;
pub use self::kattis::kattis;

/// Each path, with `/` between its parts, and its content.
pub type Files = Vec<(String, String)>;

fn file(path: impl Into<String>, content: impl Into<String>) -> (String, String) {
    (path.into(), content.into())
}

fn test_files(folder: &str, test: &Test, answer_extension: &str) -> [(String, String); 2] {
    let (name, [input, answer]) = (test.name(), test.solved.texts());
    [
        file(format!("{folder}/{name}.in"), input),
        file(format!("{folder}/{name}.{answer_extension}"), answer),
    ]
}
