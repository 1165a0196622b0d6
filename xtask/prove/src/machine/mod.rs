//! Radix 2^64, from its machine code.

use crate::report::Report;

pub fn prove(_: &mut Report) {}
