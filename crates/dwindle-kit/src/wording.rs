//! Prose: the languages that it comes in, and numbers within it.

use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    /// Simplified.
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// As users give it, and as links keep it.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// The locale names that are taken for the code.
    pub fn aliases(self) -> [&'static str; 2] {
        match self {
            Self::English => ["en-US", "en_US"],
            Self::Chinese => ["zh-CN", "zh_CN"],
        }
    }

    pub fn of_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|each| each.code() == code || each.aliases().contains(&code))
    }

    /// As HTML names it, so that a browser picks the right forms of characters.
    pub fn html_tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-Hans",
        }
    }
}

/// The same text in English and in Chinese, for when the language is not yet known. It displays as
/// English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phrase<T = &'static str>(pub T, pub T);

impl<T> Phrase<T> {
    pub fn of(say: impl Fn(Language) -> T) -> Self {
        Self(say(Language::English), say(Language::Chinese))
    }

    pub fn get(&self, language: Language) -> &T {
        match language {
            Language::English => &self.0,
            Language::Chinese => &self.1,
        }
    }
}

impl<T: Display> Display for Phrase<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Declares a type `Words`, which has a method for each phrase that says it in the type's language.
///
/// A phrase is `name(slots) => English, Chinese;`. The build fails if a translation is missing, or
/// has a slot more or less. `Words::templates` gives the same phrases to a page's scripts, which
/// set `s_i`, `->` and backticks in proper type.
#[macro_export]
macro_rules! words {
    ($($name:ident($($slot:ident),*) => $english:literal, $chinese:literal;)*) => {
        #[derive(Clone, Copy)]
        pub struct Words(pub $crate::wording::Language);

        $(const _: () = assert!(!$chinese.is_ascii(), concat!(stringify!($name), " is untranslated"));)*

        #[allow(dead_code, reason = "some phrases are only for scripts, and some tables for none")]
        impl Words {
            $(pub fn $name(self, $($slot: impl ::std::fmt::Display),*) -> String {
                match self.0 {
                    $crate::wording::Language::English => format!($english, $($slot = $slot),*),
                    $crate::wording::Language::Chinese => format!($chinese, $($slot = $slot),*),
                }
            })*

            pub fn templates(self) -> $crate::wording::Templates {
                let pairs = match self.0 {
                    $crate::wording::Language::English => [$((stringify!($name), $english)),*],
                    $crate::wording::Language::Chinese => [$((stringify!($name), $chinese)),*],
                };
                pairs.into()
            }
        }
    };
}

/// Phrases by name, with their `{slots}` still empty.
pub type Templates = std::collections::BTreeMap<&'static str, &'static str>;

/// Like `1 person` or `2 people`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// How many decimal digits it takes.
pub fn digits(number: u64) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}
