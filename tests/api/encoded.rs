//! Batches straight from the wire: each result is that of `from_bytes` and the single call.

use std::borrow::Borrow;
use std::iter;

use ladderdh::batch::{self, Encoded};
use ladderdh::{Curve, Error, PointError, PublicKey, SecretKey, SharedSecret};

use crate::batches::LONGEST;
use crate::cases::{self, BATCH_EXCHANGE};
use crate::engines::{self, LANES};

/// A key as it is stored, or on a NIST curve mostly a compressed one, and bad keys of every kind.
fn wire_keys<C: Curve>(secrets: &[SecretKey<C>]) -> Vec<Vec<u8>> {
    let key = |(i, public): (usize, PublicKey<C>)| {
        let mut key = public.as_bytes().to_vec();
        if C::PUBLIC_LEN > C::SHARED_LEN && i % 5 != 4 {
            key[0] = 2 + (key[C::PUBLIC_LEN - 1] & 1);
            key.truncate(1 + C::SHARED_LEN);
        }
        match i % 14 {
            // About half of these have no point.
            1 | 3 | 6 | 10 => key[9] ^= 1,
            5 => key.fill(0),
            7 => key[1..].fill(0xff),
            9 => key.truncate(i / 14),
            11 => key.push(0),
            _ => {}
        }
        key
    };
    batch::public_keys(secrets).enumerate().map(key).collect()
}

fn bytes<C: Curve>(shared: SharedSecret<C>) -> Vec<u8> {
    shared.as_bytes().to_vec()
}

pub fn encoded_peers_equal_single_calls<C: Curve>() {
    let secrets = cases::secrets::<C>(LONGEST);
    let keys = wire_keys(&secrets);
    let pairs = |len| iter::zip(secrets.iter().rev(), keys.iter().map(Encoded)).take(len);
    let singly: Vec<_> = (pairs(LONGEST))
        .map(|(secret, key)| PublicKey::from_bytes(key.0)?.encapsulate(secret))
        .map(|both| both.map(|(public, shared)| (public, bytes(shared))))
        .collect();
    let shared: Vec<_> = singly.iter().map(|both| both.clone().map(|both| both.1)).collect();
    let is_sec1 = C::PUBLIC_LEN > C::SHARED_LEN;
    let typical = if is_sec1 { Error::InvalidPoint(PointError::NoSuchX) } else { Error::LowOrder };
    assert!(shared.contains(&Err(typical)) && shared[0].is_ok());

    for forced in engines::running::<C>(BATCH_EXCHANGE) {
        let lengths: &[_] = if forced.emulated { &[LANES + 2] } else { &[0, 1, 2, 3, 7, LONGEST] };
        for &len in lengths {
            let batch = forced.engine.diffie_hellman_batch(pairs(len));
            assert_eq!(Vec::from_iter(batch.map(|it| it.map(bytes))), shared[..len], "{forced}");
        }
    }
    let batch = batch::encapsulate(pairs(LONGEST));
    let both = batch.map(|both| both.map(|(public, shared)| (public, bytes(shared))));
    assert_eq!(Vec::from_iter(both), singly);
}

pub fn a_chunk_of_bad_keys_does_not_end_a_batch<C: Curve>() {
    let secret = &cases::secrets::<C>(1)[0];
    let good = secret.public_key();
    let keys = iter::repeat_n(&[][..], LONGEST).chain([good.as_bytes()]);
    let pairs = keys.map(|key| (secret, Encoded(key)));
    let expected = Vec::from_iter((0..=LONGEST).map(|i| i == LONGEST));
    assert_eq!(Vec::from_iter(batch::diffie_hellman(pairs.clone()).map(|it| it.is_ok())), expected);
    assert_eq!(Vec::from_iter(batch::encapsulate(pairs).map(|it| it.is_ok())), expected);
}

/// Neither call names the curve of both keys, and the second is generic over its peer.
pub fn a_batch_infers_the_curve_from_either_key<C: Curve>() {
    fn one<C: Curve>(secret: &[u8], peer: impl Borrow<PublicKey<C>>) -> Result<Vec<u8>, Error> {
        let secret = SecretKey::<C>::from_bytes(secret)?;
        batch::diffie_hellman([(secret, peer)]).next().unwrap().map(bytes)
    }

    let secret = &cases::secrets::<C>(1)[0];
    let peer = secret.public_key();
    let expected = one(secret.as_bytes(), peer).unwrap();
    let by_peer = [(SecretKey::from_bytes(secret.as_bytes()).unwrap(), &peer)];
    assert_eq!(batch::diffie_hellman(by_peer).next().unwrap().unwrap().as_bytes(), expected);
    let by_secret = [(secret, PublicKey::from_bytes(peer.as_bytes()).unwrap())];
    assert_eq!(batch::diffie_hellman(by_secret).next().unwrap().unwrap().as_bytes(), expected);
}
