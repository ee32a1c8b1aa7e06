//! Where a language's compiler or interpreter is, and what it needs to read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fs};

use super::cache;
use crate::{Error, Result};

/// Sanitizers and PyPy need `/proc`, and the JVM counts processors in `/sys`.
const SYSTEM_FILES: [&str; 8] = [
    "/usr/share",
    "/nix/store",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

patterns! {
    // Not the whole of a prefix, which may be a home folder.
    PART_OF_A_PREFIX = r"^(bin|lib.*|include|conf|jre|pyvenv\.cfg|.*-linux-.*)$";
    SETTINGS = r"^(ld[.-]|localtime$|java|fpc|python|pypy|clang)";
}

pub struct Tool {
    pub name: &'static str,
    /// The environment variable that names another.
    pub variable: &'static str,
}

/// What a tool is asked about itself.
pub struct Probe {
    pub arguments: &'static [&'static str],
    /// From the answer, the real program behind a version manager's stand-in.
    pub program: fn(&str) -> Option<PathBuf>,
}

pub struct Toolchain {
    pub program: PathBuf,
    /// Its answer to the probe, and the size and date of its file.
    pub identity: String,
    has_static_libraries: OnceLock<bool>,
}

impl Tool {
    pub fn find(&self) -> Result<PathBuf> {
        let name =
            env::var_os(self.variable).filter(|name| !name.is_empty()).unwrap_or(self.name.into());
        let cannot = Error::cannot(format!("start {}", name.display()));
        let help = format!("install it, or name another program in {}", self.variable);
        which::which(&name).map_err(|error| cannot(error).help(help))
    }
}

impl Toolchain {
    pub fn find(tool: &Tool, probe: Option<&Probe>) -> Result<Self> {
        let mut program = tool.find()?;
        let mut answer = String::new();
        if let Some(probe) = probe {
            answer = ask(&program, probe.arguments)?;
            program = (probe.program)(&answer).filter(|real| real.is_file()).unwrap_or(program);
        }
        let identity = format!("{answer}\n{program:?} {:?}", cache::stamp(&program));
        Ok(Self { program, identity, has_static_libraries: OnceLock::new() })
    }

    pub fn is_gcc(&self) -> bool {
        self.identity.contains("Free Software Foundation")
    }

    /// Whether GCC or Clang has these static libraries, which are always the same for one toolchain.
    pub fn has_static_libraries(&self, names: &[&str]) -> bool {
        let is_found = |name| {
            let answer = ask(&self.program, &[&format!("-print-file-name={name}")]);
            answer.is_ok_and(|path| Path::new(path.trim()).is_absolute())
        };
        *self.has_static_libraries.get_or_init(|| names.iter().all(is_found))
    }
}

fn ask(program: &Path, arguments: &[&str]) -> Result<String> {
    let action = format!("start {}", program.display());
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output();
    let output = output.map_err(Error::cannot(&action))?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(Error::cannot(action)(String::from_utf8_lossy(&output.stderr).trim())),
    }
}

/// The system's programs and libraries, and those installed with `tools`.
pub fn files<'a>(tools: impl IntoIterator<Item = &'a Path>) -> Vec<OsString> {
    let mut files = Vec::from(SYSTEM_FILES.map(PathBuf::from));
    let mut prefixes = Vec::from(["/", "/usr", "/usr/local"].map(PathBuf::from));
    let tools = tools.into_iter().flat_map(|tool| [Some(tool.into()), tool.canonicalize().ok()]);
    for tool in tools.flatten() {
        let bin = tool.parent().filter(|folder| folder.ends_with("bin"));
        prefixes.extend(bin.and_then(Path::parent).map(Path::to_owned));
        files.push(tool);
    }
    let folders = prefixes.into_iter().map(|prefix| (prefix, &PART_OF_A_PREFIX));
    for (folder, wanted) in folders.chain([("/etc".into(), &SETTINGS)]) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let entries = entries.filter(|entry| wanted.is_match(&entry.file_name().to_string_lossy()));
        files.extend(entries.map(|entry| entry.path()));
    }
    files.sort();
    files.dedup();
    files.into_iter().map(OsString::from).collect()
}
