//! The guards around each call that handles a secret. They own the CPU's state, and wipe what the
//! call left behind: spills and copies on the stack, which no name reaches, and registers.
//!
//! `cargo xtask wipe` fails if a call goes deeper than it is wiped.

use super::stack::wipe_stack;
use super::state::{Mode, clear_registers};

/// Enough for a call that only moves and checks a few keys.
const SHALLOW_BYTES: usize = if cfg!(unoptimized) { 4096 } else { 1024 };

/// What saves the registers below the deepest frame of a call that is interrupted.
const INTERRUPTION_BYTES: usize = if cfg!(target_os = "none") {
    // A Cortex-M's exception frame, with its floating-point registers.
    112
} else if cfg!(target_arch = "x86_64") {
    // Linux's signal frame with AVX-512 takes 3,632 bytes, below the red zone.
    3840
} else {
    // On AArch64 it takes 4,720.
    4864
};

/// Runs arithmetic in the CPU mode that it needs, and then wipes as many bytes of stack as `work`
/// says that it used.
#[inline(always)]
pub fn guarded(work: impl FnOnce() -> usize) {
    wipe(in_our_mode(work));
}

/// Runs arithmetic in the CPU mode that it needs, and restores the caller's.
#[inline(always)]
pub fn in_our_mode<R>(work: impl FnOnce() -> R) -> R {
    let _callers = Mode::enter();
    below(work)
}

/// [`wiped`], for work that does no arithmetic and needs little stack.
#[inline(always)]
pub fn scrubbed<R>(work: impl FnOnce() -> R) -> R {
    wiped(SHALLOW_BYTES, work)
}

/// Runs `work` out of line, and then wipes the registers and `stack_bytes` of stack, also after a
/// panic. Only the result stays, in the place that the caller gave for it.
#[inline(always)]
pub fn wiped<R>(stack_bytes: usize, work: impl FnOnce() -> R) -> R {
    struct WipeOnDrop(usize);

    impl Drop for WipeOnDrop {
        #[inline(always)]
        fn drop(&mut self) {
            wipe(self.0);
        }
    }

    let _wipe = WipeOnDrop(stack_bytes);
    below(work)
}

/// The registers go first: a signal would save them below the part of the stack that is wiped.
#[inline(always)]
fn wipe(stack_bytes: usize) {
    clear_registers();
    wipe_stack(stack_bytes.saturating_add(INTERRUPTION_BYTES));
}

/// Keeps `work` out of the caller's frame, which no wipe reaches, and between the changes of mode.
#[inline(never)]
fn below<R>(work: impl FnOnce() -> R) -> R {
    work()
}
