//! Scalar multiplication, generic over the field.
//!
//! Each routine takes a [`PointBatch`]. The plain ones work on one key per lane, so one lane serves a
//! single call and four or eight serve a batch. The packed ones spread one key over four lanes.

pub mod affine;
#[cfg(feature = "alloc")]
pub mod affine_comb;
pub mod co_z;
pub mod comb;
pub mod glv;
pub mod montgomery_ladder;
pub mod mu;
#[cfg(feature = "alloc")]
pub mod peer_table;
mod point_batch;
pub mod window;

pub use point_batch::PointBatch;
#[cfg(feature = "alloc")]
pub use point_batch::Scratch;
