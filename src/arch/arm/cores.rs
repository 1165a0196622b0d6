//! Which kind of core this is.

use core::sync::atomic::{AtomicU8, Ordering};

const ARM_LIMITED: u64 = 0x41;
/// Cortex-A57, A72, A73, A75 and A76, Neoverse N1, and Cortex-A77.
const SLOW_PARTS: [u64; 7] = [0xd07, 0xd08, 0xd09, 0xd0a, 0xd0b, 0xd0c, 0xd0d];

/// Whether this core takes three cycles or more to start each half of a 64-bit product. An unknown
/// core is taken for a new one, and those start two a cycle.
pub fn has_slow_multiplier() -> bool {
    const UNKNOWN: u8 = 2;
    static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);
    if ANSWER.load(Ordering::Relaxed) == UNKNOWN {
        let is_slow =
            |id: u64| id >> 24 & 0xff == ARM_LIMITED && SLOW_PARTS.contains(&(id >> 4 & 0xfff));
        ANSWER.store(main_id().is_some_and(is_slow).into(), Ordering::Relaxed);
    }
    ANSWER.load(Ordering::Relaxed) == 1
}

/// MIDR_EL1, if the system lets a program read it.
#[cfg(any(target_os = "linux", target_os = "android"))]
fn main_id() -> Option<u64> {
    use core::ffi::c_ulong;

    const AT_HWCAP: c_ulong = 16;
    const HWCAP_CPUID: c_ulong = 1 << 11;
    unsafe extern "C" {
        safe fn getauxval(kind: c_ulong) -> c_ulong;
    }
    (getauxval(AT_HWCAP) & HWCAP_CPUID != 0).then(|| {
        let id;
        // SAFETY: with that bit, the kernel answers the instruction.
        unsafe { core::arch::asm!("mrs {}, midr_el1", out(reg) id, options(nomem, nostack, preserves_flags)) };
        id
    })
}

#[cfg(not(any(target_os = "linux", target_os = "android")))]
fn main_id() -> Option<u64> {
    None
}
