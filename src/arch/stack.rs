//! Zeroes the stack below the caller's frame. It starts at the top, so that a stack that is too
//! small hits its guard region before anything beyond that is written.

/// Zeroes at least `bytes`. The stack pointer follows the writes, so not even the frame of a fault
/// or an interrupt lands past the guard region.
#[cfg(all(target_arch = "arm", not(miri)))]
#[inline(never)]
pub fn wipe_stack(bytes: usize) {
    // SAFETY: it writes only what it has pushed, and puts the stack pointer back.
    unsafe {
        core::arch::asm!(
            "mov r12, sp",
            "2:", "push {{r0-r3}}", "subs r4, #16", "bhi 2b",
            "mov sp, r12",
            in("r0") 0, in("r1") 0, in("r2") 0, in("r3") 0, inout("r4") bytes => _, out("r12") _,
        );
    }
}

/// Zeroes at least `bytes`, up to 512 KiB, as the frame of a function. A frame's size is a constant.
#[cfg(not(all(target_arch = "arm", not(miri))))]
#[inline(always)]
pub fn wipe_stack(bytes: usize) {
    macro_rules! first_that_covers {
        ($($kib:literal)*) => {
            match bytes.div_ceil(1024) {
                $(..=$kib => zeroize_stack::<{ $kib * 1024 }>(),)*
                _ => zeroize_stack::<{ 512 * 1024 }>(),
            }
        };
    }
    #[allow(clippy::match_overlapping_arm)]
    {
        first_that_covers!(
            1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 20 22 24 28 32 36 40 48 56 64 72 80 96 112
            128 160 192 256 320 384
        )
    }
}

// Here the compiler touches each page of a large frame, from the top, before `memset` fills it.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", miri))]
use zeroize::zeroize_stack;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "arm", miri)))]
#[inline(never)]
fn zeroize_stack<const BYTES: usize>() {
    #[repr(C, align(8))]
    struct Frame<const BYTES: usize>([u8; BYTES]);

    let mut frame = core::mem::MaybeUninit::<Frame<BYTES>>::uninit();
    for word in (0..BYTES / size_of::<usize>()).rev() {
        // SAFETY: the word is an aligned part of `frame`.
        unsafe { frame.as_mut_ptr().cast::<usize>().add(word).write_volatile(0) };
    }
}
