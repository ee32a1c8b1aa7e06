//! What every explanation says, whatever its problem.

crate::words! {
    note(clause) => "Note: {clause}.", "注意：{clause}。";
    labelled(label, text) => "{label}: {text}", "{label}：{text}";
    start() => "Start", "开始";
    no_values() =>
        "The input has no values, so there are no steps and the answer is empty.",
        "输入中没有任何数，所以没有步骤，答案为空。";

    // The page's frame.
    needs_scripts() => "This page needs JavaScript.", "本页需要启用 JavaScript。";
    theme() => "Switch between light and dark", "切换浅色与深色";
    back() => "Step back", "上一步";
    forward() => "Step forward", "下一步";
    play() => "Play", "播放";
    pause() => "Pause", "暂停";
    progress() => "Progress", "进度";
    speed() => "Speed", "速度";
    space_key() => "Space", "空格";
    space_plays() => "play", "播放";
    arrows_step() => "step", "单步";
    shift_leaps() => "leap", "跳转";
}
