//! The layers under the API, for this repository's tests and benchmarks. May change at any time.

mod plain;
#[cfg(twins)]
pub(crate) mod twins;

pub use crate::uint::{MAX_WORDS, Uint};

pub mod arch {
    pub use super::plain::{Emulated, Plain};
    pub use crate::arch::*;
}
pub mod curve {
    pub use crate::curve::*;
}
pub mod dispatch {
    pub use crate::engine::dispatch::*;
}
pub mod field {
    pub use crate::field::*;
}
pub mod ladder {
    pub use crate::ladder::*;
}
pub mod point {
    pub use crate::point::*;
}
pub mod shape {
    pub use crate::shape::*;
}

/// The prime of the curve `C`.
pub type PrimeOf<C> = <<C as crate::api::Sealed>::Shape as crate::shape::Shape>::Prime;
