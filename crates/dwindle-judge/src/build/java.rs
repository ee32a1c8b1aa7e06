//! How a Java source is built: what it must be called, and which of its classes to run.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use super::Source;
use super::language::{Build, Recipe};
use super::toolchain::Tool;
use crate::{Error, Result};

pub const JAVA: Tool = Tool { name: "java", variable: "JAVA" };

/// Left to itself, the JVM spends a large machine's memory and cores on garbage.
const THRIFTY_JVM: [&str; 3] = ["-XX:+UseSerialGC", "-XX:MinHeapFreeRatio=10", "-XX:-UsePerfData"];

patterns! {
    // Comments and literals are tokens too, so that nothing inside them is taken for code.
    TOKEN = r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[\w$\x{80}-\x{10ffff}]+|\S"#;
    // Unlike a variable or a constant.
    CLASS = r"^[A-Z].*[a-z]";
    NAME = r"^[A-Za-z_$\x{80}-\x{10ffff}]";
}

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    pub file: String,
    /// There is none if several have a `main`, and no name tells which is meant.
    pub main_class: Option<String>,
    /// Whether several classes have a `main`, and the public one has none.
    pub is_guess: bool,
    /// Whether the source uses a class that has its file's name and is not its own, as `Queue.java` may.
    pub hides_a_class: bool,
}

/// javac wants the file named after its public class.
pub fn prepare(build: &Build) -> Result<Recipe> {
    let (source, folder) = (build.source, build.workspace.folder());
    // Unless it is told the encoding, it refuses even a comment that is not UTF-8.
    let is_as_told = build.flags.contains(&"-encoding") && str::from_utf8(&source.text).is_err();
    let (names, lossy) = (Names::of_source(source), String::from_utf8_lossy(&source.text));
    let Some(main_class) = names.main_class else {
        let why = format!("several classes in {} have a `main`", source.name);
        return Err(Error::system(why).help("make the right one public, or call it Main"));
    };
    let text = if is_as_told { &source.text } else { lossy.as_bytes() };
    let copy = build.workspace.write(names.file, text)?;

    // The other classes of a package are found from the folder above the package's own.
    let own = source.folder();
    let root = own.ancestors().nth(main_class.matches('.').count()).unwrap_or(&own);
    let sources = env::join_paths([&*own, root]).unwrap_or_else(|_| own.clone().into());
    let listed = source.language.search_paths().into_iter().flat_map(|(_, jars)| jars);
    let libraries = build.builder.flags.class_path().map(PathBuf::from).chain(listed);
    let classes = env::join_paths([folder.clone()].into_iter().chain(libraries));
    let classes = ["-cp".into(), classes.unwrap_or_else(|_| folder.clone().into())];

    let mut recipe = Recipe::default();
    // A compiler that runs for a second gains nothing from being optimised itself.
    recipe.add(["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"]).add(&classes);
    if !names.hides_a_class {
        recipe.add(["-sourcepath".into(), sources]);
    }
    recipe.add(["-d"]).add([folder]).add(build.flags);
    recipe.add(["-encoding", "UTF-8"].into_iter().filter(|_| !is_as_told)).add([&copy]);

    let options = [
        build.is_for_jury().then_some("-enableassertions"),
        (!build.builder.is_olympiad).then_some("-DONLINE_JUDGE=true"),
        build.flags.iter().copied().find(|&flag| flag == "--enable-preview"),
    ];
    let mut command = vec![JAVA.find()?.into()];
    command
        .extend(THRIFTY_JVM.into_iter().chain(options.into_iter().flatten()).map(OsString::from));
    command.extend(classes.into_iter().chain([main_class.into()]));
    Ok(Recipe { command: Some(command), copy: Some(copy), ..recipe })
}

impl Names {
    pub fn of_source(source: &Source) -> Self {
        let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
        Self::of(&String::from_utf8_lossy(&source.text), &stem)
    }

    /// `stem` is that of the source's file.
    fn of(source: &str, stem: &str) -> Self {
        let tokens = TOKEN.find_iter(source).map(|found| found.as_str());
        let tokens: Vec<_> =
            tokens.filter(|token| !token.starts_with("//") && !token.starts_with("/*")).collect();

        let (mut package, mut public_class) = (String::new(), None);
        let mut main_classes = Vec::new();
        // For each open brace, the class that it began, if it began one.
        let (mut open, mut declared, mut is_public) = (Vec::new(), None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ref rest @ ..] => {
                    package = rest.iter().copied().take_while(|&token| token != ";").collect();
                    package.push('.');
                }
                ["public", ..] => is_public |= open.is_empty(),
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if NAME.is_match(name) =>
                {
                    public_class = public_class.or(is_public.then_some(name));
                    declared = Some(name);
                }
                ["void", "main", "(", ..] => {
                    main_classes.push(open.iter().copied().flatten().collect::<Vec<_>>().join("$"));
                }
                ["{", ..] => open.push(declared.take()),
                ["}", ..] => _ = open.pop(),
                _ => {}
            }
        }

        let file = public_class.unwrap_or("Main");
        main_classes.retain(|class| !class.is_empty());
        main_classes.dedup();
        let called = |name| main_classes.iter().find(|&class| class == name);
        let main_class =
            [public_class, Some(stem), Some(file)].into_iter().flatten().find_map(called);
        let is_guess = main_classes.len() > 1 && public_class.and_then(called).is_none();
        let only = (main_classes.len() < 2).then(|| main_classes.first().map_or(file, |it| it));
        let main_class = main_class.map(String::as_str).or(only).map(|it| package + it);
        let declares = |it: &[&str]| {
            ["class", "interface", "enum", "record"].contains(&it[0]) && it[1] == stem
        };
        let hides_a_class =
            CLASS.is_match(stem) && tokens.contains(&stem) && !tokens.windows(2).any(declares);
        Self { file: format!("{file}.java"), main_class, is_guess, hides_a_class }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_come_from_the_code_alone() {
        const MAIN: &str = "public static void main(String[] a) {}";
        for (source, file, main_class) in [
            ("public final class A { MAIN }", "A", "A"),
            ("class Io { public class B {} } class 题 { MAIN }", "Main", "题"),
            ("package a . b; import c.*; public class A { MAIN }", "A", "a.b.A"),
            ("class Test { MAIN } public class A { MAIN }", "A", "A"),
            ("public class A { static class B { MAIN } }", "A", "A$B"),
            ("/* public class X { */ // class Y {\nclass A { char c = '}'; MAIN }", "Main", "A"),
            (r#"class A { String s = "\" } class X {"; Object o = A.class; MAIN }"#, "Main", "A"),
            ("record P(int record) {} public enum A { X; MAIN }", "A", "A"),
            ("class Test { MAIN } class Own { public class B {} MAIN }", "Main", "Own"),
            ("void main() {}", "Main", "Main"),
        ] {
            let is_guess = main_class == "Own";
            let expected = Names {
                file: format!("{file}.java"),
                main_class: Some(main_class.into()),
                is_guess,
                hides_a_class: false,
            };
            assert_eq!(Names::of(&source.replace("MAIN", MAIN), "Own"), expected, "{source}");
        }
    }
}
