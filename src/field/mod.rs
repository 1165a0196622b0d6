//! Arithmetic modulo the primes, once per representation.
//!
//! | Folder | Limbs | Runs on |
//! |---|---|---|
//! | `saturated` | Radix 2^64, with carries in the CPU's flags | Assembly kernels, and portable code |
//! | `widening` | Narrower than a word; a product of two comes whole | Portable code, 32-bit multipliers |
//! | `hi_lo` | Up to 52 bits; a product of two comes in two halves | x86 vectors |
//! | `limbs` | What `widening` and `hi_lo` share | |
//!
//! `element.rs` and `sum.rs` are what formulas see of any of them, and `choice.rs` picks them for each prime.
//! `neon4_plus_scalar.rs` runs two of them at once.

mod choice;
pub mod divstep;
mod element;
pub mod hi_lo;
mod invert;
pub mod limbs;
#[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little", feature = "x25519"))]
mod neon4_plus_scalar;
mod power;
mod prime;
pub mod saturated;
pub mod sqrt;
mod sum;
pub mod widening;

pub use choice::*;
#[cfg(feature = "__internals")]
pub use element::lanes_that_are_zero;
pub use element::{FieldElement, Lanes, Loose};
pub use invert::*;
#[cfg(all(
    arm_kernels,
    target_feature = "neon",
    target_endian = "little",
    feature = "x25519"
))]
pub use neon4_plus_scalar::Neon4PlusScalar;
pub use power::product;
pub use prime::*;
pub(crate) use sum::sum;
pub use sum::{Carried, Summand, Terms};
