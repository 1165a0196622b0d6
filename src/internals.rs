//! The layers under the API, for this repository's tests and benchmarks. May change at any time.

pub use crate::arch;
pub use crate::uint::{MAX_WORDS, Uint};
use crate::{Backend, Engine};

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

impl Engine {
    /// Forces an AVX-512 `backend` that this CPU lacks.
    #[doc(hidden)]
    pub fn emulated(backend: Backend) -> Self {
        assert!(dispatch::is_emulated(backend), "{backend} has no twin, or needs none");
        Self::forced(backend)
    }
}

/// Whether the generic code is expanded as in a release build, with its loops pasted out.
pub const IS_AS_SHIPPED: bool = cfg!(not(any(checked, unoptimized, clippy)));
