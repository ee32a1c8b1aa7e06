//! `sorted`: no entry is less than the one before.

use std::sync::Arc;

use super::distinct;
use super::form::{Constraint, Fault, Form, Outline, Subject};
use crate::series::{Draft, Series, Stuck};
use crate::style::Order;

pub const FORM: Form = Form {
    keyword: "sorted",
    subjects: &[Subject::Elements, Subject::Column, Subject::Rows],
    takes_conditions: true,
    usage: "`sorted` follows an array, a number in a repeat, or a repeat: a[n]:1e9 sorted. \
            For two numbers, write u,v:n where u<=v",
    parse: |_, _| Ok(Arc::new(Sorted { step: 0 })),
};

#[derive(Clone, Copy)]
struct Sorted {
    /// The least rise from one value to the next.
    step: i64,
}

impl Constraint for Sorted {
    fn obstacle(&self, outline: &Outline) -> Option<&'static str> {
        let is_stuck = outline.first.low > outline.last.high;
        is_stuck.then_some("no values within these bounds are sorted")
    }

    fn make(&self, draft: &mut Draft, _: Order) -> Result<(), Stuck> {
        self.repair(draft)
    }

    fn fault(&self, series: Series) -> Option<Fault> {
        let index =
            (1..series.len()).find(|&index| series.entry(index) < series.entry(index - 1))?;
        Some(Fault::new(Some(index), "be sorted", "is less than the one before"))
    }

    fn repair(&self, draft: &mut Draft) -> Result<(), Stuck> {
        draft.values.sort_unstable();
        let mut floor = Some(i64::MIN);
        for (index, ceiling) in self.ceilings(draft)?.into_iter().enumerate() {
            let ends = (floor.ok_or(Stuck(index))?.max(draft.ends(index).0), ceiling);
            let value = draft.nearest(index, draft.values[index], ends).ok_or(Stuck(index))?;
            draft.values[index] = value;
            floor = value.checked_add(self.step);
        }
        Ok(())
    }

    fn with(&self, keyword: &str) -> Option<Arc<dyn Constraint>> {
        let step = i64::from(keyword == distinct::FORM.keyword);
        (step > 0 || keyword == FORM.keyword).then(|| Arc::new(Self { step }) as _)
    }

    fn row_order(&self, rows: Series) -> Option<Vec<usize>> {
        let mut order: Vec<_> = (0..rows.len()).collect();
        order.sort_by_key(|&index| rows.entry(index));
        Some(order)
    }
}

impl Sorted {
    /// The greatest value at each index that leaves room for those after it.
    fn ceilings(self, draft: &mut Draft) -> Result<Vec<i64>, Stuck> {
        let len = draft.values.len();
        let (mut ceilings, mut ceiling) = (vec![0; len], Some(i64::MAX));
        for index in (0..len).rev() {
            let (stuck, (low, high)) = (|| Stuck(len - 1 - index), draft.ends(index));
            let high = high.min(ceiling.ok_or_else(stuck)?);
            // A condition on earlier elements must wait until they are chosen.
            let greatest = match draft.slots.lags {
                [] => draft.nearest(index, high, (low, high)),
                _ => (low <= high).then_some(high),
            };
            ceilings[index] = greatest.ok_or_else(stuck)?;
            ceiling = ceilings[index].checked_sub(self.step);
        }
        Ok(ceilings)
    }
}
