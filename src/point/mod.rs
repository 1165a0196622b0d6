//! Point formulas, once per curve shape.
//!
//! Costs count products (M) and squares (S). Formulas that are long, or used more than once, run
//! out of line through `Cpu::enter`, so that each is compiled once per field.

pub mod co_z;
pub mod edwards;
pub mod edwards_lanes;
pub mod lanes;
pub mod montgomery;
pub mod projective_lanes;
mod table_point;
pub mod tree;
pub mod weierstrass;

pub use table_point::TablePoint;
