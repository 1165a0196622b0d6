//! The layers under the API, for this repository's tests and benchmarks. May change at any time.

pub use crate::arch;
use crate::arch::Detect;
use crate::engine::table::named;
use crate::field::{FieldElement, Fields};
pub use crate::uint::{MAX_WORDS, Uint};
use crate::{Backend, Engine};

pub mod curve {
    pub use crate::curve::*;
}
pub mod field {
    pub use crate::field::*;
}
pub mod ladder {
    pub use crate::ladder::*;

    /// Room for up to `MAX` points.
    pub struct Workspace<const MAX: usize>([[super::Uint; MAX]; 4]);

    impl<const MAX: usize> Default for Workspace<MAX> {
        fn default() -> Self {
            Self([[super::Uint::ZERO; MAX]; 4])
        }
    }

    impl<const MAX: usize> Workspace<MAX> {
        pub fn keys(&mut self, count: usize) -> PointBatch<'_> {
            PointBatch::within(&mut self.0.as_flattened_mut()[..4 * count])
        }
    }
}
pub mod point {
    pub use crate::point::*;
}
pub mod shape {
    pub use crate::shape::*;
}

/// The prime of the curve `C`.
pub type PrimeOf<C> = <<C as crate::api::Sealed>::Shape as crate::shape::Shape>::Prime;

/// Work that any field of the prime `P` can do.
pub trait Job<P> {
    fn run<F: FieldElement<Prime = P>>(&mut self, cpu: F::Cpu);
}

/// Runs `job` on each field that `backend` has for every prime. This CPU must have it.
pub fn on_each_field<P: Fields>(backend: Backend, job: &mut impl Job<P>) {
    macro_rules! on {
        ($($field:ident)+) => {{ $(job.run::<named!($field, P)>(Detect::found());)+ }};
    }
    match backend {
        Backend::Portable => on!(Portable),
        #[cfg(x86_kernels)]
        Backend::Mulx if P::HAS_X86_KERNELS => on!(Mulx64),
        #[cfg(x86_kernels)]
        Backend::Adx if P::HAS_X86_KERNELS => on!(Adx64),
        #[cfg(all(x86_kernels, target_feature = "sse2"))]
        Backend::Avx2 => on!(Fma4),
        #[cfg(all(x86_kernels, target_feature = "sse2"))]
        Backend::Avx512 => on!(Fma8),
        #[cfg(all(x86_kernels, target_feature = "sse2"))]
        Backend::Ifma => on!(Ifma8 Ifma4),
        #[cfg(arm_kernels)]
        Backend::Arm64 => on!(Arm64),
        #[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little"))]
        Backend::Neon => on!(Neon4),
        _ => {}
    }
}

impl Engine {
    /// Forces an AVX-512 `backend` that this CPU lacks.
    #[doc(hidden)]
    pub fn emulated(backend: Backend) -> Self {
        assert!(backend.is_emulated(), "{backend} has no twin, or needs none");
        Self::forced(backend)
    }
}

/// Whether the generic code is expanded as in a release build, with its loops pasted out.
pub const IS_AS_SHIPPED: bool = cfg!(not(any(checked, unoptimized, clippy)));
