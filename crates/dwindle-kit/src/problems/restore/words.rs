//! All that is said about restore, in a terminal or on a page.

crate::words! {
    title() => "Which permutation has these sums?", "哪个排列能得到这些和？";
    definition() =>
        "Each s_i is the sum of the elements of a permutation p that come before p_i and are smaller.",
        "s_i 是排列 p 中位于 p_i 之前且比它小的元素之和。";
    fast_rule() =>
        "Work from the right: every other unused value stands before p_i,\n\
         so p_i is the unused value whose smaller unused values add up to s_i.",
        "从右往左确定：其余未用的值都在 p_i 之前，\n\
         所以比 p_i 小的未用值之和恰好是 s_i。";
    range_min_rule() =>
        "Work up from 1: each value goes to the rightmost position whose remainder is zero,\n\
         and is then subtracted from every remainder to its right.",
        "从 1 开始依次放置：每个值放在剩余量为零的最右位置，\n\
         再把它右边的剩余量都减去这个值。";
    remainder_definition() =>
        "The remainder r_i is what is left of s_i after subtracting the values placed to its left.",
        "剩余量 r_i 是 s_i 减去左边已放置的值之后剩下的部分。";
    one_sum(list) => "1 sum: {list}", "1 个和：{list}";
    sums(count, list) => "{count} sums: {list}", "{count} 个和：{list}";
    shows_the_first(limit, count) =>
        "this shows the first {limit} of {count} steps and checks, and {limit} of the numbers in \
         each row",
        "这里只显示 {count} 个步骤和验算中的前 {limit} 个，每行也只显示 {limit} 个数";
    shows_the_failure(limit, count) =>
        "this shows at most {limit} of the steps before the one that fails, and {limit} of the \
         {count} numbers in each row",
        "失败之前的步骤至多显示 {limit} 个，每行的 {count} 个数也只显示 {limit} 个";
    step_left_out(number) => "Step {number} is left out.", "第 {number} 步从略。";
    steps_left_out(first, last) =>
        "Steps {first} to {last} are left out.",
        "第 {first} 至 {last} 步从略。";

    // The steps of the fast method.
    which_value(number, position, sum) =>
        "Step {number}: which value has s_{position} = {sum}?",
        "第 {number} 步：哪个值满足 s_{position} = {sum}？";
    below(value, sum) => "unused values below {value} make {sum}", "小于 {value} 的未用值之和为 {sum}";
    fits(below, placement) => "The {below}, so {placement}.", "{below}，所以 {placement}。";
    too_little(below) => "Too little: the {below}.", "太小：{below}。";
    too_much(below) => "Too much: the {below}.", "太大：{below}。";
    greatest(value, below) =>
        "The greatest unused value is {value}, and the {below}.",
        "最大的未用值是 {value}，{below}。";
    falls_between(sum) =>
        "{sum} falls between the sums that two neighbouring unused values need",
        "{sum} 夹在相邻两个未用值所需的和之间";
    too_large(sum, most) =>
        "the sum {sum} is too large, as it can be at most {most} here",
        "和 {sum} 太大了，这里至多只能是 {most}";

    // The steps of range-min.
    which_position(number, value) =>
        "Step {number}: where does {value} go?",
        "第 {number} 步：{value} 放在哪里？";
    rightmost_zero(position, placement) =>
        "The rightmost zero is at position {position}, so {placement}.",
        "最右边的零在位置 {position}，所以 {placement}。";
    why_rightmost(value) =>
        "Every smaller value is placed, so {value} needs a remainder of zero. Any further left, it \
         would push this zero below zero.",
        "更小的值都已放好，所以 {value} 所在位置的剩余量必须为零。若放得更靠左，这个零就会被减成负数。";
    subtract(value, position) =>
        "Subtract {value} from every remainder to the right of position {position}.",
        "把位置 {position} 右边的剩余量都减去 {value}。";
    why_subtract(value) =>
        "Only larger values are left, so {value} counts in the sum of every open position after it.",
        "剩下的值都更大，所以 {value} 会计入它右边每个空位的和。";
    below_zero(least, position) =>
        "the least remainder, {least} at position {position}, can never return to zero",
        "最小的剩余量是位置 {position} 的 {least}，再也回不到零";
    above_zero(least, position) =>
        "the least remainder, {least} at position {position}, is not zero",
        "最小的剩余量是位置 {position} 的 {least}，不是零";

    // The end.
    impossible() => "no permutation has these sums", "不存在满足这些和的排列";
    no_value_fits(impossible, position) =>
        "{impossible}: working from the right, no unused value fits position {position}",
        "{impossible}：从右往左推到位置 {position} 时，没有未用的值符合";
    no_position_fits(impossible, value) =>
        "{impossible}: working up from 1, no position fits the value {value}",
        "{impossible}：从 1 开始依次放置，值 {value} 没有位置可放";
    nothing_fits(reason, impossible) =>
        "Here nothing fits: {reason}. So {impossible}.",
        "无法继续：{reason}。所以{impossible}。";
    stuck_here() =>
        "this is where the method got stuck, and the mistake may be elsewhere",
        "算法只是卡在了这里，写错的和可能在别处";
    see_the_steps(help) =>
        "{help}; `dwindle explain restore` shows the steps",
        "{help}；用 `dwindle explain restore` 可以查看步骤";
    check() => "Check: add up the earlier, smaller elements", "验算：把前面更小的元素加起来";
    checked(position, value, sum) =>
        "The earlier elements below p_{position} = {value} make s_{position} = {sum}, as they should.",
        "p_{position} = {value} 前面更小的元素之和是 s_{position} = {sum}，与输入相符。";
    all_match() => "Every sum matches the input.", "每个和都与输入相符。";
    all_match_unseen() =>
        "Every sum, shown or not, matches the input.",
        "每个和（包括未显示的）都与输入相符。";
    permutation() => "Permutation", "排列";

    // Rows and panels.
    position_row() => "position", "位置";
    remainder_row() => "remainder", "剩余量";
    subtract_row(value) => "subtract {value}", "减去 {value}";
    unused_row() => "unused value", "未用的值";
    smaller_row() => "sum below it", "更小者之和";
    slots_title() => "The sums and the permutation", "各个和与排列";
    fast_slots_hint() => "Position, sum s_i, element p_i.", "依次为位置、和 s_i、元素 p_i。";
    range_min_slots_hint() =>
        "Position, sum s_i, remainder r_i (what is left of the sum), element p_i.",
        "依次为位置、和 s_i、剩余量 r_i（和还剩多少）、元素 p_i。";
    values_title() => "Unused values", "未用的值";
    values_hint() => "Under each, the sum of the smaller ones.", "每个值下方是比它小的未用值之和。";
    working_title() => "Working", "推导";
    no_tree(most) =>
        "When at most {most} sums are given and all are shown, the page also draws the tree.",
        "若输入不超过 {most} 个和且全部显示，页面还会画出树。";
    current_key() => "here", "当前";
    path_key() => "path", "路径";
    taken_key() => "taken", "已取";
    passed_key() => "passed over", "跳过";
    changed_key() => "changed", "已修改";

    // The segment tree.
    segment_tree() => "Segment tree", "线段树";
    segment_hint() =>
        "A node plus its ancestors' lazy tags (badges), but not its own, is the least remainder in \
         its range.",
        "结点的值加上祖先的懒标记（角标），不加它自己的，就是区间内剩余量的最小值。";
    segment_start() =>
        "A lazy tag is an update that a node has taken and its children have not, so the numbers \
         below a tag are out of date until it is pushed down.",
        "懒标记表示结点已执行、子结点尚未执行的修改；下传之前，它下方的数都还是旧值。";
    root_is_zero() =>
        "The root's minimum is 0, so there is a zero. Go down to the rightmost one.",
        "根的最小值是 0，说明存在零。向下找最右边的那个。";
    root_is_not_zero(least) =>
        "The root's minimum is {least}, and not 0. Go down to see where it is.",
        "根的最小值是 {least}，不是 0。向下看看它在哪里。";
    push_down(node, tag) =>
        "Before going below {node}, push its lazy tag {tag} down to both children.",
        "进入 {node} 的子结点之前，先把它的懒标记 {tag} 下传给两个子结点。";
    how_to_push() =>
        "Each child adds the tag to its minimum and, unless it is a leaf, to its own tag. The \
         parent's tag is cleared.",
        "子结点把标记加到自己的最小值上，非叶结点还要加到自己的标记上；父结点的标记清零。";
    go_right(node, least) =>
        "The right child, {node}, has the minimum {least}, so go right.",
        "右儿子 {node} 的最小值就是 {least}，所以往右走。";
    go_left(node, right, least) =>
        "The right child has {right}, more than {least}, so go left, to {node}.",
        "右儿子的最小值是 {right}，大于 {least}，所以往左走到 {node}。";
    right_first() =>
        "Trying the right child first finds the rightmost minimum in O(log n).",
        "优先尝试右儿子，就能在 O(log n) 内找到最右边的最小值。";
    retire_leaf() =>
        "Next the leaf becomes ∞, so that it is never found again, and its ancestors take their \
         children's minimum afresh.",
        "接下来把这个叶结点改成 ∞，以免再次选中；它的祖先重新取两个儿子的最小值。";
    covered(range, nodes, value) =>
        "The range {range} is covered exactly by {nodes}, so the update stops there: subtract \
         {value} from the minimum and, unless the node is a leaf, leave a lazy tag.",
        "区间 {range} 恰好由 {nodes} 覆盖，修改到此为止：最小值减去 {value}，非叶结点再打上懒标记。";
    pull_up() =>
        "On the way back up, each node takes its children's minimum afresh.",
        "回溯时，沿途结点重新取两个儿子的最小值。";

    // The Fenwick tree.
    fenwick_tree() => "Fenwick tree", "树状数组";
    fenwick_hint() =>
        "A node holds the sum of the unused values in its range.",
        "结点存区间内未用值之和。";
    fenwick_start() =>
        "Node t_i covers the lowbit(i) values that end at i, where lowbit(i) is the greatest power \
         of two that divides i.",
        "结点 t_i 管辖以 i 结尾的 lowbit(i) 个值，其中 lowbit(i) 是整除 i 的最大的二的幂。";
    take(node, sum, before, after) =>
        "t_{node} = {sum} fits into the {before} still to be made up, so take it, which leaves {after}.",
        "t_{node} = {sum} 不超过还需凑出的 {before}，取走它，还差 {after}。";
    pass(node, sum, rest) =>
        "t_{node} = {sum} is more than the {rest} still to be made up, so leave it.",
        "t_{node} = {sum} 大于还需凑出的 {rest}，不取。";
    overshoot(node, last) =>
        "There is no t_{node}, as the values end at {last}, so try half the stride.",
        "值最大只到 {last}，不存在 t_{node}，步长减半再试。";
    stride(from, stride, node) =>
        "From {from}, a stride of {stride} reaches node {node}. The stride halves each time.",
        "倍增：从 {from} 出发，步长 {stride}，到达结点 {node}。步长每次减半。";
    exact_descent(end, value) =>
        "The descent ends at {end} with nothing left over, so the next value, {value}, fits.",
        "倍增停在 {end}，恰好凑完，所以下一个值 {value} 符合。";
    inexact_descent(end, rest) =>
        "The descent ends at {end} with {rest} left over.",
        "倍增停在 {end}，还差 {rest}。";
    full_descent() =>
        "The descent takes every unused value, and leaves none to place.",
        "倍增取走了所有未用的值，没有值可放了。";
    remove(value, node, before, after) =>
        "Remove {value}: it lies in the range of t_{node}, which drops ({before} -> {after}).",
        "删除 {value}：它在 t_{node} 的区间内，该结点随之减小（{before} -> {after}）。";
    climb(node, lowbit, next) =>
        "The next node up is {node} + lowbit({node}) = {node} + {lowbit} = {next}.",
        "上一层结点是 {node} + lowbit({node}) = {node} + {lowbit} = {next}。";
    climbed() =>
        "That is past the last node, so the removal is done.",
        "它超出了最后一个结点，删除完成。";

    // Why an answer is wrong.
    wrong_sum(value, position, sum, given) =>
        "the smaller elements before the {value} at position {position} add up to {sum}, \
         but the input says {given}",
        "位置 {position} 上是 {value}，它前面比它小的元素之和为 {sum}，而输入给出的是 {given}";
}
