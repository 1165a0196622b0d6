//! ladderdh, through its public API.

use ladderdh::{Backend, Curve, Engine, FixedBase, PublicKey, SecretKey};

use super::{Contender, Operation};
use crate::inputs::Inputs;

/// What an engine really runs for one operation.
#[derive(Clone, PartialEq, Eq)]
pub struct Path {
    pub backend: Backend,
    pub fixed_base: Option<FixedBase>,
    /// Of its first row in the table of paths.
    routine: &'static str,
}

impl Path {
    pub fn of<C: Curve>(engine: Engine, operation: Operation) -> Self {
        let fixed_base = (!operation.is_exchange()).then_some(engine.plan::<C>().fixed_base);
        let one = match fixed_base {
            Some(FixedBase::Comb) => "Key",
            Some(FixedBase::MuLadder) => "MuKey",
            _ => "Exchange",
        };
        let is_batch = matches!(operation, Operation::BatchExchange | Operation::BatchKeygen);
        let mut taken = Vec::new();
        engine.__each_row::<C>(|row| taken.extend(row.is_taken.then_some(row)));
        let first = |name: &str| taken.iter().find(|row| row.operation == name);
        let many = first(&format!("{one}s")).filter(|_| is_batch);
        let row = many.or(first(one)).expect("some row takes one key");
        Self { backend: row.backend, fixed_base, routine: row.routine }
    }

    fn name(&self) -> String {
        format!("{} {}", self.backend, self.routine)
    }
}

/// The rows of the table of paths that no engine here takes.
pub fn skipped_rows<C: Curve>() -> Vec<&'static str> {
    let mut rows = Vec::new();
    for backend in Backend::available() {
        Engine::new(backend).unwrap().__each_row::<C>(|row| rows.push(row));
    }
    let is_run = |routine| rows.iter().any(|row| row.is_taken && row.routine == routine);
    let mut skipped = Vec::from_iter(rows.iter().map(|row| row.routine).filter(|&it| !is_run(it)));
    skipped.sort_unstable();
    skipped.dedup();
    skipped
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
