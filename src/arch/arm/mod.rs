//! The AArch64 back ends. Every AArch64 CPU has their instructions, so anyone may make their tokens.
//!
//! The compiler picks every register of the assembly here, so none touches x18, which some systems
//! reserve.

pub mod chains;
mod cores;
pub mod kernels;
#[cfg(all(target_feature = "neon", target_endian = "little"))]
mod mixed;
#[cfg(all(target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(all(target_feature = "neon", target_endian = "little"))]
mod neon2_plus_scalar;
pub(super) mod state;
mod token;

pub use cores::{has_slow_multiplier, may_have_early_out_multiplier};
pub use token::Arm64;
#[cfg(all(target_feature = "neon", target_endian = "little"))]
pub use {
    mixed::Mixed, mixed::MixedWord, neon::Neon, neon::NeonLimb, neon2_plus_scalar::Neon2PlusScalar,
    neon2_plus_scalar::Neon2PlusScalarLimb,
};
