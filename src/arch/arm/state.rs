//! DIT and the registers.

use core::arch::asm;

cpufeatures::new!(dit, "dit");

/// Linux reports only what every core of the chip has.
#[inline(always)]
pub fn has_dit() -> bool {
    dit::get()
}

/// With this bit of PSTATE, Arm promises that integer and NEON arithmetic takes a fixed time.
const DIT: u64 = 1 << 24;

/// Whether the caller had DIT off, as it then is again on drop.
pub struct Mode(bool);

// The register goes by its number, which an assembler takes whatever the target's features.
impl Mode {
    #[inline(always)]
    pub fn enter() -> Self {
        if !has_dit() {
            return Self(false);
        }
        let callers: u64;
        // SAFETY: the CPU has the register, and it changes no result.
        unsafe {
            asm!(
                "mrs {}, s3_3_c4_c2_5", "msr s3_3_c4_c2_5, {}",
                // The barrier that Apple asks for, so that no arithmetic runs ahead of the change.
                "dsb nsh", "isb",
                out(reg) callers, in(reg) DIT, options(nostack),
            );
        }
        Self(callers & DIT == 0)
    }
}

impl Drop for Mode {
    #[inline(always)]
    fn drop(&mut self) {
        if self.0 {
            // SAFETY: as in `enter`.
            unsafe { asm!("msr s3_3_c4_c2_5, xzr", options(nostack)) };
        }
    }
}

/// Zeroes every register that a call need not preserve. The compiler saves the lower halves of v8 to
/// v15 around this, which are the caller's.
#[inline(never)]
pub fn clear_registers() {
    // SAFETY: each block declares what it writes.
    unsafe {
        #[cfg(target_feature = "neon")]
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"movi v\n\().2d, #0",
            ".endr",
            clobber_abi("C"),
            options(nostack),
        );
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
            r"mov x\n, xzr",
            ".endr",
            // Some systems and some flags reserve x18. Wherever the compiler may use it, it is the
            // one register left that costs nothing to hand out.
            "mov {x18}, xzr",
            x18 = out(reg) _,
            out("x0") _, out("x1") _, out("x2") _, out("x3") _, out("x4") _, out("x5") _,
            out("x6") _, out("x7") _, out("x8") _, out("x9") _, out("x10") _, out("x11") _,
            out("x12") _, out("x13") _, out("x14") _, out("x15") _, out("x16") _, out("x17") _,
            options(nostack),
        );
    }
}
