//! Elliptic-curve Diffie-Hellman.
#![no_std]
#![deny(unsafe_code)]
// A build with some of the curves leaves the others' generic arithmetic unused.
#![cfg_attr(not(feature = "__internals"), allow(dead_code, unused_imports))]

#[allow(unsafe_code)]
mod arch;
mod field;
mod uint;

/// The layers under the API, for this repository's tests and benchmarks. May change at any time.
#[cfg(feature = "__internals")]
#[doc(hidden)]
pub mod __internals {
    pub use crate::uint::Uint;
    pub mod arch {
        pub use crate::arch::*;
    }
    pub mod field {
        pub use crate::field::*;
    }
}
