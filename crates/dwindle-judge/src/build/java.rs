//! What a Java source must be called, and which of its classes to run.

use super::Source;

patterns! {
    // Comments and literals are tokens too, so that nothing inside them is taken for code.
    TOKEN = r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[\w$\x{80}-\x{10ffff}]+|\S"#;
    NAME = r"^[A-Za-z_$\x{80}-\x{10ffff}]";
}

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    pub file: String,
    pub main_class: String,
    /// Whether several classes have a `main`, and the public one has none.
    pub is_guess: bool,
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
        let called = |name| main_classes.iter().find(|&class| class == name);
        let main_class =
            [public_class, Some(stem), Some(file)].into_iter().flatten().find_map(called);
        let is_guess = main_classes.len() > 1 && public_class.and_then(called).is_none();
        let main_class = package + main_class.or(main_classes.first()).map_or(file, |it| it);
        Self { file: format!("{file}.java"), main_class, is_guess }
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
            let expected =
                Names { file: format!("{file}.java"), main_class: main_class.into(), is_guess };
            assert_eq!(Names::of(&source.replace("MAIN", MAIN), "Own"), expected, "{source}");
        }
    }
}
