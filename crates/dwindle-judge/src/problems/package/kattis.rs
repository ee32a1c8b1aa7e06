//! The problem package format of Kattis and DOMjudge, in its legacy version and that of 2025-09.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::IgnoredAny;

use super::kattis_data::{Data, Scoring};
use super::yaml::Keys;
use super::{Submissions, bytes, program, seconds, unsupported};
use crate::files::entries;
use crate::problems::compare::{Comparison, Spacing, Tolerance};
use crate::problems::stored::StoredGroup;
use crate::problems::{Root, Settings, Style};
use crate::search::SetLimits;
use crate::{Error, MEGABYTE, Result, text};

const HARMLESS: &str = "name uuid version author credits source source_url license rights_owner \
    embargo_until keywords allow_file_writing";

/// If the jury's programs need more than we give them, that is an error and no verdict.
const HARMLESS_LIMITS: &str = "time_safety_margin compilation_time compilation_memory \
    validation_time validation_memory validation_output";

/// The format calls this the typical default.
const MEMORY: u64 = 2048 * MEGABYTE;

patterns! {
    INI_TIME = r#"(?m)^\s*timelimit\s*=\s*["']?([^"'\s]*)"#;
    INI_JURY = r#"(?m)^\s*(special_\w+)\s*=[ \t]*["']?\w"#;
}

pub fn read(root: &Root, settings: &mut Settings) -> Result<Vec<StoredGroup>> {
    let mut keys = Keys::read(root, &root.join("problem.yaml"))?;
    let version = keys.parse("problem_format_version", "a text", |it| Some(it.to_owned()))?;
    let is_legacy = match version.as_deref() {
        None | Some("legacy" | "legacy-icpc") => true,
        Some("2023-07-draft" | "2023-07" | "2025-09-draft" | "2025-09") => false,
        Some(other) => return Err(keys.unsupported(format_args!("the version `{other}`"))),
    };
    let (mut is_scoring, mut is_interactive, mut is_custom) = (false, false, false);
    for key in ["type", "validation"] {
        for word in keys.words(key)?.unwrap_or_default() {
            match &*word {
                "pass-fail" | "default" => {}
                "scoring" => is_scoring = true,
                "interactive" => is_interactive = true,
                "custom" => is_custom = true,
                _ => return Err(keys.unsupported(format_args!("`{word}` in `{key}`"))),
            }
        }
    }
    for key in ["grading", "scoring"] {
        let mut table = keys.table(key)?;
        if table.take::<String>("objective")?.is_some_and(|objective| objective != "max") {
            return Err(keys.unsupported("`objective`"));
        }
        table.finish("show_test_data_groups")?;
    }
    if keys.words("languages")?.is_some_and(|languages| languages != ["all"]) {
        return Err(keys.unsupported("`languages`"));
    } else if entries(&root.join("include")).is_ok_and(|files| !files.is_empty()) {
        return Err(unsupported(
            &root.show(&root.join("include")),
            "code that is added to each submission",
        ));
    }
    read_limits(root, keys.table("limits")?, is_legacy, settings)?;

    let data = Data::read(root)?;
    let mut arguments = keys.words("validator_flags")?.unwrap_or_default();
    arguments.extend(data.validator_arguments()?);
    let constants: BTreeMap<String, IgnoredAny> = keys.take("constants")?.unwrap_or_default();
    keys.finish(HARMLESS)?;

    let folder = ["output_validator", "output_validators"].map(|name| root.join(name));
    let folder = folder.into_iter().find(|it| entries(it).is_ok_and(|files| !files.is_empty()));
    if let Some(folder) = folder.as_ref().filter(|_| is_legacy && !is_custom) {
        let why = format!("{} does not ask for {}", keys.file, root.show(folder));
        return Err(Error::system(why).help("write `validation: custom`, or remove that folder"));
    }
    let slot = if is_interactive { &mut settings.interactor } else { &mut settings.checker };
    if let (None, Some(folder)) = (&slot, &folder) {
        let source = program(root, folder)?;
        let texts = [text::read(&source)?, arguments.concat().into()].concat();
        let is_used =
            |name: &&String| String::from_utf8_lossy(&texts).contains(&format!("{{{{{name}"));
        if let Some(name) = constants.keys().find(is_used) {
            return Err(
                keys.unsupported(format_args!("the constant `{name}` in the output validator"))
            );
        }
        (*slot, settings.checker_arguments) = (Some(source), arguments);
        settings.style.get_or_insert(Style::Kattis);
    } else if slot.is_none() && (is_custom || is_interactive) {
        return Err(Error::system(format_args!(
            "{} asks for an output validator, and there is none",
            keys.file
        )));
    } else if slot.is_none() {
        settings.comparison = settings.comparison.or(comparison(&keys, &arguments)?);
    }
    settings.validator = settings.validator.take().or_else(|| input_validator(root));

    data.groups(match (is_scoring, is_legacy || root.join("data/testdata.yaml").exists()) {
        (false, _) => Scoring::PassFail,
        (true, true) => Scoring::Legacy,
        (true, false) => Scoring::Current,
    })
}

