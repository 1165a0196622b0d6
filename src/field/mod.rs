//! Arithmetic modulo the primes, once per representation.

mod element;
mod prime;
pub mod saturated;

pub use element::{FieldElement, Lanes, Loose};
pub use prime::*;
