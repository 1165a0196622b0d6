//! Checks that run in this repository's test builds, and never in a user's, whatever its profile.
//! They branch on secrets.

/// `debug_assert!`, for those builds alone.
macro_rules! check {
    ($($arguments:tt)*) => {
        if cfg!(checked) {
            assert!($($arguments)*);
        }
    };
}

pub(crate) use check;

/// Arithmetic on secrets that never overflows. `+`, `-` and `*` would branch on them in a profile
/// with `overflow-checks`.
pub trait Exact {
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! exact {
    ($($type:ty),*) => {$(
        impl Exact for $type {
            exact!(plus: checked_add, wrapping_add);
            exact!(minus: checked_sub, wrapping_sub);
            exact!(times: checked_mul, wrapping_mul);
        }
    )*};
    ($name:ident: $checked:ident, $wrapping:ident) => {
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            check!(self.$checked(other).is_some(), "a result overflows");
            self.$wrapping(other)
        }
    };
}

exact!(u64, i64, u128, i128);
