//! ladderdh, through its public API.

use ladderdh::{Backend, Curve, Engine, FixedBase, PublicKey, SecretKey};

use super::{Contender, Operation};
use crate::inputs::Inputs;

/// What an engine really runs for one operation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Path {
    pub backend: Backend,
    pub fixed_base: Option<FixedBase>,
}

impl Path {
    pub fn of<C: Curve>(engine: Engine, operation: Operation) -> Self {
        let plan = engine.plan::<C>();
        let backend = match operation {
            Operation::Exchange => plan.diffie_hellman,
            Operation::Keygen => plan.public_key,
            Operation::BatchExchange => plan.batch_diffie_hellman,
            Operation::BatchKeygen => plan.batch_public_keys,
        };
        Self { backend, fixed_base: (!operation.is_exchange()).then_some(plan.fixed_base) }
    }

    fn name(self) -> String {
        match self.fixed_base {
            Some(method) => format!("{} {method:?}", self.backend),
            None => self.backend.to_string(),
        }
    }
}

/// An engine for each different path that can be forced on this CPU.
pub fn forced_engines<C: Curve>(operation: Operation) -> Vec<(Path, Engine)> {
    let mut engines = Vec::new();
    for backend in Backend::available() {
        for method in [FixedBase::Ladder, FixedBase::MuLadder, FixedBase::Comb] {
            let engine = Engine::new(backend).unwrap().with_fixed_base(method);
            let path = Path::of::<C>(engine, operation);
            if engines.iter().all(|(known, _)| *known != path) {
                engines.push((path, engine));
            }
        }
    }
    engines
}

pub fn contender<C: Curve>(
    inputs: &Inputs,
    operation: Operation,
    engine: Engine,
    batch_len: usize,
) -> Contender<'_> {
    let name = Path::of::<C>(engine, operation).name();
    let load = |bytes: &[u8]| SecretKey::<C>::from_bytes(bytes).unwrap();
    let decode = |bytes: &[u8]| PublicKey::<C>::from_bytes(bytes).unwrap();
    let mut secrets: Vec<_> = inputs.secrets.iter().map(|bytes| load(bytes)).collect();
    match operation {
        Operation::Exchange => Contender::single(&name, move |i, sink| {
            sink(engine.diffie_hellman(&secrets[i], &decode(&inputs.peers[i])).unwrap().as_bytes());
        }),
        Operation::Keygen => Contender::single(&name, move |i, sink| {
            sink(engine.public_key(&load(&inputs.secrets[i])).as_bytes());
        }),
        Operation::BatchExchange => Contender::batched(&name, batch_len, move |pairs, sink| {
            let peers = inputs.peers[pairs.clone()].iter().map(ladderdh::batch::Encoded);
            for shared in engine.diffie_hellman_batch(secrets[pairs].iter().zip(peers)) {
                sink(shared.unwrap().as_bytes());
            }
        }),
        Operation::BatchKeygen => Contender::batched(&name, batch_len, move |pairs, sink| {
            secrets.clear();
            secrets.extend(inputs.secrets[pairs].iter().map(|bytes| load(bytes)));
            for public in engine.public_keys(&secrets) {
                sink(public.as_bytes());
            }
        }),
    }
}
