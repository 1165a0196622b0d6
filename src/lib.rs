//! Fast, constant-time elliptic-curve Diffie-Hellman: X25519, X448, Curve41417 and NIST P-192 to
//! P-521, on the best arithmetic that the CPU has.
//!
//! ```
//! # #[cfg(all(feature = "x25519", feature = "getrandom"))] {
//! use ladderdh::{PublicKey, SecretKey, X25519};
//!
//! # let bytes_from_the_wire = [9; 32];
//! # let send = |_: &[u8]| ();
//! let alice = SecretKey::<X25519>::generate()?;
//! send(alice.public_key().as_bytes());
//! let bob = PublicKey::<X25519>::from_bytes(&bytes_from_the_wire)?;
//! let shared = alice.diffie_hellman(&bob)?;
//! # }
//! # Ok::<(), ladderdh::Error>(())
//! ```
//!
//! Start at [`SecretKey`] or [`EphemeralSecret`]. [`batch`] does many keys at once, faster per key.
//! [`Engine`] shows and chooses the code path.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `x25519`, `x448`, `p256`, `p384`, `p521` | yes | That curve |
//! | `x41417`, `p192`, `p224` | no | That curve. P-192 is for old systems only, and X41417 has no standard. |
//! | `getrandom` | yes | `generate()` |
//! | `formats` | no | Key files and text (needs `alloc`) |
//! | `serde` | no | `Serialize` and `Deserialize` for public keys |
//! | `full` | no | All of the above |
#![no_std]
#![deny(unsafe_code)]
#![cfg_attr(not(feature = "__internals"), warn(missing_docs))]
// Other curves, and the tests and benchmarks, use generic arithmetic that a given build may not.
#![cfg_attr(not(feature = "__internals"), allow(dead_code, unused_imports, unused_macros))]

#[cfg(feature = "formats")]
extern crate alloc;
#[cfg(feature = "__internals")]
extern crate std;

#[allow(unsafe_code)]
mod arch;
mod backend;
pub mod batch;
mod checked;
mod curve;
mod engine;
mod error;
mod field;
#[cfg(feature = "formats")]
mod formats;
mod keys;
mod ladder;
mod methods;
mod point;
mod sealed;
#[cfg(feature = "serde")]
mod serde;
mod uint;

pub use backend::{Backend, ParseBackendError};
pub use engine::{Engine, FixedBase, Plan};
pub use error::{Error, KeyKind, PointError};
#[cfg(feature = "formats")]
pub use formats::FormatError;
pub use keys::{EphemeralSecret, PublicKey, Secret, SecretKey, SharedSecret};
pub use sealed::Curve;

#[cfg(feature = "p192")]
pub use curve::P192;
#[cfg(feature = "p224")]
pub use curve::P224;
#[cfg(feature = "p256")]
pub use curve::P256;
#[cfg(feature = "p384")]
pub use curve::P384;
#[cfg(feature = "p521")]
pub use curve::P521;
#[cfg(feature = "x448")]
pub use {curve::X448, sealed::x448};
#[cfg(feature = "x25519")]
pub use {curve::X25519, sealed::x25519};
#[cfg(feature = "x41417")]
pub use {curve::X41417, sealed::x41417};

#[cfg(all(feature = "__valgrind", x86_kernels))]
#[doc(hidden)]
pub use arch::valgrind as __valgrind;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;

/// The layers under the API, for this repository's tests and benchmarks. May change at any time.
#[cfg(feature = "__internals")]
#[doc(hidden)]
pub mod __internals {
    pub use crate::uint::{MAX_WORDS, Uint};
    pub mod arch {
        pub use crate::arch::*;
    }
    pub mod curve {
        pub use crate::curve::*;
    }
    pub mod field {
        pub use crate::field::*;
    }
    pub mod ladder {
        pub use crate::ladder::*;
    }
    pub mod point {
        pub use crate::point::*;
    }
}
