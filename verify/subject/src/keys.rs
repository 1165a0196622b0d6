//! The keys of a case, and the calls into the library.
//!
//! Keys stay on the heap, at fixed addresses, and results are only borrowed where they land. So
//! whatever a check finds on the stack, the library put there.

use std::hint::black_box;
use std::mem::ManuallyDrop;

use ladderdh::{Curve, Engine, EphemeralSecret, Plan, PublicKey, SecretKey};
use subtle::ConstantTimeEq;

use crate::cases::{Form, Operation};
use crate::plants::Plant;

/// Is shown the bytes of each result that depends on a secret.
pub type Observer<'a> = &'a mut dyn FnMut(&[u8]);

/// Writes the bytes of a new secret.
pub type Fill<'a> = &'a mut dyn FnMut(&mut [u8]);

pub trait AnyKeys: Send {
    /// Replaces each secret by what `fill` writes.
    fn rekey(&mut self, fill: Fill);
    fn plan(&self) -> Plan;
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

    fn collect(&self, form: Form, see: Observer) {
        let batch =
            |first| self.engine.diffie_hellman_batch(self.secrets.iter().zip(&self.peers[first..]));
        match form {
            Form::Direct => {
                batch(0).collect::<Vec<_>>().iter().for_each(|result| show(result, see))
            }
            Form::IntoResult => {
                let all: Result<Vec<_>, _> = batch(2).collect();
                all.iter().flatten().for_each(|shared| see(shared.as_bytes()));
            }
            Form::Mapped => _ = black_box(batch(0).map(|r| consume(r, see)).collect::<Vec<_>>()),
            Form::Flattened => {
                let good: Vec<_> = batch(1).filter_map(Result::ok).collect();
                good.iter().for_each(|shared| see(shared.as_bytes()));
            }
            Form::Skipped => {
                _ = black_box(batch(0).skip(2).map(|r| consume(r, see)).collect::<Vec<_>>());
            }
            Form::Extended => {
                let mut all = Vec::with_capacity(self.count);
                all.extend(batch(0));
                all.iter().for_each(|result| show(result, see));
            }
        }
    }
}

/// The second is of low order where the curve has such points.
pub fn peers<C: Curve>(count: usize) -> Vec<PublicKey<C>> {
    let secret = SecretKey::<C>::generate_with(seeded(0)).expect("random bytes make a key");
    let low_order = PublicKey::from_bytes(&vec![0; C::PUBLIC_LEN]);
    let mut peers = vec![secret.public_key(); count];
    if let (Some(second), Ok(low_order)) = (peers.get_mut(1), low_order) {
        *second = low_order;
    }
    peers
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

/// Stands for a KDF, whose own stack is not the library's to wipe.
#[inline(never)]
fn consume<T: AsRef<[u8]>, E>(result: Result<T, E>, see: Observer) -> bool {
    show(&result, see);
    result.is_ok()
}

/// Gives each call a frame of its own, as small as a user's could be.
#[inline(never)]
pub fn apart(call: impl FnOnce()) {
    call();
}

/// Has `call` put its results for 0 and 1 in one place, and drops neither, as if they had been moved
/// on. So only the second can rid that place of the first.
#[inline(never)]
pub fn twice_in_one_place<T>(mut call: impl FnMut(usize) -> T, mut look: impl FnMut(&T)) {
    for index in 0..black_box(2) {
        look(black_box(&ManuallyDrop::new(call(index))));
    }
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
            Operation::Refused => twice_in_one_place(
                |index| engine.diffie_hellman(secret, &self.peers[index]),
                |result| show(result, see),
            ),
            Operation::RefusedInBatch => apart(|| {
                let mut batch = engine.diffie_hellman_batch(pairs);
                twice_in_one_place(|_| batch.next(), |next| next.iter().for_each(|r| show(r, see)));
            }),
            Operation::Collected(form) => apart(|| self.collect(form, see)),
            Operation::Send(_) => panic!("only a sender sends"),
            Operation::Planted(Plant::Moved) => apart(|| {
                let mut batch = engine.diffie_hellman_batch(pairs);
                show_all(&mut batch.by_ref().take(2), see);
                black_box(&mut batch);
                show_all(black_box(&mut Box::new(batch)), see);
            }),
            Operation::Planted(plant) => {
                self.run(Operation::Exchange, see);
                plant.leak(self.secrets[0].as_bytes());
            }
        }
    }
}
