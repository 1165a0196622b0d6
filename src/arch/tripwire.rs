//! Tells whether a call went deeper than optimised code does. To wipe as deep as unoptimised code
//! goes after every call would be slow, and would overflow a small stack.
//!
//! The wire is a band of unused stack, filled with a pattern before the call and read after it. On
//! x86-64 and AArch64 no call can step over it: each call saves a return address, and the compiler
//! writes to every page of a large frame, as it must for a guard page. A microcontroller has room
//! only for a narrow band, and relies on unoptimised code writing to nearly all of its frames.

use core::hint::black_box;
use core::ptr::with_exposed_provenance_mut;

use super::depth::IS_MICROCONTROLLER;
use super::stack::wipe_stack;

/// Elsewhere the wipe always goes deep. Windows probes a large frame without writing to it, and a
/// sanitizer may keep locals off the stack.
const IS_SUPPORTED: bool = !cfg!(any(unoptimized, sanitized, miri))
    && (IS_MICROCONTROLLER
        || cfg!(all(any(x86_kernels, arm_kernels), unix, not(target_os = "cygwin"))));

const PAGE_BYTES: usize = 4096;
/// Past the last probe, a frame may take x86-64's red zone, or 1 KiB on AArch64.
const BAND_BYTES: usize = if IS_MICROCONTROLLER {
    768
} else if cfg!(target_arch = "x86_64") {
    PAGE_BYTES + 256
} else {
    PAGE_BYTES + 1024 + 256
};
/// More than the frame that lays the band, so that no gap is left between it and the caller's wipe.
const OVERLAP_BYTES: usize = 128;
/// Neither zero, which a probe writes, nor an address.
const PATTERN: usize = usize::MAX / 0xff * 0xc7;

/// The lowest word of the band.
pub struct Tripwire(*mut usize);

impl Tripwire {
    /// Lays the band below the `depth` bytes under the caller's frame, where that can be trusted.
    #[inline(always)]
    pub fn lay(depth: usize) -> Option<Self> {
        (IS_SUPPORTED && !is_under_valgrind()).then(|| Self::lay_below(depth - OVERLAP_BYTES))
    }

    #[inline(never)]
    fn lay_below(depth: usize) -> Self {
        let local = 0usize;
        let here = core::ptr::from_ref(black_box(&local)).addr();
        let word_at = |offset: usize| with_exposed_provenance_mut::<usize>(here - offset);
        let reach = depth + BAND_BYTES;
        // From the top, so that a stack that is too small faults in its guard region.
        if IS_MICROCONTROLLER {
            wipe_stack(reach);
        } else {
            for pages in 1..=reach / PAGE_BYTES {
                // SAFETY: it is this thread's stack below all frames, or else its guard page.
                unsafe { word_at(pages * PAGE_BYTES).read_volatile() };
            }
        }
        let band = word_at(reach);
        for word in (0..BAND_BYTES / size_of::<usize>()).rev() {
            // SAFETY: as above. It belongs to no allocation, which a volatile access allows.
            unsafe { band.wrapping_add(word).write_volatile(PATTERN) };
        }
        Self(band)
    }

    /// Whether nothing has written to the band, and so nothing below it.
    #[inline(never)]
    pub fn is_intact(&self) -> bool {
        // SAFETY: `lay_below` wrote these words, and the guard's frame is still far above them.
        let read = |word| unsafe { self.0.wrapping_add(word).read_volatile() };
        (0..BAND_BYTES / size_of::<usize>()).all(|word| read(word) == PATTERN)
    }
}

/// Valgrind would report each access below the stack pointer as the user's bug.
#[inline(always)]
fn is_under_valgrind() -> bool {
    const RUNNING_ON_VALGRIND: usize = 0x1001;
    super::valgrind_request::request([RUNNING_ON_VALGRIND, 0, 0, 0, 0, 0]) != 0
}
