//! The keys, and all that takes or gives them.

#[macro_use]
mod on_curve;

mod any;
pub mod batch;
mod chunked;
mod concrete;
mod curve;
#[cfg(feature = "x25519")]
mod ed25519;
mod encapsulate;
mod engine;
#[cfg(feature = "formats")]
mod formats;
mod keys;
mod nist;
#[cfg(feature = "alloc")]
mod prepared;
#[cfg(feature = "serde")]
mod serde;

pub use any::{AnyEphemeralSecret, AnyPublicKey, AnySecretKey, AnySharedSecret};
pub use concrete::*;
pub use curve::Curve;
#[cfg(feature = "__internals")]
pub use curve::Sealed;
pub use keys::{EphemeralSecret, PublicKey, Secret, SecretKey, SharedSecret};
pub use nist::NistCurve;
#[cfg(feature = "alloc")]
pub use prepared::PreparedPeer;
