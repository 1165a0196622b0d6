//! What all fields share whose limbs are narrower than their words, so that sums need no carries.
//!
//! [`Element`] is their one `FieldElement`. A [`Radix`] from `widening` or `hi_lo` gives it its bounds,
//! its carries and its product.

pub mod bound;
pub(super) mod columns;
mod element;
mod grid;
mod montgomery_form;
pub mod radix;
pub mod sparse;
mod summand;

pub use bound::Bound;
pub use element::Element;
#[cfg(any(arm_kernels, feature = "__internals"))]
pub use element::LooseElement;
pub(super) use element::product;
pub use grid::Grid;
pub(super) use montgomery_form::MontgomeryForm;
pub use radix::{AsIntegers, FactorForm, Radix};
