//! The languages that we build, each as judges do: optimised, and with `ONLINE_JUDGE` defined.

use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::toolchain::{Installation, Probe, Tool, Toolchain};
use super::{Builder, Checks, Platform, Source, checks, gcc, java, python, stack};
use crate::Result;
use crate::files::{for_tools, has_extension};
use crate::run::Workspace;

const VERSION: Probe = Probe { arguments: &["--version"], read: |_| Installation::default() };

/// What GCC and Clang read from the environment.
const GCC_SEARCH_PATHS: &[&str] = &[
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "C_INCLUDE_PATH",
    "LIBRARY_PATH",
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
];

static ALL: [Language; 6] = [
    Language {
        kind: Kind::Cpp,
        online_judge: Some("-DONLINE_JUDGE"),
        extensions: &["cpp", "cc", "cxx", "c++"],
        tool: Tool { name: if cfg!(windows) { "g++" } else { "c++" }, variable: "CXX" },
        probe: Some(VERSION),
        defaults: &["-O2"],
        standards: &[
            Standard { name: "C++20", flag: "-std=gnu++2a", version: 202002 },
            Standard { name: "C++17", flag: "-std=gnu++17", version: 201703 },
            Standard { name: "C++14", flag: "-std=gnu++14", version: 201402 },
            Standard { name: "C++23", flag: "-std=gnu++2b", version: 202302 },
            // The last to have `gets`.
            Standard { name: "C++11", flag: "-std=gnu++11", version: 201103 },
        ],
        checks: checks::FLAGS,
        search_variables: GCC_SEARCH_PATHS,
        prepare: gcc::prepare,
        toolchain: OnceLock::new(),
    },
    Language {
        kind: Kind::C,
        online_judge: Some("-DONLINE_JUDGE"),
        extensions: &["c"],
        tool: Tool { name: if cfg!(windows) { "gcc" } else { "cc" }, variable: "CC" },
        probe: Some(VERSION),
        defaults: &["-O2"],
        standards: &[
            Standard { name: "C11", flag: "-std=gnu11", version: 201112 },
            Standard { name: "C23", flag: "-std=gnu2x", version: 202311 },
        ],
        checks: checks::FLAGS,
        search_variables: GCC_SEARCH_PATHS,
        prepare: gcc::prepare,
        toolchain: OnceLock::new(),
    },
    Language {
        kind: Kind::Rust,
        online_judge: Some("--cfg=ONLINE_JUDGE"),
        extensions: &["rs"],
        tool: Tool { name: "rustc", variable: "RUSTC" },
        probe: Some(Probe {
            arguments: &["--print", "sysroot"],
            read: |sysroot| {
                let program =
                    Path::new(sysroot.trim()).join("bin/rustc").with_extension(EXE_EXTENSION);
                Installation { program: Some(program), ..Installation::default() }
            },
        }),
        defaults: &["-O", "--crate-name=main"],
        standards: &[
            Standard { name: "Rust 2021", flag: "--edition=2021", version: 2021 },
            Standard { name: "Rust 2024", flag: "--edition=2024", version: 2024 },
        ],
        checks: &["-Coverflow-checks=on", "-Cdebuginfo=line-tables-only"],
        search_variables: &[],
        prepare: rust,
        toolchain: OnceLock::new(),
    },
    Language {
        kind: Kind::Pascal,
        online_judge: Some("-dONLINE_JUDGE"),
        extensions: &["pas", "pp", "lpr"],
        tool: Tool { name: "fpc", variable: "FPC" },
        probe: None,
        defaults: &["-O2", "-gl"],
        standards: &[],
        checks: &["-O-", "-Cr", "-Co"],
        search_variables: &[],
        prepare: pascal,
        toolchain: OnceLock::new(),
    },
    Language {
        kind: Kind::Java,
        online_judge: None,
        extensions: &["java"],
        tool: Tool { name: "javac", variable: "JAVAC" },
        probe: None,
        defaults: &[],
        standards: &[],
        checks: &[],
        search_variables: &["CLASSPATH"],
        prepare: java::prepare,
        toolchain: OnceLock::new(),
    },
    Language {
        kind: Kind::Python,
        online_judge: None,
        extensions: &["py", "pyw"],
        tool: Tool { name: if cfg!(windows) { "python" } else { "python3" }, variable: "PYTHON" },
        probe: Some(Probe {
            arguments: &["-X", "utf8", "-c", python::PROBE],
            read: python::installation,
        }),
        defaults: &[],
        standards: &[],
        checks: &[],
        search_variables: &["PYTHONPATH"],
        prepare: python::prepare,
        toolchain: OnceLock::new(),
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Cpp,
    C,
    Rust,
    Pascal,
    Java,
    Python,
}

pub struct Language {
    pub kind: Kind,
    pub extensions: &'static [&'static str],
    pub tool: Tool,
    probe: Option<Probe>,
    /// The compiler's flag that defines that name.
    pub(super) online_judge: Option<&'static str>,
    /// Each gives way to a flag of the same name from the user.
    pub(super) defaults: &'static [&'static str],
    /// Those that judges offer, in the order in which they are tried.
    pub(super) standards: &'static [Standard],
    /// What the checked build adds. Without any, there is no such build.
    pub(super) checks: &'static [&'static str],
    /// The environment variables that list folders of libraries.
    search_variables: &'static [&'static str],
    pub(super) prepare: fn(&Build) -> Result<Recipe>,
    toolchain: OnceLock<Result<Toolchain>>,
}

pub struct Standard {
    pub name: &'static str,
    pub(super) flag: &'static str,
    /// It grows with the year. A compiler that has only a draft reports a smaller one.
    version: u32,
}

