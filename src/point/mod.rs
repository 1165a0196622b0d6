//! Point formulas, once per curve shape.
//!
//! Costs count products (M) and squares (S). Formulas that are long, or used more than once, enter
//! the token again, so that each is compiled once per field.

pub mod co_z;
pub mod edwards;
pub mod edwards_lanes;
pub mod montgomery;
pub mod projective_lanes;
mod table_point;
pub mod weierstrass;

pub use table_point::{ODD, TablePoint};
