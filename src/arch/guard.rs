//! The guards around a call. One sets the CPU's mode for arithmetic. One wipes what a secret left
//! behind: spills and copies on the stack, which no name reaches, and registers. The third does both.

use core::mem::MaybeUninit;

use super::depth::{Depth, INTERRUPTION_BYTES};
use super::stack::wipe_stack;
use super::state::{Mode, clear_registers};
use super::tripwire::Tripwire;

/// For arithmetic on a secret. `work` returns how many bytes of stack it used.
#[inline(always)]
pub fn with_mode_and_wipe(work: impl FnOnce() -> usize) {
    let bytes = with_mode(work);
    // The registers go first: a signal would save them below the part of the stack that is wiped.
    clear_registers();
    wipe_stack(bytes + INTERRUPTION_BYTES);
}

/// For arithmetic on public values: runs it in the CPU mode that it needs, and restores the caller's.
#[inline(always)]
pub fn with_mode<R>(work: impl FnOnce() -> R) -> R {
    let _callers = Mode::enter();
    below(work)
}

/// For all else that sees a secret: runs `work` out of line, and then wipes the registers and the
/// stack, also after a panic. Only the result stays, in the place that the caller gave for it.
#[inline(always)]
pub fn with_wipe<R>(depth: Depth, work: impl FnOnce() -> R) -> R {
    struct WipeOnDrop(Depth, Option<Tripwire>);

    impl Drop for WipeOnDrop {
        #[inline(always)]
        fn drop(&mut self) {
            // Before the wire is read, or a signal could then save a secret below it.
            clear_registers();
            let stayed_shallow = self.1.as_ref().is_some_and(Tripwire::is_intact);
            let bytes = if stayed_shallow { self.0.optimized } else { self.0.unoptimized };
            wipe_stack(bytes + INTERRUPTION_BYTES);
        }
    }

    let is_in_doubt = depth.optimized < depth.unoptimized;
    let wire = if is_in_doubt { Tripwire::lay(depth.optimized + INTERRUPTION_BYTES) } else { None };
    let _wipe = WipeOnDrop(depth, wire);
    below_gap(|_| work())
}

/// As [`below`]. Unoptimised, a drop has a frame of its own, whose padding would keep what `work` left
/// there. So `work` starts under a gap, which only the optimiser of the caller's crate can remove.
#[inline(never)]
fn below_gap<R>(work: impl FnOnce(&mut MaybeUninit<[usize; 24]>) -> R) -> R {
    work(&mut MaybeUninit::uninit())
}

/// Keeps `work` out of the caller's frame, which no wipe reaches, and between the changes of mode.
#[inline(never)]
pub fn below<R>(work: impl FnOnce() -> R) -> R {
    work()
}
