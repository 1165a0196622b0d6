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
//! | `solinas.rs`, `binade.rs`, `secp256k1.rs`, `p256.rs`, `p25519.rs` | The radixes |

mod anchors;
mod binade;
mod chained;
mod fma;
mod fold;
mod ifma;
mod multiplier;
mod p25519;
mod p256;
mod product;
mod secp256k1;
mod solinas;

pub use binade::BinadeHiLo;
pub use fma::ByDoubles;
pub use ifma::ByIntegers;
pub use p256::P256HiLo;
pub use p25519::P25519HiLo;
pub use secp256k1::Secp256k1HiLo;
pub use solinas::SolinasHiLo;
