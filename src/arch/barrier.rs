//! Empty assembly that keeps the optimiser from knowing too much.

/// Returns `value`, of which the compiler then knows nothing: not that it is a mask, say, on which
/// it might branch.
#[inline(always)]
pub fn opaque(value: u64) -> u64 {
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    {
        let mut value = value;
        // SAFETY: the assembly is empty.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags));
        }
        value
    }
    #[cfg(not(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri))))]
    // SAFETY: a reference is valid for reads.
    unsafe {
        core::ptr::read_volatile(&value)
    }
}

/// Returns `place`, which the compiler then has to read again. A value that is read once becomes
/// the memory operand of an instruction; one that is read often gets a register, or a spilled copy.
#[inline(always)]
pub fn reread<T>(place: &T) -> &T {
    #[cfg(any(x86_kernels, arm_kernels))]
    {
        let mut pointer = core::ptr::from_ref(place);
        // SAFETY: the assembly is empty, so the pointer is still `place`.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
            &*pointer
        }
    }
    #[cfg(not(any(x86_kernels, arm_kernels)))]
    place
}

/// Aligns the caller's frame for a `T`. The compiler does not do that for spills alone, and
/// spilled vectors then straddle cache lines.
#[cfg(x86_kernels)]
#[inline(always)]
pub fn align_frame<T>() {
    if align_of::<T>() > 16 {
        let slot = core::mem::MaybeUninit::<T>::uninit();
        // SAFETY: the assembly is empty.
        unsafe {
            core::arch::asm!("/* {0} */", in(reg) &raw const slot, options(readonly, nostack, preserves_flags));
        }
    }
}
