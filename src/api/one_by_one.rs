//! Batches without `alloc`: a single call for each item, so no result waits where a move would copy it.

use super::curve::Curve;
use super::encapsulate::{Both, encapsulate_on};
use super::keys::{Private, PublicKey, Secret, SharedSecret};
use super::peer::{Form, Peer};
use crate::arch::{Depth, TableColumn, with_wipe};
use crate::engine::Engine;
use crate::error::Error;

pub fn public_keys<'a, S: Secret + 'a>(
    engine: Engine,
    secrets: impl Iterator<Item = &'a S>,
) -> impl Iterator<Item = PublicKey<S::Curve>> {
    secrets.fuse().map(move |secret| engine.public_key(secret))
}

pub fn diffie_hellman<S: Secret, P: Peer<S::Curve>>(
    engine: Engine,
    pairs: impl Iterator<Item = (S, P)>,
) -> impl Iterator<Item = Result<SharedSecret<S::Curve>, Error>> {
    Scrubbed(
        pairs.fuse().map(move |(secret, peer)| engine.diffie_hellman(secret, &decoded(&peer)?)),
    )
}

pub fn encapsulate<S: Secret, P: Peer<S::Curve>>(
    engine: Engine,
    pairs: impl Iterator<Item = (S, P)>,
    table: Option<&[TableColumn]>,
) -> impl Iterator<Item = Both<S::Curve>> {
    Scrubbed(pairs.fuse().map(move |(secret, peer)| {
        encapsulate_on(engine, secret.secret_bytes(Private(())), &decoded(&peer)?, table)
    }))
}

fn decoded<C: Curve>(peer: &impl Peer<C>) -> Result<PublicKey<C>, Error> {
    match peer.form(Private(())) {
        Form::Checked(key) => Ok(*key),
        Form::Encoded(bytes) => PublicKey::from_bytes(bytes),
    }
}

/// Wipes the copies that each item and its result leave on their way through `I`.
struct Scrubbed<I>(I);

impl<I: Iterator> Iterator for Scrubbed<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        with_wipe(Depth::KEY_HANDLING, || self.0.next())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}
