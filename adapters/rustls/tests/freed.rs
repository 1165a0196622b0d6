//! No secret stays in the memory that a key exchange frees.

#[path = "../../freed_blocks.rs"]
mod freed_blocks;

use freed_blocks::{freed_by, holds};
use ladderdh::{Curve, P256, P384, P521, SecretKey, X448, X25519, batch};
use ladderdh_rustls as groups;
use ml_kem::{DecapsulationKey, KeyExport, MlKem768, MlKem1024, Seed};
use rustls::NamedGroup;
use rustls::crypto::{ActiveKeyExchange, SharedSecret, SupportedKxGroup};

/// The pieces of `freed` that could be `len` random bytes.
fn candidates(freed: &[u8], len: usize) -> impl Iterator<Item = &[u8]> {
    freed
        .windows(len)
        .filter(move |window| window.iter().filter(|&&byte| byte == 0).count() < len / 4)
}

/// Whether `freed` has 256 coefficients below q, packed in 12 bits, that are not from `share`. That
/// is how FIPS 203 and `graviola` store a decapsulation key.
fn holds_polynomial(freed: &[u8], share: &[u8]) -> bool {
    let are_below_q = |&[a, b, c]: &[u8; 3]| {
        let pair = u32::from_le_bytes([a, b, c, 0]);
        pair & 0xfff < 3329 && pair >> 12 < 3329
    };
    candidates(freed, 384)
        .filter(|piece| piece.as_chunks().0.iter().all(are_below_q))
        .any(|piece| !holds(share, &piece[184..200]))
}

/// Whether `freed` has the half of a seed that makes the key in `share`. `ml-kem` stores that.
fn holds_seed(freed: &[u8], share: &[u8], public_key: fn(Seed) -> Vec<u8>) -> bool {
    // Most of what is freed is the share itself, or coefficients in 16 bits.
    let is_sparse = |bytes: &[u8]| bytes.iter().step_by(2).all(|&byte| byte < 16);
    candidates(freed, 32)
        .filter(|half| !is_sparse(half) && !is_sparse(&half[1..]) && !holds(share, &half[..16]))
        .map(|half| Seed::try_from(&[half, &[0; 32]].concat()[..]).unwrap())
        .any(|seed| holds(share, &public_key(seed)[..16]))
}

fn public_key_768(seed: Seed) -> Vec<u8> {
    DecapsulationKey::<MlKem768>::from_seed(seed).encapsulation_key().to_bytes().to_vec()
}

fn public_key_1024(seed: Seed) -> Vec<u8> {
    DecapsulationKey::<MlKem1024>::from_seed(seed).encapsulation_key().to_bytes().to_vec()
}

fn holds_secret_of<C: Curve>(freed: &[u8], public: &[u8]) -> bool {
    let secrets: Vec<_> =
        candidates(freed, C::SECRET_LEN).flat_map(SecretKey::<C>::from_bytes).collect();
    batch::public_keys(&secrets).any(|key| key.as_bytes() == public)
}

type Ending = fn(Box<dyn ActiveKeyExchange>, &[u8]) -> Option<SharedSecret>;

const COMPLETED: Ending = |client, share| Some(client.complete(share).unwrap());
const REFUSED: Ending = |client, share| client.complete(&share[1..]).map(|_| unreachable!()).ok();
const DROPPED: Ending = |_, _| None;

const BY_COMPONENT: Ending = |client, share| {
    let point = point(client.group(), client.hybrid_component().unwrap().1.len(), share);
    Some(client.complete_hybrid_component(point).unwrap())
};

/// The ECDH part of a share.
fn point(group: NamedGroup, len: usize, share: &[u8]) -> &[u8] {
    if group == NamedGroup::X25519MLKEM768 { &share[share.len() - len..] } else { &share[..len] }
}

/// Returns the client's share and all that both sides freed.
fn check<C: Curve>(group: &dyn SupportedKxGroup, ending: Ending) -> (Vec<u8>, Vec<u8>) {
    let ((shares, secret), freed) = freed_by(|| {
        let client = group.start().unwrap();
        let server = group.start_and_complete(client.pub_key()).unwrap();
        let shares = [client.pub_key().to_vec(), server.pub_key.clone()];
        drop(ending(client, &server.pub_key));
        (shares, server.secret.secret_bytes().to_vec())
    });
    assert!(!holds(&freed, &secret), "{group:?}: the shared secret");
    for share in &shares {
        let public = point(group.name(), C::PUBLIC_LEN, share);
        assert!(!holds_secret_of::<C>(&freed, public), "{group:?}: an ephemeral secret");
    }
    let [client_share, _] = shares;
    (client_share, freed)
}

#[test]
fn plain_groups_leave_nothing() {
    for ending in [COMPLETED, REFUSED, DROPPED] {
        check::<X25519>(groups::X25519, ending);
        check::<X448>(groups::X448, ending);
        check::<P256>(groups::SECP256R1, ending);
        check::<P384>(groups::SECP384R1, ending);
        check::<P521>(groups::SECP521R1, ending);
    }
}

fn check_hybrid<C: Curve>(group: &dyn SupportedKxGroup, public_key: fn(Seed) -> Vec<u8>) {
    for ending in [COMPLETED, BY_COMPONENT, REFUSED, DROPPED] {
        let (share, freed) = check::<C>(group, ending);
        assert!(!holds_seed(&freed, &share, public_key), "{group:?}: ML-KEM's seed");
        assert!(!holds_polynomial(&freed, &share), "{group:?}: ML-KEM's key");
    }
}

#[test]
fn hybrid_groups_leave_nothing() {
    check_hybrid::<X25519>(groups::X25519MLKEM768, public_key_768);
    check_hybrid::<P256>(groups::SECP256R1MLKEM768, public_key_768);
    check_hybrid::<P384>(groups::SECP384R1MLKEM1024, public_key_1024);
}

#[test]
fn ml_kem_keys_are_recognised() {
    let seed = Seed::from_fn(|at| (at as u8).wrapping_mul(151) | 1);
    let share = public_key_768(seed);
    assert!(holds_seed(&seed, &share, public_key_768));
    // Both halves of a key pair are packed alike.
    assert!(holds_polynomial(&public_key_1024(seed), &share));
}

#[test]
fn a_secret_in_a_freed_block_is_recognised() {
    let secret = SecretKey::<P256>::generate().unwrap();
    let ((), freed) = freed_by(|| drop(std::hint::black_box(secret.as_bytes().to_vec())));
    assert!(holds_secret_of::<P256>(&freed, secret.public_key().as_bytes()));
}
