//! The library's macros, which it does not export, at the path that they expect.

#[allow(unused, unsafe_code)]
#[path = "../../src/arch/unroll.rs"]
pub mod unroll;
