//! The `[[group]]` tables of `dwindle.toml`.

use dwindle_judge::problems::{Given, GroupPlan};
use dwindle_notation::{Cap, Description};
use toml::de::DeValue;

use super::own_file::{OwnFile, Value};
use crate::args::number;
use crate::failure::Failure;

const KEYS: [&str; 4] = ["name", "points", "max", "generator-args"];

const FORM: &str = "start each with the line [[group]], and give it a name and its points";

/// The group that gets the points that are left, if each of the user's has a `max`.
const REST: &str = "full";

pub fn read(
    file: &OwnFile,
    value: &Value,
    given: Option<&Given>,
) -> Result<Vec<GroupPlan>, Failure> {
    let tables = value.get_ref().as_array();
    let tables =
        tables.ok_or_else(|| file.refuse(value.span(), "expected a list of groups", FORM))?;
    let mut plans: Vec<GroupPlan> = Vec::new();
    for table in tables.iter() {
        let plan = plan(file, table, given)?;
        if plans.iter().any(|other| other.name.eq_ignore_ascii_case(&plan.name)) {
            let why = format!("there is a group `{}` already", plan.name);
            return Err(file.refuse(table.span(), why, "give each a name of its own"));
        }
        plans.push(plan);
    }

    let left = 100.0 - plans.iter().map(|plan| plan.points).sum::<f64>();
    let is_capped = |plan: &GroupPlan| {
        !plan.name.eq_ignore_ascii_case(REST) && plan.caps.as_ref().is_some_and(|it| !it.is_empty())
    };
    match tables.last() {
        Some(_) if left > 1e-6 && plans.iter().all(is_capped) => plans.push(GroupPlan {
            name: REST.into(),
            points: left,
            caps: Some(Vec::new()),
            ..GroupPlan::default()
        }),
        Some(last) if left.abs() > 1e-6 => {
            let why = format!("the groups' points add up to {}", 100.0 - left);
            let help = "make them add up to 100; the rest goes to a last group only if every \
                        `max` is below the description's bounds";
            return Err(file.refuse(last.span(), why, help));
        }
        _ => {}
    }
    Ok(plans)
}

fn plan(file: &OwnFile, table: &Value, given: Option<&Given>) -> Result<GroupPlan, Failure> {
    let DeValue::Table(entries) = table.get_ref() else {
        return Err(file.refuse(table.span(), "expected a group", FORM));
    };
    let (mut name, mut points) = (None, None);
    let caps = matches!(given, Some(Given::Description(_))).then(Vec::new);
    let mut plan = GroupPlan { caps, ..GroupPlan::default() };
    for (key, value) in entries {
        let refuse = |why, help| Err(file.refuse(key.span(), why, help));
        match (&**key.get_ref(), given) {
            ("name", _) => name = Some(file.word(value, "name = \"small\"")?),
            ("points", _) => {
                let number = file
                    .word(value, "points = 30")?
                    .parse()
                    .ok()
                    .filter(|it| (0.0..=100.0).contains(it));
                let invalid = || {
                    file.refuse(
                        value.span(),
                        "expected a number from 0 to 100",
                        "write points = 30",
                    )
                };
                points = Some(number.ok_or_else(invalid)?);
            }
            ("max", Some(Given::Description(description))) => {
                plan.caps = Some(self::caps(file, value, description)?)
            }
            ("max", _) => {
                return refuse(
                    "`max` needs a description as `input`",
                    "a generator's group has `generator-args`, and stored tests lie in a folder named after their group",
                );
            }
            ("generator-args", Some(Given::Generator(_))) => {
                let words = shlex::split(&file.word(value, "generator-args = \"10 1000\"")?);
                let invalid = || file.refuse(value.span(), "a quote is not closed", "close it");
                plan.generator_arguments = Some(words.ok_or_else(invalid)?);
            }
            ("generator-args", _) => {
                return refuse(
                    "`generator-args` needs a generator as `input`",
                    "a description's group has `max`",
                );
            }
            (other, _) => {
                let help = "a key of the whole problem must stand above the first [[group]]";
                return Err(file.unknown(other, key.span(), &KEYS).help(help));
            }
        }
    }
    let lacks = |key| file.refuse(table.span(), format_args!("this group has no `{key}`"), FORM);
    Ok(GroupPlan {
        name: name.ok_or_else(|| lacks("name"))?,
        points: points.ok_or_else(|| lacks("points"))?,
        ..plan
    })
}

/// Those that are below the description's own bounds.
fn caps(file: &OwnFile, value: &Value, description: &Description) -> Result<Vec<Cap>, Failure> {
    const EXAMPLE: &str = "max = { n = 1000 }";
    let table = value.get_ref().as_table();
    let table = table
        .ok_or_else(|| file.refuse(value.span(), "expected a table", format!("write {EXAMPLE}")))?;
    let (known, mut caps) = (description.cappable(), Vec::new());
    for (name, bound) in table {
        let cap = number::whole(&file.word(bound, EXAMPLE)?);
        let cap = cap.map_err(|why| file.refuse(bound.span(), "this is no bound", why))?;
        let mut bounds = known.iter().filter(|it| it.0 == name.get_ref()).map(|it| it.1).peekable();
        if bounds.peek().is_none() {
            let names: Vec<_> = known.iter().map(|&(name, _)| name).collect();
            let why = format!("`{name}` is no integer or length of the description's");
            let help = match names[..] {
                [] => "it has none, so this group can have no `max`".into(),
                _ => format!("those are {}", names.join(", ")),
            };
            return Err(file.refuse(name.span(), why, help));
        } else if bounds.any(|bound| bound.is_none_or(|bound| bound > cap.into())) {
            caps.push((name.get_ref().to_string(), cap.try_into().unwrap_or(i64::MAX)));
        }
    }
    let refuse = |error: dwindle_notation::Error| {
        let why = format!("no input keeps to these bounds: {}", error.into_parts().message);
        file.refuse(value.span(), why, "raise them")
    };
    description.capped(&caps).map(|_| caps).map_err(refuse)
}
