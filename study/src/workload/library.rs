//! The library through its public API: the fixed-base methods, and batches by length.

use std::hint::black_box;
use std::rc::Rc;

use ladderdh::{Curve, Engine, FixedBase, P256, PublicKey, SecretKey, X448, X25519, X41417, batch};

use super::{Suite, scalar_engine, secrets};

pub const FIXED_BASE: [(&str, FixedBase); 3] =
    [("ladder", FixedBase::Ladder), ("mu-ladder", FixedBase::MuLadder), ("comb", FixedBase::Comb)];

const BATCH_LENGTHS: [usize; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 64, 256];

/// Key generation by each method on the best scalar back end, and by default.
#[inline]
pub fn add_fixed_base(suite: &mut Suite) {
    fn curve<C: Curve>(suite: &mut Suite) {
        let forced =
            FIXED_BASE.map(|(name, method)| (name, scalar_engine().1.with_fixed_base(method)));
        for (name, engine) in forced.into_iter().chain([("default", Engine::auto())]) {
            let mut row = suite.row("fixed base", name, 1);
            row.cycling(C::NAME, secrets::<C>(), move |secret| engine.public_key(secret));
        }
    }
    curve::<X25519>(suite);
    curve::<X448>(suite);
    curve::<X41417>(suite);
}

#[inline]
pub fn add_batches(suite: &mut Suite) {
    fn curve<C: Curve>(suite: &mut Suite) {
        let pairs = Rc::new(pairs(secrets::<C>()));
        for length in BATCH_LENGTHS {
            let name = length.to_string();
            let mut row = suite.row("batch", &name, length);
            row.cycling(&format!("{} exchange", C::NAME), vec![pairs.clone()], move |pairs| {
                let pairs = pairs[..length].iter().map(|(secret, peer)| (secret, peer));
                batch::diffie_hellman(pairs).for_each(|shared| drop(black_box(shared)));
            });
            row.cycling(&format!("{} keygen", C::NAME), vec![pairs.clone()], move |pairs| {
                batch::public_keys(pairs[..length].iter().map(|(secret, _)| secret))
                    .map(black_box)
                    .last()
            });
        }
    }
    curve::<X25519>(suite);
    curve::<P256>(suite);
}

/// Gives each secret another's public key.
pub(super) fn pairs<C: Curve>(secrets: Vec<SecretKey<C>>) -> Vec<(SecretKey<C>, PublicKey<C>)> {
    let peers: Vec<_> = batch::public_keys(secrets.iter().rev()).collect();
    secrets.into_iter().zip(peers).collect()
}