/// One attempt to build a source.
pub struct Build<'a> {
    pub builder: &'a Builder,
    pub source: &'a Source,
    pub toolchain: &'a Toolchain,
    pub workspace: &'a Workspace,
    pub flags: &'a [&'a str],
    pub platform: Platform,
    pub checks: Checks,
}

impl Build<'_> {
    pub fn is_for_jury(&self) -> bool {
        self.builder.is_for_jury()
    }
}

/// What to give the compiler, and how to run what it makes.
#[derive(Default)]
pub struct Recipe {
    pub arguments: Vec<OsString>,
    /// Without this, the compiler takes `-o` and makes an executable, which may be cached.
    pub command: Option<Vec<OsString>>,
    pub environment: Vec<(OsString, OsString)>,
    /// For a fork server, this script starts the last word of the command.
    pub launcher: Option<PathBuf>,
    /// A copy of the source whose path may turn up in messages.
    pub copy: Option<PathBuf>,
}

impl Language {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        ALL.iter()
    }

    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        ALL.iter().find(|each| each.extensions.iter().any(|&known| known == extension))
    }

    /// Whether it compiles to machine code. Judges often give the others more time and memory.
    pub fn is_native(&self) -> bool {
        !matches!(self.kind, Kind::Java | Kind::Python)
    }

    pub fn is_c_family(&self) -> bool {
        matches!(self.kind, Kind::C | Kind::Cpp)
    }

    /// Those whose flags the compiler knows, in the order in which they are tried.
    pub(super) fn known_standards(&self) -> impl Iterator<Item = &'static Standard> {
        self.standards.iter().filter(|standard| self.version_with(standard).is_some())
    }

    /// What an old compiler has in place of the usual standard, such as "C++14 with parts of C++17".
    pub(super) fn old_standard(&self) -> Option<String> {
        let newest = self.known_standards().next()?;
        let version = self.version_with(newest).filter(|&it| it < self.standards[0].version)?;
        let whole = self.standards.iter().filter(|it| it.version <= version);
        Some(match whole.max_by_key(|it| it.version) {
            Some(whole) if whole.version == newest.version => whole.name.into(),
            Some(whole) => format!("{} with parts of {}", whole.name, newest.name),
            None => format!("parts of {}", newest.name),
        })
    }

    fn version_with(&self, standard: &Standard) -> Option<u32> {
        match self.toolchain() {
            Ok(toolchain) if self.is_c_family() => toolchain.standard_with(self, standard.flag),
            _ => Some(standard.version),
        }
    }

    /// It changes with the compiler or the interpreter.
    pub fn tool_identity(&self) -> Option<&str> {
        Some(&self.toolchain().ok()?.identity)
    }

    pub fn is_pypy(&self) -> bool {
        self.tool_identity().is_some_and(|identity| identity.contains("PyPy"))
    }

    /// Each such variable that is set, with its folders by their absolute paths. An empty entry
    /// would mean the current folder, but is usually a stray separator.
    pub(super) fn search_paths(&self) -> Vec<(&'static str, Vec<PathBuf>)> {
        // Java's list usually has `.` beside its jars, and that is no library.
        let is_library = |path: &PathBuf| self.kind != Kind::Java || path.is_file();
        let folders = |list| {
            env::split_paths(&list).flat_map(std::path::absolute).filter(is_library).collect()
        };
        let variables = self.search_variables.iter();
        variables.filter_map(|&name| Some((name, folders(env::var_os(name)?)))).collect()
    }

    pub(super) fn toolchain(&self) -> Result<&Toolchain> {
        let found = self.toolchain.get_or_init(|| Toolchain::find(&self.tool, self.probe.as_ref()));
        found.as_ref().map_err(Clone::clone)
    }
}

impl Recipe {
    pub fn add(&mut self, arguments: impl IntoIterator<Item: Into<OsString>>) -> &mut Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }
}

fn joined(flag: &str, path: impl AsRef<Path>) -> OsString {
    [flag.as_ref(), path.as_ref().as_os_str()].into_iter().collect()
}

/// Built where it stands, because its modules are found from there.
fn rust(build: &Build) -> Result<Recipe> {
    let (mut recipe, folder) = (Recipe::default(), build.source.folder());
    let mut without_folder = joined("--remap-path-prefix=", &folder);
    without_folder.push("=");
    let path = folder.join(build.source.path.file_name().unwrap_or_default());
    recipe.add(stack::flag(build).map(|flag| format!("-Clink-arg={flag}")));
    recipe.add(build.flags).add([without_folder, path.into()]);
    Ok(recipe)
}

/// Free Pascal writes the source's name into a script for the linker, so it gets a plain one.
fn pascal(build: &Build) -> Result<Recipe> {
    let copy = build.workspace.write("main.pas", &build.source.text)?;
    let (folder, scratch) = (for_tools(build.source.folder()), build.workspace.folder());
    let mut recipe = Recipe::default();
    // Lazarus builds its projects so, and an `integer` then has 32 bits.
    if has_extension(&build.source.path, &["lpr"]) {
        recipe.add(["-Mobjfpc", "-Scghi"]);
    }
    // With `-B`, no unit is taken from an earlier build, which had other flags.
    recipe.add(["-l-", "-v0", "-B"]).add(build.is_for_jury().then_some("-Sa")).add(build.flags);
    // It looks for a folder in the list of the one above, which confinement may hide.
    build.workspace.alias(&folder, "units");
    for folder in [folder, scratch.join("units")] {
        recipe.add([joined("-Fu", &folder), joined("-Fi", &folder)]);
    }
    recipe.add([joined("-FU", scratch)]);
    recipe.add([&copy]);
    let command = Some(vec![copy.with_extension(EXE_EXTENSION).into()]);
    Ok(Recipe { command, copy: Some(copy), ..recipe })
}
