//! Keeps the optimiser from learning that a value is a mask, and so from branching on it.

/// Returns `value`, of which the compiler then knows nothing.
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
