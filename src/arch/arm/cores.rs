//! Which kinds of core a thread may run on.

use super::state::has_dit;

const ARM_LIMITED: u64 = 0x41;
/// Cortex-A57, A72, A73, A75 and A76, Neoverse N1, and Cortex-A77.
const SLOW_PARTS: [u64; 7] = [0xd07, 0xd08, 0xd09, 0xd0a, 0xd0b, 0xd0c, 0xd0d];

/// Whether this core takes three cycles or more to start each half of a 64-bit product. An unknown
/// core is taken for a new one, and those start two a cycle.
pub fn has_slow_multiplier() -> bool {
    maker_and_part().is_some_and(|(maker, part)| maker == ARM_LIMITED && SLOW_PARTS.contains(&part))
}

/// Whether this thread may meet a Cortex-A53 or A55, whose 64-bit product ends early if an operand fits
/// 32 bits. They stand beside most other cores, so it takes evidence to say no: that the chip is Apple's,
/// that every core has DIT, which those two lack, or that this core is made only for servers.
pub fn may_have_early_out_multiplier() -> bool {
    const NEOVERSE_N1: (u64, u64) = (ARM_LIMITED, 0xd0c);
    const KUNPENG_920: (u64, u64) = (0x48, 0xd01);
    const THUNDER_X2: (u64, u64) = (0x43, 0x0af);
    const A64FX: (u64, u64) = (0x46, 0x001);
    let is_server =
        matches!(maker_and_part(), Some(NEOVERSE_N1 | KUNPENG_920 | THUNDER_X2 | A64FX));
    !(cfg!(target_vendor = "apple") || has_dit() || is_server)
}

fn maker_and_part() -> Option<(u64, u64)> {
    main_id().map(|id| (id >> 24 & 0xff, id >> 4 & 0xfff))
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
