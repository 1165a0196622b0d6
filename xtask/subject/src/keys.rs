//! The keys of a case, and the calls into the library.
//!
//! Keys stay on the heap, at fixed addresses, and results are only borrowed where they land. So
//! whatever a check finds on the stack, the library put there.

use std::hint::black_box;

use ladderdh::{Curve, Engine, EphemeralSecret, PublicKey, SecretKey};
use subtle::ConstantTimeEq;

use crate::cases::Operation;

/// Is shown the bytes of each result that depends on a secret.
pub type Observer<'a> = &'a mut dyn FnMut(&[u8]);

/// Writes the bytes of a new secret.
pub type Fill<'a> = &'a mut dyn FnMut(&mut [u8]);

pub trait AnyKeys: Send {
    /// Replaces each secret by what `fill` writes.
    fn rekey(&mut self, fill: Fill);
    /// Needs new secrets each time.
    fn run(&mut self, operation: Operation, see: Observer);
}

/// Fills secrets with bytes that depend on `seed` alone.
pub fn seeded(seed: u64) -> impl FnMut(&mut [u8]) {
    let mut random = fastrand::Rng::with_seed(seed);
    move |bytes| bytes.fill_with(|| random.u64(..) as u8)
}

pub struct Keys<C: Curve> {
    engine: Engine,
    count: usize,
    secrets: Vec<SecretKey<C>>,
    ephemerals: Vec<EphemeralSecret<C>>,
    peers: Vec<PublicKey<C>>,
}

impl<C: Curve> Keys<C> {
    pub fn new(engine: Engine, count: usize) -> Self {
        Self { engine, count, secrets: Vec::new(), ephemerals: Vec::new(), peers: Vec::new() }
    }

    /// The second is of low order where the curve has such points.
    fn make_peers(&self) -> Vec<PublicKey<C>> {
        let secret = SecretKey::<C>::generate_with(seeded(0)).expect("random bytes make a key");
        let low_order = PublicKey::from_bytes(&vec![0; C::PUBLIC_LEN]);
        let mut peers = vec![secret.public_key(); self.count];
        if let (Some(second), Ok(low_order)) = (peers.get_mut(1), low_order) {
            *second = low_order;
        }
        peers
    }
}

fn show<T: AsRef<[u8]>, E>(result: &Result<T, E>, see: Observer) {
    if let Ok(value) = result {
        see(value.as_ref());
    }
}

fn show_all<T: AsRef<[u8]>, E>(results: &mut impl Iterator<Item = Result<T, E>>, see: Observer) {
    while let Some(result) = &results.next() {
        show(result, see);
    }
}

/// Gives each call a frame of its own, as small as a user's could be.
#[inline(never)]
fn apart(call: impl FnOnce()) {
    call();
}

impl<C: Curve> AnyKeys for Keys<C> {
    fn rekey(&mut self, fill: Fill) {
        if self.peers.is_empty() {
            self.peers = self.make_peers();
        }
        self.secrets.clear();
        self.ephemerals.clear();
        for _ in 0..self.count {
            self.secrets.push(SecretKey::generate_with(&mut *fill).expect("the bytes make a key"));
            self.ephemerals.push(EphemeralSecret::generate_with(&mut *fill).expect("so do these"));
        }
    }

    fn run(&mut self, operation: Operation, see: Observer) {
        let (engine, secret, peer) = (self.engine, &self.secrets[0], &self.peers[0]);
        let copy = |bytes: &mut [u8]| bytes.copy_from_slice(secret.as_bytes());
        let pairs = self.secrets.iter().zip(&self.peers);
        match operation {
            Operation::FromBytes => {
                apart(|| show(&SecretKey::<C>::from_bytes(secret.as_bytes()), see));
            }
            Operation::Generate => apart(|| {
                show(&SecretKey::<C>::generate_with(copy), see);
                black_box(&EphemeralSecret::<C>::generate_with(copy));
            }),
            Operation::Compare => apart(|| {
                black_box(secret.ct_eq(&self.secrets[1]));
                black_box(self.ephemerals[0].ct_eq(&self.ephemerals[1]));
                see(secret.as_bytes());
            }),
            Operation::PublicKey => apart(|| see(engine.public_key(secret).as_bytes())),
            Operation::Exchange => apart(|| show(&engine.diffie_hellman(secret, peer), see)),
            Operation::PublicKeys => {
                apart(|| engine.public_keys(&self.secrets).for_each(|key| see(key.as_bytes())));
            }
            Operation::Exchanges => {
                apart(|| show_all(&mut engine.diffie_hellman_batch(pairs), see))
            }
            Operation::Ephemerals => apart(|| {
                let pairs = self.ephemerals.drain(..).zip(&self.peers);
                show_all(&mut engine.diffie_hellman_batch(pairs), see);
            }),
            Operation::Abandoned => apart(|| {
                if let Some(result) = &engine.diffie_hellman_batch(pairs).next() {
                    show(result, see);
                }
            }),
            Operation::Planted(plant) => {
                self.run(Operation::Exchange, see);
                plant.leak(self.secrets[0].as_bytes());
            }
        }
    }
}
