//! The KEMs against the standard, hpke's own, and a library in Go, and what they leave in memory.

mod batches;
mod circl;
mod common;
#[path = "../../freed_blocks.rs"]
mod freed_blocks;
mod leftovers;
#[cfg(feature = "tokio")]
mod receiver;
mod stock;
mod vectors;
