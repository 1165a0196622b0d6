//! The keys of a case, and the calls into the library.

use std::hint::black_box;

use ladderdh::{Curve, Engine, EphemeralSecret, Plan, PublicKey, Secret, SecretKey, batch};
use subtle::ConstantTimeEq;

use crate::operation::Operation;

/// Is shown the bytes of each result that depends on a secret.
pub type Observer<'a> = &'a mut dyn FnMut(&[u8]);

/// Writes the bytes of a new secret.
pub type Fill<'a> = &'a mut dyn FnMut(&mut [u8]);

pub trait AnyKeys: Send {
    /// Replaces each secret by what `fill` writes.
    fn rekey(&mut self, fill: Fill);
    fn plan(&self) -> Plan;
    /// The public keys of the secrets, in each form that a call may leave behind.
    fn public_keys(&self) -> Vec<Vec<u8>>;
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
}

/// The second is of low order where the curve has such points.
pub fn peers<C: Curve>(count: usize) -> Vec<PublicKey<C>> {
    let secret = SecretKey::<C>::generate_with(seeded(0)).expect("random bytes make a key");
    let low_order = PublicKey::from_bytes(&vec![0; C::PUBLIC_LEN]);
    let mut peers = vec![secret.public_key(); count];
    if std::env::var("PEER").is_ok_and(|kind| kind == "small") {
        let u = Vec::from_iter([9].into_iter().chain([0].repeat(C::PUBLIC_LEN - 1)));
        peers.fill(PublicKey::from_bytes(&u).expect("it is an X curve"));
    }
    if let (Some(second), Ok(low_order)) = (peers.get_mut(1), low_order) {
        *second = low_order;
    }
    peers
}

pub fn public_keys(secrets: &[impl Secret]) -> Vec<Vec<u8>> {
    batch::public_keys(secrets).map(|key| key.as_bytes().to_vec()).collect()
}

pub fn show<T: AsRef<[u8]>, E>(result: &Result<T, E>, see: Observer) {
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
pub fn apart(call: impl FnOnce()) {
    call();
}

impl<C: Curve> AnyKeys for Keys<C> {
    fn rekey(&mut self, fill: Fill) {
        if self.peers.is_empty() {
            self.peers = peers(self.count);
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
        public_keys(&self.secrets)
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
                black_box(&secret.clone());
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
                apart(|| engine.diffie_hellman_batch(pairs).for_each(|result| show(&result, see)))
            }
            Operation::Ephemerals => apart(|| {
                let pairs = self.ephemerals.drain(..).zip(&self.peers);
                show_all(&mut engine.diffie_hellman_batch(pairs), see);
            }),
            Operation::Abandoned => apart(|| {
                show_all(&mut engine.diffie_hellman_batch(pairs).by_ref().take(2), see);
            }),
            Operation::Refused => apart(|| {
                show(&engine.diffie_hellman(secret, peer), see);
                assert!(engine.diffie_hellman(secret, &self.peers[1]).is_err());
            }),
            Operation::Send(_) | Operation::Form => panic!("other keys do that"),
            Operation::Planted(plant) => {
                self.run(Operation::Exchange, see);
                plant.leak(self.secrets[0].as_bytes());
            }
        }
    }
}
