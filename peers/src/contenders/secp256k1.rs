//! libsecp256k1 and k256, and a silent-payments scan (BIP 352) with and without ladderdh.

use k256::elliptic_curve::sec1::ToEncodedPoint;
use ladderdh::{Engine, Secp256k1, batch};
use secp256k1::{PublicKey, Scalar, SecretKey, ecdh};
use sha2::{Digest, Sha256};

use super::{Contender, Operation, array};
use crate::inputs::Inputs;

fn load(bytes: &[u8]) -> SecretKey {
    SecretKey::from_secret_bytes(array(bytes)).unwrap()
}

/// x and y, with no hash.
fn shared_point(secret: &SecretKey, peer: &[u8]) -> [u8; 64] {
    ecdh::shared_secret_point(&PublicKey::from_slice(peer).unwrap(), secret)
}

pub fn libsecp256k1(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    (inputs.curve == "secp256k1").then(|| {
        Contender::library(
            "secp256k1",
            (inputs, operation),
            load,
            |secret, peer, sink| sink(&shared_point(secret, peer)[..32]),
            |secret, sink| {
                sink(&PublicKey::from_secret_key(&load(secret)).serialize_uncompressed())
            },
        )
    })
}

pub fn k256(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    use k256::elliptic_curve::ops::MulByGenerator;

    let load = |bytes: &[u8]| k256::SecretKey::from_slice(bytes).unwrap().to_nonzero_scalar();
    (inputs.curve == "secp256k1").then(|| {
        Contender::library(
            "k256",
            (inputs, operation),
            load,
            |secret, peer, sink| {
                let peer = k256::PublicKey::from_sec1_bytes(peer).unwrap();
                sink(k256::ecdh::diffie_hellman(*secret, peer.as_affine()).raw_secret_bytes());
            },
            move |secret, sink| {
                let public = k256::ProjectivePoint::mul_by_generator(&load(secret));
                sink(public.to_encoded_point(false).as_bytes());
            },
        )
    })
}

/// From each transaction's 33 bytes to the first output that would pay the wallet. Ours comes first,
/// and takes only the last addition from libsecp256k1. That library alone has two routes.
pub fn scans(inputs: &Inputs, engine: Engine, batch_len: usize) -> Vec<Contender<'_>> {
    let tag = Sha256::digest("BIP0352/SharedSecret");
    let tagged = Sha256::new().chain_update(tag).chain_update(tag);
    let tweak = move |point: &[u8]| -> [u8; 32] {
        tagged.clone().chain_update(point).chain_update([0; 4]).finalize().into()
    };
    let (scan, spend) = (&inputs.secrets[0], PublicKey::from_secret_key(&load(&inputs.secrets[1])));

    let theirs = |name, add: fn(PublicKey, [u8; 32]) -> PublicKey| {
        let (scan, tweak) = (load(scan), tweak.clone());
        Contender::single(name, move |i, sink| {
            let xy = shared_point(&scan, &inputs.peers[i]);
            let mut point = [2 + xy[63] % 2; 33];
            point[1..].copy_from_slice(&xy[..32]);
            sink(&add(spend, tweak(&point)).serialize()[1..]);
        })
    };
    let by_tweak = theirs("secp256k1 tweak", |spend, tweak| {
        spend.add_exp_tweak(&Scalar::from_be_bytes(tweak).unwrap()).unwrap()
    });
    let by_key = theirs("secp256k1 combine", |spend, tweak| {
        spend.combine(&PublicKey::from_secret_key(&load(&tweak))).unwrap()
    });

    let name = engine.plan::<Secp256k1>().batch_diffie_hellman.to_string();
    let scan = ladderdh::SecretKey::<Secp256k1>::from_bytes(scan).unwrap();
    let ours = Contender::batched(&name, batch_len, move |pairs, sink| {
        let pairs = inputs.peers[pairs].iter().map(|key| (&scan, batch::Encoded(key)));
        let tweaks = Vec::from_iter(engine.diffie_hellman_batch(pairs).map(|shared| {
            let tweak = tweak(shared.unwrap().as_compressed_point());
            ladderdh::SecretKey::<Secp256k1>::from_bytes(&tweak).unwrap()
        }));
        for point in engine.public_keys(&tweaks) {
            let point = PublicKey::from_byte_array_uncompressed(*point.as_array()).unwrap();
            sink(&spend.combine(&point).unwrap().serialize()[1..]);
        }
    });
    vec![ours, by_tweak, by_key]
}
