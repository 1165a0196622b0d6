//! The x86-64 back ends.

#[macro_use]
mod token;
#[cfg(x86_vectors)]
#[macro_use]
mod vector;

#[cfg(x86_vectors)]
mod avx2;
#[cfg(x86_vectors)]
mod avx512;
pub mod inline;
#[cfg(x86_linked)]
pub mod linked;
mod maker;
mod mulx;
pub(super) mod state;

#[cfg(x86_vectors)]
pub use avx2::{Avx2, IfmaQuad, Ymm};
#[cfg(x86_vectors)]
pub use avx512::{Avx512, Ifma, Zmm};
pub use maker::is_intel;
pub use mulx::{Adx, HasMulx, Mulx};
