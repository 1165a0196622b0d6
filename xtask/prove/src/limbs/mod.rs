//! The unsaturated representations, run on a symbolic word.

use crate::report::Report;

pub fn prove(_: &mut Report) {}
