//! No secret stays on the stack, or in the memory that a key exchange frees.

#[allow(dead_code, reason = "the handshake tests use the rest")]
mod common;
#[path = "../freed_blocks.rs"]
mod freed_blocks;

use std::collections::HashSet;
use std::sync::Mutex;

use common::{Group, clients, servers};
use freed_blocks::{freed_by, holds, stack_after};
use ladderdh::__wipe::{Depth, with_wipe};
use ladderdh::{Curve, P256, P384, P521, SecretKey, X448, X25519, batch};
use ladderdh_rustls as groups;
use ml_kem::{DecapsulationKey, KeyExport, MlKem768, MlKem1024, Seed};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::version::TLS13;
use rustls::{Connection, Error, NamedGroup};

/// What the library fills a band of stack with, to see how deep a call goes.
const TRIPWIRE: u8 = 0xc7;

/// The pieces of `freed` that could be `len` random bytes.
fn candidates(freed: &[u8], len: usize) -> impl Iterator<Item = &[u8]> {
    let is_filler = |&&byte: &&u8| byte == 0 || byte == TRIPWIRE;
    let is_dense = |window: &&[u8]| window.iter().filter(is_filler).count() < len / 4;
    freed.windows(len).filter(is_dense).collect::<HashSet<_>>().into_iter()
}

/// Whether `bytes` are coefficients in 16 bits, as the public matrix has them.
fn is_sparse(bytes: &[u8]) -> bool {
    [bytes, &bytes[1..]].iter().any(|bytes| bytes.iter().step_by(2).all(|&byte| byte < 16))
}

/// Whether `freed` has 128 coefficients below q, packed in 12 bits, that are not from `share`. That
/// is how FIPS 203 and `graviola` store a decapsulation key.
fn holds_polynomial(freed: &[u8], share: &[u8]) -> bool {
    let are_below_q = |&[a, b, c]: &[u8; 3]| {
        let pair = u32::from_le_bytes([a, b, c, 0]);
        pair & 0xfff < 3329 && pair >> 12 < 3329
    };
    candidates(freed, 192)
        .filter(|piece| piece.as_chunks().0.iter().all(are_below_q) && !is_sparse(piece))
        .any(|piece| !holds(share, &piece[..16]) && !holds(share, &piece[176..]))
}

/// Whether `freed` has the half of a seed that makes the key in `share`. `ml-kem` stores that.
fn holds_seed(freed: &[u8], share: &[u8], public_key: fn(Seed) -> Vec<u8>) -> bool {
    candidates(freed, 32)
        .filter(|half| !is_sparse(half) && !holds(share, &half[..16]))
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

/// Adds what `work` leaves to `left`. It has a stack of its own, so no later step wipes up after it.
fn step<R: Send>(left: &mut Vec<u8>, work: impl FnOnce() -> R + Send) -> R {
    let ((result, freed), stack) = stack_after(|| freed_by(work));
    left.extend([freed, stack].concat());
    result
}

/// Returns the client's share, and all that both sides freed or left on the stack.
fn check<C: Curve>(group: &dyn SupportedKxGroup, ending: Ending) -> (Vec<u8>, Vec<u8>) {
    let mut freed = Vec::new();
    let client = step(&mut freed, || group.start().unwrap());
    let server = step(&mut freed, || group.start_and_complete(client.pub_key()).unwrap());
    let shares = [client.pub_key().to_vec(), server.pub_key.clone()];
    step(&mut freed, || drop(ending(client, &server.pub_key)));
    // A new thread starts with the registers of this one.
    let secret = with_wipe(Depth::KEY_HANDLING, || server.secret.secret_bytes().to_vec());
    step(&mut freed, || drop(server));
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

/// Below the frames that call it, each call leaves only zeros, so the wipe went deeper than the work.
#[test]
fn each_call_of_a_hybrid_is_wiped_as_deep_as_it_goes() {
    const CALLERS_BYTES: usize = 4096;
    fn wiped<R: Send>(call: &str, group: Group, work: impl FnOnce() -> R + Send) -> R {
        let (result, stack) = stack_after(work);
        // The deepest bytes are an intact tripwire, or the frames of the wipe itself.
        let wire = stack.iter().take_while(|&&byte| byte == TRIPWIRE).count();
        let wiped = &stack[wire.max(1024)..stack.len() - CALLERS_BYTES];
        let left = wiped.iter().filter(|&&byte| byte != 0).count();
        assert_eq!(left, 0, "{group:?}: {call}");
        result
    }

    for group in [groups::X25519MLKEM768, groups::SECP256R1MLKEM768, groups::SECP384R1MLKEM1024] {
        let client = wiped("start", group, || group.start().unwrap());
        let share = client.pub_key();
        let server = wiped("answer", group, || group.start_and_complete(share).unwrap());
        wiped("complete", group, || client.complete(&server.pub_key).unwrap());
    }
}

/// A server's group that keeps both shares and the shared secret.
#[derive(Debug)]
struct Spy(Group, Mutex<[Vec<u8>; 3]>);

impl SupportedKxGroup for Spy {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        unreachable!("a TLS 1.3 server only answers")
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let done = self.0.start_and_complete(share)?;
        let seen = [share, &done.pub_key, done.secret.secret_bytes()];
        *self.1.lock().unwrap() = with_wipe(Depth::KEY_HANDLING, || seen.map(<[u8]>::to_vec));
        Ok(done)
    }

    fn name(&self) -> NamedGroup {
        self.0.name()
    }
}

/// Returns the client's share, and what both sides left on the stack and in freed memory.
fn check_handshake<C: Curve>(group: Group) -> (Vec<u8>, Vec<u8>) {
    let spy: &Spy = Box::leak(Box::new(Spy(group, Mutex::default())));
    let (mut left, new_client) = (Vec::new(), clients(&[group], &TLS13));
    let mut from = Connection::from(step(&mut left, new_client));
    let mut to = Connection::from(servers(&[spy], &TLS13)());
    while from.wants_write() {
        let mut flight = Vec::new();
        while from.wants_write() {
            from.write_tls(&mut flight).unwrap();
        }
        let mut flight = &flight[..];
        while !flight.is_empty() {
            to.read_tls(&mut flight).unwrap();
            step(&mut left, || to.process_new_packets().unwrap());
        }
        (from, to) = (to, from);
    }
    assert!(!from.is_handshaking() && !to.is_handshaking());
    step(&mut left, || drop((from, to)));

    let [client_share, server_share, secret] = spy.1.lock().unwrap().clone();
    assert!(!holds(&left, &secret), "{group:?}: the shared secret");
    for share in [&client_share, &server_share] {
        let public = point(group.name(), C::PUBLIC_LEN, share);
        assert!(!holds_secret_of::<C>(&left, public), "{group:?}: an ephemeral secret");
    }
    (client_share, left)
}

#[test]
fn whole_handshakes_leave_nothing() {
    check_handshake::<X25519>(groups::X25519);
    check_handshake::<P256>(groups::SECP256R1);
    for ((share, left), public_key) in [
        (check_handshake::<X25519>(groups::X25519MLKEM768), public_key_768 as fn(_) -> _),
        (check_handshake::<P256>(groups::SECP256R1MLKEM768), public_key_768),
        (check_handshake::<P384>(groups::SECP384R1MLKEM1024), public_key_1024),
    ] {
        assert!(!holds_seed(&left, &share, public_key), "ML-KEM's seed");
        assert!(!holds_polynomial(&left, &share), "ML-KEM's key");
    }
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
