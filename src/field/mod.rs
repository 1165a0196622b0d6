//! Arithmetic modulo the primes, once per representation.

pub mod divstep;
mod element;
mod fields;
mod invert;
mod prime;
pub mod saturated;
mod sqrt;
pub mod unsaturated;

pub use element::{FieldElement, Lanes, Loose};
pub use fields::*;
pub use invert::{invert, invert_all};
pub use prime::*;
pub use sqrt::{power, public_sqrt};
