//! The engines that each test runs on.

use std::fmt;

use ladderdh::{Backend, Curve, Engine, FixedBase, Plan};

/// A forced back end falls back only to one before it.
pub fn backends() -> impl Iterator<Item = Backend> + Clone {
    every_backend!().into_iter().map(|(backend, _, _)| backend)
}

pub const METHODS: [FixedBase; 3] = [FixedBase::Ladder, FixedBase::MuLadder, FixedBase::Comb];

/// The most keys that a back end works on side by side.
pub const LANES: usize = 8;

pub fn is_vector(backend: Backend) -> bool {
    every_backend!().iter().any(|&(listed, _, lanes)| listed == backend && lanes > 1)
}

#[derive(Clone, Copy)]
pub struct Forced {
    pub backend: Backend,
    pub engine: Engine,
    /// Runs on plain arrays, because this CPU lacks the instructions. That is slow.
    pub emulated: bool,
    method: Option<FixedBase>,
}

impl fmt::Display for Forced {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.emulated { "emulated " } else { "" }, self.backend)?;
        self.method.map_or(Ok(()), |method| write!(f, " with {method:?}"))
    }
}

/// Every back end that this CPU has, and in debug builds the emulation of each other AVX-512 one.
/// AVX2 needs none: it has the field code of `Avx512` and the formulas of `Ifma`.
pub fn all() -> impl Iterator<Item = Forced> {
    backends().filter_map(|backend| {
        let native = Engine::new(backend).ok();
        let engine = native.or_else(|| backend.is_emulated().then(|| Engine::emulated(backend)))?;
        Some(Forced { backend, engine, emulated: native.is_none(), method: None })
    })
}

/// Those that run the operation themselves. The rest would only repeat one of these.
pub fn running<C: Curve>(operation: fn(Plan) -> Backend) -> impl Iterator<Item = Forced> {
    all().filter(move |forced| operation(forced.engine.plan::<C>()) == forced.backend)
}

/// As [`running`], with each fixed-base method that the curve has.
pub fn running_with_methods<C: Curve>(
    operation: fn(Plan) -> Backend,
) -> impl Iterator<Item = Forced> {
    all().flat_map(move |forced| {
        METHODS.into_iter().filter_map(move |method| {
            let engine = forced.engine.with_fixed_base(method);
            let runs = || engine.plan::<C>();
            (runs().fixed_base == method && operation(runs()) == forced.backend).then_some(Forced {
                engine,
                method: Some(method),
                ..forced
            })
        })
    })
}
