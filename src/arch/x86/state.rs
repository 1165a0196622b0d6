//! MXCSR and the registers.

use core::arch::asm;

/// Rounds to the nearest and masks every exception, which the products of doubles need. With all
/// flags already raised, it is also the one value for which Intel promises that VPMULUDQ and
/// VPMADD52 take a fixed time. A `static`, so that `cargo xtask targets float-modes` can unmask it.
#[cfg(target_feature = "sse2")]
static OUR_MXCSR: u32 = 0x1fbf;

/// The caller's MXCSR, which comes back on drop.
pub struct Mode(#[cfg(target_feature = "sse2")] u32);

impl Mode {
    #[cfg(target_feature = "sse2")]
    #[inline(always)]
    pub fn enter() -> Self {
        let mut callers = 0;
        // SAFETY: the target has SSE, and the new mode is the one that Rust assumes.
        unsafe {
            asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &mut callers, in(reg) &OUR_MXCSR, options(nostack));
        }
        fence();
        Self(callers)
    }

    #[cfg(not(target_feature = "sse2"))]
    pub fn enter() -> Self {
        Self()
    }
}

#[cfg(target_feature = "sse2")]
impl Drop for Mode {
    #[inline(always)]
    fn drop(&mut self) {
        fence();
        // SAFETY: the thread came to us in this mode.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &self.0, options(nostack, readonly)) };
    }
}

/// Keeps the arithmetic between the two changes of mode, as Intel's promise asks. AMD promises nothing
/// of it, and there the two fences would take 2% of an X25519 key's time.
#[cfg(target_feature = "sse2")]
#[inline(always)]
fn fence() {
    if super::is_intel() {
        // SAFETY: the target has SSE2, and it changes no state.
        unsafe { asm!("lfence", options(nostack, preserves_flags)) };
    }
}

/// A target without SSE2 has its vector registers switched off, whatever the CPU has.
#[inline(always)]
pub fn has_avx() -> bool {
    cpufeatures::new!(avx, "avx");
    cfg!(target_feature = "sse2") && avx::get()
}

/// Runs `$instruction` once for each register number `\n`.
macro_rules! for_each_register {
    ($($numbers:literal => $instruction:literal),+) => {
        asm!(
            $(concat!(".irp n, ", $numbers, "\n", $instruction, "\n.endr"),)+
            clobber_abi("sysv64"), options(nostack),
        )
    };
}

/// Zeroes every register that a call need not preserve. What the CPU has counts, not what the back
/// end used: the C library's `memcpy` takes the widest registers that there are.
#[inline(never)]
pub fn clear_registers() {
    #[cfg(target_feature = "sse2")]
    {
        cpufeatures::new!(avx512, "avx512f", "avx512vl");
        // SAFETY: each block runs only where its instructions exist, and declares what it writes.
        // Writing the lowest part of a register by VEX or EVEX clears the rest.
        unsafe {
            if avx512::get() {
                for_each_register!(
                    "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31" => r"vpxord xmm\n, xmm\n, xmm\n",
                    "0,1,2,3,4,5,6,7" => r"kxorw k\n, k\n, k\n"
                );
            }
            if has_avx() {
                for_each_register!("0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15" => r"vpxor xmm\n, xmm\n, xmm\n");
            } else {
                for_each_register!("0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15" => r"xorps xmm\n, xmm\n");
            }
        }
    }
    // SAFETY: it declares what it writes.
    unsafe { for_each_register!("eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d" => r"xor \n, \n") };
}
