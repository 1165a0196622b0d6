//! Floating-point modes that a host program in C might have set.

const MASK_ALL: u32 = 0x1f80;

/// This thread's MXCSR.
#[cfg(not(miri))]
pub fn get() -> u32 {
    let mut control = 0;
    // SAFETY: it writes only `control`.
    unsafe { std::arch::asm!("stmxcsr [{}]", in(reg) &mut control, options(nostack)) };
    control
}

/// Sets the mode of this thread, which new threads inherit.
pub fn set(name: &str) {
    let control = match name {
        "down" => MASK_ALL | 0x2000,
        "up" => MASK_ALL | 0x4000,
        "toward-zero" => MASK_ALL | 0x6000,
        "flush-to-zero" => MASK_ALL | 0x8040,
        "trap" => 0,
        _ => panic!("{name} is no mode"),
    };
    // SAFETY: Rust forbids this, as its compiler assumes the default mode. That is the case to check.
    unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &control, options(nostack, readonly)) };
}
