//! Loops over limbs that leave no loop behind, so that limbs stay in registers and every shift
//! count and table of constants folds away. The compiler gives up on nested loops of this size, and
//! at `opt-level = "s"` on all loops, even the one behind `[value; N]`.

use core::mem::MaybeUninit;
use core::ops::Range;

/// `unroll!(i in N => { … })` runs the block for `i` in `0..N`. `N` is a constant, at most 27.
#[cfg_attr(feature = "__internals", macro_export)]
macro_rules! unroll {
    ($i:ident in $count:expr => $body:expr) => {
        $crate::arch::unroll::repeat::<{ $count }>(
            #[inline(always)]
            |$i| $body,
        )
    };
}

/// `array!(i => …)` is `core::array::from_fn`, unrolled.
#[cfg_attr(feature = "__internals", macro_export)]
macro_rules! array {
    ($i:ident => $item:expr) => {
        $crate::arch::unroll::collect(
            #[inline(always)]
            |$i: usize| $item,
        )
    };
}

/// `word!(cpu, lane => …)` is the word with that value in each lane.
macro_rules! word {
    ($cpu:expr, $lane:ident => $value:expr) => {
        $cpu.word(
            #[inline(always)]
            |$lane: usize| $value,
        )
    };
}

/// A closure that is sure to be inlined, and so to get its caller's instruction set.
#[cfg_attr(feature = "__internals", macro_export)]
macro_rules! inlined {
    ($($closure:tt)*) => {
        core::convert::identity(#[inline(always)] $($closure)*)
    };
}

/// `unroll_const!(i in N, condition => { … })` is `unroll!` for the `i` that meet `condition`, with
/// `i` a constant. In nested loops, this keeps the cases that never run away from the optimiser, which
/// would spend most of the build on them. `N` is at most 11, or 22 in `unroll_const!(long i in N …)`:
/// the compiler checks that many copies of the block, whatever `N` is.
macro_rules! unroll_const {
    ($($tokens:tt)*) => {{
        #[cfg(not(unoptimized))]
        $crate::arch::unroll::paste_each!($($tokens)*);
        #[cfg(unoptimized)]
        $crate::arch::unroll::plain_loop!($($tokens)*);
    }};
}

/// `unroll_const!` that unrolls even without the optimiser, for the few short loops that set the
/// speed of a debug build.
#[cfg(not(any(checked, clippy)))]
macro_rules! paste_each {
    (long $($tokens:tt)*) => {
        $crate::arch::unroll::paste_each!([0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21] $($tokens)*)
    };
    ($i:ident in $($tokens:tt)*) => {
        $crate::arch::unroll::paste_each!([0 1 2 3 4 5 6 7 8 9 10] $i in $($tokens)*)
    };
    ([$($value:literal)*] $i:ident in $count:expr $(, $condition:expr)? => $body:expr) => {{
        const { assert!($count <= [$($value),*].len()) };
        $crate::arch::unroll::paste_each!(@each $i, $i < $count $(&& ($condition))?, $body, $($value)*)
    }};
    (@each $i:ident, $condition:expr, $body:expr, $($value:literal)*) => {{$({
        #[allow(non_upper_case_globals)]
        const $i: usize = $value;
        // The lints also see the turns that the condition rules out, and the last turn alone.
        #[allow(unconditional_panic, unused_assignments)]
        if const { $condition } {
            $body
        }
    })*}};
}

/// What stands for those two where they would only cost compile time and stack.
#[cfg(any(checked, unoptimized, clippy))]
macro_rules! plain_loop {
    (long $($tokens:tt)*) => {
        $crate::arch::unroll::plain_loop!($($tokens)*)
    };
    ($i:ident in $count:expr $(, $condition:expr)? => $body:expr) => {
        for $i in 0..$count {
            $(if !($condition) { continue })?
            $body;
        }
    };
}

#[cfg(not(any(checked, clippy)))]
pub(crate) use paste_each;
#[cfg(any(checked, clippy))]
pub(crate) use plain_loop as paste_each;
#[cfg(any(checked, unoptimized, clippy))]
pub(crate) use plain_loop;
pub(crate) use {array, inlined, unroll, unroll_const, word};

#[inline(always)]
pub fn repeat<const COUNT: usize>(mut body: impl FnMut(usize)) {
    macro_rules! steps {
        ($($i:literal)*) => {{
            const { assert!(COUNT <= [$($i),*].len()) };
            $(if const { $i < COUNT } { body($i) })*
        }};
    }
    // Without the optimiser, unrolling only costs compile time and stack.
    if cfg!(any(checked, unoptimized)) {
        let mut i = 0;
        while i < COUNT {
            body(i);
            i = i.wrapping_add(1);
        }
    } else {
        steps!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26);
    }
}

#[inline(always)]
pub fn collect<T: Copy, const COUNT: usize>(item: impl Fn(usize) -> T) -> [T; COUNT] {
    let mut items = MaybeUninit::<[T; COUNT]>::uninit();
    let first = &raw mut items as *mut T;
    // SAFETY: each place of the array is written, and no other.
    unsafe {
        unroll!(i in COUNT => *first.wrapping_add(i) = item(i));
        *(first as *const [T; COUNT])
    }
}

/// `range.rev()`, each of whose steps is a call at `opt-level = "z"`.
pub struct Downwards(pub Range<usize>);

impl Iterator for Downwards {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0.start >= self.0.end {
            return None;
        }
        self.0.end -= 1;
        Some(self.0.end)
    }
}

/// `[value; COUNT]`.
#[inline(always)]
pub fn filled<T: Copy, const COUNT: usize>(value: T) -> [T; COUNT] {
    array!(_i => value)
}
