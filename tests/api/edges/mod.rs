//! Constructed edge cases. A lost carry shows on about one random input in 2^64, so these
//! solve for inputs that put edge values into the arithmetic, and ask the model for the results.

pub mod montgomery;
mod values;
mod weierstrass;

pub use montgomery::{montgomery_peers, montgomery_scalars};
pub use weierstrass::{weierstrass_peers, weierstrass_scalars};
