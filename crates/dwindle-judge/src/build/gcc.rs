//! How GCC and Clang are called.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::language::{Build, Kind, Recipe};
use super::{Checks, Source, checks, stack, windows};
use crate::files::for_tools;
use crate::{Error, Result};

/// The warnings about bugs that are not on by default.
const WARNINGS: [&str; 5] =
    ["-Wreturn-type", "-Wformat", "-Wuninitialized", "-Warray-bounds", "-Wsequence-point"];

/// The header that most contestants include, and that takes most of their build's time.
const EVERYTHING: &str = "bits/stdc++.h";
const DEPENDENCIES: &str = "dependencies";

/// GCC takes a `f.h.gch` in the place of `f.h`, however stale it is, unless some code has come first.
const FIRST_CODE: &str = "typedef int __dwindle_first_code;\n";

patterns! {
    // A macro may stand for a name in quotes.
    QUOTED_INCLUDE = r"#\s*include\s*[^\s<]";
    INCLUDE = r"(?m)^[ \t]*#\s*include\s*\S*";
    CONDITION = r"#\s*if";
}

/// The compiler sees a copy, under the source's own name.
pub fn prepare(build: &Build) -> Result<Recipe> {
    let Build { source, workspace, flags, .. } = *build;
    // In octal, no byte of the name can end the string.
    let name = source.name.bytes().map(|byte| format!("\\{byte:03o}")).collect::<String>();
    let code = build.platform.rewrite(&source.text);
    let first = if can_precompile(build) { "" } else { FIRST_CODE };
    let text = [format!("{first}{}#line 1 \"{name}\"\n", windows::prelude(&code)).into(), code];
    let copy = workspace.write("main", text.concat())?;

    let mut recipe = Recipe::default();
    let language = if source.language.kind == Kind::Cpp { "c++" } else { "c" };
    let (own_folder, scratch) = (for_tools(source.folder()), workspace.folder());
    recipe.add(WARNINGS).add(["-iquote"]).add([&own_folder]);
    // A checker often has `#include <testlib.h>`, and that file beside it.
    if build.is_for_jury() {
        recipe.add(["-idirafter"]).add([&own_folder]);
    }
    if source.language.kind == Kind::Cpp && !build.toolchain.is_gcc() {
        workspace.write(EVERYTHING, include_str!("everything.h"))?;
        recipe.add(["-idirafter"]).add([&scratch]);
    }
    recipe.add(["-x", language]).add([copy]);
    for (name, text) in build.checks.sources(build) {
        recipe.add([workspace.write(format!("{name}-checks"), text)?]);
    }
    // The user's flags come later, and so may set another stack.
    recipe.add(["-x", "none"]).add(stack::flag(build)).add(flags).add(["-lm"]);
    if build.checks != Checks::None {
        checks::write_headers(&scratch).map_err(Error::cannot("write a temporary file"))?;
        recipe.add(["-I"]).add([scratch]);
    }
    recipe.add(links_statically(build).then_some("-static"));
    Ok(recipe)
}

/// Judges do, and such a program starts in half the time. On Windows it might otherwise find another
/// compiler's DLLs, or none.
fn links_statically(Build { source, toolchain, flags, checks, .. }: &Build) -> bool {
    let needs_shared = |flag: &&str| {
        ["-l", "-fsanitize", "-stdlib", "-fopenmp"].iter().any(|start| flag.starts_with(start))
    };
    let libraries = match source.language.kind {
        Kind::C => &["libc.a"][..],
        _ => &["libc.a", "libstdc++.a"],
    };
    let is_possible = || {
        *checks == Checks::None && toolchain.is_gcc() && toolchain.has_static_libraries(libraries)
    };
    !flags.iter().any(needs_shared) && (cfg!(windows) || cfg!(target_os = "linux") && is_possible())
}

pub fn has_quoted_include(source: &Source) -> bool {
    QUOTED_INCLUDE.is_match(&String::from_utf8_lossy(&source.text))
}

/// Whether that header is the first that the compiler reads, so that it can take no other precompiled
/// one. Clang uses one only if it is forced in, which would hide a missing include.
pub fn can_precompile(Build { source, toolchain, .. }: &Build) -> bool {
    let code = String::from_utf8_lossy(&source.text);
    let first = INCLUDE.find(&code).filter(|it| it.as_str().contains(EVERYTHING));
    let may_be_another = |start| CONDITION.is_match(&code[..start]) && has_quoted_include(source);
    source.language.kind == Kind::Cpp
        && toolchain.is_gcc()
        && first.is_some_and(|it| !may_be_another(it.start()))
}

/// The arguments that precompile the header into `folder`. With that on the include path, GCC uses
/// it where it fits the source, and reads the real header otherwise.
pub fn precompile(build: &Build, folder: &Path) -> io::Result<Vec<OsString>> {
    let header = folder.join(EVERYTHING);
    fs::create_dir(folder.join("bits"))?;
    fs::write(&header, format!("#include_next <{EVERYTHING}>\n"))?;
    if build.checks != Checks::None {
        checks::write_headers(folder)?;
    }
    let mut recipe = Recipe::default();
    recipe.add(["-w"]).add(build.flags).add(["-I"]).add([folder]);
    recipe.add(["-MD", "-MF"]).add([folder.join(DEPENDENCIES)]).add(["-x", "c++-header"]);
    recipe.add([&header]).add(["-o"]).add([header.with_extension("h.gch")]);
    Ok(recipe.arguments)
}

/// The files that went into the header in `folder`.
pub fn precompiled_inputs(folder: &Path) -> Option<Vec<PathBuf>> {
    prerequisites(&fs::read_to_string(folder.join(DEPENDENCIES)).ok()?)
}

/// Those of the first rule of a makefile, as compilers write it.
pub fn prerequisites(makefile: &str) -> Option<Vec<PathBuf>> {
    let makefile = makefile.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0");
    let makefile = makefile.replace("$$", "$").replace("\\#", "#");
    let names =
        makefile.lines().next()?.split_once(": ")?.1.split(' ').filter(|name| !name.is_empty());
    let paths = names.map(|name| std::path::absolute(name.replace('\0', " ")).ok());
    // A name with some other escape in it is not found, and then nothing is cached.
    paths.map(|path| path.filter(|path| path.exists())).collect()
}
