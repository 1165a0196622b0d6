//! Who made this CPU.

use core::sync::atomic::{AtomicU8, Ordering};

/// Asks the CPU only once: under a hypervisor, that takes microseconds.
pub fn is_intel() -> bool {
    const UNKNOWN: u8 = 2;
    static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);
    if ANSWER.load(Ordering::Relaxed) == UNKNOWN {
        // An SGX enclave may not ask, and only Intel has those.
        let is_intel = cfg!(target_env = "sgx") || maker().as_flattened() == b"GenuineIntel";
        ANSWER.store(is_intel.into(), Ordering::Relaxed);
    }
    ANSWER.load(Ordering::Relaxed) == 1
}

fn maker() -> [[u8; 4]; 3] {
    // SAFETY: every x86-64 CPU has this leaf.
    #[allow(unused_unsafe, reason = "Rust 1.89 needs it")]
    let leaf = unsafe { core::arch::x86_64::__cpuid(0) };
    [leaf.ebx, leaf.edx, leaf.ecx].map(u32::to_le_bytes)
}
