//! Batches with `alloc`: a chunk of keys at a time, one in each lane.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::iter::{Fuse, zip};

use super::bytes::Bytes;
use super::curve::{Curve, Sealed};
use super::encapsulate::Both;
use super::held::Held;
use super::keys::{Private, PublicKey, Secret, SharedSecret};
use super::peer::{Form, Peer};
use crate::arch::{Depth, TableColumn, with_wipe};
use crate::engine::Engine;
use crate::error::Error;

// How many items each kind of batch reads ahead. The docs of `batch` promise these.
const PUBLIC_KEYS_AHEAD: usize = 256;
const EXCHANGES_AHEAD: usize = 32;
/// Each takes two places of an inversion.
const ENCAPSULATIONS_AHEAD: usize = EXCHANGES_AHEAD / 2;

pub fn public_keys<'a, S: Secret + 'a>(
    engine: Engine,
    secrets: impl Iterator<Item = &'a S>,
) -> impl Iterator<Item = PublicKey<S::Curve>> {
    let secrets = secrets.map(|secret| secret.secret_bytes(Private(())));
    let publics = Chunked::new(secrets, PUBLIC_KEYS_AHEAD, move |secrets| {
        let mut publics = alloc::vec![Bytes::ZERO; secrets.len()];
        S::Curve::public_keys(engine, secrets, &mut publics);
        publics
    });
    publics.map(PublicKey)
}

pub fn diffie_hellman<S: Secret, P: Peer<S::Curve>>(
    engine: Engine,
    pairs: impl Iterator<Item = (S, P)>,
) -> impl Iterator<Item = Result<SharedSecret<S::Curve>, Error>> {
    Chunked::new(pairs, EXCHANGES_AHEAD, move |pairs| {
        with_good_peers(engine, pairs, |secrets, peers| {
            let mut shared: Vec<_> = secrets.iter().map(|_| Held::zeros()).collect();
            S::Curve::exchanges(engine, secrets, peers, &mut shared);
            shared.into_iter().map(SharedSecret::checked)
        })
    })
}

/// `table`, if given, is that of every peer.
pub fn encapsulate<S: Secret, P: Peer<S::Curve>>(
    engine: Engine,
    pairs: impl Iterator<Item = (S, P)>,
    table: Option<&[TableColumn]>,
) -> impl Iterator<Item = Both<S::Curve>> {
    Chunked::new(pairs, ENCAPSULATIONS_AHEAD, move |pairs| {
        with_good_peers(engine, pairs, |secrets, peers| {
            let mut publics = alloc::vec![Bytes::ZERO; secrets.len()];
            let mut shared: Vec<_> = secrets.iter().map(|_| Held::zeros()).collect();
            S::Curve::encapsulations(engine, secrets, peers, table, &mut publics, &mut shared);
            zip(publics, shared)
                .map(|(public, shared)| Ok((PublicKey(public), SharedSecret::checked(shared)?)))
        })
    })
}

/// A result for each pair: the error of a peer that does not decode, or else the next one that
/// `compute` gives for the other pairs.
fn with_good_peers<C: Curve, T, R: Iterator<Item = Result<T, Error>>>(
    engine: Engine,
    pairs: &[(impl Secret<Curve = C>, impl Peer<C>)],
    compute: impl FnOnce(&[&C::SecretBytes], &[&C::PublicBytes]) -> R,
) -> Vec<Result<T, Error>> {
    let peers = decoded(engine, pairs.iter().map(|(_, peer)| peer.form(Private(()))));
    let (mut secrets, mut good) =
        (Vec::with_capacity(pairs.len()), Vec::with_capacity(pairs.len()));
    for ((secret, _), peer) in zip(pairs, &peers) {
        if let Ok(peer) = peer {
            secrets.push(secret.secret_bytes(Private(())));
            good.push(peer);
        }
    }
    let mut results = compute(&secrets, &good);
    let mut next = |_| results.next().expect("each good pair has a result");
    // Checking a result reads it.
    with_wipe(Depth::KEY_HANDLING, || {
        (0..peers.len()).map(|i| peers[i].clone().and_then(&mut next)).collect()
    })
}

fn decoded<'a, C: Curve>(
    engine: Engine,
    peers: impl Iterator<Item = Form<'a, C>>,
) -> Vec<Result<C::PublicBytes, Error>> {
    let mut encoded = Vec::new();
    let read = |(place, peer)| match peer {
        Form::Checked(PublicKey(bytes)) => Ok(*bytes),
        Form::Encoded(bytes) => {
            encoded.push((place, bytes));
            Ok(Bytes::ZERO)
        }
    };
    let mut keys: Vec<_> = peers.enumerate().map(read).collect();
    C::decode_publics(engine, &encoded, &mut keys);
    keys
}

/// Yields the results of one chunk of `input`, and then has `compute` work on the next.
struct Chunked<I, T, F> {
    input: Fuse<I>,
    ahead: usize,
    compute: F,
    ready: VecDeque<T>,
}

impl<I: Iterator, T, F: Fn(&[I::Item]) -> Vec<T>> Chunked<I, T, F> {
    fn new(input: I, ahead: usize, compute: F) -> Self {
        Self { input: input.fuse(), ahead, compute, ready: Default::default() }
    }
}

impl<I: Iterator, T, F: Fn(&[I::Item]) -> Vec<T>> Iterator for Chunked<I, T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if self.ready.is_empty() {
            let chunk: Vec<_> = self.input.by_ref().take(self.ahead).collect();
            if !chunk.is_empty() {
                self.ready = (self.compute)(&chunk).into();
            }
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (ready, (least, most)) = (self.ready.len(), self.input.size_hint());
        (least.saturating_add(ready), most.and_then(|most| most.checked_add(ready)))
    }
}
