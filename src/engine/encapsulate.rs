//! A public key and an exchange together, with one inversion.

use super::operations::{multiply, multiply_base, multiply_peers, with_workspace};
use super::route::Router;
use crate::field::invert_all;
use crate::ladder::Keys;
use crate::shape::{Method, Shape};

/// Writes each secret's public key, and what it shares with its peer. The comb's `table`, if
/// given, is that of every peer.
///
/// `MAX` is one or a chunk, as elsewhere. `ROOM` results, two for each secret, share an inversion.
pub fn encapsulations<S: Shape, const MAX: usize, const ROOM: usize>(
    router: &Router<S>,
    secrets: &[impl AsRef<[u8]>],
    peers: &[impl AsRef<[u8]>],
    table: Option<&[u64]>,
    publics: &mut [impl AsMut<[u8]>],
    shared: &mut [impl AsMut<[u8]>],
) {
    let count = secrets.len();
    with_workspace::<ROOM>(2 * count, |keys| {
        let own_depth = multiply_base::<S, MAX>(router, secrets, &mut keys.part(0, count));
        let mut theirs = Keys { peer_table: table, ..keys.part(count, count) };
        let shared_depth = match table {
            Some(_) => multiply::<S, MAX>(router, Method::Comb, secrets, &mut theirs),
            None => multiply_peers::<S, MAX>(router, secrets, peers, &mut theirs),
        };
        invert_all::<S::Prime, ROOM>(keys.z);
        for (i, secret) in secrets.iter().enumerate() {
            let public = publics[i].as_mut();
            S::write_public(secret.as_ref(), &keys.x[i], &keys.y[i], &keys.z[i], public);
            S::write_shared(&keys.x[count + i], &keys.z[count + i], shared[i].as_mut());
        }
        own_depth.max(shared_depth)
    });
}
