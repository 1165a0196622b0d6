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
}

impl Plant {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Branch, "branch"),
        (Self::Index, "index"),
        (Self::Delay, "delay"),
        (Self::Copy, "copy"),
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
        }
    }
}
