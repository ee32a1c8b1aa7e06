//! A compiler's warnings.

use super::{Cause, Kind, Place};
use crate::build::Built;

patterns! {
    // By the flag, since the rest may be in the user's language.
    BUG_WARNING = concat!(
        r":\d+:\d+: [^:：]*[:：] ?(.*) \[-W(return-type|return-local-addr|format|[a-z-]*uninitialized",
        r"|array-bounds|aggressive-loop-optimizations|stringop-overflow|overflow|integer-overflow",
        r"|shift-count-overflow|shift-overflow|constant-conversion|sequence-point|unsequenced",
        r"|div-by-zero|division-by-zero|implicit-function-declaration)=?\d?\]",
    );
}

/// The warnings that point at bugs.
pub fn warnings(Built { source, log, .. }: &Built) -> Vec<Cause> {
    super::first_few(log.lines().filter(|line| line.contains("[-W")).filter_map(|line| {
        let text = BUG_WARNING.captures(line)?[1].to_owned();
        Some(Cause { kind: Kind::Other, text, place: Some(Place::find(line, Some(source))?) })
    }))
}
