//! restore, as a package states it.

use crate::problem::contest::Statement;
use crate::wording::Language;

pub fn statement(language: Language) -> Statement {
    match language {
        Language::English => Statement {
            title: "Earlier and Smaller",
            task: "Someone wrote down the numbers $1$ to $n$ in some order, as $p_1, \\dots, p_n$. \
                   Under each $p_i$ they put $s_i$: the total of the numbers that stand to its \
                   left and are smaller than it, or $0$ if there are none. Then they rubbed out \
                   the upper row.\n\n\
                   Only one order fits the row that is left. Find it.",
            input: "The first line holds $n$, and the second $s_1, \\dots, s_n$. They always come \
                    from a real order.",
            output: "Print $p_1, \\dots, p_n$ on one line, with single spaces between them.",
        },
        Language::Chinese => Statement {
            title: "在前且更小",
            task: "有人把 $1$ 到 $n$ 按某种顺序写成一行，记作 $p_1, \\dots, p_n$，又在每个 $p_i$ 下方写下 \
                   $s_i$：位于它左侧且比它小的数的总和，没有这样的数则为 $0$。随后，上面一行被擦掉了。\n\n\
                   与剩下这一行相符的顺序只有一种，请把它找出来。",
            input: "第一行一个整数 $n$，第二行 $n$ 个整数 $s_1, \\dots, s_n$。保证它们来自某个排列。",
            output: "输出一行 $p_1, \\dots, p_n$，相邻两数以一个空格分隔。",
        },
    }
}
