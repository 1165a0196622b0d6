//! The x86-64 back ends.

#[macro_use]
mod token;
#[cfg(target_feature = "sse2")]
#[macro_use]
mod vector;

#[cfg(target_feature = "sse2")]
mod avx2;
#[cfg(target_feature = "sse2")]
mod avx512;
pub mod inline;
#[cfg(x86_linked)]
pub mod linked;
mod maker;
mod mulx;
pub(super) mod state;

#[cfg(target_feature = "sse2")]
pub use avx2::{Avx2, IfmaQuad, Ymm};
#[cfg(target_feature = "sse2")]
pub use avx512::{Avx512, Ifma, Zmm};
pub use maker::is_intel;
pub use mulx::{Adx, HasMulx, Mulx};
