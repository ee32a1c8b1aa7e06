//! All that the playground says around an explanation.

use dwindle_kit::wording::Language;

dwindle_kit::words! {
    title() => "dwindle playground", "dwindle 演练场";
    language() => "Language", "语言";
    language_name() => "English", "简体中文";
    problem() => "Problem", "题目";
    method() => "Method", "算法";
    input() => "Input: n, and then n numbers", "输入：先是 n，再是 n 个数";
    explain() => "Explain", "讲解";
    steps() => "The steps", "步骤";
    working() => "Working…", "计算中……";
    crashed(cause) => "The playground failed: {cause}", "演练场出错了：{cause}";
    held_as_file() =>
        "This is too long to edit here. Save it and edit the file, or paste or drop another.",
        "内容太长，无法在这里修改。可以保存后修改文件，或者粘贴、拖入新的内容。";
    open_text() => "Open a file", "打开文件";
    save_text() => "Save", "保存";
    clear_text() => "Clear", "清空";
    large_file(name, most) =>
        "{name} is larger than the limit of {most} MB.",
        "{name} 超过了 {most} MB 的上限。";
    unreadable_file(name) =>
        "{name} cannot be read. Is it a folder?",
        "无法读取 {name}。它是不是文件夹？";
    unexplained() => "Press Explain to see the steps.", "点击“讲解”查看步骤。";

    generator() => "Generate an input", "生成输入";
    shape() => "Shape", "类型";
    length() => "n", "长度 n";
    seed() => "Seed", "随机种子";
    max() => "Max value", "最大值";
    generate() => "Generate", "生成";
    out_of_range(name, least, most) =>
        "{name} must be a whole number from {least} to {most}.",
        "{name} 必须是 {least} 到 {most} 之间的整数。";
    digits_alone() => "Write it with no comma, point or space.", "请不要带逗号、小数点或空格。";

    unreadable() => "The input is refused.", "无法读取输入。";
    no_answer() => "The input has no answer.", "这组输入无解。";
    read_note() => "A note on the input.", "关于输入的提示。";
    output_differs(problem) =>
        "The pasted output is not the answer to {problem}.",
        "粘贴的输出不是 {problem} 的答案。";
    other_problem(problem) =>
        "It is the answer to {problem}, so choose that under Problem.",
        "它是 {problem} 的答案，请在“题目”中选择 {problem}。";
    check_sample() => "Check that the sample was copied whole.", "请检查样例是否复制完整。";
    show_me() => "Show me where", "定位到该处";

    answer() => "Answer", "答案";
    save() => "Save as a file", "保存为文件";
    marker() => "Check your own answer", "检查你的答案";
    attempt() => "Your program's output", "你的程序的输出";
    check() => "Check", "检查";
    accepted() => "Accepted: that is the answer.", "答案正确。";
    wrong_answer() => "Wrong answer.", "答案错误。";
    wrong_format() => "A judge would refuse this format.", "输出格式错误。";

    shareable() =>
        "The address keeps this input and step, so it can be shared.",
        "网址记录了当前的输入和步骤，可以直接分享。";
    too_long_to_share() =>
        "This input is too long for the address. A generated one of any size fits.",
        "输入太长，无法记入网址。生成的输入不论多大都可以分享。";
    broken_link(reason) => "This link cannot be opened: {reason}.", "无法打开此链接：{reason}。";
    link_version(version) =>
        "it is in format \"{version}\", which this playground does not know",
        "本演练场不认识它的格式版本“{version}”";
    link_lacks(field) =>
        "it has no \"{field}\", so it may have been cut short",
        "缺少“{field}”，链接可能被截断了";
    link_value(field, value) =>
        "its \"{field}\" cannot be \"{value}\"",
        "“{field}”不能是“{value}”";
    link_step(step, last) =>
        "The link asks for step {step}, but the last is {last}.",
        "链接指向第 {step} 步，但最后一步是 {last}。";
}

/// The translated description of a problem or a shape. The English one is in the kit.
pub fn translation(language: Language, problem: &str, name: &str) -> Option<&'static str> {
    let chinese = match (problem, name) {
        ("queue", "queue") => "队里每人每轮减少与排名相等的耐心值：谁在什么时候离队？",
        ("queue", "random") => "耐心值均匀随机",
        ("queue", "small") => "与最小耐心值相差不超过 2n：很快离队",
        ("queue", "huge") => "与最大耐心值相差不超过 2n",
        ("queue", "mixed") => "各个数量级等概率出现",
        ("queue", "equal") => "所有人耐心值相同",
        ("queue", "rising") => "越靠后耐心值越大",
        ("queue", "falling") => "越靠后耐心值越小",
        ("queue", "one-round") => "所有人在同一轮离队",
        ("queue", "near-ties") => "所有人距离在很晚的同一轮离队都相差不超过 3",
        ("queue", "rounding") => "有一人早一轮离队，n 较小时 double 分辨不出",
        ("restore", "restore") => "已知每个元素前面比它小的元素之和，还原排列",
        ("restore", "random") => "均匀随机的排列",
        ("restore", "identity") => "1, 2, ..., n：每个和都最大",
        ("restore", "reversed") => "n, n-1, ..., 1：每个和都是 0",
        ("restore", "zigzag") => "大小交替：1, n, 2, n-1, ...",
        ("restore", "nearly-sorted") => "1, 2, ..., n，每 100 个元素随机交换一次",
        _ => return None,
    };
    (language == Language::Chinese).then_some(chinese)
}
