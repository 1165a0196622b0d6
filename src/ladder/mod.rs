//! Scalar multiplication, generic over the field.
//!
//! Each routine takes a [`Keys`]. The plain ones work on one key per lane, so one lane serves a
//! single call and four or eight serve a batch. The packed ones spread one key over four lanes.

pub mod affine;
#[cfg(feature = "alloc")]
pub mod affine_comb;
pub mod co_z;
pub mod comb;
mod keys;
pub mod mu;
#[cfg(feature = "alloc")]
pub mod peer_table;
pub mod split;
pub mod variable;
pub mod window;

#[cfg(feature = "alloc")]
pub use keys::Scratch;
pub use keys::{Keys, Workspace};
