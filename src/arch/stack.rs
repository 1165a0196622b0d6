//! Zeroes the stack below the caller's frame.
//!
//! It starts at the top, and the stack pointer follows the writes. So a stack that is too small hits
//! its guard region before anything beyond that is written, even by the frame of a signal.

/// Zeroes `bytes`, rounded up to 128.
#[cfg(x86_kernels)]
#[inline(always)]
pub fn wipe_stack(bytes: usize) {
    // SAFETY: it writes only below its return address, puts the stack pointer back, and changes no
    // register that a call preserves. It runs AVX only where that was detected.
    #[rustfmt::skip]
    #[unsafe(naked)]
    extern "sysv64" fn zeroize_stack(bytes: usize, has_avx: bool) {
        core::arch::naked_asm!(
            "mov rax, rsp", "mov rcx, rsp", "sub rcx, rdi",
            "test sil, sil", "jz 3f",
            // The top, down to where the stores are aligned.
            "vpxor xmm0, xmm0, xmm0", "sub rsp, 32", "vmovdqu [rsp], ymm0",
            "lea rdx, [rsp + 31]", "and rdx, -32", "mov rsp, rdx",
            "2:", "add rsp, -128",
            ".irp at, 96,64,32,0", r"vmovdqa [rsp + \at], ymm0", ".endr",
            "cmp rsp, rcx", "ja 2b",
            "mov rsp, rax", "ret",
            "3:", ".rept 8", "push 0", ".endr",
            "cmp rsp, rcx", "ja 3b",
            "mov rsp, rax", "ret",
        )
    }
    zeroize_stack(bytes, super::state::has_avx());
}

/// Zeroes `bytes`, rounded up to 64.
#[cfg(all(arm_kernels, target_feature = "neon"))]
#[inline(always)]
pub fn wipe_stack(bytes: usize) {
    // SAFETY: it writes only below the caller's frame, puts the stack pointer back, and changes no
    // register that a call preserves.
    #[rustfmt::skip]
    #[unsafe(naked)]
    extern "C" fn zeroize_stack(bytes: usize) {
        core::arch::naked_asm!(
            // `bti c`, for a call through a linker's veneer.
            "hint #34",
            "mov x1, sp", "movi v0.2d, #0",
            "2:", "stp q0, q0, [sp, #-32]!", "stp q0, q0, [sp, #-32]!", "subs x0, x0, #64", "b.hi 2b",
            "mov sp, x1", "ret",
        )
    }
    zeroize_stack(bytes);
}

/// Zeroes `bytes`, rounded up to 16.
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
#[cfg(not(any(
    x86_kernels,
    all(arm_kernels, target_feature = "neon"),
    all(target_arch = "arm", not(miri))
)))]
#[inline(always)]
pub fn wipe_stack(bytes: usize) {
    // Miri would take each word as a step.
    #[cfg(miri)]
    use zeroize::zeroize_stack;

    #[cfg(not(miri))]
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
