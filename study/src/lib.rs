//! The representations and algorithms that `ladderdh` is compared with, and the means to count and
//! time them. `docs/radix-study.md` has the results.
//!
//! Give it no real key: the big integers and the textbook NIST methods take variable time.
//!
//! Every `cargo test` builds this package. Functions that list many fields are therefore generic or
//! `#[inline]`, which leaves compiling them to the program that calls them.
#![deny(unsafe_code)]

#[macro_use]
#[path = "../../src/lists.rs"]
mod lists;

mod arch;
pub mod backends;
pub mod bigint;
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
