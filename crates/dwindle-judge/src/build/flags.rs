//! The flags that the user gives a compiler.

use std::env;
use std::path::{self, Path, PathBuf};

use super::Kind;
use crate::files::for_tools;

/// GCC's and Clang's flags that name a folder of headers.
const INCLUDES: [&str; 4] = ["-I", "-isystem", "-iquote", "-idirafter"];
const LIBRARIES: &str = "-L";
/// Java's flag for a list of libraries. We hold each as an include path of the first name.
const CLASS_PATH: [&str; 3] = ["-cp", "-classpath", "--class-path"];

patterns! {
    // Others can run a program or name a file to write, as `-wrapper`, `-fplugin` and `-Wl,` do.
    HARMLESS = concat!(
        r"^-(?:std=[\w+]+|-edition=\d+|[DU]\w+(?:=.*)?|O\w*|W[a-z][a-z\d+-]*(?:=\w+)?|w|lm",
        r"|m(?:32|64|arch=[\w-]+|avx\w*|sse[\d.]*|bmi2?|popcnt)|static|pthread|fwrapv|fno-[a-z-]+)$",
    );
}

/// Each path in them is absolute, so that the compiler may start in any folder.
#[derive(Clone, Default)]
pub struct Flags(Vec<Flag>);

#[derive(Clone)]
struct Flag {
    text: String,
    path: Option<PathBuf>,
    /// Which of [`INCLUDES`] it is.
    include: Option<&'static str>,
}

impl Flags {
    /// Paths in them start at `folder`.
    pub fn new(words: impl IntoIterator<Item = String>, folder: &Path) -> Self {
        let existing = |it: PathBuf| path::absolute(it).ok().filter(|path| path.exists());
        let (mut words, mut flags) = (words.into_iter().peekable(), Vec::new());
        while let Some(mut text) = words.next() {
            if let Some(list) = words.next_if(|_| CLASS_PATH.contains(&&*text)) {
                flags.extend(env::split_paths(&list).map(|it| Flag {
                    text: format!("{text} {}", it.display()),
                    path: existing(folder.join(it)),
                    include: Some(CLASS_PATH[0]),
                }));
                continue;
            }
            let include = INCLUDES.into_iter().find(|name| text.starts_with(name));
            let name = include.or(text.starts_with(LIBRARIES).then_some(LIBRARIES));
            if name == Some(&text) {
                text.extend(words.next_if(|next| !next.starts_with('-')));
            }
            let value = &text[name.map_or(0, str::len)..];
            let path = Some(folder.join(value))
                .filter(|it| !value.is_empty() && (name.is_some() || it.is_file()));
            let path = path.and_then(existing);
            let include = include.filter(|_| !value.is_empty());
            if let Some(absolute) = path.clone().map(for_tools).as_deref().and_then(Path::to_str) {
                text = format!("{}{absolute}", name.unwrap_or_default());
            }
            flags.push(Flag { text, path, include });
        }
        Self(flags)
    }

    /// Those that say where headers are. These suit every program, and the rest only one compiler.
    pub fn includes(&self) -> Self {
        Self(self.0.iter().filter(|flag| flag.include.is_some()).cloned().collect())
    }

    /// The first that could make a compiler do more than build the program.
    pub fn first_unsafe(&self) -> Option<&str> {
        let is_harmless = |it: &&Flag| it.include.is_some() || HARMLESS.is_match(&it.text);
        self.0.iter().find(|it| !is_harmless(it)).map(|it| &*it.text)
    }

    /// The folders of headers that they name.
    pub fn include_paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(|it| it.include.is_some()).filter_map(|it| it.path.as_deref())
    }

    /// The first include path that does not exist.
    pub fn missing_include(&self) -> Option<&str> {
        self.0.iter().find(|it| it.include.is_some() && it.path.is_none()).map(|it| &*it.text)
    }

    pub fn are_all_includes(&self) -> bool {
        self.0.iter().all(|flag| flag.include.is_some())
    }

    pub(super) fn words(&self, language: Kind) -> impl Iterator<Item = &str> {
        self.suiting(language).filter(|it| !it.is_class_path()).map(|flag| flag.text.as_str())
    }

    pub(super) fn class_path(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(|it| it.is_class_path()).filter_map(|it| it.path.as_deref())
    }

    /// The files and folders that they name.
    pub(super) fn paths(&self, language: Kind) -> impl Iterator<Item = &Path> {
        self.suiting(language).filter_map(|flag| flag.path.as_deref())
    }

    fn suiting(&self, language: Kind) -> impl Iterator<Item = &Flag> {
        self.0.iter().filter(move |flag| match (flag.include, language) {
            _ if flag.is_class_path() => language == Kind::Java,
            (None, _) | (_, Kind::C | Kind::Cpp) | (Some("-I"), Kind::Pascal) => true,
            _ => false,
        })
    }
}

impl Flag {
    fn is_class_path(&self) -> bool {
        self.include == Some(CLASS_PATH[0])
    }
}
