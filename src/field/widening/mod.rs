//! Fields on a multiplier that gives the product of two limbs whole: 32×32 or 64×64 bits.
//!
//! Products are carried at once, and sums are not, so a loose limb is a few times its radix.
//!
//! | File | Job |
//! |---|---|
//! | `multiplier.rs` | The product of two limbs |
//! | `product.rs` | The 2N − 1 columns of a product |
//! | `folded_product.rs`, `rows.rs` | Its N columns modulo a prime just below a power of two |
//! | `carry.rs` | From those to limbs |
//! | `solinas.rs`, `montgomery.rs` | The two radixes |

mod carry;
mod folded_product;
mod montgomery;
mod multiplier;
mod product;
mod rows;
mod solinas;

pub use folded_product::*;
pub use montgomery::MontgomeryWidening;
pub use multiplier::*;
pub use product::{Karatsuba, Schoolbook};
pub use rows::ByRows;
pub use solinas::SolinasWidening;
