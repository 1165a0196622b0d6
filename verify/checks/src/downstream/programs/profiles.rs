use std::hint::black_box;
use std::time::{Duration, Instant};

use ladderdh::{Backend, Curve, Engine, P256, PublicKey, SecretKey, X25519};

const ROUNDS: usize = 21;
const SECRET: [u8; 32] = [7; 32];

fn micros(call: &dyn Fn()) -> f64 {
    let (start, mut calls) = (Instant::now(), 0);
    while start.elapsed() < Duration::from_millis(3) {
        call();
        calls += 1;
    }
    start.elapsed().as_secs_f64() * 1e6 / f64::from(calls)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Prints the peer's time over ours, for `auto` and for each back end. They take turns.
fn race(name: &str, peer: &dyn Fn(), ours: &dyn Fn(Engine)) {
    let forced = Backend::available().map(|b| (b.to_string(), Engine::new(b).unwrap()));
    let engines: Vec<_> = [("auto".to_owned(), Engine::auto())].into_iter().chain(forced).collect();
    let round = || {
        let theirs = micros(peer);
        engines.iter().map(|(_, engine)| theirs / micros(&|| ours(*engine))).collect::<Vec<_>>()
    };
    let rounds: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
    print!("  {name:<18}");
    for (i, (engine, _)) in engines.iter().enumerate() {
        print!("  {engine} {:5.2}", median(rounds.iter().map(|round| round[i]).collect()));
    }
    println!("  ({:.1} µs)", micros(&|| ours(Engine::auto())));
}

fn races<C: Curve>(exchange: impl Fn(&[u8]) -> Vec<u8>, public_key: impl Fn() -> Vec<u8>) {
    let secret = SecretKey::<C>::from_bytes(&SECRET).unwrap();
    let peer = public_key();
    let own_exchange =
        |engine: Engine| engine.diffie_hellman(&secret, &PublicKey::from_bytes(&peer).unwrap());
    assert_eq!(secret.public_key().as_bytes(), peer);
    assert_eq!(own_exchange(Engine::auto()).unwrap().as_bytes(), exchange(&peer));

    let name = |operation| format!("{} {operation}", C::NAME);
    race(&name("exchange"), &|| _ = black_box(exchange(&peer)), &|e| _ = black_box(own_exchange(e)));
    race(&name("public key"), &|| _ = black_box(public_key()), &|e| _ = black_box(e.public_key(&secret)));
}

fn main() {
    let secret = x25519_dalek::StaticSecret::from(SECRET);
    races::<X25519>(
        |peer| secret.diffie_hellman(&<[u8; 32]>::try_from(peer).unwrap().into()).as_bytes().to_vec(),
        || x25519_dalek::PublicKey::from(black_box(&secret)).as_bytes().to_vec(),
    );
    let secret = p256::SecretKey::from_slice(&SECRET).unwrap();
    races::<P256>(
        |peer| {
            let peer = p256::PublicKey::from_sec1_bytes(peer).unwrap();
            let shared = p256::ecdh::diffie_hellman(secret.to_nonzero_scalar(), peer.as_affine());
            shared.raw_secret_bytes().to_vec()
        },
        || {
            use p256::elliptic_curve::sec1::ToEncodedPoint;
            black_box(&secret).public_key().to_encoded_point(false).as_bytes().to_vec()
        },
    );
}
