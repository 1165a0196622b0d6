//! Faults that the checks must find, or they prove nothing.

use std::hint::black_box;

#[derive(Clone, Copy, PartialEq)]
pub enum Plant {
    Branch,
    Index,
    /// About a thousand cycles more for one bit of the secret.
    Delay,
    /// Eight bytes of the secret, left on the stack.
    Copy,
    /// The same in a vector register.
    Register,
    /// The same in a general register.
    General,
    /// The same in freed memory, as a move out of a `Box` leaves them.
    Freed,
}

impl Plant {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Branch, "branch"),
        (Self::Index, "index"),
        (Self::Delay, "delay"),
        (Self::Copy, "copy"),
        (Self::Register, "register"),
        (Self::General, "general"),
        (Self::Freed, "freed"),
    ];

    #[inline(never)]
    pub fn leak(self, secret: &[u8]) {
        static TABLE: [u8; 256] = [0; 256];
        let byte = secret[9];
        match self {
            Self::Branch if byte & 1 == 1 => _ = black_box(0),
            Self::Branch => {}
            Self::Index => _ = black_box(black_box(&TABLE)[usize::from(byte)]),
            Self::Delay => (0..1000 * u32::from(byte & 1)).for_each(|i| _ = black_box(i)),
            Self::Copy => _ = black_box(secret.first_chunk::<8>().copied()),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a secret has more than eight bytes, and the register is declared.
            Self::Register => unsafe {
                std::arch::asm!("movq xmm9, [{}]", in(reg) secret.as_ptr(), out("xmm9") _);
            },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as on x86-64.
            Self::Register => unsafe {
                std::arch::asm!("ldr d25, [{}]", in(reg) secret.as_ptr(), out("v25") _);
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Self::General => unsafe {
                std::arch::asm!("mov r11, [{}]", in(reg) secret.as_ptr(), out("r11") _);
            },
            #[cfg(all(target_arch = "aarch64", target_os = "linux"))]
            // SAFETY: as above.
            Self::General => unsafe {
                std::arch::asm!("ldr x18, [{}]", in(reg) secret.as_ptr(), out("x18") _);
            },
            Self::Freed => drop(black_box(secret[..8].to_vec())),
            #[allow(unreachable_patterns, reason = "other targets plant nothing in registers")]
            _ => {}
        }
    }
}
