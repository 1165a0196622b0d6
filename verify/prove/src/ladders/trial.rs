//! Takes the routines of a small curve from the bytes of keys to the bytes of results.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::TableColumn;
use ladderdh::__internals::ladder::Workspace;
use ladderdh::__internals::shape::Shape;

use super::answers::{Answers, Bytes, Peer};
use super::rows::OnPoints;

/// The keys that may share an inversion.
const CHUNK: usize = 32;

/// As pointers, so that the loops around them are compiled once.
pub struct Encodings {
    scalar: fn(&[u8]) -> Uint,
    comb_signs: fn(&Uint) -> Uint,
    point: fn(&[u8]) -> (Uint, Uint),
    shared_prefix_len: usize,
    write_shared: fn(&[u8], &Uint, &Uint, &mut [u8]),
    write_public: fn(&[u8], &Uint, &Uint, &mut [u8]),
}

/// One way to multiply.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub multiply: OnPoints,
    pub affine: OnPoints,
    /// For a comb.
    pub table: Option<&'a [TableColumn]>,
    pub makes_public_keys: bool,
}

impl Encodings {
    pub fn of<S: Shape>() -> Self {
        Self {
            scalar: S::scalar,
            comb_signs: S::comb_signs,
            point: S::point,
            shared_prefix_len: S::SHARED_PREFIX_LEN,
            write_shared: S::write_shared,
            write_public: S::write_public,
        }
    }

    /// Tries each secret with each of `peers`. Neighbouring lanes differ in both.
    pub fn try_all(&self, route: Route, answers: &Answers, peers: &[Peer]) -> Result<(), String> {
        let Answers { secrets, secret_len, public_len, .. } = answers;
        let case = |i: usize| {
            (&peers[i % peers.len()], (i / peers.len() + i % peers.len()) % secrets.len())
        };
        // Some routines take exactly two keys.
        let total = (peers.len() * secrets.len()).next_multiple_of(2);
        let mut workspace = Workspace::<CHUNK>::default();
        for start in (0..total).step_by(CHUNK) {
            let cases = || (start..total.min(start + CHUNK)).map(case).enumerate();
            let mut keys = workspace.keys(cases().len());
            keys.peer_table = route.table;
            keys.wants_y = route.makes_public_keys || self.shared_prefix_len > 0;
            for (i, (peer, k)) in cases() {
                let scalar = (self.scalar)(&secrets[k][..*secret_len]);
                keys.scalars[i] = route.table.map_or(scalar, |_| (self.comb_signs)(&scalar));
                (keys.x[i], keys.y[i]) = (self.point)(&peer.key[..*public_len]);
            }
            for (run, at_once) in [route.multiply, route.affine] {
                for first in (0..keys.count()).step_by(at_once) {
                    run(&mut keys.part(first, at_once));
                }
            }
            for (i, (peer, k)) in cases() {
                let (secret, mut found) = (&secrets[k][..*secret_len], Bytes::default());
                let (write, len) = match route.makes_public_keys {
                    true => (self.write_public, *public_len),
                    false => (self.write_shared, self.shared_prefix_len + secret_len),
                };
                write(secret, &keys.x[i], &keys.y[i], &mut found[..len]);
                if found != peer.results[k] {
                    let key = &peer.key[..*public_len];
                    return Err(format!(
                        "wrong for the secret {secret:02x?} and the point {key:02x?}"
                    ));
                }
            }
        }
        Ok(())
    }
}
