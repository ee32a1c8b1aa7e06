//! How each author's programs are built and confined.

use std::path::{Path, PathBuf};

use super::Settings;
use crate::build::{Author, Builder, Language, Platform, Program, Source};
use crate::problems::package::Format;
use crate::problems::{Root, has_role};
use crate::run::Limits;
use crate::{Error, Result, run};

patterns! {
    PYTHON_2 = r"^#!.*\b(?:python|pypy)2";
    // Comments, and the files that a compiler reads, are passed over.
    FILE_NAME = r#"(?m)(?:^\s*#\s|//|#\s*include|\binclude\w*!).*|["']/?([^"'\s]+\.\w+)["']"#;
}

impl Settings {
    /// For the programs under test.
    pub fn builder(&self, author: Author) -> Builder {
        let usual = Limits::default();
        let is_polygon = self.root.as_ref().is_some_and(|it| it.format == Some(Format::Polygon));
        Builder {
            author,
            flags: self.flags(),
            platform: if self.runs_windows { Platform::Windows } else { Platform::Native },
            confines: !self.is_unconfined && run::can_confine(),
            is_olympiad: self.files.is_some() && !is_polygon,
            stack: self
                .limits
                .memory
                .map_or(usual, |bytes| usual.with_memory(bytes))
                .stack
                .max(usual.stack),
        }
    }

    /// The jury's programs may have either platform's habits.
    pub(super) fn jury_builder(&self) -> Builder {
        let (flags, platform) = (self.flags().includes(), Platform::WindowsWithNativeLong);
        let builder = self.builder(Author::Jury);
        Builder { flags, platform, is_olympiad: false, stack: 2 * builder.stack, ..builder }
    }

    /// The package or the zip file that a program came in, if any.
    pub(super) fn foreign_root(&self, path: &Path) -> Option<&Root> {
        self.root.as_ref().filter(|root| root.is_foreign() && root.holds(path))
    }

    /// With stricter confinement, if the program is other people's.
    pub(super) fn builder_of(&self, path: &Path, builder: Builder) -> Builder {
        match self.foreign_root(path) {
            Some(root) => Builder { author: Author::Package(root.folder().into()), ..builder },
            None => builder,
        }
    }

    /// Builds a program that the problem names.
    pub fn load_as(&self, path: &Path, builder: Builder) -> Result<Program> {
        let Some(name) = self.foreign_root(path).map(|root| root.show(path)) else {
            return builder.load(path);
        };
        if !builder.confines && !self.is_unconfined {
            let why =
                format!("{name} is other people's code, and cannot be confined on this system");
            return Err(Error::usage(why, "if you trust the package, pass --unconfined"));
        } else if Language::of(path).is_none() {
            return Err(Error::system(format_args!("cannot build {name}: {}", Source::rule())));
        }
        self.builder_of(path, builder).build(&Source { name, ..Source::read(path)? })
    }

    /// Builds one of the jury's.
    pub(crate) fn load(&self, path: &Path) -> Result<Program> {
        let program = self.load_as(path, self.jury_builder())?;
        if program.source().is_some_and(|it| PYTHON_2.is_match(&String::from_utf8_lossy(&it.text)))
        {
            let why = format!("{} is for Python 2, and we run only Python 3", program.name());
            return Err(Error::system(why)
                .help("port it, minding `/` and `input`, and correct its first line"));
        }
        Ok(program)
    }

    /// The same for one that is no solution, and so may count on a file beside it.
    pub(super) fn load_tool(&self, path: &Path) -> Result<Program> {
        let program = self.load(path)?;
        let Some(file) = program.source().and_then(data_file) else { return Ok(program) };
        let why = format!(
            "{} names {file}, which it would not find, since it runs in an empty folder",
            program.name()
        );
        Err(Error::system(why).help("put that file's data in the source"))
    }

    pub(super) fn load_any_tool(&self, path: &Option<PathBuf>) -> Result<Option<Program>> {
        path.as_deref().map(|path| self.load_tool(path)).transpose()
    }
}

/// A file beside the source that it names in a string. One that is named like a test's is for runs by hand.
fn data_file(source: &Source) -> Option<String> {
    let code = String::from_utf8_lossy(&source.text);
    let names = FILE_NAME.captures_iter(&code).filter_map(|it| Some(it.get(1)?.as_str()));
    let mut data = names.filter(|it| Language::of(it.as_ref()).is_none() && !has_role(it.as_ref()));
    data.find(|it| source.path.with_file_name(it).is_file()).map(Into::into)
}
