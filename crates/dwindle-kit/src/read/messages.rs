//! All that the readers say. A message stays data until a reader returns it as a [`Diagnostic`].

use crate::wording::{Language, Phrase, counted};
use crate::{Diagnostic, Spot};

pub type Result<T> = std::result::Result<T, Message>;

/// An error or a note, with its place in the text.
#[derive(Clone)]
pub struct Message {
    pub cause: Box<Cause>,
    pub spot: Option<Box<Spot>>,
}

impl From<Cause> for Message {
    fn from(cause: Cause) -> Self {
        Self { cause: Box::new(cause), spot: None }
    }
}

impl Cause {
    pub(super) fn at(self, spot: Spot) -> Message {
        Message { cause: Box::new(self), spot: Some(Box::new(spot)) }
    }
}

/// Lets any field be asked for its text in a language, as a [`Phrase`] is.
trait Untranslated {
    fn get(&self, _: Language) -> &Self {
        self
    }
}

impl<T> Untranslated for T {}

/// Declares [`Cause`] and its wording. An entry is `Name { fields } => what is wrong, what to do;`,
/// and each text is `English / Chinese`.
macro_rules! causes {
    ($($name:ident $({ $($field:ident: $type:ty),* })? =>
        $what:literal / $what_zh:literal $(, $help:literal / $help_zh:literal)?;
    )*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Cause {
            $($name $({ $($field: $type),* })?,)*
        }

        impl Cause {
            /// What is wrong, and then any help.
            fn texts(&self, language: Language) -> Vec<String> {
                match self {
                    $(Self::$name $({ $($field),* })? => {
                        $($(let $field = $field.get(language);)*)?
                        match language {
                            Language::English => vec![format!($what) $(, format!($help))?],
                            Language::Chinese => vec![format!($what_zh) $(, format!($help_zh))?],
                        }
                    })*
                }
            }
        }
    };
}

impl From<Message> for Diagnostic {
    fn from(Message { cause, spot }: Message) -> Self {
        let texts = Phrase::of(|language| cause.texts(language));
        let what = Self::translated(|language| texts.get(language)[0].clone());
        let worded = match texts.0.len() {
            1 => what,
            _ => what.translated_help(|language| texts.get(language)[1].clone()),
        };
        worded.at(spot.map(|spot| *spot))
    }
}

