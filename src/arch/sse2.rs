//! How a back end of one lane reads tables, with the vectors that every x86-64 CPU has.

use core::arch::x86_64::*;
use core::mem::transmute;

use crate::arch::TableColumn;
use crate::arch::unroll::{array, inlined};

/// As [`TableColumn::picker`].
#[inline(always)]
pub fn picker(index: u64) -> impl Fn(&TableColumn) -> u64 {
    // SAFETY: the target has SSE2, the assembly is empty, and a column is eight vectors of plain bytes.
    unsafe {
        let index = _mm_set1_epi32(index as i32 & 15);
        let masks: [_; 4] = array!(group => {
            let first = 4 * group as i32;
            let mut mask = _mm_cmpeq_epi32(index, _mm_setr_epi32(first, first + 1, first + 2, first + 3));
            core::arch::asm!("/* {0} */", inout(xmm_reg) mask, options(pure, nomem, nostack, preserves_flags));
            mask
        });
        inlined!(move |column: &TableColumn| {
            let halves = transmute::<&TableColumn, &[[__m128i; 2]; 4]>(column);
            let [low, high] = array!(half => {
                let masked = inlined!(|group: usize| _mm_and_si128(halves[group][half], masks[group]));
                _mm_or_si128(_mm_or_si128(masked(0), masked(1)), _mm_or_si128(masked(2), masked(3)))
            });
            let two = _mm_or_si128(_mm_unpacklo_epi32(low, high), _mm_unpackhi_epi32(low, high));
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_shuffle_epi32::<0xee>(two))) as u64
        })
    }
}
