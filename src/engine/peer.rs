//! The work on a peer's key alone, in which nothing is secret: decoding it, and building its table.

#[cfg(feature = "alloc")]
use {
    super::table::{PeerRows, PeerTable, table},
    crate::arch::with_mode,
    crate::field::Prime,
    crate::ladder::peer_table,
    crate::uint::Uint,
    alloc::vec::Vec,
    core::cell::Cell,
    core::iter::zip,
};

use super::choice::Engine;
use super::table::{Root, Roots, Tables, route};
use crate::error::Error;

pub fn decode_public<S: Tables>(encoded: &[u8], public: &mut [u8]) -> Result<(), Error> {
    S::decode_public(S::ID.name(), encoded, public, |square| {
        let mut root = [Some(*square)];
        (route::<S, Root, Roots, false>(Engine::default()).row_for(1).run)(&mut root);
        root[0]
    })
}

/// Decodes each key into the place of `publics` that it names. The compressed ones share vectors.
#[cfg(feature = "alloc")]
pub fn decode_publics<S: Tables, const LEN: usize>(
    engine: Engine,
    encoded: &[(usize, &[u8])],
    publics: &mut [Result<[u8; LEN], Error>],
) {
    // Tries a key with `root` for its square root, and returns the square if it needed one.
    let mut decode = |&(place, encoded): &(usize, &[u8]), root: Option<Uint>| {
        let (mut public, asked) = ([0; LEN], Cell::new(None));
        let decoded = S::decode_public(S::ID.name(), encoded, &mut public, |square| {
            asked.set(Some(*square));
            root
        });
        publics[place] = decoded.map(|()| public);
        asked.get()
    };
    let (compressed, mut roots): (Vec<_>, Vec<_>) =
        encoded.iter().filter_map(|key| Some((key, Some(decode(key, None)?)))).unzip();
    // A key of one coordinate is never compressed, so its curve needs no code for roots.
    if const { LEN > S::Prime::BYTES } && !roots.is_empty() {
        let route = route::<S, Root, Roots, true>(engine);
        with_mode(|| route.share_out(roots.len(), |run, keys| run(&mut roots[keys])));
        zip(compressed, roots).for_each(|(key, root)| _ = decode(key, root));
    }
}

/// Any back end can read the result. `None` if that key can have no table.
#[cfg(feature = "alloc")]
pub fn prepare<S: Tables>(engine: Engine, peer: &[u8]) -> Option<peer_table::PeerTable> {
    let rows = (table::<S, PeerRows>().taken_by(engine.choice)[0].run)(peer)?;
    Some(with_mode(|| (table::<S, PeerTable>().taken_by(engine.choice)[0].run)(&rows)))
}
