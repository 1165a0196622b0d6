//! The keys, and all that takes or gives them.

#[macro_use]
mod on_curve;

mod any;
pub mod batch;
mod bytes;
#[cfg(feature = "alloc")]
mod chunked;
mod concrete;
mod curve;
#[cfg(feature = "x25519")]
mod ed25519;
mod encapsulate;
mod engine;
#[cfg(feature = "formats")]
mod formats;
mod held;
mod keys;
mod nist;
#[cfg(not(feature = "alloc"))]
mod one_by_one;
mod outcome;
mod peer;
#[cfg(feature = "alloc")]
mod prepared;
#[cfg(feature = "serde")]
mod serde;

pub use any::{AnyEphemeralSecret, AnyPublicKey, AnySecretKey, AnySharedSecret};
#[cfg(feature = "alloc")]
use chunked as batches;
pub use concrete::*;
pub use curve::Curve;
#[cfg(feature = "__internals")]
pub use curve::Sealed;
pub use keys::{EphemeralSecret, PublicKey, Secret, SecretKey, SharedSecret};
pub use nist::NistCurve;
#[cfg(not(feature = "alloc"))]
use one_by_one as batches;
#[cfg(feature = "alloc")]
pub use prepared::PreparedPeer;
