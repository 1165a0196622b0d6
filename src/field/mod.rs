//! Arithmetic modulo the primes, once per representation.
//!
//! | Folder | Limbs | Runs on |
//! |---|---|---|
//! | `saturated` | Radix 2^64, with carries in the CPU's flags | Assembly kernels, and portable code |
//! | `whole` | Narrower than a word; a product of two comes whole | Portable code, 32-bit multipliers |
//! | `halves` | Up to 52 bits; a product of two comes in two halves | x86 vectors |
//! | `limbs` | What `whole` and `halves` share | |
//!
//! `element.rs` is what formulas see of any of them, and `choice.rs` picks them for each prime.
//! `beside.rs` runs two of them at once.

#[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little", feature = "x25519"))]
mod beside;
mod choice;
pub mod divstep;
mod element;
pub mod halves;
mod invert;
pub mod limbs;
mod prime;
pub mod saturated;
pub mod sqrt;
pub mod whole;

#[cfg(all(
    arm_kernels,
    target_feature = "neon",
    target_endian = "little",
    feature = "x25519"
))]
pub use beside::Beside;
pub use choice::*;
pub use element::{FieldElement, Lanes, Loose};
pub use invert::{invert, invert_each, product};
pub use prime::*;
