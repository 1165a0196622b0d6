//! Which back end runs which operation. The figures behind it are in `docs/performance.md`.

use core::marker::PhantomData;

use super::choice::{Choice, Engine};
use super::dispatch::{Probe, dispatch};
use super::plan::{FixedBase, Plan};
use super::self_test::Verdicts;
use crate::arch::{has_slow_multiplier, is_intel, with_mode};
use crate::backend::Backend;
use crate::curve_id::CurveId;
use crate::shape::{Method, Shape};

/// The best first. A forced back end falls back to those after it.
const PREFERENCE: [Backend; Backend::ALL.len()] = [
    Backend::Ifma,
    Backend::Avx512,
    Backend::Avx2,
    Backend::Adx,
    Backend::Mulx,
    Backend::Neon,
    Backend::Arm64,
    Backend::Portable,
];

/// An engine's choices for one curve.
pub struct Router<S> {
    pub(super) curve: CurveId,
    engine: Engine,
    verdicts: &'static Verdicts,
    shape: PhantomData<S>,
}

impl<S: Shape> Router<S> {
    pub fn new(curve: CurveId, engine: Engine, verdicts: &'static Verdicts) -> Self {
        Self { curve, engine, verdicts, shape: PhantomData }
    }

    pub fn plan(&self) -> Plan {
        const IN_LANES: bool = cfg!(feature = "alloc");
        let keys = self.fixed_base_method();
        with_mode(|| Plan {
            public_key: self.backend::<false>(keys),
            diffie_hellman: self.backend::<false>(Method::Variable),
            batch_public_keys: self.backend::<IN_LANES>(keys),
            batch_diffie_hellman: self.backend::<IN_LANES>(Method::Variable),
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
    pub(super) fn backend<const BATCH: bool>(&self, method: Method) -> Backend {
        let choice = self.engine.choice;
        let takes_neon = || neon_leads(self.curve, BATCH, method) || has_slow_multiplier();
        let prefers_adx = || {
            let is_close =
                !doubles_lead_on_intel(self.curve) && !BATCH && method == Method::Variable;
            is_close && is_intel() && Backend::Adx.is_available()
        };
        let is_allowed = |backend: Backend| match choice {
            Choice::Forced(forced) => backend == forced || backend.is_available(),
            Choice::IntegerOnly if backend.uses_doubles() => false,
            Choice::Auto if backend.uses_doubles() && prefers_adx() => false,
            Choice::Auto | Choice::IntegerOnly if backend.lanes() == 1 => true,
            Choice::Auto | Choice::IntegerOnly if backend == Backend::Neon && !takes_neon() => {
                false
            }
            // Without the optimiser every intrinsic is a call, but assembly keeps its speed.
            Choice::Auto | Choice::IntegerOnly => {
                !cfg!(unoptimized)
                    && backend.is_available()
                    && self.verdicts.trusts::<S::Prime, BATCH>(backend)
            }
        };
        let suits = |&backend: &Backend| {
            // A step of the μ-ladder is only two products wide.
            let can_pack = BATCH || backend.lanes() == 1 || method != Method::Mu;
            can_pack
                && dispatch::<S::Prime, _, BATCH>(backend, Probe).is_some()
                && is_allowed(backend)
        };
        self.candidates().find(suits).unwrap_or(Backend::Portable)
    }

    /// The back ends from the best down, or from the one that is forced.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Backend> {
        let choice = self.engine.choice;
        let is_too_good =
            move |&backend: &Backend| matches!(choice, Choice::Forced(forced) if backend != forced);
        PREFERENCE.into_iter().skip_while(is_too_good)
    }
}

/// Whether NEON also leads on a core with a fast 64-bit multiplier: where Neoverse V2 models over 10%
/// faster on it.
fn neon_leads(curve: CurveId, is_batch: bool, method: Method) -> bool {
    match curve {
        CurveId::P224 | CurveId::P521 => true,
        CurveId::X448 | CurveId::X41417 | CurveId::P192 => is_batch,
        CurveId::X25519 => is_batch && method == Method::Variable,
        CurveId::P256 | CurveId::P384 | CurveId::Secp256k1 => false,
    }
}

/// Whether `Neon` runs `method` as in `both_multipliers.rs`.
#[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little", feature = "x25519"))]
pub const fn uses_both_multipliers<S: Shape>(method: Method) -> bool {
    crate::field::is::<S::Prime, crate::field::Prime25519>() && matches!(method, Method::Variable)
}

/// Whether one exchange takes doubles on Intel's CPUs too. On X25519 and P-192 they model less than 10%
/// faster than `Adx` on Skylake or on Alder Lake, which does not justify floating point.
fn doubles_lead_on_intel(curve: CurveId) -> bool {
    !matches!(curve, CurveId::X25519 | CurveId::P192)
}

/// Where a batch on one lane is only a last resort, affine sums are not worth their time in the build.
#[cfg(feature = "alloc")]
pub const fn takes_affine_sums(lanes: usize) -> bool {
    lanes > 1 || cfg!(arm_kernels)
}

/// The vectors of keys from which affine sums save more than their inversions cost.
#[cfg(feature = "alloc")]
pub const FEWEST_FOR_AFFINE_SUMS: usize = 8;

/// The fewest keys for which a vector of `backend` pays, and the most that it holds.
#[cfg(feature = "alloc")]
#[allow(clippy::extra_unused_type_parameters, reason = "only NEON asks for the curve")]
pub fn keys_in_a_vector<S: Shape>(backend: Backend, method: Method) -> (usize, usize) {
    #[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little", feature = "x25519"))]
    if backend == Backend::Neon && uses_both_multipliers::<S>(method) {
        let lanes = super::both_multipliers::LANES;
        return (lanes - 1, lanes);
    }
    (fewest_keys(backend, method), backend.lanes())
}

/// Fewer keys than this are faster one by one than in a vector of `backend` with idle lanes.
///
/// That is a vector's time over a single key's, both without the inversion, rounded up. It is
/// measured on AMD, modelled for Intel, and for `Neon` simply a full vector.
pub fn fewest_keys(backend: Backend, method: Method) -> usize {
    match (backend, method) {
        (Backend::Portable | Backend::Mulx | Backend::Adx | Backend::Arm64, _) => 1,
        (Backend::Avx2 | Backend::Ifma | Backend::Neon, Method::Mu) => 2,
        (Backend::Avx512, Method::Mu) => 3,
        (Backend::Avx512 | Backend::Ifma, Method::Variable) if is_intel() => 4,
        (Backend::Avx2 | Backend::Avx512 | Backend::Ifma, Method::Variable) => 3,
        (Backend::Neon, Method::Variable) | (_, Method::Comb) => 4,
    }
}
