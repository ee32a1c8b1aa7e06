//! All that is said about restore, in a terminal or on a page.

crate::words! {
    // Why an answer is wrong.
    wrong_sum(value, position, sum, given) =>
        "the smaller elements before the {value} at position {position} add up to {sum}, \
         but the input says {given}",
        "位置 {position} 上是 {value}，它前面比它小的元素之和为 {sum}，而输入给出的是 {given}";
}
