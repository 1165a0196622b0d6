//! The keys, and all that takes or gives them.

pub mod batch;
mod chunked;
mod concrete;
mod curve;
mod engine;
#[cfg(feature = "formats")]
mod formats;
mod keys;
#[cfg(feature = "serde")]
mod serde;

pub use concrete::*;
pub use curve::Curve;
#[cfg(feature = "__internals")]
pub use curve::Sealed;
pub use keys::{EphemeralSecret, PublicKey, Secret, SecretKey, SharedSecret};
