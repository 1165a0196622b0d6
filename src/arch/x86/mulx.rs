//! The tokens of the scalar assembly kernels.

use crate::arch::{Cpu, Portable, TableColumn, U64};

/// A token that may run the kernels.
///
/// # Safety
///
/// The token must prove MULX, and ADCX and ADOX too if it sets `ADX`.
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
    fn picker(self) -> impl Fn(&TableColumn) -> Self {
        Portable.picker(self)
    }
}

token! {
    /// Proof of MULX.
    Mulx: U64, needs "bmi2"
}

token! {
    /// Proof of MULX, ADCX and ADOX.
    Adx: U64, needs "bmi2", "adx";

    #[cfg(inlines_leaves)]
    #[inline(always)]
    fn enter_step<R>(self, mut work: impl FnMut() -> R) -> R {
        work()
    }
}

// SAFETY: `detect` found BMI2.
unsafe impl HasMulx for Mulx {
    const ADX: bool = false;
}

// SAFETY: `detect` found BMI2 and ADX.
unsafe impl HasMulx for Adx {
    const ADX: bool = true;
}
