//! The tokens of the scalar assembly kernels.

use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Portable, TableColumn, U64};

/// A token that may run the kernels.
///
/// # Safety
///
/// The token must prove MULX, and ADCX and ADOX too if it sets `ADX`. On a target with SSE2, that needs
/// AVX2 too.
pub unsafe trait HasMulx: Cpu<Word = U64> {
    const ADX: bool;
}

impl U64 {
    #[inline(always)]
    fn splat(_: impl HasMulx, value: u64) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn from_lanes(_: impl HasMulx, lanes: [u64; 1]) -> Self {
        Self(lanes[0])
    }

    #[inline(always)]
    fn picker<C: HasMulx>(_: C, index: Self) -> impl Fn(&TableColumn) -> Self {
        #[cfg(target_feature = "sse2")]
        // SAFETY: on a target with vectors, a token for ADX proves AVX2.
        let wide = if const { C::ADX } {
            Some(unsafe { super::avx2::one_lane_picker(index.0) })
        } else {
            None
        };
        let narrow = Portable.picker(index);
        inlined!(move |column: &TableColumn| {
            #[cfg(target_feature = "sse2")]
            if let Some(wide) = &wide {
                return Self(wide(column));
            }
            narrow(column)
        })
    }
}

token! {
    /// Proof of MULX.
    Mulx: U64, needs "bmi2"
}

#[cfg(target_feature = "sse2")]
token! {
    /// Proof of MULX, ADCX and ADOX, and of AVX2 to read tables with. No CPU has them without it.
    Adx: U64, needs "bmi2", "adx", "avx2";

    #[cfg(inlines_leaves)]
    #[inline(always)]
    fn enter_step<R>(self, mut work: impl FnMut() -> R) -> R {
        work()
    }
}

#[cfg(not(target_feature = "sse2"))]
token! {
    /// Proof of MULX, ADCX and ADOX.
    Adx: U64, needs "bmi2", "adx"
}

// SAFETY: `detect` found BMI2.
unsafe impl HasMulx for Mulx {
    const ADX: bool = false;
}

// SAFETY: `detect` found BMI2 and ADX.
unsafe impl HasMulx for Adx {
    const ADX: bool = true;
}
