//! No secret stays in the memory that a key exchange frees.

#[path = "../../freed_blocks.rs"]
mod freed_blocks;

use freed_blocks::{freed_by, holds};
use ladderdh::{Curve, P256, P384, P521, SecretKey, X448, X25519, batch};
use ladderdh_rustls as groups;
use ml_kem::{DecapsulationKey, KeyExport, MlKem768};
use rustls::crypto::{ActiveKeyExchange, SharedSecret, SupportedKxGroup};

/// The pieces of `freed` that could be `len` random bytes.
fn candidates(freed: &[u8], len: usize) -> impl Iterator<Item = &[u8]> {
    freed
        .windows(len)
        .filter(move |window| window.iter().filter(|&&byte| byte == 0).count() < len / 4)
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

/// Returns the client's share and all that both sides freed. The ECDH part of a share is its last.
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
        let public = &share[share.len() - C::PUBLIC_LEN..];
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

#[test]
fn the_hybrid_group_leaves_nothing() {
    let by_component: Ending =
        |client, share| Some(client.complete_hybrid_component(&share[share.len() - 32..]).unwrap());
    for ending in [COMPLETED, by_component, REFUSED, DROPPED] {
        let (share, freed) = check::<X25519>(groups::X25519MLKEM768, ending);
        // The first half of ML-KEM's seed makes the key. Most of what is freed is the share itself.
        for half in candidates(&freed, 32).filter(|half| !holds(&share, &half[..16])) {
            let seed = [half, &[0; 32]].concat();
            let key = DecapsulationKey::<MlKem768>::from_seed(seed[..].try_into().unwrap());
            assert!(!share.starts_with(&key.encapsulation_key().to_bytes()), "ML-KEM's seed");
        }
    }
}

#[test]
fn a_secret_in_a_freed_block_is_recognised() {
    let secret = SecretKey::<P256>::generate().unwrap();
    let ((), freed) = freed_by(|| drop(std::hint::black_box(secret.as_bytes().to_vec())));
    assert!(holds_secret_of::<P256>(&freed, secret.public_key().as_bytes()));
}
