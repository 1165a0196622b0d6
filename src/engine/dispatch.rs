//! From a back end to its token and its field. This is the only place that pairs them.

#[cfg(x86_kernels)]
use crate::arch::{Adx, Mulx};
#[cfg(x86_vectors)]
use crate::arch::{Avx2, Avx512, Ifma, IfmaQuad, Ymm, Zmm};
use crate::arch::{Emulated, Quad};
use crate::backend::Backend;
use crate::field::{FieldElement, Fields};
#[cfg(any(x86_vectors, twins))]
use crate::field::{FmaField, IfmaField};

/// Work that any field of the prime `P` can do.
pub trait Job<P>: Sized {
    type Output;

    /// With one key in each lane.
    fn per_lane<F: FieldElement<Prime = P>>(self, cpu: F::Cpu) -> Self::Output;
    /// With one key spread over four lanes.
    fn packed<F: FieldElement<Prime = P, Word: Quad>>(self, cpu: F::Cpu) -> Self::Output;
}

/// The field that a back end has for one key, or for a batch. These are types, so that a program
/// links only the fields that it can reach.
pub trait Width {
    const IS_BATCH: bool;

    /// `None` if the CPU or the build lacks that field.
    fn dispatch<P: Fields, J: Job<P>>(backend: Backend, job: J) -> Option<J::Output>;

    /// The same on plain arrays.
    #[cfg(twins)]
    fn emulate<P: Fields, J: Job<P>>(backend: Backend, job: J) -> J::Output;
}

pub struct OneKey;

impl Width for OneKey {
    const IS_BATCH: bool = false;

    fn dispatch<P: Fields, J: Job<P>>(backend: Backend, job: J) -> Option<J::Output> {
        Some(match backend {
            Backend::Portable => job.per_lane::<P::Portable>(Emulated),
            #[cfg(x86_kernels)]
            Backend::Mulx if P::HAS_KERNELS => job.per_lane::<P::Mulx>(Mulx::detect()?),
            #[cfg(x86_kernels)]
            Backend::Adx if P::HAS_KERNELS => job.per_lane::<P::Adx>(Adx::detect()?),
            Backend::Mulx | Backend::Adx => return None,
            #[cfg(x86_vectors)]
            Backend::Avx2 => job.packed::<FmaField<P, Ymm<Avx2>>>(Avx2::detect()?),
            #[cfg(x86_vectors)]
            Backend::Ifma => job.packed::<IfmaField<P, Ymm<IfmaQuad>>>(IfmaQuad::detect()?),
            #[cfg(not(x86_vectors))]
            Backend::Avx2 | Backend::Ifma => return None,
            // On four lanes, AVX-512F has only the multiplier of AVX2.
            Backend::Avx512 => return None,
        })
    }

    #[cfg(twins)]
    fn emulate<P: Fields, J: Job<P>>(_: Backend, job: J) -> J::Output {
        job.packed::<IfmaField<P, crate::arch::Plain<4>>>(Emulated)
    }
}

pub struct Batch;

impl Width for Batch {
    const IS_BATCH: bool = true;

    fn dispatch<P: Fields, J: Job<P>>(backend: Backend, job: J) -> Option<J::Output> {
        Some(match backend {
            Backend::Portable | Backend::Mulx | Backend::Adx => OneKey::dispatch(backend, job)?,
            #[cfg(x86_vectors)]
            Backend::Avx2 => job.per_lane::<FmaField<P, Ymm<Avx2>>>(Avx2::detect()?),
            #[cfg(x86_vectors)]
            Backend::Avx512 => job.per_lane::<FmaField<P, Zmm<Avx512>>>(Avx512::detect()?),
            #[cfg(x86_vectors)]
            Backend::Ifma => job.per_lane::<IfmaField<P, Zmm<Ifma>>>(Ifma::detect()?),
            #[cfg(not(x86_vectors))]
            Backend::Avx2 | Backend::Avx512 | Backend::Ifma => return None,
        })
    }

    #[cfg(twins)]
    fn emulate<P: Fields, J: Job<P>>(backend: Backend, job: J) -> J::Output {
        match backend.uses_doubles() {
            true => job.per_lane::<FmaField<P, crate::arch::Plain<8>>>(Emulated),
            false => job.per_lane::<IfmaField<P, crate::arch::Plain<8>>>(Emulated),
        }
    }
}

/// Does nothing: dispatching it tells whether a field exists.
pub struct Probe;

impl<P> Job<P> for Probe {
    type Output = ();

    fn per_lane<F: FieldElement>(self, _: F::Cpu) {}
    fn packed<F: FieldElement>(self, _: F::Cpu) {}
}
