//! ladderdh's encapsulations and prepared peers. An encapsulation starts from a secret's bytes, as
//! key generation does.

use std::hint::black_box;

use ladderdh::{Curve, Engine, Error, PublicKey, SecretKey, SharedSecret};

use super::{Contender, Sink};
use crate::inputs::{Inputs, PAIRS};

/// Their tables take 12 to 62 MB.
pub const MANY_PEERS: usize = 4 * PAIRS;

fn load<C: Curve>(bytes: &[u8]) -> SecretKey<C> {
    SecretKey::from_bytes(bytes).unwrap()
}

fn decode<C: Curve>(bytes: &[u8]) -> PublicKey<C> {
    PublicKey::from_bytes(bytes).unwrap()
}

fn send<C: Curve>(both: Result<(PublicKey<C>, SharedSecret<C>), Error>, sink: Sink) {
    sink(black_box(both.as_ref().unwrap()).1.as_bytes());
}

/// Single and batched encapsulation to each pair's own peer.
pub fn plain<C: Curve>(inputs: &Inputs, engine: Engine, batch_len: usize) -> [Contender<'_>; 2] {
    let pair = |i: usize| (load::<C>(&inputs.secrets[i]), decode::<C>(&inputs.peers[i]));
    [
        Contender::single("encapsulate", move |i, sink| {
            let (secret, peer) = pair(i);
            send(engine.encapsulate(secret, &peer), sink);
        }),
        Contender::batched("batch-encapsulate", batch_len, move |pairs, sink| {
            engine.encapsulate_batch(pairs.map(pair)).for_each(|both| send(both, sink));
        }),
    ]
}

/// An exchange, an encapsulation and a batch of those, all to the first peer.
pub fn prepared<C: Curve>(inputs: &Inputs, engine: Engine, batch_len: usize) -> [Contender<'_>; 3] {
    let [first, second, third] = [(); 3].map(|()| engine.prepare(&decode::<C>(&inputs.peers[0])));
    let secrets: Vec<_> = inputs.secrets.iter().map(|bytes| load(bytes)).collect();
    [
        Contender::single("prepared-exchange", move |i, sink| {
            sink(first.diffie_hellman(&secrets[i]).unwrap().as_bytes());
        }),
        Contender::single("prepared-encapsulate", move |i, sink| {
            send(second.encapsulate(load(&inputs.secrets[i])), sink);
        }),
        Contender::batched("prepared-batch-encapsulate", batch_len, move |pairs, sink| {
            let secrets = inputs.secrets[pairs].iter().map(|bytes| load(bytes));
            third.encapsulate_batch(secrets).for_each(|both| send(both, sink));
        }),
    ]
}

/// An exchange with each of [`MANY_PEERS`] tables in turn.
pub fn in_turn<C: Curve>(inputs: &Inputs, engine: Engine) -> Contender<'_> {
    let tables: Vec<_> =
        inputs.peers.iter().map(|peer| engine.prepare(&decode::<C>(peer))).collect();
    let tables: Vec<_> = tables.iter().cycle().take(MANY_PEERS).cloned().collect();
    let secrets: Vec<_> = inputs.secrets.iter().map(|bytes| load(bytes)).collect();
    let mut laps = (0..MANY_PEERS).step_by(PAIRS).cycle();
    let mut start = 0;
    Contender::single("prepared-exchange in turn", move |i, sink| {
        if i == 0 {
            start = laps.next().unwrap();
        }
        sink(tables[start + i].diffie_hellman(&secrets[i]).unwrap().as_bytes());
    })
}

/// Builds tables and holds up to `kept` of them. Many kept tables take memory that is new.
pub fn prepare<'a, C: Curve>(
    name: &str,
    inputs: &'a Inputs,
    engine: Engine,
    kept: usize,
) -> Contender<'a> {
    let mut tables = Vec::with_capacity(kept);
    let contender = Contender::single(name, move |i, sink| {
        if tables.len() == kept {
            tables.clear();
        }
        tables.push(engine.prepare(&decode::<C>(&inputs.peers[i])));
        sink(black_box(&tables)[0].public_key().as_bytes());
    });
    contender.with_own_keys()
}
