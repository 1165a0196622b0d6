//! The curves: a page of parameters each, over one of two shapes.

mod montgomery;
mod shape;
mod weierstrass;

pub use montgomery::Montgomery;
pub use shape::{Method, Shape};
pub use weierstrass::Weierstrass;

/// The words of a table, placed so that vector loads cross as few cache lines as they can.
#[repr(align(64))]
pub struct Aligned<const WORDS: usize>(pub [u64; WORDS]);

macro_rules! curves {
    ($($feature:literal => $module:ident :: $name:ident,)*) => {
        $(
            #[cfg(feature = $feature)]
            mod $module;
            #[cfg(feature = $feature)]
            pub use $module::$name;
        )*
    };
}

curves! {
    "x25519" => x25519::X25519,
    "x448" => x448::X448,
    "x41417" => x41417::X41417,
    "p192" => p192::P192,
    "p224" => p224::P224,
    "p256" => p256::P256,
    "p384" => p384::P384,
    "p521" => p521::P521,
}
