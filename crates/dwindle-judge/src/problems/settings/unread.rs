//! Settings that lie in or around a problem's folder, and would not be read.

use std::fs;
use std::path::{Path, PathBuf};

use crate::archive::is_zip;
use crate::files::{has_extension, is_hidden, shown};
use crate::problems::package::{self, Format};
use crate::problems::root::OWN_FILE;
use crate::problems::{Root, pairing, root};
use crate::{Error, Result};

const EXTENSIONS: [&str; 5] = ["ini", "toml", "xml", "yaml", "yml"];

/// The settings of UOJ, DMOJ, CMS, SYZOJ, an older Hydro and Library Checker.
const OTHER_JUDGES: [&str; 6] =
    ["problem.conf", "init.yml", "task.yaml", "data.yml", "config.ini", "info.toml"];

patterns! {
    // Many other programs have a `config.yaml` too.
    HYDRO_KEY = r"(?m)^(?:time|memory|checker(?:_type)?|interactor|filename|subtasks|cases):";
    OURS = r"^dwindle\.(?:cfg|conf|ini|json|ya?ml)$";
}

/// A generator, a `tests.zip` or a folder such as `data/secret` would be judged without its problem's
/// limits and checker.
pub fn refuse_part_of_problem(part: &Path) -> Result<()> {
    let is_whole = |above: &&Path| match Format::of(above) {
        Some(Format::Hydro) => Format::files()
            .flat_map(|it| fs::read_to_string(above.join(it)))
            .any(|it| HYDRO_KEY.is_match(&it)),
        _ => root::is_problem(above),
    };
    let place = part.canonicalize().unwrap_or_default();
    let Some(problem) = place.ancestors().skip(1).find(is_whole) else { return Ok(()) };
    let why = format!("the settings in {} would not be used", problem.display());
    let key = if part.is_dir() || is_zip(part) {
        ""
    } else {
        ", with this as the `input` in its dwindle.toml"
    };
    Err(Error::system(why)
        .help(format_args!("give that folder{key}, or copy {} out of it", shown(part))))
}

/// Our own file overrides a package only from within it. What `package` wrote has those settings already.
pub(super) fn refuse_own_file_outside(root: &Root) -> Result<()> {
    if root.join(OWN_FILE).exists() || root::is_export(root.folder()) {
        return Ok(());
    }
    let place = root.place().canonicalize().unwrap_or_default();
    let Some(file) = place.ancestors().map(|it| it.join(OWN_FILE)).find(|it| it.is_file()) else {
        return Ok(());
    };
    let help =
        "move it into the package's folder, unpacking any zip file; or move the package away";
    Err(Error::system(format_args!("{} would not be used", file.display())).help(help))
}

/// Any file at any depth that is called like settings must be one that we read.
pub(super) fn refuse_unread_settings(root: &Root) -> Result<()> {
    let (mut names, mut problems) = root.contents(&root.join(""))?;
    // A package's own folder of tests may look like a problem.
    problems.retain(|it| !root.is_package() || root::is_export(&root.join(it)));
    let is_apart = |name: &Path| {
        problems.iter().any(|it| name.starts_with(it))
            || pairing::is_in_tool_folder(root.folder(), name)
            || package::is_auxiliary(root, name)
    };
    let entries = fs::read_dir(root.folder()).into_iter().flatten().flatten();
    let top = entries.map(|it| PathBuf::from(it.file_name()));
    names.extend(top.filter(|it| is_hidden(it) && !root.excludes(&root.join(it))));

    let is_read = |name: &Path| {
        name == Path::new(OWN_FILE) || root.format.is_some_and(|it| it.reads(root, name))
    };
    let suspects = names.iter().filter_map(|name| Some((name, advice(root, name)?)));
    let Some((name, help)) = suspects.filter(|(name, _)| !is_apart(name) && !is_read(name)).min()
    else {
        return Ok(());
    };
    let why = format!("{} would not be read", root.show(&root.join(name)));
    Err(Error::system(why).help(format_args!("{help}, or --exclude it")))
}

/// For a file that is called like settings, what to do if we do not read it.
fn advice(root: &Root, path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let is_like_ours = |name| strsim::osa_distance(name, OWN_FILE) < 2 || OURS.is_match(name);
    let is_settings = |name| {
        OTHER_JUDGES.contains(&name)
            || has_extension(name.as_ref(), &EXTENSIONS)
                && pairing::may_hold_rules(name)
                && !is_hidden(path)
    };
    let is_at_top = path.iter().count() == 1;
    // Notepad adds `.txt` to a name.
    Some(match name.trim_end_matches(".txt") {
        OWN_FILE if !is_at_top => format!("move it to {}", root.show(&root.join(OWN_FILE))),
        name if is_like_ours(name) && !root.join(OWN_FILE).exists() => {
            format!("call it {OWN_FILE}")
        }
        "testdata.yaml" | "test_group.yaml" if is_at_top && root.format == Some(Format::Kattis) => {
            "move it into data".into()
        }
        name if !root.is_package() && is_at_top && Format::files().any(|it| it == name) => {
            format!("call it {name}")
        }
        "problem.yml" if !root.is_package() => "call it problem.yaml".into(),
        "domjudge-problem.ini" | ".timelimit" if !root.is_package() => {
            "add a problem.yaml, which may be empty".into()
        }
        name if is_settings(name) || ["domjudge-problem.ini", ".timelimit"].contains(&name) => {
            format!("put its limits and groups in {OWN_FILE} and move it away")
        }
        _ => return None,
    })
}
