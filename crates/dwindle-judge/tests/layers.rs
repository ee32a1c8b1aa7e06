//! The judge's modules use each other in one direction only.

use std::fs;
use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

/// Each may use only those after it.
const LAYERS: [&str; 5] = ["problems", "search", "diagnose", "build", "run"];

#[test]
fn no_layer_uses_an_earlier_one() {
    for (at, layer) in LAYERS.iter().enumerate().skip(1) {
        let earlier = format!(r"crate::(\{{[^;]*)?\b({})\b", LAYERS[..at].join("|"));
        let earlier = Regex::new(&earlier).unwrap();
        for entry in WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let path = entry.unwrap().into_path();
            let uses_earlier =
                path.is_file() && earlier.is_match(&fs::read_to_string(&path).unwrap());
            assert!(!uses_earlier, "{}", path.display());
        }
    }
}
