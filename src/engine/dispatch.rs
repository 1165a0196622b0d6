//! From a back end to its token and its field. This is the only place that pairs them.

#[cfg(arm_kernels)]
use crate::arch::Arm64;
#[cfg(x86_kernels)]
use crate::arch::{Adx, Mulx};
#[cfg(all(x86_kernels, target_feature = "sse2"))]
use crate::arch::{Avx2, Avx512, Ifma, IfmaQuad, Ymm, Zmm};
#[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little"))]
use crate::arch::{Neon, NeonLimb};
use crate::arch::{Portable, Quad};
use crate::backend::Backend;
use crate::field::{FieldElement, Fields};
#[cfg(all(x86_kernels, target_feature = "sse2"))]
use crate::field::{FmaField, IfmaField};

/// Work that any field of the prime `P` can do.
pub trait Job<P>: Sized {
    type Output;

    /// With one key in each lane.
    fn per_lane<F: FieldElement<Prime = P>>(self, cpu: F::Cpu) -> Self::Output;

    /// With one key spread over four lanes.
    fn packed<F: FieldElement<Prime = P, Word: Quad>>(self, cpu: F::Cpu) -> Self::Output {
        self.per_lane::<F>(cpu)
    }

    /// On `Neon`, where a job may have a better way than the usual one.
    #[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little"))]
    fn on_neon<const BATCH: bool>(self) -> Self::Output
    where
        P: Fields,
    {
        on_four_neon_lanes::<P, _, BATCH>(self)
    }
}

#[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little"))]
pub fn on_four_neon_lanes<P: Fields, J: Job<P>, const BATCH: bool>(job: J) -> J::Output {
    if const { BATCH } {
        job.per_lane::<P::Narrow<NeonLimb>>(Neon)
    } else {
        job.packed::<P::Narrow<NeonLimb>>(Neon)
    }
}

/// Runs `job` on the field that `backend` has for a batch, or else for one key. `None` if it has
/// none, or the CPU or the build lacks it.
///
/// `BATCH` is a constant, so that a program links only the fields that it can reach.
pub fn dispatch<P: Fields, J: Job<P>, const BATCH: bool>(
    backend: Backend,
    job: J,
) -> Option<J::Output> {
    if const { cfg!(for_proofs) } {
        return None;
    }
    #[cfg(twins)]
    if is_emulated(backend) {
        return for_twin(backend, BATCH, job);
    }
    if const { BATCH } { for_batch(backend, job) } else { for_one_key(backend, job) }
}

/// Our own test builds give each AVX-512 back end a twin on plain arrays, for a CPU that lacks the
/// instructions and for valgrind.
#[cfg(feature = "__internals")]
pub fn is_emulated(backend: Backend) -> bool {
    cfg!(twins) && matches!(backend, Backend::Avx512 | Backend::Ifma) && !backend.is_available()
}

#[cfg(twins)]
fn for_twin<P: Fields, J: Job<P>>(backend: Backend, is_batch: bool, job: J) -> Option<J::Output> {
    use crate::arch::{Emulated, Plain};
    use crate::field::{FmaField, IfmaField};
    match (backend.uses_doubles(), is_batch) {
        (true, true) => Some(job.per_lane::<FmaField<P, Plain<8>>>(Emulated)),
        (true, false) => None,
        (false, true) => Some(job.per_lane::<IfmaField<P, Plain<8>>>(Emulated)),
        (false, false) => Some(job.packed::<IfmaField<P, Plain<4>>>(Emulated)),
    }
}

/// `None` also for a back end of vectors.
pub fn for_one_lane<P: Fields, J: Job<P>>(backend: Backend, job: J) -> Option<J::Output> {
    Some(match backend {
        _ if const { cfg!(for_proofs) } => return None,
        Backend::Portable => job.per_lane::<P::Portable>(Portable),
        #[cfg(x86_kernels)]
        Backend::Mulx if P::HAS_X86_KERNELS => job.per_lane::<P::Mulx>(Mulx::detect()?),
        #[cfg(x86_kernels)]
        Backend::Adx if P::HAS_X86_KERNELS => job.per_lane::<P::Adx>(Adx::detect()?),
        #[cfg(arm_kernels)]
        Backend::Arm64 => job.per_lane::<P::Arm64>(Arm64),
        _ => return None,
    })
}

fn for_one_key<P: Fields, J: Job<P>>(backend: Backend, job: J) -> Option<J::Output> {
    Some(match backend {
        Backend::Portable | Backend::Mulx | Backend::Adx | Backend::Arm64 => {
            for_one_lane(backend, job)?
        }
        #[cfg(all(x86_kernels, target_feature = "sse2"))]
        Backend::Avx2 => job.packed::<FmaField<P, Ymm<Avx2>>>(Avx2::detect()?),
        #[cfg(all(x86_kernels, target_feature = "sse2"))]
        Backend::Ifma => job.packed::<IfmaField<P, Ymm<IfmaQuad>>>(IfmaQuad::detect()?),
        #[cfg(not(all(x86_kernels, target_feature = "sse2")))]
        Backend::Avx2 | Backend::Ifma => return None,
        #[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little"))]
        Backend::Neon => job.on_neon::<false>(),
        #[cfg(not(all(arm_kernels, target_feature = "neon", target_endian = "little")))]
        Backend::Neon => return None,
        // On four lanes, AVX-512F has only the multiplier of AVX2.
        Backend::Avx512 => return None,
    })
}

fn for_batch<P: Fields, J: Job<P>>(backend: Backend, job: J) -> Option<J::Output> {
    Some(match backend {
        Backend::Portable | Backend::Mulx | Backend::Adx | Backend::Arm64 => {
            for_one_lane(backend, job)?
        }
        #[cfg(all(x86_kernels, target_feature = "sse2"))]
        Backend::Avx2 => job.per_lane::<FmaField<P, Ymm<Avx2>>>(Avx2::detect()?),
        #[cfg(all(x86_kernels, target_feature = "sse2"))]
        Backend::Avx512 => job.per_lane::<FmaField<P, Zmm<Avx512>>>(Avx512::detect()?),
        #[cfg(all(x86_kernels, target_feature = "sse2"))]
        Backend::Ifma => job.per_lane::<IfmaField<P, Zmm<Ifma>>>(Ifma::detect()?),
        #[cfg(not(all(x86_kernels, target_feature = "sse2")))]
        Backend::Avx2 | Backend::Avx512 | Backend::Ifma => return None,
        #[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little"))]
        Backend::Neon => job.on_neon::<true>(),
        #[cfg(not(all(arm_kernels, target_feature = "neon", target_endian = "little")))]
        Backend::Neon => return None,
    })
}

/// Does nothing: dispatching it tells whether a field exists.
pub struct Probe;

impl<P> Job<P> for Probe {
    type Output = ();

    fn per_lane<F: FieldElement>(self, _: F::Cpu) {}
}
