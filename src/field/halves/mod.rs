//! Vector fields, on a multiplier that gives the product of two limbs in two halves.
//! `docs/vector-field.md` explains them, and works one product in numbers.
//!
//! A factor has to be below 2^52, and a word has 12 bits to spare. So products are not carried, and
//! sums are: here it is the tight limbs that are large.
//!
//! | File | Job |
//! |---|---|
//! | `multiplier.rs` | The product of two limbs: by integers (`ifma.rs`), or doubles (`fma.rs`, `anchors.rs`) |
//! | `product.rs` | The 2N columns of a product |
//! | `fold.rs` | From those to N, for a prime just below a power of two |
//! | `chained.rs` | Both in one, for IFMA and the simplest such primes |
//! | `folded.rs`, `full.rs`, `montgomery.rs`, `signed.rs` | The radixes |

mod anchors;
mod chained;
mod fma;
mod fold;
mod folded;
mod full;
mod ifma;
mod montgomery;
mod multiplier;
mod product;
mod signed;

pub use fma::ByDoubles;
pub use folded::FoldedHalves;
pub use full::FullHalves;
pub use ifma::ByIntegers;
pub use montgomery::MontgomeryHalves;
pub use signed::SignedHalves;
