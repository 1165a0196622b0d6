//! The two shapes of curve: how their keys are encoded, and the routines that they can run.

mod contract;
#[cfg(feature = "x25519")]
pub mod ed25519;
mod montgomery;
mod routines;
mod weierstrass;

pub use contract::Shape;
pub use montgomery::MontgomeryShape;
pub use routines::SharedInversion;
pub use weierstrass::WeierstrassShape;
