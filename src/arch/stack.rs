//! Wipes what finished calls left on the stack: spilled registers and copies that no name reaches.

/// Zeroes at least `bytes` of stack below the caller's frame, up to 128 KiB.
#[inline(always)]
pub fn scrub_stack(bytes: usize) {
    macro_rules! first_that_covers {
        ($($kib:literal)*) => {
            match bytes.div_ceil(1024) {
                $(..=$kib => zero_frame::<{ $kib * 1024 }>(),)*
                _ => zero_frame::<{ 128 * 1024 }>(),
            }
        };
    }
    #[allow(clippy::match_overlapping_arm)]
    {
        first_that_covers!(4 6 8 12 16 20 24 32 48 64 96)
    }
}

#[inline(never)]
fn zero_frame<const BYTES: usize>() {
    core::hint::black_box(&mut [0u8; BYTES]);
}
