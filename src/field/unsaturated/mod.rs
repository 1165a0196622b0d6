//! Fields whose limbs are narrower than their words, so that sums need no carries.
//!
//! [`Element`] is the one `FieldElement` here. A [`Radix`] gives it a product and a reduction:
//!
//! | Multiplier | Runs on | Reduction by folding | Montgomery's |
//! |---|---|---|---|
//! | [`Multiplier`]: whole products of 32 or 64 bits | Portable code | [`Folded`] | [`Montgomery32`] |
//! | [`Multiplier52`]: products of 52 bits, in halves | Vectors | [`Folded52`] | [`Montgomery52`] |

mod columns;
mod columns52;
mod element;
mod fold52;
mod folded;
mod folded52;
mod folded_columns;
mod grid;
mod montgomery;
mod montgomery32;
mod montgomery52;
mod multiplier;
mod multiplier52;
mod radix;
mod sparse;

pub use columns::{Columns, Karatsuba, Schoolbook};
pub use element::{Element, LooseElement};
pub use folded::Folded;
pub use folded_columns::{Golden, ReducedKaratsuba, Wrapped};
pub use folded52::Folded52;
pub use grid::{Bound, Grid};
pub use montgomery32::Montgomery32;
pub use montgomery52::Montgomery52;
pub use multiplier::{Multiplier, Signed32, Unsigned32, Unsigned64};
pub use multiplier52::{Fma, Ifma, Multiplier52};
pub use radix::Radix;
