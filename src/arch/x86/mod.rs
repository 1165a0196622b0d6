//! The x86-64 back ends.

#[cfg(x86_kernels)]
pub mod inline;
#[cfg(x86_kernels)]
pub mod linked;
#[cfg(x86_kernels)]
mod mulx;

#[cfg(x86_kernels)]
pub use mulx::{Adx, HasMulx, Mulx};
