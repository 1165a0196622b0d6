//! Property tests against other libraries.

use elliptic_curve::sec1::ToEncodedPoint;
use ladderdh::{Curve, X41417};
use miracl_core::c41417::{big::BIG, ecp::ECP};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::cases::{self, Exchange, KeyPair};
use crate::model::{Montgomery, from_le};

const RUNS: u32 = 3;
const KEYS_PER_RUN: usize = 24;

/// A secret's public key, and the secret that it shares with a peer. `None` if the library
/// takes no such keys.
type Library = fn(secret: &[u8], peer: &[u8]) -> Option<[Vec<u8>; 2]>;

macro_rules! rust_crypto {
    ($curve:ty) => {
        |secret, peer| {
            let secret = elliptic_curve::SecretKey::<$curve>::from_slice(secret).ok()?;
            let peer = elliptic_curve::PublicKey::<$curve>::from_sec1_bytes(peer).ok()?;
            let product = (peer.to_projective() * *secret.to_nonzero_scalar()).to_affine();
            let public = secret.public_key().to_encoded_point(false);
            Some([public.as_bytes().to_vec(), product.to_encoded_point(false).x()?.to_vec()])
        }
    };
}

fn library_for<C: Curve>() -> (&'static str, Library) {
    match C::NAME {
        "X25519" => ("x25519-dalek", dalek),
        "X448" => ("crrl", crrl),
        "X41417" => ("miracl_core", miracl),
        "P-192" => ("p192", rust_crypto!(p192::NistP192)),
        "P-224" => ("p224", rust_crypto!(p224::NistP224)),
        "P-256" => ("p256", rust_crypto!(p256::NistP256)),
        "P-384" => ("p384", rust_crypto!(p384::NistP384)),
        "P-521" => ("p521", rust_crypto!(p521::NistP521)),
        "secp256k1" => ("libsecp256k1", libsecp256k1),
        name => panic!("no other library for {name}"),
    }
}

pub fn agrees_with_another_library<C: Curve>() {
    let (kind, library) = library_for::<C>();
    let is_sec1 = C::PUBLIC_LEN != C::SHARED_LEN;
    let inputs = (number::<C>(), number::<C>(), 2..=3u8);
    let case =
        inputs.prop_filter_map("the library takes no such keys", move |(secret, x, prefix)| {
            // A compressed point, so that both libraries also take a square root.
            let peer = if is_sec1 { [vec![prefix], x].concat() } else { x };
            let [public, shared] = library(&secret, &peer)?;
            let shared =
                Some(shared).filter(|bytes| is_sec1 || bytes.iter().any(|&byte| byte != 0));
            Some((
                KeyPair { kind, secret: secret.clone(), public },
                Exchange { kind, secret, peer, shared },
            ))
        });
    let config = Config {
        cases: RUNS,
        rng_seed: RngSeed::Fixed(41417),
        failure_persistence: None,
        // A failure already names its one case, and a smaller key explains no more.
        max_shrink_iters: 0,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&vec(case, KEYS_PER_RUN), |batch| {
        let (key_pairs, exchanges): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
        cases::check_key_pairs::<C>(&key_pairs);
        cases::check_exchanges::<C>(&exchanges);
        Ok(())
    });
    outcome.unwrap();
}

/// The bytes of a scalar or a coordinate. Half are random, and half made of edge words.
fn number<C: Curve>() -> impl Strategy<Value = Vec<u8>> {
    let words = C::SECRET_LEN.div_ceil(8);
    let edge_word =
        select(vec![0, 1, u64::MAX, u64::MAX - 1, 1 << 63, u64::MAX >> 1, u64::MAX << 32]);
    prop_oneof![vec(any::<u64>(), words), vec(edge_word, words)].prop_map(|words| {
        let mut bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        bytes.truncate(C::SECRET_LEN);
        if C::NAME == "P-521" {
            bytes[65] &= 1;
        }
        if C::PUBLIC_LEN != C::SHARED_LEN {
            bytes.reverse();
        }
        bytes
    })
}

fn dalek(secret: &[u8], peer: &[u8]) -> Option<[Vec<u8>; 2]> {
    let secret = secret.try_into().unwrap();
    let points = [x25519_dalek::X25519_BASEPOINT_BYTES, peer.try_into().unwrap()];
    Some(points.map(|u| x25519_dalek::x25519(secret, u).to_vec()))
}

fn libsecp256k1(secret: &[u8], peer: &[u8]) -> Option<[Vec<u8>; 2]> {
    let secret = secp256k1::SecretKey::from_secret_bytes(secret.try_into().unwrap()).ok()?;
    let peer = secp256k1::PublicKey::from_slice(peer).ok()?;
    let public = secp256k1::PublicKey::from_secret_key(&secret).serialize_uncompressed();
    Some([public.to_vec(), secp256k1::ecdh::shared_secret_point(&peer, &secret)[..32].to_vec()])
}

fn crrl(secret: &[u8], peer: &[u8]) -> Option<[Vec<u8>; 2]> {
    let (secret, peer) = (secret.try_into().unwrap(), peer.try_into().unwrap());
    Some([crrl::x448::x448_base(secret), crrl::x448::x448(peer, secret)].map(Vec::from))
}

/// miracl_core works on the Edwards curve x² + y² = 1 + 3617·x²y², so it has no twist points.
fn miracl(secret: &[u8], peer: &[u8]) -> Option<[Vec<u8>; 2]> {
    let decode = |bytes: &[u8]| BIG::frombytes(&bytes.iter().rev().copied().collect::<Vec<_>>());
    let (mut secret, mut peer) = (secret.to_vec(), peer.to_vec());
    secret[0] &= 248;
    secret[51] = secret[51] & 63 | 32;
    peer[51] &= 63;

    // The curve is symmetric in x and y, so ask for the point with x = (u − 1) / (u + 1), and swap.
    let field = Montgomery::of::<X41417>().field;
    let u = from_le(&peer);
    let mirrored = ECP::new_big(&decode(&field.to_le(&field.divide(&(&u - 1), &(&u + 1))?)));
    if mirrored.is_infinity() {
        return None;
    }
    let peer = ECP::new_bigs(&mirrored.gety(), &mirrored.getx());
    Some([ECP::generator(), peer].map(|point| {
        let mut y = [0; 52];
        point.mul(&decode(&secret)).gety().tobytes(&mut y);
        y.reverse();
        let y = from_le(&y);
        field.to_le(&field.divide(&(1 + &y), &(1 - &y)).unwrap_or_default())
    }))
}