fn read_limits(
    root: &Root,
    mut keys: Keys,
    is_legacy: bool,
    settings: &mut Settings,
) -> Result<()> {
    let mut size =
        |key| keys.parse(key, "megabytes", |it| bytes(it.parse::<f64>().ok()? * MEGABYTE as f64));
    let (memory, output) = (size("memory")?.or(Some(MEMORY)), size("output")?);
    let mut time = |key| keys.parse(key, "seconds", |it| seconds(it.parse().ok()?));
    let (time, resolution) = (time("time_limit")?, time("time_resolution")?);
    let other = domjudge_time(root)?;
    if settings.limits.time.is_none() && time.zip(other).is_some_and(|(one, other)| one != other) {
        let why = format!("{} and DOMjudge's own file give two time limits", keys.file);
        let help = "correct .timelimit or domjudge-problem.ini, or pass --time-limit";
        return Err(Error::system(why).help(help));
    }
    let time = other.or(time);
    settings.limits = settings.limits.or(SetLimits { time, memory, output });

    let mut multipliers = keys.table("time_multipliers")?;
    let multiplier = keys.number("time_multiplier")?.or(multipliers.number("ac_to_time_limit")?);
    multipliers.finish("time_limit_to_tle")?;
    let submissions = entries(&root.join("submissions/accepted")).unwrap_or_default();
    settings.submissions = Some(Submissions {
        accepted: submissions.iter().filter_map(|it| program(root, it).ok()).collect(),
        multiplier: multiplier.unwrap_or(if is_legacy { 5.0 } else { 2.0 }),
        resolution: resolution.unwrap_or(Duration::from_secs(1)),
    });
    keys.finish(HARMLESS_LIMITS)
}

/// DOMjudge has two files of its own for the time limit.
fn domjudge_time(root: &Root) -> Result<Option<Duration>> {
    let read = |name| {
        let path = root.join(name);
        let text = path.exists().then(|| text::read(&root.admit(path)?)).transpose()?;
        Ok::<_, Error>(text.map(|text| (name, String::from_utf8_lossy(&text).into_owned())))
    };
    let ini = read("domjudge-problem.ini")?;
    if let Some((name, key)) = ini.as_ref().and_then(|it| Some((it.0, INI_JURY.captures(&it.1)?))) {
        return Err(unsupported(&root.show(&root.join(name)), format_args!("`{}`", &key[1])));
    }
    let ini = ini.and_then(|(name, text)| Some((name, INI_TIME.captures(&text)?[1].to_owned())));
    let Some((name, text)) = read(".timelimit")?.or(ini) else { return Ok(None) };
    let invalid = || {
        Error::system(format_args!(
            "the time limit in {} is no number of seconds",
            root.show(&root.join(name))
        ))
    };
    text.trim().parse().ok().and_then(seconds).map(Some).ok_or_else(invalid)
}

/// That of the default output validator with these arguments.
fn comparison(keys: &Keys, arguments: &[String]) -> Result<Comparison> {
    let mut comparison = Comparison { ignores_case: Some(true), ..Comparison::default() };
    let mut arguments = arguments.iter().map(String::as_str);
    while let Some(argument) = arguments.next() {
        match argument {
            "case_sensitive" => comparison.ignores_case = Some(false),
            "space_change_sensitive" => comparison.spacing = Some(Spacing::Exact),
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let error = arguments.next().and_then(|it| text::real(it.as_bytes()));
                // A relative error of 1 would let 0 pass for any number.
                let error = error
                    .filter(|&it| it >= 0.0 && (it < 1.0 || argument.contains("absolute")))
                    .ok_or_else(|| keys.invalid(argument, "expected a number such as 1e-6"))?;
                let none = Tolerance { absolute: 0.0, relative: 0.0, spares_integers: false };
                let Tolerance { absolute, relative, .. } = comparison.tolerance.get_or_insert(none);
                *absolute = if argument.contains("relative") { *absolute } else { error };
                *relative = if argument.contains("absolute") { *relative } else { error };
            }
            _ => {
                return Err(
                    keys.unsupported(format_args!("the output validator's flag `{argument}`"))
                );
            }
        }
    }
    Ok(comparison)
}

/// If there are several, no one of them says that an input is valid.
fn input_validator(root: &Root) -> Option<PathBuf> {
    let mut folders = ["input_validators", "input_format_validators"].into_iter();
    let [only] = &folders.find_map(|name| entries(&root.join(name)).ok())?[..] else { return None };
    program(root, only).ok()
}
