//! The tokens of the scalar assembly kernels.

use crate::arch::{Cpu, Scalar};

/// A token that may run the kernels.
///
/// # Safety
///
/// The token must prove MULX, and ADCX and ADOX too if it sets `ADX`.
pub unsafe trait HasMulx: Cpu<Word = Scalar> {
    const ADX: bool;
}

macro_rules! scalar_token {
    ($(#[$doc:meta])* $name:ident needs $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            #[inline]
            pub fn detect() -> Option<Self> {
                cpufeatures::new!(features, $($feature),+);
                features::get().then_some(Self(()))
            }
        }

        impl Cpu for $name {
            type Word = Scalar;

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                #[inline(never)]
                $(#[target_feature(enable = $feature)])+
                fn apart<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // rustc honours that `inline(never)` only at a call whose caller has the features.
                #[inline]
                $(#[target_feature(enable = $feature)])+
                fn entered<R>(work: impl FnOnce() -> R) -> R {
                    apart(work)
                }
                // SAFETY: `self` proves the features.
                unsafe { entered(work) }
            }

            #[inline(always)]
            fn splat(self, value: u64) -> Scalar {
                value.into()
            }

            #[inline(always)]
            fn word(self, value: impl Fn(usize) -> u64) -> Scalar {
                value(0).into()
            }
        }
    };
}

scalar_token! {
    /// Proof of MULX.
    Mulx needs "bmi2"
}

scalar_token! {
    /// Proof of MULX, ADCX and ADOX.
    Adx needs "bmi2", "adx"
}

// SAFETY: `detect` found BMI2.
unsafe impl HasMulx for Mulx {
    const ADX: bool = false;
}

// SAFETY: `detect` found BMI2 and ADX.
unsafe impl HasMulx for Adx {
    const ADX: bool = true;
}
