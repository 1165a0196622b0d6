//! The two shapes of curve: how their keys are encoded, and which routine runs each method.

mod contract;
mod montgomery;
mod weierstrass;

pub use contract::{Method, Shape};
pub use montgomery::MontgomeryShape;
pub use weierstrass::WeierstrassShape;
