//! Radix 2^64: every bit of a limb is used, and carries travel in the CPU's flags.
//!
//! A field is a [`Reduction`], which knows a prime's form, on a [`Multiplier`], which is a token
//! with products for it. `Portable` multiplies in safe Rust, and is the twin of every kernel.

mod element;
mod golden;
#[cfg(x86_kernels)]
mod kernels;
mod limbs;
mod montgomery;
mod pseudo_mersenne;

pub use element::{Multiplier, Reduction, Saturated};
pub use golden::Golden;
pub use montgomery::Montgomery;
pub use pseudo_mersenne::PseudoMersenne;

use super::prime::*;

pub type Fe25519<C> = Saturated<PseudoMersenne<Prime25519>, C, 4>;
pub type Fe41417<C> = Saturated<PseudoMersenne<Prime41417>, C, 7>;
pub type Fe448<C> = Saturated<Golden, C, 7>;
pub type Fe192<C> = Saturated<Montgomery<Prime192>, C, 3>;
pub type Fe224<C> = Saturated<Montgomery<Prime224>, C, 4>;
pub type Fe256<C> = Saturated<Montgomery<Prime256>, C, 4>;
pub type Fe384<C> = Saturated<Montgomery<Prime384>, C, 6>;
pub type Fe521<C> = Saturated<PseudoMersenne<Prime521>, C, 9>;
