//! The guards around each call that handles a secret. They own the CPU's state, and wipe what the
//! call left behind: spills and copies on the stack, which no name reaches, and registers.
//!
//! `cargo xtask wipe` fails if a call goes deeper than it is wiped.

use zeroize::{optimization_barrier, zeroize_stack};

use super::state::{Mode, clear_registers};

/// Enough for a call that only moves and checks a few keys.
const SHALLOW_BYTES: usize = if cfg!(unoptimized) { 4096 } else { 1024 };

/// Runs arithmetic in the CPU mode that it needs, and then wipes as many bytes of stack as `work`
/// says that it used.
#[inline(always)]
pub fn guarded(work: impl FnOnce() -> usize) {
    let depth = in_our_mode(work);
    wipe_stack(depth);
    clear_registers();
}

/// Runs arithmetic in the CPU mode that it needs, and restores the caller's.
#[inline(always)]
pub fn in_our_mode<R>(work: impl FnOnce() -> R) -> R {
    let _callers = Mode::enter();
    below(work)
}

/// Runs `work`, which does no arithmetic and needs little stack, and wipes after it. Moving a
/// secret leaves a copy behind; here the only one that stays is the result, in the place that the
/// caller gave for it.
#[inline(always)]
pub fn scrubbed<R>(work: impl FnOnce() -> R) -> R {
    struct WipeOnDrop;

    impl Drop for WipeOnDrop {
        #[inline(always)]
        fn drop(&mut self) {
            zeroize_stack::<SHALLOW_BYTES>();
            clear_registers();
        }
    }

    let _wipe = WipeOnDrop;
    below(work)
}

/// A `None` or an `Err`, with the bytes of `blank` in all that it leaves unused. Returning it
/// overwrites the caller's copy of an earlier secret. A plain one would take that copy along, to the
/// heap perhaps, and no drop would wipe it.
#[inline(always)]
pub fn over_blank<T>(blank: T, short: impl FnOnce() -> T) -> T {
    let mut place = blank;
    optimization_barrier(&place);
    place = short();
    // Or the compiler copies only the bytes in use.
    super::barrier::may_change(&mut place);
    place
}

/// Keeps `work` out of the caller's frame, which no wipe reaches, and between the changes of mode.
#[inline(never)]
fn below<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Zeroes at least `bytes` of stack below the caller's frame, up to 256 KiB.
#[inline(always)]
fn wipe_stack(bytes: usize) {
    macro_rules! first_that_covers {
        ($($kib:literal)*) => {
            match bytes.div_ceil(1024) {
                $(..=$kib => zeroize_stack::<{ $kib * 1024 }>(),)*
                _ => zeroize_stack::<{ 256 * 1024 }>(),
            }
        };
    }
    #[allow(clippy::match_overlapping_arm)]
    {
        first_that_covers!(4 5 6 7 8 10 12 14 16 18 20 24 28 32 36 40 48 56 64 72 80 96 112 128 160 192)
    }
}
