//! The keys and calls of a curve that is chosen at run time.

use std::hint::black_box;

use ladderdh::{AnyEphemeralSecret, AnyPublicKey, AnySecretKey, Curve, Engine, Plan};
use subtle::ConstantTimeEq;

use crate::keys::{AnyKeys, Fill, Observer, apart, peers, show};
use crate::operation::Operation;

/// They run on the default engine.
pub struct RunTimeKeys<C> {
    secrets: Vec<AnySecretKey>,
    ephemerals: Vec<AnyEphemeralSecret>,
    peers: Vec<AnyPublicKey>,
    curve: std::marker::PhantomData<fn() -> C>,
}

impl<C> RunTimeKeys<C> {
    pub fn new() -> Self {
        Self { secrets: vec![], ephemerals: vec![], peers: vec![], curve: Default::default() }
    }
}

impl<C: Curve> AnyKeys for RunTimeKeys<C> {
    fn rekey(&mut self, fill: Fill) {
        if self.peers.is_empty() {
            self.peers.extend(peers::<C>(1).into_iter().map(AnyPublicKey::from));
        }
        self.secrets.clear();
        self.ephemerals.clear();
        for _ in 0..2 {
            self.secrets.push(AnySecretKey::generate_with(C::ID, &mut *fill).expect("it is a key"));
            self.ephemerals
                .push(AnyEphemeralSecret::generate_with(C::ID, &mut *fill).expect("too"));
        }
    }

    fn plan(&self) -> Plan {
        Engine::default().plan::<C>()
    }

    fn public_keys(&self) -> Vec<Vec<u8>> {
        vec![self.secrets[0].public_key().as_bytes().to_vec()]
    }

    fn run(&mut self, operation: Operation, see: Observer) {
        let secret = &self.secrets[0];
        let copy = |bytes: &mut [u8]| bytes.copy_from_slice(secret.as_bytes());
        match operation {
            Operation::FromBytes => {
                apart(|| show(&AnySecretKey::from_bytes(C::ID, secret.as_bytes()), see));
            }
            Operation::Generate => apart(|| {
                show(&AnySecretKey::generate_with(C::ID, copy), see);
                black_box(&AnyEphemeralSecret::generate_with(C::ID, copy));
            }),
            Operation::Compare => apart(|| {
                black_box(&secret.clone());
                black_box(secret.ct_eq(&self.secrets[1]));
                black_box(self.ephemerals[0].ct_eq(&self.ephemerals[1]));
                see(secret.as_bytes());
            }),
            Operation::PublicKey => apart(|| see(secret.public_key().as_bytes())),
            Operation::Exchange => apart(|| show(&secret.diffie_hellman(&self.peers[0]), see)),
            _ => panic!("these keys have no batches"),
        }
    }
}
