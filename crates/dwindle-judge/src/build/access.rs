//! What a student's program and its compiler may read, besides the student's own files: the system's
//! programs and libraries, the toolchain, and the libraries that the teacher has pointed it to.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use walkdir::WalkDir;

use super::{Flags, JAVA, Kind, Language, is_header};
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
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];

/// How far below a folder that holds private files its headers are looked for.
const HEADER_DEPTH: usize = 3;

patterns! {
    PART_OF_A_PREFIX = r"^(bin|lib(32|64|x32|exec|_pypy|-python)?|include|conf|jre|pyvenv\.cfg|.*-linux-(gnu|musl))$";
    SETTINGS = r"^(ld[.-]|localtime$|java|fpc|python|pypy|clang)";
}

/// None of these is one of `private`, or holds one.
pub fn readable(language: &Language, flags: &Flags, private: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let private: Vec<_> = private.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let exposed_by = |path: &Path| {
        let path = path.canonicalize().ok()?;
        private.iter().find(|secret| secret.starts_with(&path))
    };
    let is_private = |path: &Path| {
        path.canonicalize().is_ok_and(|path| private.iter().any(|it| path.starts_with(it)))
    };

    let mut paths = toolchain(language)?;
    let listed = language.search_paths().into_iter().flat_map(|(_, folders)| folders);
    for path in listed.chain(flags.paths(language.kind).map(PathBuf::from)) {
        if language.is_native() && path.is_dir() && exposed_by(&path).is_some() {
            let entries = WalkDir::new(path).max_depth(HEADER_DEPTH).into_iter();
            let entries = entries.filter_entry(|entry| !is_private(entry.path())).flatten();
            let files = entries.filter(|entry| entry.file_type().is_file());
            paths.extend(files.map(walkdir::DirEntry::into_path).filter(|path| is_header(path)));
        } else {
            // A library is often linked into such a folder.
            let entries = WalkDir::new(&path).min_depth(1).max_depth(1).into_iter().flatten();
            paths.extend(
                entries.filter(|it| it.path_is_symlink()).map(walkdir::DirEntry::into_path),
            );
            paths.push(path);
        }
    }
    if let Some((path, secret)) = paths.iter().find_map(|path| Some((path, exposed_by(path)?))) {
        let [path, secret] = [path, secret].map(|path| path.display());
        let why = format!("programs may read {path}, so they could read {secret}");
        return Err(Error::system(why).help("keep the two apart"));
    }
    Ok(paths)
}

fn toolchain(language: &Language) -> Result<Vec<PathBuf>> {
    let toolchain = language.toolchain()?;
    let runtime = (language.kind == Kind::Java).then(|| JAVA.find()).transpose()?;
    let tools: Vec<_> = [toolchain.program.clone()].into_iter().chain(runtime).collect();
    let real_tools: Vec<_> = tools.iter().filter_map(|tool| tool.canonicalize().ok()).collect();

    // A script or a link in `~/bin` does not make the home folder a toolchain's.
    let installations = real_tools.iter().filter_map(|tool| prefix(tool));
    let installations = installations.filter(|prefix| has_own_library(prefix, language.kind));
    let environment = prefix(&toolchain.program).filter(|it| it.join("pyvenv.cfg").exists());
    let prefixes =
        SYSTEM_PREFIXES.map(Path::new).into_iter().chain(installations).chain(environment);
    let mut paths: Vec<_> = prefixes.flat_map(|prefix| named(prefix, &PART_OF_A_PREFIX)).collect();
    paths.extend(named(Path::new("/etc"), &SETTINGS).chain(SYSTEM_FILES.map(PathBuf::from)));
    paths.extend(real_tools.into_iter().chain(toolchain.installation.libraries.clone()));
    paths.sort();
    paths.dedup();
    Ok(paths)
}

/// The folder above a tool's `bin`.
fn prefix(tool: &Path) -> Option<&Path> {
    tool.parent().filter(|folder| folder.ends_with("bin"))?.parent()
}

fn has_own_library(prefix: &Path, language: Kind) -> bool {
    let starts: &[&str] = match language {
        Kind::Cpp | Kind::C => &["gcc", "clang"],
        Kind::Rust => &["rustlib"],
        Kind::Pascal => &["fpc"],
        Kind::Java => &["jvm.cfg", "tools.jar"],
        Kind::Python => &["python", "pypy"],
    };
    let folders = ["lib", "lib64", "lib_pypy"].map(|name| fs::read_dir(prefix.join(name)));
    let mut entries = folders.into_iter().flatten().flatten().flatten();
    entries.any(|it| starts.iter().any(|start| it.file_name().to_string_lossy().starts_with(start)))
}

/// The entries of a folder whose names match.
fn named(folder: &Path, pattern: &'static Regex) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|it| pattern.is_match(&it.file_name().to_string_lossy())).map(|it| it.path())
}
