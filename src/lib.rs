//! Fast, constant-time elliptic-curve Diffie-Hellman: X25519, X448, Curve41417, NIST P-192 to
//! P-521 and secp256k1, on the best arithmetic that the CPU has.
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
//! [`PublicKey::encapsulate`] is a sender's whole part, and `PreparedPeer` speeds up a known key.
//! [`Engine`] shows and chooses the code path. [`AnySecretKey`] takes its curve at run time.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `x25519`, `x448`, `p256`, `p384`, `p521` | yes | That curve |
//! | `secp256k1`, `x41417`, `p192`, `p224` | no | That curve. P-192 is for old systems only, and X41417 has no standard. |
//! | `getrandom` | yes | `generate()`. It turns on `alloc`. |
//! | `alloc` | yes | Secrets on the heap, batches in lanes, and `PreparedPeer` |
//! | `formats` | no | Key files and text. It turns on `alloc`. |
//! | `serde` | no | `Serialize` and `Deserialize` for public keys |
//! | `full` | no | All of the above |
#![no_std]
#![deny(unsafe_code)]
#![cfg_attr(not(feature = "__internals"), warn(missing_docs))]
// A build with fewer curves, or without x86's vectors, leaves some generic arithmetic unused.
#![cfg_attr(
    not(all(feature = "full", x86_kernels, target_feature = "sse2")),
    allow(dead_code, unused_imports, unused_macros)
)]

// Only that script can tell the opt-level, and an unoptimised build would be wiped too little.
#[cfg(not(has_build_script))]
compile_error!("ladderdh needs its build script: run build.rs and pass on its cfgs, as Cargo does");

#[cfg(any(feature = "alloc", all(feature = "__heap_if_unwinding", panic = "unwind")))]
extern crate alloc;
#[cfg(feature = "__internals")]
extern crate std;

// From the bottom up: each layer uses only those before it.
#[macro_use]
mod lists;

#[macro_use]
mod paths;

mod checked;

#[allow(unsafe_code)]
#[cfg(not(feature = "__internals"))]
mod arch;
// Its macros are then exported, and must reach it.
#[allow(unsafe_code)]
#[cfg(feature = "__internals")]
#[doc(hidden)]
pub mod arch;

mod uint;

mod field;

mod curve;

mod point;

mod ladder;

mod backend;

mod curve_id;

mod error;

mod shape;

mod engine;

mod api;

#[cfg(feature = "__internals")]
#[doc(hidden)]
#[path = "internals.rs"]
pub mod __internals;
#[cfg(all(feature = "__valgrind", x86_kernels))]
#[doc(hidden)]
pub use arch::valgrind as __valgrind;

#[cfg(feature = "__lists")]
#[doc(hidden)]
pub use engine::listing::Row as __Row;

#[cfg(feature = "alloc")]
pub use api::PreparedPeer;
pub use api::{AnyEphemeralSecret, AnyPublicKey, AnySecretKey, AnySharedSecret, NistCurve};
pub use api::{Curve, EphemeralSecret, PublicKey, Secret, SecretKey, SharedSecret, batch};
/// For the adapters, which may hold no `unsafe`. No part of the API.
#[doc(hidden)]
pub mod __wipe {
    pub use crate::arch::{Depth, with_wipe};
}
pub use backend::{Backend, ParseBackendError};
pub use curve_id::{CurveId, ParseCurveIdError};
pub use engine::{Engine, FixedBase, Plan};
#[cfg(feature = "formats")]
pub use error::FormatError;
pub use error::{Error, KeyKind, PointError};
/// Keys and secrets implement its `ConstantTimeEq`.
pub use subtle;
/// Secrets implement its `ZeroizeOnDrop`, and their key files come in its `Zeroizing`.
pub use zeroize;

macro_rules! export_curves {
    (@ montgomery $function:ident) => { pub use api::$function; };
    (@ weierstrass $function:ident) => {};
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {$(
        #[cfg(feature = $feature)]
        pub use curve::$curve;
        #[cfg(feature = $feature)]
        export_curves!(@ $shape $module);
    )*};
}

with_curves!(export_curves);

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;

#[cfg(all(doctest, feature = "secp256k1"))]
#[doc = include_str!("../docs/secp256k1.md")]
struct Secp256k1Examples;
