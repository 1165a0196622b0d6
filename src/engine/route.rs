//! Which rows of a table an engine takes. `paths.rs` has the tables, and states these rules.

use core::ops::Range;
use core::sync::atomic::{AtomicU8, Ordering};

use super::choice::Choice;
use crate::arch::{has_slow_multiplier, is_intel, may_have_early_out_multiplier, with_mode};
use crate::backend::Backend;

/// A row of a table.
pub struct Path<Run> {
    pub backend: Backend,
    pub condition: Condition,
    /// Without a C compiler, a wide prime has no x86 kernels.
    pub is_built: bool,
    pub fewest: u16,
    pub most: u16,
    pub self_test: fn() -> bool,
    pub run: Run,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(dead_code, reason = "each architecture has some")]
pub enum Condition {
    Always,
    NotOnIntel,
    SlowMultiplier,
    EarlyOut,
}

/// The rows of one curve and operation.
#[derive(Clone, Copy)]
pub struct Table<Run: 'static> {
    pub rows: &'static [Path<Run>],
    /// A function, since in Rust 1.89 a constant cannot refer to an atomic.
    pub memo: fn() -> &'static Memo,
    /// Each row's routine and field.
    #[cfg(feature = "__lists")]
    pub names: &'static [&'static str],
}

/// For each [`Choice`], zero or else the rows that it takes: the end plus one, and in the upper four
/// bits the start. Threads that race find the same rows twice.
pub struct Memo([AtomicU8; Choice::COUNT]);

impl Memo {
    pub const fn empty() -> Self {
        Self([const { AtomicU8::new(0) }; Choice::COUNT])
    }
}

impl<Run> Table<Run> {
    #[inline(always)]
    pub fn taken_by(&self, choice: Choice) -> &'static [Path<Run>] {
        // Where there is nothing to choose, the compiler can then call the routine directly.
        if self.rows.first().is_none_or(|best| best.backend == Backend::Portable) {
            return self.rows;
        }
        let memo = &(self.memo)().0[choice.index()];
        let found = match memo.load(Ordering::Relaxed) {
            0 => search(self.rows, choice, memo),
            found => found,
        };
        &self.rows[usize::from(found >> 4)..usize::from(found & 15) - 1]
    }
}

#[cold]
#[inline(never)]
fn search<Run>(rows: &[Path<Run>], choice: Choice, memo: &AtomicU8) -> u8 {
    assert!(rows.len() < 15, "a memo cannot count so many rows");
    let start = rows.iter().position(|row| row.is_allowed(choice)).unwrap_or(rows.len());
    let kind = |row: &Path<Run>| (row.backend, row.condition);
    let count = rows[start..].iter().take_while(|row| kind(row) == kind(&rows[start])).count();
    let found = (start << 4 | (start + count + 1)) as u8;
    memo.store(found, Ordering::Relaxed);
    found
}

impl<Run> Path<Run> {
    fn is_allowed(&self, choice: Choice) -> bool {
        let (backend, is_forced) = (self.backend, matches!(choice, Choice::Forced(_)));
        let holds = match self.condition {
            Condition::Always => true,
            Condition::NotOnIntel => is_forced || !(is_intel() && Backend::Adx.is_available()),
            Condition::SlowMultiplier => is_forced || has_slow_multiplier(),
            Condition::EarlyOut => may_have_early_out_multiplier(),
        };
        // Without the optimiser every intrinsic is a call, but assembly keeps its speed. Constant time
        // comes before that.
        let is_slow = cfg!(unoptimized)
            && backend.lanes() > 1
            && !(backend == Backend::Neon && may_have_early_out_multiplier());
        self.is_built
            && holds
            && match choice {
                // It may be a twin, which is not available.
                Choice::Forced(forced) if backend == forced => true,
                Choice::Forced(forced) => (backend as u8) < forced as u8 && backend.is_available(),
                Choice::IntegerOnly if backend.uses_doubles() => false,
                _ => !is_slow && backend.is_available() && with_mode(self.self_test),
            }
    }
}

/// The rows that a call takes: those for a batch, if it is one, and those for one key.
#[derive(Clone, Copy)]
pub struct Route<Run: 'static> {
    pub many: &'static [Path<Run>],
    pub one: &'static [Path<Run>],
}

impl<Run: Copy> Route<Run> {
    #[inline(always)]
    pub fn backend(&self) -> Backend {
        self.many.first().unwrap_or(&self.one[0]).backend
    }

    /// The row for the next keys, when `count` are left.
    #[inline(always)]
    pub fn row_for(&self, count: usize) -> &'static Path<Run> {
        let has_enough = |row: &&Path<Run>| usize::from(row.fewest) <= count;
        let found = self.many.iter().find(has_enough).or(self.one.iter().find(has_enough));
        found.expect("some row takes one key")
    }

    /// Gives `run` each routine in turn, with its share of `count` keys.
    #[inline(always)]
    pub fn share_out(&self, count: usize, mut run: impl FnMut(Run, Range<usize>)) {
        let mut done = 0;
        while done < count {
            let row = self.row_for(count - done);
            let end = count.min(done + usize::from(row.most));
            run(row.run, done..end);
            done = end;
        }
    }
}
