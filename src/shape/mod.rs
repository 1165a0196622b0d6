//! The two shapes of curve: how their keys are encoded, and which routine runs each method.

mod contract;
#[cfg(feature = "x25519")]
pub mod ed25519;
mod montgomery;
mod weierstrass;

pub use contract::{Method, Shape};
pub use montgomery::MontgomeryShape;
pub use weierstrass::WeierstrassShape;
