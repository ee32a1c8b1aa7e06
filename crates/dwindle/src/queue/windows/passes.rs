//! The passes along a list. Each reads in order, with no division and no branch on the data.

use fearless_simd::prelude::*;

use super::lanes::{self, Lanes, Mask, Packed, compress, count, load, ones};
use super::list::{FreeSpace, List, Width, unpadded_len};

/// Writes in `free` those of `list` who may leave within `width`, and returns their number.
#[inline(always)]
pub(super) fn pack_early<S: Simd>(
    simd: S,
    list: &List,
    free: &mut FreeSpace,
    width: Width,
) -> Option<usize> {
    let (lanes, most) = (Lanes::<S>::LEN, free.credits.len().min(free.tags.len()));
    let (early_credits, early_tags) = (&mut free.credits[..most], &mut free.tags[..most]);
    let (last, mut len) = (most.checked_sub(lanes)?, 0);
    for (credits, tags) in list.credits.chunks_exact(lanes).zip(list.tags.chunks_exact(lanes)) {
        let people = People::load(simd, credits, tags);
        if len > last {
            return None;
        }
        len +=
            people.pack(people.may_leave(width), &mut early_credits[len..], &mut early_tags[len..]);
    }
    Some(len)
}

/// Advances `line` to the end of a window, given the `absences` of its early list. Those who stay
/// move to the front, and it returns their number.
#[inline(always)]
pub(super) fn advance<S: Simd>(simd: S, line: &mut List, absences: &[u64], width: Width) -> usize {
    let (credits, mut leavers) = (&mut *line.credits, Leavers::new(simd, absences));
    let tags = &mut line.tags[..credits.len()];
    let (mut place, mut len) = (0, 0);
    while lanes::fit::<S>(credits, [place, len]) {
        let mut people = People::load(simd, &credits[place..], &tags[place..]);
        let (_, gone) = leavers.apply_to(&mut people, width);
        len += people.pack(!gone, &mut credits[len..], &mut tags[len..]);
        place += Lanes::<S>::LEN;
    }
    unpadded_len(&tags[..len])
}

/// Lists those of `list` who may leave in the late half, once the early list in `free` is settled,
/// and returns their number.
///
/// Their tags are compacted in place, and their credits overwrite the early list's tags. The list's
/// own credits are replaced by absences, with every bit set where the absence is not known yet.
#[inline(always)]
pub(super) fn pack_late<S: Simd>(
    simd: S,
    list: &mut List,
    free: &mut FreeSpace,
    [early, late]: [Width; 2],
) -> Option<usize> {
    let (credits, mut leavers) = (&mut *list.credits, Leavers::new(simd, free.credits));
    let (tags, late_credits) =
        (&mut list.tags[..credits.len()], free.tags.get_mut(..credits.len())?);
    let (mut place, mut len) = (0, 0);
    while lanes::fit::<S>(credits, [place, len]) {
        let mut people = People::load(simd, &credits[place..], &tags[place..]);
        let (absences, gone) = leavers.apply_to(&mut people, early);
        let is_late = people.may_leave(late) & !gone;
        let absences = (absences + (ones::<S>(gone) & late.rounds())) | ones::<S>(is_late);
        lanes::store::<S>(absences, &mut credits[place..]);
        len += people.pack(is_late, &mut late_credits[len..], &mut tags[len..]);
        place += Lanes::<S>::LEN;
    }
    Some(unpadded_len(&tags[..len]))
}

/// Fills in the `absences` that [`pack_late`] left unknown.
#[inline(always)]
pub(super) fn merge<S: Simd>(simd: S, absences: &mut [u64], late_absences: &[u64]) {
    let mut late_absences = Packed::new(late_absences);
    for absences in absences.chunks_exact_mut(Lanes::<S>::LEN) {
        let known = load(simd, absences);
        let is_late = known.bitcast::<S::i64s>().simd_lt(0);
        // A plain choice would compile to a masked store, which is slow on AMD.
        (known - ones::<S>(is_late) + late_absences.expand_next(simd, is_late))
            .store_slice(absences);
    }
}

/// A vector's worth of a list.
#[derive(Clone, Copy)]
struct People<S: Simd> {
    credits: Lanes<S>,
    tags: Lanes<S>,
}

impl<S: Simd> People<S> {
    #[inline(always)]
    fn load(simd: S, credits: &[u64], tags: &[u64]) -> Self {
        Self { credits: load(simd, credits), tags: load(simd, tags) }
    }

    /// Rank × width, in the width's units.
    #[inline(always)]
    fn cost(self, width: Width) -> Lanes<S> {
        (self.tags & u64::from(u32::MAX)) * u64::from(width.units)
    }

    /// Those whose least stay is short of `width`.
    #[inline(always)]
    fn may_leave(self, width: Width) -> Mask<S> {
        lanes::less::<S>(self.credits >> width.shift, self.cost(width))
    }

    /// Writes two whole vectors that start with the `chosen` people, and returns their number.
    #[inline(always)]
    fn pack(self, chosen: Mask<S>, credits: &mut [u64], tags: &mut [u64]) -> usize {
        let packed = [compress::<S>(self.credits, chosen), compress::<S>(self.tags, chosen)];
        lanes::store::<S>(packed[0], credits);
        lanes::store::<S>(packed[1], tags);
        count::<S>(chosen)
    }
}

/// Those who left in a window, as a pass meets them.
struct Leavers<'a, S: Simd> {
    /// The absences of the window's list.
    absences: Packed<'a>,
    /// In every lane, the sum of the absences so far, and the number of leavers.
    total: Lanes<S>,
    number: Lanes<S>,
}

impl<'a, S: Simd> Leavers<'a, S> {
    #[inline(always)]
    fn new(simd: S, absences: &'a [u64]) -> Self {
        let zeros = Lanes::<S>::splat(simd, 0);
        Self { absences: Packed::new(absences), total: zeros, number: zeros }
    }

    /// Takes the next `people` to the end of the window, and returns their absences and who is gone.
    ///
    /// Each loses rank × width, less one for each round of absence ahead. For anyone who stays that
    /// is at most their credit, so it does not matter that intermediate results wrap.
    #[inline(always)]
    fn apply_to(&mut self, people: &mut People<S>, width: Width) -> (Lanes<S>, Mask<S>) {
        let simd = people.tags.token();
        let absences = self.absences.expand_next(simd, people.may_leave(width));
        let gone = lanes::less::<S>(Lanes::<S>::splat(simd, 0), absences);
        people.credits -= people.cost(width) << width.shift;
        people.credits += lanes::running_sums::<S>(&mut self.total, absences);
        people.tags -= lanes::running_counts::<S>(&mut self.number, gone);
        (absences, gone)
    }
}
