//! The languages that we build, each as judges do: optimised, and with `ONLINE_JUDGE` defined.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use regex_lite::Regex;

use super::java;

/// Finds syntax errors without running the file or leaving a cache beside it.
const PYTHON_CHECK: &str =
    "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// The warnings about bugs that are not on by default.
const WARNINGS: [&str; 5] =
    ["-Wreturn-type", "-Wformat", "-Wuninitialized", "-Warray-bounds", "-Wsequence-point"];

/// With recovery, a run goes on past its first flaw, which is often not the clearest.
const SANITIZERS: &[&str] = &[
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fsanitize-recover=address",
    "-D_GLIBCXX_ASSERTIONS",
    "-w",
];

/// Left to itself, the JVM spends a large machine's memory and cores on garbage.
const THRIFTY_JVM: [&str; 5] =
    ["-XX:+UseSerialGC", "-XX:MinHeapFreeRatio=10", "-Xms64m", "-Xmn32m", "-XX:-UsePerfData"];
const LARGEST_JVM_STACK: u64 = 1 << 30;

pub static ALL: &[Language] = &[
    Language {
        extensions: &["cpp", "cc", "cxx"],
        tool: Tool { name: if cfg!(windows) { "g++" } else { "c++" }, variable: "CXX" },
        defaults: &["-O2", "-std=gnu++2a"],
        checks: SANITIZERS,
        is_native: true,
        prepare: |build, compiler| Ok(like_gcc(build, compiler, "c++")),
    },
    Language {
        extensions: &["c"],
        tool: Tool { name: if cfg!(windows) { "gcc" } else { "cc" }, variable: "CC" },
        defaults: &["-O2"],
        checks: SANITIZERS,
        is_native: true,
        prepare: |build, compiler| Ok(like_gcc(build, compiler, "c")),
    },
    Language {
        extensions: &["rs"],
        tool: Tool { name: "rustc", variable: "RUSTC" },
        defaults: &["-O", "--edition=2021", "--crate-name=main"],
        checks: &["-Coverflow-checks=on", "-Cdebuginfo=line-tables-only"],
        is_native: true,
        prepare: rust,
    },
    Language {
        extensions: &["pas"],
        tool: Tool { name: "fpc", variable: "FPC" },
        defaults: &["-O2", "-gl"],
        checks: &[],
        is_native: true,
        prepare: pascal,
    },
    Language {
        extensions: &["java"],
        tool: Tool { name: "javac", variable: "JAVAC" },
        defaults: &[],
        checks: &[],
        is_native: false,
        prepare: java,
    },
    Language {
        extensions: &["py"],
        tool: Tool { name: if cfg!(windows) { "python" } else { "python3" }, variable: "PYTHON" },
        defaults: &[],
        checks: &[],
        is_native: false,
        prepare: python,
    },
];

pub struct Language {
    pub extensions: &'static [&'static str],
    pub tool: Tool,
    /// Each gives way to a flag of the same name from the user.
    pub defaults: &'static [&'static str],
    /// What a build for diagnosis adds. Without any, there is no such build.
    pub checks: &'static [&'static str],
    pub is_native: bool,
    /// Gives the tool its arguments, and returns the command that runs what it builds.
    pub prepare: fn(&Build, &mut Command) -> io::Result<Vec<OsString>>,
}

pub struct Tool {
    name: &'static str,
    /// The environment variable that names another.
    pub variable: &'static str,
}

pub struct Build<'a> {
    pub source: &'a Path,
    /// Empty, and kept for as long as the program.
    pub folder: &'a Path,
    pub flags: &'a [&'a str],
    /// In bytes, for a runtime that ignores the system's limit.
    pub stack: u64,
}

impl Tool {
    pub fn program(&self) -> OsString {
        let named = env::var_os(self.variable).filter(|name| !name.is_empty());
        let program = PathBuf::from(named.unwrap_or(self.name.into()));
        // A run may start in another folder.
        let is_path = program.components().count() > 1;
        path::absolute(&program).ok().filter(|_| is_path).unwrap_or(program).into()
    }
}

impl Build<'_> {
    fn executable(&self) -> OsString {
        self.folder.join("main").with_extension(env::consts::EXE_EXTENSION).into()
    }
}

/// The language is named, since gcc knows only some spellings of each extension.
fn like_gcc(build: &Build, compiler: &mut Command, language: &str) -> Vec<OsString> {
    compiler.args(WARNINGS).args(["-DONLINE_JUDGE", "-x", language]).arg(build.source);
    compiler.args(["-x", "none"]).args(build.flags).args(["-lm", "-o"]).arg(build.executable());
    vec![build.executable()]
}

fn rust(build: &Build, compiler: &mut Command) -> io::Result<Vec<OsString>> {
    compiler.args(["--cfg", "ONLINE_JUDGE"]).args(build.flags).arg(build.source);
    compiler.arg("-o").arg(build.executable());
    Ok(vec![build.executable()])
}

/// Free Pascal writes the source's name into a script for the linker, so it gets a plain one.
fn pascal(build: &Build, compiler: &mut Command) -> io::Result<Vec<OsString>> {
    let copy = build.folder.join("main.pas");
    fs::copy(build.source, &copy)?;
    compiler.args(["-l-", "-v0", "-dONLINE_JUDGE"]).args(build.flags).arg(copy);
    Ok(vec![build.executable()])
}

/// javac wants the file named after its public class, and refuses a byte-order mark or a comment
/// in another encoding.
fn java(build: &Build, compiler: &mut Command) -> io::Result<Vec<OsString>> {
    let text = String::from_utf8_lossy(&fs::read(build.source)?).replace('\u{feff}', "");
    let names = java::Names::of(&text);
    let copy = build.folder.join(names.file);
    fs::write(&copy, text)?;
    compiler.args(["-encoding", "UTF-8", "-d"]).arg(build.folder).args(build.flags).arg(copy);

    let stack = format!("-Xss{}", build.stack.min(LARGEST_JVM_STACK));
    let mut command = vec![Tool { name: "java", variable: "JAVA" }.program()];
    command.extend(THRIFTY_JVM.map(OsString::from));
    command.extend([&stack, "-DONLINE_JUDGE=true", "-cp"].map(OsString::from));
    command.extend([build.folder.into(), names.main_class.into()]);
    Ok(command)
}

fn python(build: &Build, interpreter: &mut Command) -> io::Result<Vec<OsString>> {
    // Where it stands, a `queue.py` that imports `queue` would import itself.
    let (text, stem) = (fs::read(build.source)?, build.source.file_stem().unwrap_or_default());
    let import =
        format!(r"(?m)^\s*(import|from) {}\b", regex_lite::escape(&stem.to_string_lossy()));
    let mut script = build.source.to_owned();
    if Regex::new(&import).is_ok_and(|import| import.is_match(&String::from_utf8_lossy(&text))) {
        script = build.folder.join("main.py");
        fs::write(&script, text)?;
    }
    interpreter.args(build.flags);
    let start = [interpreter.get_program()].into_iter().chain(interpreter.get_args());
    let command = start.chain([script.as_os_str()]).map(OsString::from).collect();
    interpreter.args(["-c", PYTHON_CHECK]).arg(build.source);
    Ok(command)
}