causes! {
    // Notes.
    SkippedTitle { line: u64, text: String } =>
        "skipped the text above the values, down to line {line}: {text}"
        / "已跳过数据上方的文字，到第 {line} 行为止：{text}";
    SkippedCode => "skipped the code around the list, without running it"
        / "已跳过列表前后的代码，没有运行它";
    SkippedRest { line: u64, text: String } =>
        "skipped the text after the values, from line {line}: {text}"
        / "已跳过数据之后的文字，从第 {line} 行开始：{text}";

    // The text as a whole.
    Unreadable { error: String } => "cannot read: {error}" / "无法读取：{error}";
    Empty { wanted: Text } => "the input is empty" / "输入为空", "give {wanted}" / "请输入{wanted}";
    Binary => "this is a binary file, not text" / "这是二进制文件，不是文本",
        "save or export it as plain text or CSV, in UTF-8, or in UTF-16 with a byte-order mark"
        / "请另存为纯文本或 CSV，编码用 UTF-8 或带 BOM 的 UTF-16";
    Endless => "more than the limit of 64 MiB of text holds no value"
        / "连续超过 64 MiB 的文本里没有任何数，已达上限",
        "check the program that wrote it" / "请检查生成它的程序";
    Object => "this is a JSON object, not a list" / "这是 JSON 对象，不是列表",
        "give the values alone, as in [2, 2, 6]" / "请只给出数据，例如 [2, 2, 6]";
    Table => "this is a table of several columns" / "这是一个多列的表格",
        "keep only the column of values, with no grouping in a number; if every cell is a value, \
         put brackets around them all"
        / "请只保留数据所在的一列，数字不要分节；如果每一格都是数据，请用一对方括号把它们括起来";

    // Titles and code.
    OnlyTitles => "the input holds no values, only lines that start with text"
        / "输入中没有数据，每一行都以文字开头",
        "put the numbers on lines of their own" / "请把数字单独成行";
    CountInTitle { number: u64 } => "ambiguous: the {number} in this title may be the count"
        / "有歧义：这行标题里的 {number} 可能是个数 n",
        "if it is the count, remove the text around it; if not, remove the line"
        / "如果它是个数，请删去前后的文字；否则请删去这一行";
    ValueInTitle => "ambiguous: this line may hold values or be a title"
        / "有歧义：这一行可能是数据，也可能是标题",
        "if it holds the values, remove the text around them; if it is a title, put # before it"
        / "如果是数据，请删去前后的文字；如果是标题，请在行首加上 #";
    Code => "this code may change the values, and code is not run"
        / "这段代码可能改变数据，而这里不会运行代码",
        "run it yourself and paste its values, as in [2, 2, 6]"
        / "请自己运行，再粘贴得到的数据，例如 [2, 2, 6]";
    AfterList => "this stands after the closing bracket, and code is not run"
        / "右括号之后还有内容，而这里不会运行代码",
        "paste the values alone, in one pair of brackets or none"
        / "请只粘贴数据，至多用一对括号";
    Octal { word: String } => "ambiguous: in code, `{word}` may be octal"
        / "有歧义：代码中的 `{word}` 可能是八进制",
        "write it in decimal, with no leading zero" / "请写成十进制，不要有前导零";
    Cycle => "ambiguous: parentheses may hold a cycle, or the elements in order"
        / "有歧义：圆括号里可能是轮换，也可能是依次列出的元素",
        "list the image of each element in order, in square brackets"
        / "请在方括号里依次列出每个元素的像";

    // Brackets, quotes and separators.
    UnclosedBracket => "this bracket is never closed" / "这个括号没有闭合",
        "close it after the last value, once you are sure that the list was not cut short"
        / "确认列表没有被截断后，请在最后一个数之后补上右括号";
    StrayBracket => "this bracket does not belong to one list of all the values"
        / "这个括号不属于包含全部数据的那个列表",
        "put one pair of brackets around all the values, or use none"
        / "请用一对括号括住全部数据，或者不用括号";
    UnclosedQuote => "a quote on this line is not closed" / "这一行的引号没有闭合",
        "close it, or remove it" / "请补全或删去引号";
    EmptyCell => "an empty cell stands here, so a value may be missing"
        / "这里有一个空单元格，可能漏了一个数",
        "fill in the value, or remove the extra separator or quotes"
        / "请补上这个数，或删去多余的分隔符或引号";
    Grouping => "ambiguous: a comma or space here may group digits or separate values"
        / "有歧义：这里的逗号或空格可能是千位分隔符，也可能隔开了两个数",
        "write each value with no grouping, no leading zero and no quotes, and put a space between \
         values"
        / "每个数不要分节，不要有前导零和引号；数与数之间用空格隔开";
    MixedSeparators =>
        "ambiguous: with mixed separators, one kind may be a decimal mark, group digits or end a row"
        / "有歧义：这里混用了几种分隔符，其中一种可能是小数点、千位分隔符或换行",
        "use one kind of separator, and write whole numbers without commas"
        / "请只用一种分隔符，整数里不要有逗号";
    InvisibleSeparator =>
        "ambiguous: only an invisible character or a quote separates this from the value before"
        / "有歧义：它和前一个数之间只隔着不可见字符或引号",
        "put a space between two values, or retype them if they are one"
        / "如果是两个数，请用空格隔开；如果是一个数，请重新输入";

    // One word.
    NotANumber { word: String } => "`{word}` is not a number, but stands among the values"
        / "`{word}` 不是数，却出现在数据中",
        "write a value in plain digits, without grouping or units; if this is a label, remove it \
         and all that it labels"
        / "请只用数字书写，不要分节或带单位；如果它是标签，请连同它标注的内容一起删去";
    NotUtf8 { word: String } => "`{word}` is not a number, and its bytes are not UTF-8"
        / "`{word}` 不是数，也不是 UTF-8 编码的文字",
        "save the file as UTF-8" / "请把文件另存为 UTF-8 编码";
    MissingValue { word: String } => "`{word}` is not a number" / "`{word}` 不是数",
        "it marks a missing value or a failed formula; fill in the value"
        / "它表示缺失的值或出错的公式，请补上这个数";
    Ellipsis => "an ellipsis stands among the values" / "数据中有省略号",
        "the list was shortened when it was printed; print all of it"
        / "列表在打印时被省略了一部分，请完整地打印";
    NumPyScalar { word: String } => "`{word}` is not a number, but stands among the values"
        / "`{word}` 不是数，却出现在数据中",
        "in NumPy, .tolist() gives plain numbers" / "在 NumPy 中，用 `.tolist()` 可以得到普通的数";
    Negative { word: String } => "`{word}` is negative" / "`{word}` 是负数",
        "every value is a whole number, 0 or more" / "每个数都必须是非负整数";
    NotWhole { word: String } => "`{word}` is not whole" / "`{word}` 不是整数",
        "every value is a whole number, 0 or more; if the point groups digits, remove it"
        / "每个数都必须是非负整数；如果这个点是千位分隔符，请删去";
    GroupingPoint { word: String } => "ambiguous: the point in `{word}` may group digits"
        / "有歧义：`{word}` 中的点可能是千位分隔符",
        "remove the point if it does, and else the point and the zeros after it"
        / "如果是，请删去这个点；否则请连同后面的零一起删去";
    RoundedExponent { word: String } =>
        "`{word}` leaves out digits, so a spreadsheet or a program may have rounded it"
        / "`{word}` 省略了部分数位，可能已被电子表格或程序舍入",
        "export or type it with all its digits" / "请导出或输入它的全部数位";
    RoundedFloat { word: String } =>
        "`{word}` is a float of 2^53 or more, so it may have been rounded"
        / "`{word}` 是不小于 2^53 的浮点数，可能已被舍入",
        "write the values as integers; for NumPy's savetxt, pass fmt='%d'"
        / "请写成整数；使用 NumPy 的 `savetxt` 时加上 `fmt='%d'`";
    LongWord { word: String, most: usize } =>
        "`{word}` is longer than the limit of {most} characters" / "`{word}` 超过了 {most} 个字符的上限",
        "separate the values with spaces, commas or line ends" / "请用空格、逗号或换行隔开各个数";
    LargeValue { word: String, most: u64, of: Phrase } =>
        "`{word}` is above the limit of {most} for {of}" / "`{word}` 超过了{of}的上限 {most}",
        "check for a typo, or for values that have run together"
        / "请检查是否输错，或者几个数连在了一起";

    // The count.
    LargeCount { word: String, most: usize, of: Phrase, or: Text } =>
        "`{word}` is above the limit of {most} for {of}" / "`{word}` 超过了{of}的个数上限 {most}",
        "use a smaller count{or}" / "请减小个数 n{or}";
    LongList { most: usize, of: Phrase } =>
        "there are more values than the limit of {most} for {of}" / "数据超过了{of}的个数上限 {most}",
        "use a smaller input" / "请换一组更小的输入";
    TooMany { count: usize, or: Text } => "too many values: {count} announced, more found"
        / "数太多了：应有 {count} 个，实际不止",
        "remove the extra values or correct the count{or}" / "请删去多余的数，或改正个数 n{or}";
    TooFew { count: usize, found: usize, or: Text } =>
        "too few values: {count} announced, {found} found" / "数太少了：应有 {count} 个，只有 {found} 个",
        "add the missing values or correct the count{or}" / "请补上缺少的数，或改正个数 n{or}";
    TooFewAboveText { count: usize, found: usize, line: u64 } =>
        "too few values: {count} announced, {found} found above the text on line {line}"
        / "数太少了：应有 {count} 个，第 {line} 行的文字之前只有 {found} 个",
        "add the missing values above that line; if it is a value, write plain digits, in UTF-8"
        / "请在那一行之前补上缺少的数；如果那一行本是数据，请只用数字书写，并存为 UTF-8";
    OneShort { count: usize, found: usize, help: &'static str } =>
        "too few values: {count} announced, {found} found" / "数太少了：应有 {count} 个，只有 {found} 个",
        "{help}" / "{help}";
    NoRank => "a count and a rank are needed" / "需要个数和排名",
        "give the count and then the rank, with no brackets" / "请先给出个数，再给出排名，不要用括号";
    AfterRank => "this follows the rank, which is a single number" / "排名只是一个数，后面却还有内容",
        "write the rank with no separator in it" / "排名中不要有分隔符";

    // The strict reader.
    NoInteger { found: Text } => "expected an integer, found {found}" / "这里应是整数，却是{found}";
    NoSpace { found: Text } => "expected a space between values, found {found}"
        / "数与数之间应是空格，却是{found}";
    NoLineEndAfterCount { found: Text } => "expected the end of the line after n, found {found}"
        / "n 之后应当换行，却是{found}";
    NoLineEndAfterValues { count: u64, found: Text } =>
        "expected the end of the line after value {count} of {count}, found {found}"
        / "全部 {count} 个数之后应当换行，却是{found}";
    NoFileEnd { found: Text } => "expected the end of the file after line 2, found {found}"
        / "第 2 行之后文件应当结束，却是{found}";
    ShortLine { found: u64, count: u64, name: Phrase } =>
        "the line ends after {found} of {count} {name}" / "这一行应有 {count} 个{name}，只有 {found} 个";
    ShortAnswer { due: Text, found: usize } => "expected {due}, found {found}"
        / "应有 {due}，只有 {found} 个";
    LongAnswer { due: Text } => "expected {due}, found more" / "应有 {due}，实际不止";
    NotAnInteger => "expected an integer" / "这里应是整数";
    LeadingZero => "an integer has no leading zero, and zero has no sign"
        / "整数不能有前导零，零不能带符号";
    TooManyDigits => "this has too many digits" / "这个数的位数太多";
    Overflow => "this does not fit in a signed 64-bit integer" / "这个数超出了 64 位有符号整数的范围";
    Below { name: Phrase, least: u64, found: i128 } =>
        "{name} must be at least {least}, found {found}" / "{name}至少为 {least}，却是 {found}";
    Above { name: Phrase, most: u64, found: i128 } =>
        "{name} must be at most {most}, found {found}" / "{name}至多为 {most}，却是 {found}";
}

/// A part of a message.
pub type Text = Phrase<String>;

/// What the user should type.
pub fn wanted(has_count: bool, Phrase(name, name_zh): Phrase) -> Text {
    match has_count {
        true => {
            Phrase(format!("the count and then the {name}"), format!("个数 n 和 n 个{name_zh}"))
        }
        false => Phrase(format!("the {name}"), format!("各个{name_zh}")),
    }
}

/// How the user can say that there is no count, if that may be the mistake.
pub fn if_no_count(how: Option<Phrase>) -> Text {
    how.map_or_else(Text::default, |Phrase(how, how_zh)| {
        Phrase(
            format!("; if the first number is a value and not a count, {how}"),
            format!("；如果第一个数是数据而不是个数，请{how_zh}"),
        )
    })
}

pub fn numbers(count: usize) -> Text {
    Phrase(counted(count, "number", "numbers"), format!("{count} 个数"))
}

/// The next few bytes, named by what they start with.
pub fn found(bytes: &[u8]) -> Text {
    let quoted = format!("`{:.1}`", String::from_utf8_lossy(bytes));
    let (english, chinese) = match bytes {
        [] => ("the end of the file", "文件末尾"),
        [b'\n', ..] => ("the end of the line", "行末"),
        [b'\r', ..] => ("a carriage return (lines end in LF alone)", "回车符（换行只能用 LF）"),
        [b' ', ..] => ("a space", "空格"),
        [b'\t', ..] => ("a tab", "制表符"),
        [0xc2, 0xa0, ..] => ("a no-break space", "不换行空格"),
        [0xe3, 0x80, 0x80, ..] => ("a full-width space", "全角空格"),
        [0xef, 0xbb, 0xbf, ..] => ("a byte-order mark", "字节序标记（BOM）"),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => (
            "UTF-16's byte-order mark, which `>` writes in Windows PowerShell",
            "字节序标记（UTF-16 的 BOM），Windows PowerShell 的 `>` 会写入它",
        ),
        _ => return Phrase(quoted.clone(), format!(" {quoted}")),
    };
    Phrase(english.into(), chinese.into())
}
