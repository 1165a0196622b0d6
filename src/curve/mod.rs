//! The curves: a page of parameters each, and their generated tables.

mod comb;
mod endomorphism;
mod parameters;

pub use comb::{Comb, Digit, STRANDS};
pub use endomorphism::{Endomorphism, K2_POSITION, WINDOW_BITS};
pub use parameters::*;

macro_rules! pages {
    (@ montgomery $curve:ident) => { assert_montgomery::<$curve>() };
    (@ weierstrass $curve:ident) => { assert_weierstrass::<$curve>() };
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {$(
        #[cfg(feature = $feature)]
        mod $module;
        #[cfg(feature = $feature)]
        pub use $module::$curve;
        #[cfg(feature = $feature)]
        const _: () = pages!(@ $shape $curve);
    )*};
}

with_curves!(pages);
