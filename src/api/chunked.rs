//! Batches with `alloc`: a chunk of keys at a time, one in each lane.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::convert::identity;
use core::iter::{Fuse, zip};

use super::bytes::Bytes;
use super::curve::Curve;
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

/// Yields the results of one chunk of `input`, and then computes those of the next.
pub struct Batch<I, T> {
    engine: Engine,
    input: Fuse<I>,
    /// Not a `vec::IntoIter`, which counts by dividing the distance between two pointers by the size
    /// of a `T`. Opt-level "z" keeps that division, and the checks allow none in this crate.
    ready: VecDeque<T>,
}

impl<I: Iterator, T> Batch<I, T> {
    pub fn new(engine: Engine, input: I) -> Self {
        Self { engine, input: input.fuse(), ready: VecDeque::new() }
    }

    pub fn size_hint(&self) -> (usize, Option<usize>) {
        let (ready, (least, most)) = (self.ready.len(), self.input.size_hint());
        (least.saturating_add(ready), most.and_then(|most| most.checked_add(ready)))
    }

    /// If no result is ready, passes the next `ahead` items through `read` to `compute`.
    fn next<U>(
        &mut self,
        ahead: usize,
        read: impl FnMut(I::Item) -> U,
        compute: impl FnOnce(Engine, &[U]) -> Vec<T>,
    ) -> Option<T> {
        if self.ready.is_empty() {
            let chunk: Vec<_> = self.input.by_ref().take(ahead).map(read).collect();
            if !chunk.is_empty() {
                self.ready = compute(self.engine, &chunk).into();
            }
        }
        self.ready.pop_front()
    }
}

pub fn next_public_key<'a, C: Curve, S: Secret<Curve = C> + 'a>(
    batch: &mut Batch<impl Iterator<Item = &'a S>, C::PublicBytes>,
) -> Option<PublicKey<C>> {
    let read = |secret: &'a S| secret.secret_bytes(Private(()));
    let public = batch.next(PUBLIC_KEYS_AHEAD, read, |engine, secrets| {
        let mut publics = alloc::vec![Bytes::ZERO; secrets.len()];
        C::public_keys(engine, secrets, &mut publics);
        publics
    });
    public.map(PublicKey)
}

pub fn next_shared_secret<C: Curve, S: Secret<Curve = C>, P: Peer<C>>(
    batch: &mut Batch<impl Iterator<Item = (S, P)>, Result<SharedSecret<C>, Error>>,
) -> Option<Result<SharedSecret<C>, Error>> {
    batch.next(EXCHANGES_AHEAD, identity, |engine, pairs| {
        with_good_peers(engine, pairs, |secrets, peers| {
            let mut shared: Vec<_> = secrets.iter().map(|_| Held::zeros()).collect();
            C::exchanges(engine, secrets, peers, &mut shared);
            shared.into_iter().map(SharedSecret::checked)
        })
    })
}

/// `table`, if given, is that of every peer.
pub fn next_encapsulation<C: Curve, S: Secret<Curve = C>, P: Peer<C>>(
    batch: &mut Batch<impl Iterator<Item = (S, P)>, Both<C>>,
    table: Option<&[TableColumn]>,
) -> Option<Both<C>> {
    // With a table both halves are combs, whose affine sums pay only for many keys.
    let ahead = if table.is_some() { PUBLIC_KEYS_AHEAD } else { ENCAPSULATIONS_AHEAD };
    batch.next(ahead, identity, |engine, pairs| {
        with_good_peers(engine, pairs, |secrets, peers| {
            let mut publics = alloc::vec![Bytes::ZERO; secrets.len()];
            let mut shared: Vec<_> = secrets.iter().map(|_| Held::zeros()).collect();
            C::encapsulations(engine, secrets, peers, table, &mut publics, &mut shared);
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
    // Checking a result reads it. The index is for the same reason as the `VecDeque` in `Batch`.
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
