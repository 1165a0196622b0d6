//! Batches without `alloc`: a single call for each item, so no result waits where a move would copy it.

use core::iter::Fuse;
use core::marker::PhantomData;

use super::curve::Curve;
use super::encapsulate::{Both, encapsulate_on};
use super::keys::{Private, PublicKey, Secret, SharedSecret};
use super::peer::{Form, Peer};
use crate::arch::{Depth, TableColumn, with_wipe};
use crate::engine::Engine;
use crate::error::Error;

/// Gives a `T` for each item of `input`.
pub struct Batch<I, T> {
    engine: Engine,
    input: Fuse<I>,
    result: PhantomData<T>,
}

impl<I: Iterator, T> Batch<I, T> {
    pub fn new(engine: Engine, input: I) -> Self {
        Self { engine, input: input.fuse(), result: PhantomData }
    }

    pub fn size_hint(&self) -> (usize, Option<usize>) {
        self.input.size_hint()
    }

    /// Wipes the copies that the item and its result leave on their way.
    fn next(&mut self, compute: impl FnOnce(Engine, I::Item) -> T) -> Option<T> {
        with_wipe(Depth::KEY_HANDLING, || self.input.next().map(|item| compute(self.engine, item)))
    }
}

pub fn next_public_key<'a, C: Curve, S: Secret<Curve = C> + 'a>(
    batch: &mut Batch<impl Iterator<Item = &'a S>, C::PublicBytes>,
) -> Option<PublicKey<C>> {
    batch.input.next().map(|secret| batch.engine.public_key(secret))
}

pub fn next_shared_secret<C: Curve, S: Secret<Curve = C>, P: Peer<C>>(
    batch: &mut Batch<impl Iterator<Item = (S, P)>, Result<SharedSecret<C>, Error>>,
) -> Option<Result<SharedSecret<C>, Error>> {
    batch.next(|engine, (secret, peer)| engine.diffie_hellman(secret, &decoded(&peer)?))
}

pub fn next_encapsulation<C: Curve, S: Secret<Curve = C>, P: Peer<C>>(
    batch: &mut Batch<impl Iterator<Item = (S, P)>, Both<C>>,
    table: Option<&[TableColumn]>,
) -> Option<Both<C>> {
    batch.next(|engine, (secret, peer)| {
        encapsulate_on(engine, secret.secret_bytes(Private(())), &decoded(&peer)?, table)
    })
}

fn decoded<C: Curve>(peer: &impl Peer<C>) -> Result<PublicKey<C>, Error> {
    match peer.form(Private(())) {
        Form::Checked(key) => Ok(*key),
        Form::Encoded(bytes) => PublicKey::from_bytes(bytes),
    }
}
