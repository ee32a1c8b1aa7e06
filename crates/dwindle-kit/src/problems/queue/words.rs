//! All that is said about queue, in a terminal or on a page.

crate::words! {
    // Why an answer is wrong.
    same_round(due, named, round) =>
        "persons {due} and {named} both leave in round {round}, \
         and {due} goes first, being nearer the front",
        "{due} 号和 {named} 号都在第 {round} 轮离队，而 {due} 号更靠前，所以先走";
    later_round(due, due_round, named, named_round) =>
        "person {due} leaves in round {due_round}, and person {named} not until round {named_round}",
        "{due} 号在第 {due_round} 轮离队，而 {named} 号要到第 {named_round} 轮才离队";
}
