//! The keys and calls of a sender: encapsulation, and prepared peers.

use std::iter;
use std::sync::{Arc, OnceLock};

use ladderdh::{
    Curve, Engine, EphemeralSecret, Error, Plan, PreparedPeer, PublicKey, SecretKey, SharedSecret,
};

use crate::keys::{AnyKeys, Fill, Observer, apart, peers, public_keys, show};
use crate::operation::{Call, Operation};

/// A table is slow to build under valgrind, so cases share one, and choose its engine by the default.
pub type Recipient<C> = Arc<OnceLock<PreparedPeer<C>>>;

pub struct Sender<C: Curve> {
    engine: Engine,
    count: usize,
    /// `None` for a call that needs no table.
    recipient: Option<Recipient<C>>,
    secrets: Vec<SecretKey<C>>,
    ephemerals: Vec<EphemeralSecret<C>>,
    peers: Vec<PublicKey<C>>,
}

impl<C: Curve> Sender<C> {
    pub fn new(engine: Engine, count: usize, call: Call, recipient: &Recipient<C>) -> Self {
        let recipient =
            (!matches!(call, Call::Plain | Call::PlainBatch)).then(|| recipient.clone());
        Self { engine, count, recipient, secrets: vec![], ephemerals: vec![], peers: vec![] }
    }
}

type Both<C> = Result<(PublicKey<C>, SharedSecret<C>), Error>;

fn show_both<C: Curve>(both: &Both<C>, see: Observer) {
    if let Ok((public, shared)) = both {
        see(public.as_bytes());
        see(shared.as_bytes());
    }
}

impl<C: Curve> AnyKeys for Sender<C> {
    fn rekey(&mut self, fill: Fill) {
        if self.peers.is_empty() {
            self.peers = peers(self.count);
        }
        if let Some(recipient) = &self.recipient {
            recipient.get_or_init(|| PreparedPeer::new(&self.peers[0]));
        }
        self.secrets.clear();
        self.ephemerals.clear();
        for _ in 0..self.count {
            self.secrets.push(SecretKey::generate_with(&mut *fill).expect("the bytes make a key"));
            self.ephemerals.push(EphemeralSecret::generate_with(&mut *fill).expect("so do these"));
        }
    }

    fn plan(&self) -> Plan {
        self.engine.plan::<C>()
    }

    fn public_keys(&self) -> Vec<Vec<u8>> {
        [public_keys(&self.secrets), public_keys(&self.ephemerals)].concat()
    }

    fn run(&mut self, operation: Operation, see: Observer) {
        let Operation::Send(call) = operation else { panic!("a sender only sends") };
        let (engine, secrets, peers) = (self.engine, &self.secrets, &self.peers);
        let prepared = || self.recipient.as_ref().and_then(|cell| cell.get()).expect("it is built");
        Engine::set_default(engine);
        match call {
            Call::Plain => apart(|| show_both(&peers[0].encapsulate(&secrets[0]), see)),
            Call::PlainBatch => apart(|| {
                let batch = engine.encapsulate_batch(iter::zip(secrets, peers));
                batch.for_each(|both| show_both(&both, see));
            }),
            Call::PreparedExchange => apart(|| show(&prepared().diffie_hellman(&secrets[0]), see)),
            Call::Prepared => apart(|| show_both(&prepared().encapsulate(&secrets[0]), see)),
            Call::PreparedBatch => apart(|| {
                prepared().encapsulate_batch(secrets).for_each(|both| show_both(&both, see));
            }),
            Call::Abandoned => apart(|| {
                let mut batch = prepared().encapsulate_batch(self.ephemerals.drain(..));
                for _ in 0..2 {
                    show_both(batch.next().as_ref().expect("there are more"), see);
                }
            }),
        }
        Engine::set_default(Engine::auto());
    }
}
