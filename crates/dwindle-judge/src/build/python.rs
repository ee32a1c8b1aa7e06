//! How a Python script is checked and started, and where it finds its modules.

use std::collections::HashSet;
use std::env;
use std::path::PathBuf;

use super::Source;
use super::language::{Build, Kind, Recipe};
use super::toolchain::Installation;
use crate::{Result, text};

/// Finds syntax errors without running the file. The second argument is its name.
const CHECK: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec')";

/// Prints a line each: the program, the base of the user's packages, the version, and every folder
/// of modules but the current one.
pub const PROBE: &str = "import os, site, sys; print(sys.executable, site.getuserbase(), repr(sys.version), *[it for it in sys.path if it not in ('', os.getcwd())], sep='\\n')";

patterns! {
    IMPORT = r"\b(?:import|from)\s(?:\\\r?\n|\([^)]*\)|.)*";
    HANDLER = r"\b(?:except|suppress|find_spec)\b";
    NAME = r"\w+|\*";
    MEMBER = r"\.(\w+)";
    DEFINITION = r"(?m)^(?:(?:def|class)\s+(\w+)|(\w+)\s*[=:,])";
}

pub fn installation(answer: &str) -> Installation {
    let mut lines = answer.lines().map(PathBuf::from);
    let (program, base) = (lines.next(), lines.next());
    let environment = base.map(|base| ("PYTHONUSERBASE", base.into())).into_iter().collect();
    Installation { program, libraries: lines.skip(1).collect(), environment }
}

pub fn prepare(build: &Build) -> Result<Recipe> {
    // No module can have this name, so the script never imports itself.
    let copy = build.workspace.write("main-script.py", &build.source.text)?;
    // Beside a script that stands alone, `queue.py` is another script, and must not hide `queue`.
    let place = if has_own_modules(build.source) { "0" } else { "len(sys.path)" };
    let startup =
        format!("import os, sys\nsys.path.insert({place}, os.environ['DWINDLE_MODULES'])\n");
    build.workspace.write("sitecustomize.py", startup)?;
    let launcher = Some(build.workspace.write("main-launcher.py", include_str!("launcher.py"))?);
    let users = build.source.language.search_paths().into_iter().flat_map(|(_, folders)| folders);
    let modules = env::join_paths([build.workspace.folder()].into_iter().chain(users));
    let environment = [
        ("PYTHONPATH", modules.unwrap_or_default()),
        ("DWINDLE_MODULES", build.source.folder().into()),
        ("PYTHONDONTWRITEBYTECODE", "1".into()),
        // Windows would otherwise use the code page of its language.
        ("PYTHONUTF8", "1".into()),
    ];
    let environment =
        environment.into_iter().chain(build.toolchain.installation.environment.clone());
    let mut recipe = Recipe::default();
    recipe.add(build.flags);
    let mut command =
        [vec![build.toolchain.program.clone().into()], recipe.arguments.clone()].concat();
    if cfg!(windows) {
        command.push(build.workspace.write("main-stack.py", include_str!("deep_stack.py"))?.into());
    }
    command.push(copy.clone().into());
    // Without `-I`, a module in the current folder could take the place of a standard one.
    recipe.add(["-I", "-X", "utf8", "-c", CHECK]).add([&copy]).add([&build.source.name]);
    let environment = environment.map(|(name, value)| (name.into(), value)).collect();
    Ok(Recipe { command: Some(command), environment, launcher, copy: Some(copy), ..recipe })
}

/// If this script may catch an import's error, another that reads it and prints the missing modules.
pub fn module_finder(source: &Source) -> Option<Source> {
    let may_catch = source.language.kind == Kind::Python
        && HANDLER.is_match(&String::from_utf8_lossy(&source.text));
    may_catch.then(|| Source { text: include_bytes!("missing_module.py").into(), ..source.clone() })
}

/// Whether it imports a package beside it, or uses something that a file beside it defines.
fn has_own_modules(source: &Source) -> bool {
    let code = String::from_utf8_lossy(&source.text);
    let imports = IMPORT.find_iter(&code).flat_map(|it| NAME.find_iter(it.as_str()));
    let imported: HashSet<_> = imports.map(|it| it.as_str()).collect();
    let members = MEMBER.captures_iter(&code).map(|it| it.extract::<1>().1[0]);
    let used: HashSet<_> = members.chain(imported.iter().copied()).collect();
    let defines_one = |module: Vec<u8>| {
        let module = String::from_utf8_lossy(&module);
        let mut defined = DEFINITION.captures_iter(&module).map(|it| it.extract::<1>().1[0]);
        defined.any(|name| used.contains(name) || used.contains("*"))
    };
    imported.iter().map(|name| source.folder().join(name)).any(|path| {
        let file = path.with_extension("py");
        path.join("__init__.py").is_file()
            || file.file_name() != source.path.file_name()
                && text::read(&file).is_ok_and(defines_one)
    })
}
