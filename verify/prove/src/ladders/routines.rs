//! The library's routines for one small curve, from the bytes of keys to the bytes of results.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Emulated, Portable, TableColumn};
use ladderdh::__internals::field::FieldElement;
use ladderdh::__internals::ladder::peer_table::PeerTable;
use ladderdh::__internals::ladder::{PointBatch, Workspace};
use ladderdh::__internals::shape::{Method, Shape};

use super::answers::{Answers, Bytes, Peer};
use super::field::Small;

/// The keys that share an inversion.
const CHUNK: usize = 32;

#[derive(Clone, Copy)]
pub struct Layout {
    pub name: &'static str,
    pub keys: usize,
    pub multiply: fn(Method, &mut PointBatch),
    pub to_affine: fn(&mut PointBatch, bool),
}

/// As pointers, so that the loops around them are compiled once.
pub struct Routines {
    pub layouts: [Layout; 5],
    pub peer_table: fn(public: &[u8]) -> Option<PeerTable>,
    scalar: fn(&[u8], Method) -> Uint,
    point: fn(&[u8]) -> (Uint, Uint),
    shared_prefix_len: usize,
    write_shared: fn(&[u8], &Uint, &Uint, &mut [u8]),
    write_public: fn(&[u8], &Uint, &Uint, &mut [u8]),
}

/// One way to multiply.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub layout: Layout,
    pub method: Method,
    pub table: Option<&'a [TableColumn]>,
    pub makes_public_keys: bool,
}

fn per_lane<S: Shape, F: FieldElement<Prime = S::Prime>>(
    cpu: F::Cpu,
    method: Method,
    keys: &mut PointBatch,
) {
    match method {
        Method::Mu => S::by_mu_table::<F>(cpu, keys),
        Method::Variable => S::per_lane::<F>(cpu, keys),
        Method::Comb => S::comb::<F>(cpu, keys),
    }
}

fn to_affine<S: Shape, F: FieldElement<Prime = S::Prime>>(
    cpu: F::Cpu,
    keys: &mut PointBatch,
    wants_y: bool,
) {
    let mut room = vec![F::zero(cpu); keys.count().div_ceil(F::LANES)];
    S::to_affine(cpu, keys, &mut room, wants_y);
}

impl Routines {
    pub fn of<S: Shape>() -> Self {
        type One<S> = Small<<S as Shape>::Prime, Portable>;
        type Four<S> = Small<<S as Shape>::Prime, Emulated<4>>;
        let one = |name, keys, multiply| Layout {
            name,
            keys,
            multiply,
            to_affine: |keys, wants_y| to_affine::<S, One<S>>(Portable, keys, wants_y),
        };
        let four = |name, keys, multiply| Layout {
            to_affine: |keys, wants_y| to_affine::<S, Four<S>>(Emulated, keys, wants_y),
            ..one(name, keys, multiply)
        };
        Self {
            layouts: [
                one("one lane", 1, |method, keys| per_lane::<S, One<S>>(Portable, method, keys)),
                four("four keys", 4, |method, keys| per_lane::<S, Four<S>>(Emulated, method, keys)),
                one("packed", 1, |method, keys| match method {
                    Method::Comb => S::packed_comb::<Four<S>>(Emulated, keys),
                    _ => S::packed::<Four<S>>(Emulated, keys),
                }),
                one("affine, one lane", CHUNK, |_, keys| S::affine_comb::<One<S>>(Portable, keys)),
                four("affine, four lanes", CHUNK, |_, keys| {
                    S::affine_comb::<Four<S>>(Emulated, keys)
                }),
            ],
            peer_table: |key| {
                let rows = S::peer_rows::<One<S>>(Portable, key)?;
                let table = S::peer_table::<Four<S>>(Emulated, &rows);
                assert!(
                    table == S::peer_table::<One<S>>(Portable, &rows),
                    "the lanes change the table"
                );
                Some(table)
            },
            scalar: S::scalar,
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
        let (mut workspace, total) = (Workspace::<CHUNK>::default(), peers.len() * secrets.len());
        for start in (0..total).step_by(CHUNK) {
            let cases = || (start..total.min(start + CHUNK)).map(case).enumerate();
            let mut keys = workspace.keys(cases().len());
            keys.peer_table = route.table;
            for (i, (peer, k)) in cases() {
                keys.scalars[i] = (self.scalar)(&secrets[k][..*secret_len], route.method);
                (keys.x[i], keys.y[i]) = (self.point)(&peer.key[..*public_len]);
            }
            for first in (0..keys.count()).step_by(route.layout.keys) {
                (route.layout.multiply)(route.method, &mut keys.part(first, route.layout.keys));
            }
            (route.layout.to_affine)(
                &mut keys,
                route.makes_public_keys || self.shared_prefix_len > 0,
            );
            for (i, (peer, k)) in cases() {
                let (secret, mut found) = (&secrets[k][..*secret_len], Bytes::default());
                let (x, y) = (&keys.x[i], &keys.y[i]);
                if route.makes_public_keys {
                    (self.write_public)(secret, x, y, &mut found[..*public_len]);
                } else {
                    (self.write_shared)(
                        secret,
                        x,
                        y,
                        &mut found[..self.shared_prefix_len + secret_len],
                    );
                }
                if found != peer.results[k] {
                    let (layout, key) = (route.layout.name, &peer.key[..*public_len]);
                    return Err(format!(
                        "{layout}: wrong for the secret {secret:02x?} and the point {key:02x?}"
                    ));
                }
            }
        }
        Ok(())
    }
}
