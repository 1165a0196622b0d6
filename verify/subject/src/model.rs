//! Runs one operation between marks, for `cargo xtask model`, and prints how many keys it took.

use std::hint::black_box;

use graviola::key_agreement as peer;
use ladderdh::{Curve, Engine, PublicKey, SecretKey};

use crate::mark::mark;

/// In range on every curve.
const SECRET: [u8; 66] = {
    let mut bytes = [0x5a; 66];
    bytes[0] = 1;
    bytes
};

fn marked<R>(keys: usize, work: impl Fn() -> R) {
    mark();
    black_box(work());
    mark();
    println!("{keys}");
}

pub fn ours<C: Curve>(who: &str, operation: &str) {
    let secret = SecretKey::<C>::from_bytes(&SECRET[..C::SECRET_LEN]).expect("it is in range");
    let public = secret.public_key();
    let decode = || PublicKey::<C>::from_bytes(black_box(public.as_bytes())).expect("it is valid");
    let engine = who.parse().map_or(Ok(Engine::auto()), Engine::new).expect("it is available");
    // The self-tests run once.
    black_box(engine.plan::<C>());
    // A whole number of vectors. X25519's do not fill a chunk evenly, so it gets a whole chunk.
    let batch = if C::NAME == "X25519" { 32 } else { 12 };
    match operation {
        "exchange" => marked(1, || engine.diffie_hellman(&secret, &decode())),
        "keygen" => marked(1, || engine.public_key(&secret)),
        _ => marked(batch, || {
            engine
                .diffie_hellman_batch((0..batch).map(|_| (&secret, decode())))
                .map(black_box)
                .count()
        }),
    }
}

/// It has no batches, so a single exchange stands for one.
pub fn graviola(curve: &str, operation: &str) {
    macro_rules! nist {
        ($curve:ident, $len:literal) => {{
            let secret = peer::$curve::StaticPrivateKey::from_bytes(&SECRET[..$len])
                .expect("it is in range");
            let public = secret.public_key_uncompressed();
            let decode =
                || peer::$curve::PublicKey::from_x962_uncompressed(&public).expect("it is valid");
            match operation {
                "keygen" => marked(1, || secret.public_key_uncompressed()),
                _ => marked(1, || secret.diffie_hellman(&decode())),
            }
        }};
    }
    let secret = peer::x25519::StaticPrivateKey::from_array(&[0x5a; 32]);
    let public = secret.public_key();
    match (curve, operation) {
        ("p256", _) => nist!(p256, 32),
        ("p384", _) => nist!(p384, 48),
        (_, "keygen") => marked(1, || secret.public_key()),
        _ => marked(1, || secret.diffie_hellman(&public)),
    }
}
