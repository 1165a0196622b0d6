//! Tells a tracer where a run starts and ends.

#[cfg_attr(target_arch = "x86_64", inline(always))]
#[cfg_attr(target_arch = "aarch64", inline(never))]
pub fn mark() {
    // SAFETY: a breakpoint changes no register and no memory, and the other has no effect at all.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("int3");
        // qemu's plugin knows this function by its address, so it must differ from every other.
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("nop", "nop");
    }
}
