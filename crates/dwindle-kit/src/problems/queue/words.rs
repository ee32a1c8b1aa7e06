//! All that is said about queue, in a terminal or on a page.

crate::words! {
    title() => "Who leaves the line when?", "谁在什么时候离队？";
    topic() => "turn by turn", "逐人模拟";
    rule() =>
        "In each round, front to back, everyone loses patience equal to their rank.\n\
         Whoever runs out leaves at once, and those behind move up.",
        "每一轮从队首到队尾，每人减少的耐心值等于当前排名。\n\
         耐心耗尽的人立刻离队，后面的人随即前移。";
    one_person() => "1 person", "1 人";
    people(count) => "{count} people", "{count} 人";
    first_people(shown, count) => "the first {shown} of {count} people", "{count} 人中前 {shown} 人";
    patience_of(people, list) => "Patience of {people}: {list}", "{people}的耐心值：{list}";
    follows_the_front(shown, count) =>
        "this follows the first {shown} of {count} people, whom those behind cannot affect",
        "这里只跟踪 {count} 人中的前 {shown} 人，后面的人影响不到他们";

    // The steps.
    round(round) => "Round {round}", "第 {round} 轮";
    rounds(first, last) => "Rounds {first} to {last}", "第 {first} 至 {last} 轮";
    turn(person, rank, before, after, fate) =>
        "Person {person} at rank {rank} loses {rank} ({before} -> {after}) and {fate}.",
        "{person} 号排第 {rank}，耐心值减 {rank}（{before} -> {after}），{fate}。";
    short_turn(person, rank, before, fate) =>
        "Person {person} at rank {rank} has only {before} to lose, and {fate}.",
        "{person} 号排第 {rank}，耐心值只剩 {before}，不够减，{fate}。";
    no_patience(person, fate) =>
        "Person {person} has no patience, and {fate} at once.",
        "{person} 号的耐心值为零，立刻{fate}。";
    stays() => "stays", "留下";
    leaves() => "leaves", "离队";
    quiet_once() =>
        "Nobody leaves. Everyone loses their rank once.",
        "无人离队，每人的耐心值按排名减少一次。";
    quiet(times) =>
        "Nobody leaves. Everyone loses their rank {times} times.",
        "无人离队，每人的耐心值按排名减少 {times} 次。";
    order() => "Order of leaving", "离队顺序";
    order_of_all(count) => "Order of leaving, of all {count}", "全部 {count} 人的离队顺序";

    // Tables.
    departures_table() => "When each person leaves, and from what rank", "每人离队的轮次和当时的排名";
    person_column() => "person", "编号";
    patience_column() => "patience", "耐心值";
    round_column() => "round", "轮次";
    rank_column() => "rank", "排名";
    still_in_line(round, waiting, everyone) =>
        "Still in line after round {round}: {waiting} of {everyone}",
        "第 {round} 轮之后，{everyone}中还有 {waiting} 人在队里";
    more_in_line(count) => "this leaves out {count} more", "另有 {count} 人没有列出";
    at_least_more_in_line(count) =>
        "this leaves out at least {count} more",
        "至少另有 {count} 人没有列出";
    all_gone(round) =>
        "Nobody is in line: the last one left in round {round}.",
        "队里已经没有人：最后一人在第 {round} 轮离队。";
    nobody_came() => "Nobody is in line.", "队里没有人。";

    // The page's line and timeline.
    line_title() => "The line", "队伍";
    line_hint() =>
        "Front first. A bar is the patience left; stripes are what was just lost.",
        "队首在前。色条是剩余的耐心值，斜纹是刚减少的部分。";
    at_rank(rank) => "rank {rank}", "排第 {rank}";
    gone() => "gone", "已离队";
    standing(person, patience, status) =>
        "Person {person}, patience {patience}, {status}",
        "{person} 号，耐心值 {patience}，{status}";
    timeline_title() => "Departures", "离队时刻";
    timeline_hint() =>
        "A dashed stretch is rounds in which nobody leaves. Pick a person to go there.",
        "虚线表示其间有无人离队的轮次。点选一人即可跳到那一刻。";
    departure(person, round) =>
        "Person {person} leaves in round {round}",
        "{person} 号在第 {round} 轮离队";

    // The page's loss curve.
    curve_title(person) => "Loss curve of person {person}", "{person} 号的损耗曲线";
    curve_hint() => "Pick anyone in the line", "可点选队伍中的任何人";
    total_loss() => "total loss", "累计损耗";
    patience_line(patience) => "patience {patience}", "耐心值 {patience}";
    leaves_in(round) => "leaves in round {round}", "第 {round} 轮离队";
    slope(loss) => "{loss} a round", "每轮 {loss}";
    last_slope(loss) => "last slope: {loss} a round", "最后的斜率：每轮 {loss}";
    one_leaver(people) => "person {people} leaves", "{people} 号离队";
    leavers(people) => "persons {people} leave", "{people} 号离队";
    who_leaves(people) => "#{people} out", "{people} 号离队";
    list_separator() => ", ", "、";
    no_curve() =>
        "With no patience to lose, they leave before the first round.",
        "耐心值为零，所以在第一轮之前就离队。";
    last_rounds(before, survived, round, loss, patience) =>
        "By round {before} they have lost {survived}, less than their patience of {patience}. \
         Round {round} brings it to {loss}, so they leave.",
        "到第 {before} 轮累计损耗 {survived}，小于耐心值 {patience}；第 {round} 轮达到 {loss}，于是离队。";
    only_round(loss, patience) =>
        "Round 1 alone costs {loss}, which uses up their patience of {patience}, so they leave.",
        "仅第 1 轮就损耗 {loss}，耗尽了耐心值 {patience}，于是离队。";
    curve_method() =>
        "The slope is their rank. The fast method finds where the curve meets their patience \
         without playing a turn.",
        "斜率就是排名。快速算法不必模拟，直接求出曲线达到耐心值的那一轮。";
    why_earlier() =>
        "Someone ahead leaves before this person's turn, so that very round costs less: a bend \
         falls a round before the departure.",
        "前面的人离队时还没轮到此人，当轮的损耗就已变小，所以拐点比离队早一轮。";
    bend(corner, leavers, round, rank) =>
        "Bend at {corner}: {leavers} in round {round}, which then costs {rank}.",
        "第 {corner} 轮的拐点：第 {round} 轮 {leavers}，该轮只损耗 {rank}。";
    head_start(leavers, rank) =>
        "Before this person's first turn, {leavers}, so the slope starts at {rank}.",
        "第一次轮到此人之前 {leavers}，所以斜率从 {rank} 开始。";

    // Why an answer is wrong.
    same_round(due, named, round) =>
        "persons {due} and {named} both leave in round {round}, \
         and {due} goes first, being nearer the front",
        "{due} 号和 {named} 号都在第 {round} 轮离队，而 {due} 号更靠前，所以先走";
    later_round(due, due_round, named, named_round) =>
        "person {due} leaves in round {due_round}, and person {named} not until round {named_round}",
        "{due} 号在第 {due_round} 轮离队，而 {named} 号要到第 {named_round} 轮才离队";
}

impl Words {
    pub fn headcount(self, count: usize) -> String {
        if count == 1 { self.one_person() } else { self.people(count) }
    }
}
