//! Decodes the peers of a batch. The square roots of the compressed ones run one in each lane.

use alloc::vec::Vec;
use core::cell::Cell;
use core::iter::zip;

use super::decode::root;
use super::dispatch::{Job, dispatch};
use super::route::{Router, fewest_keys};
use crate::arch::{MAX_LANES, with_mode};
use crate::error::Error;
use crate::field::sqrt::{public_sqrts, root_is_a_power};
use crate::field::{FieldElement, Prime};
use crate::shape::{Method, Shape};
use crate::uint::Uint;

/// Decodes each key into the place of `publics` that it names.
pub fn decode_publics<S: Shape, const LEN: usize>(
    router: &Router<S>,
    encoded: &[(usize, &[u8])],
    publics: &mut [Result<[u8; LEN], Error>],
) {
    // Tries a key with `root` for its square root, and returns the square if it needed one.
    let mut decode = |&(place, encoded): &(usize, &[u8]), root: Option<Uint>| {
        let (mut public, asked) = ([0; LEN], Cell::new(None));
        let decoded = S::decode_public(router.curve.name(), encoded, &mut public, |square| {
            asked.set(Some(*square));
            root
        });
        publics[place] = decoded.map(|()| public);
        asked.get()
    };
    let (compressed, squares): (Vec<_>, Vec<_>) =
        encoded.iter().filter_map(|key| Some((key, decode(key, None)?))).unzip();
    // A key of one coordinate is never compressed, so its curve needs no code for roots.
    if const { LEN > S::Prime::BYTES } && !squares.is_empty() {
        zip(compressed, roots(router, &squares)).for_each(|(key, root)| _ = decode(key, root));
    }
}

fn roots<S: Shape>(router: &Router<S>, squares: &[Uint]) -> Vec<Option<Uint>> {
    with_mode(|| {
        let backend = router.backend::<true>(Method::Variable);
        let mut roots = Vec::with_capacity(squares.len());
        for squares in squares.chunks(backend.lanes()) {
            let pays = squares.len() >= fewest_keys(backend, Method::Variable);
            match pays.then(|| dispatch::<S::Prime, _, true>(backend, Roots(squares))) {
                Some(Some(Some(lanes))) => roots.extend(&lanes[..squares.len()]),
                _ => roots.extend(squares.iter().map(|square| root(router, square))),
            }
        }
        roots
    })
}

struct Roots<'a>(&'a [Uint]);

impl<P: Prime> Job<P> for Roots<'_> {
    /// `None` from a field that has no use for lanes here.
    type Output = Option<[Option<Uint>; MAX_LANES]>;

    fn per_lane<F: FieldElement<Prime = P>>(self, cpu: F::Cpu) -> Self::Output {
        if const { F::LANES > 1 && root_is_a_power::<P>() } {
            return Some(public_sqrts::<F>(cpu, self.0));
        }
        None
    }
}
