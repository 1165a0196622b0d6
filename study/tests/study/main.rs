//! What the study compares gives the right results, and its counts agree with the papers.

#[macro_use]
extern crate ladderdh;

mod counts;
mod edwards_window;
mod karatsuba;
mod nist;
mod radixes;

/// The checks that the library's own fields must pass.
#[path = "../../../tests/fields"]
mod fields {
    pub mod bounds;
    pub mod model;
    pub mod operations;
}
