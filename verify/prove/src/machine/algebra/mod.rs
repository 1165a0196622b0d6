//! From a trace to a proof about its result.
//!
//! Each word is a linear form in bounded integers: the limbs of the input, their products, and a
//! quotient and a remainder for each carry or shift. A mask splits the proof into two cases.

mod bitwise;
mod bounds;
mod facts;
mod goal;
mod linear;
mod split;
mod witness;
mod words;

pub use facts::Facts;
pub use goal::{Goal, Unproved};
pub use linear::power;
pub use witness::{UNSOUND, limb};
