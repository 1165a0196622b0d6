//! Types that count the operations of the real code that runs on them.

mod field;
mod word;

use std::cell::RefCell;
use std::collections::BTreeMap;

pub use field::{Tallied, tallied_inverse};
pub use word::{Counted, Counting, Counting64};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    // Of a `Tallied` field.
    Add,
    Sub,
    Mul,
    Square,
    MulSmall,
    Reduce,
    Invert,

    // Of a `Counted` word, once per lane.
    /// Of two limbs.
    Product,
    /// The addition of a multiply-add.
    Accumulation,
    /// Of limbs, which fit 32 bits in the Curve41417 paper.
    LimbAddition,
    /// Of sums of products, which need 64.
    ColumnAddition,
    /// A product or an addition that multiplies by a constant.
    Scaling,
    /// An addition of the carry chain.
    Carry,
    Shift,
    Logic,
    /// Moves lanes and computes nothing.
    Shuffle,
}

/// How often each event happened.
#[derive(Clone, Debug, Default)]
pub struct Tally(BTreeMap<Event, usize>);

thread_local! {
    static TALLY: RefCell<Tally> = RefCell::default();
}

impl Tally {
    pub fn of<R>(work: impl FnOnce() -> R) -> Self {
        TALLY.take();
        work();
        TALLY.take()
    }

    pub fn get(&self, event: Event) -> usize {
        self.0.get(&event).copied().unwrap_or(0)
    }

    /// The radix paper's "iops": all arithmetic and logic on words.
    pub fn integer_operations(&self) -> usize {
        self.0.range(Event::Product..Event::Shuffle).map(|(_, count)| count).sum()
    }
}

#[inline(never)]
fn record(event: Event, times: usize) {
    TALLY.with_borrow_mut(|tally| *tally.0.entry(event).or_default() += times);
}
