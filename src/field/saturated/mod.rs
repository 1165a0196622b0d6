//! Radix 2^64: every bit of a limb is used, and carries travel in the CPU's flags.
//!
//! A field is a `Reduction`, which knows a prime's form, on a token that has `Kernels` for it.
//! `Portable` multiplies in safe Rust, and is the twin of every assembly kernel.
//!
//! | File | Job |
//! |---|---|
//! | `integer.rs` | Sums and products of integers |
//! | `reduction.rs` | The two traits |
//! | `pseudo_mersenne.rs`, `golden.rs`, `montgomery.rs` | The three forms of prime |
//! | `x86.rs`, `arm.rs` | How each architecture multiplies |
//! | `element.rs` | The one `FieldElement` over them |

#[cfg(arm_kernels)]
mod arm;
mod element;
mod golden;
mod integer;
mod montgomery;
mod pseudo_mersenne;
mod reduction;
#[cfg(x86_kernels)]
mod x86;

#[cfg(arm_kernels)]
pub use arm::InterleavedMul;
pub use element::Saturated;
pub use golden::Golden;
pub use montgomery::Redc;
pub use pseudo_mersenne::PseudoMersenne;
#[cfg(any(x86_kernels, feature = "__internals"))]
pub use reduction::Kernels;
#[cfg(feature = "__internals")]
pub use reduction::Reduction;
