//! From the bytes of keys to the bytes of results, for one key or a chunk of a batch.

use core::slice::from_ref;

use super::multiply::{multiply, multiply_base, multiply_peers, to_affine};
use super::route::Router;
use crate::arch::{TableColumn, with_mode_and_wipe};
#[cfg(feature = "alloc")]
use crate::ladder::Scratch;
use crate::ladder::{PointBatch, Workspace};
use crate::shape::{Method, Shape};

/// Takes one secret, or any number in a `BATCH`.
pub fn public_keys<S: Shape, const BATCH: bool>(
    router: &Router<S>,
    secrets: &[impl AsRef<[u8]>],
    publics: &mut [impl AsMut<[u8]>],
) {
    with_workspace::<BATCH>(secrets.len(), &mut |keys| {
        let depth = multiply_base::<S, BATCH>(router, secrets, keys);
        let depth = depth.max(to_affine::<S, BATCH>(router, keys, true));
        write_publics::<S>(keys, secrets, publics);
        depth
    });
}

pub fn exchanges<S: Shape, const BATCH: bool>(
    router: &Router<S>,
    secrets: &[impl AsRef<[u8]>],
    peers: &[impl AsRef<[u8]>],
    shared: &mut [impl AsMut<[u8]>],
) {
    with_workspace::<BATCH>(secrets.len(), &mut |keys| {
        let depth = multiply_peers::<S, BATCH>(router, secrets, peers, keys);
        let depth = depth.max(to_affine::<S, BATCH>(router, keys, S::SHARED_PREFIX_LEN > 0));
        write_shared::<S>(keys, secrets, shared);
        depth
    });
}

/// Writes each secret's public key, and what it shares with its peer, with one inversion for all.
/// The comb's `table`, if given, is that of every peer.
pub fn encapsulations<S: Shape, const BATCH: bool>(
    router: &Router<S>,
    secrets: &[impl AsRef<[u8]>],
    peers: &[impl AsRef<[u8]>],
    table: Option<&[TableColumn]>,
    publics: &mut [impl AsMut<[u8]>],
    shared: &mut [impl AsMut<[u8]>],
) {
    let count = secrets.len();
    with_workspace::<BATCH>(2 * count, &mut |keys| {
        let own_depth = multiply_base::<S, BATCH>(router, secrets, &mut keys.part(0, count));
        let mut theirs = PointBatch { peer_table: table, ..keys.part(count, count) };
        let shared_depth = match table {
            Some(_) => multiply::<S, BATCH, true>(router, Method::Comb, secrets, &mut theirs),
            None => multiply_peers::<S, BATCH>(router, secrets, peers, &mut theirs),
        };
        let depth = to_affine::<S, BATCH>(router, keys, true);
        write_publics::<S>(keys, secrets, publics);
        write_shared::<S>(&keys.part(count, count), secrets, shared);
        own_depth.max(shared_depth).max(depth)
    });
}

#[cfg(feature = "alloc")]
pub fn prepared_exchange<S: Shape>(
    router: &Router<S>,
    secret: &impl AsRef<[u8]>,
    table: &[TableColumn],
    shared: &mut impl AsMut<[u8]>,
) {
    with_workspace::<false>(1, &mut |keys| {
        let keys = &mut PointBatch { peer_table: Some(table), ..keys.part(0, 1) };
        let depth = multiply::<S, false, true>(router, Method::Comb, from_ref(secret), keys);
        let depth = depth.max(to_affine::<S, false>(router, keys, S::SHARED_PREFIX_LEN > 0));
        write_shared::<S>(keys, from_ref(secret), core::slice::from_mut(shared));
        depth
    });
}

fn write_publics<S: Shape>(
    keys: &PointBatch,
    secrets: &[impl AsRef<[u8]>],
    publics: &mut [impl AsMut<[u8]>],
) {
    for (i, public) in publics.iter_mut().enumerate() {
        S::write_public(secrets[i].as_ref(), &keys.x[i], &keys.y[i], public.as_mut());
    }
}

fn write_shared<S: Shape>(
    keys: &PointBatch,
    secrets: &[impl AsRef<[u8]>],
    shared: &mut [impl AsMut<[u8]>],
) {
    for (i, shared) in shared.iter_mut().enumerate() {
        S::write_shared(secrets[i].as_ref(), &keys.x[i], &keys.y[i], shared.as_mut());
    }
}

/// Runs `work` under the guard, on room for `count` keys: up to two, unless it is a `BATCH`.
#[inline(never)]
fn with_workspace<const BATCH: bool>(count: usize, work: &mut dyn FnMut(&mut PointBatch) -> usize) {
    #[cfg(feature = "alloc")]
    if const { BATCH } {
        if count > 0 {
            let mut room = Scratch::filled(4 * count, &Default::default());
            with_mode_and_wipe(|| work(&mut PointBatch::within(&mut room)));
        }
        return;
    }
    let mut workspace = Workspace::<2>::default();
    with_mode_and_wipe(|| work(&mut workspace.keys(count)));
}
