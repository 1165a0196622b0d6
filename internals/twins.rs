//! The AVX-512 back ends on plain arrays, for a CPU that lacks them and for valgrind.

use super::plain::{Emulated, Plain};
use crate::backend::Backend;
use crate::engine::Engine;
use crate::engine::dispatch::Job;
use crate::field::{Fields, FmaField, IfmaField};

impl Engine {
    /// Forces an AVX-512 `backend` that this CPU lacks.
    #[doc(hidden)]
    pub fn emulated(backend: Backend) -> Self {
        assert!(stands_in_for(backend), "{backend} has no twin, or needs none");
        Self::forced(backend)
    }
}

pub fn stands_in_for(backend: Backend) -> bool {
    matches!(backend, Backend::Avx512 | Backend::Ifma) && !backend.is_available()
}

pub fn dispatch<P: Fields, J: Job<P>>(
    backend: Backend,
    is_batch: bool,
    job: J,
) -> Option<J::Output> {
    match (backend.uses_doubles(), is_batch) {
        (true, true) => Some(job.per_lane::<FmaField<P, Plain<8>>>(Emulated)),
        (true, false) => None,
        (false, true) => Some(job.per_lane::<IfmaField<P, Plain<8>>>(Emulated)),
        (false, false) => Some(job.packed::<IfmaField<P, Plain<4>>>(Emulated)),
    }
}
