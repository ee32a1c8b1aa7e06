//! queue, as a package states it.

use crate::problem::contest::Statement;
use crate::wording::Language;

pub fn statement(language: Language) -> Statement {
    match language {
        Language::English => Statement {
            title: "Dwindling Patience",
            task: "People numbered $1$ to $n$ wait in a line, with person $1$ at the front. \
                   Person $i$ starts with $x_i$ patience.\n\n\
                   Time passes in rounds. In each, those still waiting take one turn each, from \
                   the front to the back. At their turn, a person loses as much patience as their \
                   rank, which is one more than the number of people then ahead of them. Someone \
                   whose patience is now zero or less goes home at once, so those behind them \
                   have a better rank in the very same round.\n\n\
                   In the end nobody is left. In what order did they go?",
            input: "The first line holds $n$, and the second $x_1, \\dots, x_n$.",
            output: "Print one line with the numbers of the $n$ people, in the order in which they \
                     leave, and with single spaces between them.",
        },
        Language::Chinese => Statement {
            title: "渐失的耐心",
            task: "编号为 $1$ 到 $n$ 的人排成一队，$1$ 号在队首。第 $i$ 个人的初始耐心为 $x_i$。\n\n\
                   时间按轮进行。每一轮中，仍在队里的人从队首到队尾依次行动：轮到某人时，其耐心减去\
                   此刻的名次，即排在其前面的人数加一。耐心小于等于零的人立即离队，因此后面的人在同一\
                   轮里名次就会提前。\n\n\
                   最终所有人都会离开。求他们离队的顺序。",
            input: "第一行一个整数 $n$，第二行 $n$ 个整数 $x_1, \\dots, x_n$。",
            output: "输出一行 $n$ 个整数，按离队的先后给出各人的编号，相邻两数以一个空格分隔。",
        },
    }
}
