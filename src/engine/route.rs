//! Which back end runs which operation. The figures behind it are in `docs/performance.md`.

use super::dispatch::{Batch, OneKey, Probe, Width};
use super::{Choice, FixedBase, Plan, Run};
use crate::arch::in_our_mode;
use crate::backend::Backend;
use crate::curve::{Method, Shape};

/// The best first. A forced back end falls back to those after it.
const PREFERENCE: [Backend; 6] =
    [Backend::Ifma, Backend::Avx512, Backend::Avx2, Backend::Adx, Backend::Mulx, Backend::Portable];

impl<S: Shape> Run<S> {
    pub fn plan(&self) -> Plan {
        let keys = self.fixed_base_method();
        in_our_mode(|| Plan {
            public_key: self.backend::<OneKey>(keys),
            diffie_hellman: self.backend::<OneKey>(Method::Variable),
            batch_public_keys: self.backend::<Batch>(keys),
            batch_diffie_hellman: self.backend::<Batch>(Method::Variable),
            fixed_base: match keys {
                Method::Variable => FixedBase::Ladder,
                Method::Mu => FixedBase::MuLadder,
                Method::Comb => FixedBase::Comb,
            },
        })
    }

    pub(super) fn fixed_base_method(&self) -> Method {
        match self.engine.fixed_base {
            FixedBase::Ladder => Method::Variable,
            FixedBase::MuLadder if S::HAS_MU_TABLE => Method::Mu,
            FixedBase::MuLadder | FixedBase::Comb => Method::Comb,
        }
    }

    /// The best back end that the engine allows. It may run the self-test, so it needs our mode.
    pub(super) fn backend<W: Width>(&self, method: Method) -> Backend {
        let choice = self.engine.choice;
        let first = match choice {
            Choice::Auto | Choice::IntegerOnly => PREFERENCE[0],
            Choice::Forced(backend) => backend,
            #[cfg(twins)]
            Choice::Emulated(backend) => backend,
        };
        let suits = |&backend: &Backend| {
            let is_vector = backend.lanes() > 1;
            // A step of the μ-ladder is only two products wide.
            if is_vector && !W::IS_BATCH && method == Method::Mu {
                return false;
            }
            #[cfg(twins)]
            if choice == Choice::Emulated(backend) {
                return W::IS_BATCH || backend == Backend::Ifma;
            }
            let is_allowed = match choice {
                Choice::IntegerOnly if backend.uses_doubles() => false,
                // Without the optimiser every intrinsic is a call, but assembly keeps its speed.
                Choice::Auto | Choice::IntegerOnly if is_vector => {
                    !cfg!(unoptimized) && self.verdicts.trusts::<S::Prime, W>(backend)
                }
                _ => true,
            };
            is_allowed && W::dispatch::<S::Prime, _>(backend, Probe).is_some()
        };
        let mut candidates = PREFERENCE.into_iter().skip_while(|&backend| backend != first);
        candidates.find(suits).unwrap_or(Backend::Portable)
    }
}

/// Fewer keys than this are faster one by one than in a vector of `backend` with idle lanes.
pub fn fewest_keys(backend: Backend, method: Method) -> usize {
    match (backend, method) {
        (Backend::Portable | Backend::Mulx | Backend::Adx, _) => 1,
        (Backend::Avx2 | Backend::Ifma, Method::Mu) => 2,
        (Backend::Avx2, Method::Variable) | (Backend::Avx512, Method::Mu) => 3,
        (Backend::Avx2, Method::Comb) | (Backend::Avx512 | Backend::Ifma, Method::Variable) => 4,
        (Backend::Avx512 | Backend::Ifma, Method::Comb) => 6,
    }
}
