//! The representations and algorithms that `ladderdh` is compared with, and the means to count and
//! time them. `docs/radix-study.md` has the results.
//!
//! Give it no real key: the big integers and the textbook NIST methods take variable time.
//!
//! Functions that list many fields are generic or `#[inline]`, so that the tests compile only those
//! that they call.
#![deny(unsafe_code)]

#[macro_use]
extern crate ladderdh;

pub mod backends;
pub mod bigint;
pub mod costs;
pub mod count;
pub mod edwards_window;
pub mod karatsuba;
pub mod nist;
pub mod number;
pub mod power;
pub mod radix;
#[cfg(feature = "report")]
pub mod results;
pub mod workload;
pub mod x25519;
