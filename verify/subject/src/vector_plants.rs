//! Code that `cargo xtask disassembly` must object to. It is linked in, and never run.

use std::arch::x86_64::*;
use std::hint::black_box;

pub fn keep() {
    black_box([call as *const (), gather as _, masked_load as _, division as _]);
}

/// Lacks the target feature, so the intrinsic stays a call.
unsafe fn call(word: &mut __m512i) {
    // SAFETY: never run.
    *word = unsafe { _mm512_mul_epu32(*word, *word) };
}

#[target_feature(enable = "avx512f")]
unsafe fn gather(table: *const i64, indices: __m512i) -> __m512i {
    // SAFETY: never run.
    unsafe { _mm512_i64gather_epi64::<8>(indices, table) }
}

#[target_feature(enable = "avx512f")]
unsafe fn masked_load(table: *const i64, mask: u8) -> __m512i {
    // SAFETY: never run.
    unsafe { _mm512_maskz_loadu_epi64(mask, table) }
}

fn division(dividend: u64, divisor: u64) -> u64 {
    dividend / (divisor | 1)
}
