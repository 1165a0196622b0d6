//! The AArch64 back ends. Every AArch64 CPU has their instructions, so anyone may make their tokens.
//!
//! The compiler picks every register of the assembly here, so none touches x18, which some systems
//! reserve.

pub mod chains;
mod cores;
pub mod kernels;
#[cfg(all(target_feature = "neon", target_endian = "little"))]
mod neon;
pub(super) mod state;
mod token;

pub use cores::has_slow_multiplier;
#[cfg(all(target_feature = "neon", target_endian = "little"))]
pub use neon::{Neon, NeonLimb};
pub use token::Arm64;
