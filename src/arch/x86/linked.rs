//! The kernels of six limbs and more, which `build.rs` assembles. Contracts: `asm/linked/`.

use super::HasMulx;

/// Returned through a hidden pointer, so a kernel writes straight to where its result is wanted.
#[repr(C)]
struct Limbs<const N: usize>([u64; N]);

/// Declares each kernel's two symbols, and a function that calls the one which its token allows.
macro_rules! kernels {
    ($($feature:literal: $name:ident($($factor:ident),+) -> $limbs:literal;)+) => {$(
        #[cfg(feature = $feature)]
        #[inline(always)]
        pub fn $name<C: HasMulx>(_: C, $($factor: &[u64; $limbs]),+) -> [u64; $limbs] {
            unsafe extern "sysv64" {
                #[link_name = concat!(env!("KERNEL_PREFIX"), "mulx_", stringify!($name))]
                fn mulx($($factor: &[u64; $limbs]),+) -> Limbs<$limbs>;
                #[link_name = concat!(env!("KERNEL_PREFIX"), "adx_", stringify!($name))]
                fn adx($($factor: &[u64; $limbs]),+) -> Limbs<$limbs>;
            }
            // SAFETY: the token proves the instructions. Whatever the limbs hold, a kernel reads
            // only its factors, and writes only its result and its own frame.
            unsafe { if C::ADX { adx($($factor),+) } else { mulx($($factor),+) } }.0
        }
    )+};
}

kernels! {
    "p384": mul_384(a, b) -> 6;
    "p384": square_384(a) -> 6;
    "x41417": mul_41417(a, b) -> 7;
    "x41417": square_41417(a) -> 7;
    "x448": mul_448(a, b) -> 7;
    "x448": square_448(a) -> 7;
    "p521": mul_521(a, b) -> 9;
    "p521": square_521(a) -> 9;
}
