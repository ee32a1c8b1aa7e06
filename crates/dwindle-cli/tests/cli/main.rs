//! Tests of the real binary, in one crate so that they link once.

mod contest;
mod explain;
mod support;
