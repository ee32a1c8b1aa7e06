//! Messages on standard error, and colour.

use std::io::Write;
use std::sync::OnceLock;

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};
use dwindle_kit::Diagnostic;
use dwindle_kit::problem::explanation::Palette;
use dwindle_kit::wording::Language;

static LANGUAGE: OnceLock<Language> = OnceLock::new();

dwindle_kit::words! {
    error() => "error: ", "错误：";
    warning() => "warning: ", "警告：";
    note() => "note: ", "提示：";

    standard_input() => "standard input", "标准输入";
    cannot_read(name, error) => "cannot read {name}: {error}", "无法读取 {name}：{error}";
    overwrites(flag, name) =>
        "{flag} would overwrite {name}, which this command reads",
        "`{flag}` 会覆盖本命令要读取的 {name}";
    waiting(what, keys) =>
        "waiting for {what}; finish with {keys} on a line of its own",
        "请输入{what}；输完后另起一行，按 {keys}";
    windows_keys() => "Ctrl-Z and Enter", "Ctrl-Z 和回车";
}

/// Sets the language of all later messages. A run has only one.
pub fn speak(language: Language) {
    LANGUAGE.get_or_init(|| language);
}

pub(super) fn words() -> Words {
    Words(LANGUAGE.get().copied().unwrap_or_default())
}

pub fn error(diagnostic: Diagnostic) {
    say(words().error(), AnsiColor::Red, diagnostic);
}

pub fn warning(diagnostic: Diagnostic) {
    say(words().warning(), AnsiColor::Yellow, diagnostic);
}

pub fn note(diagnostic: Diagnostic) {
    say(words().note(), AnsiColor::Cyan, diagnostic);
}

/// For standard output: coloured on a terminal, unless `NO_COLOR` or its kin say otherwise.
pub fn palette() -> Palette {
    // Opening the stream also switches a Windows console to escape codes, if it has them.
    Palette { is_coloured: anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi }
}

fn say(label: String, colour: AnsiColor, diagnostic: Diagnostic) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let text = format!("{style}{label}{style:#}{}\n", diagnostic.in_language(words().0));
    // A closed standard error must not fail the run, or panic as `eprintln!` would.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
