//! The library's calls, but for the text formats, beside those of the crate that a user comes from.
//! To race an exchange or a key against the fastest crates, use `cargo peers`.

#[macro_use]
extern crate ladderdh;

mod race;

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;
use std::iter::zip;

use ladderdh::batch::{self, Encoded};
use ladderdh::subtle::ConstantTimeEq;
use ladderdh::{
    AnyEphemeralSecret, AnyPublicKey, AnySecretKey, Backend, Curve, CurveId, Engine,
    EphemeralSecret, NistCurve, P192, P224, P256, P384, P521, PreparedPeer, PublicKey, Secp256k1,
    SecretKey, X448, X25519, X41417,
};
use {their_p256 as p256, their_p384 as p384, their_p521 as p521, their_secp256k1 as secp256k1};

use crate::race::Race;

const SINGLES: &str = "our single calls";

fn generate<C: Curve>() -> SecretKey<C> {
    SecretKey::generate().unwrap()
}

fn pair<C: Curve>() -> (SecretKey<C>, PublicKey<C>) {
    (generate(), generate().public_key())
}

/// What the other crates lack, or derive.
fn keys<C: Curve>(race: &Race) {
    let ((secret, peer), name) = (&pair::<C>(), C::NAME);
    let (shared, prepared) = (secret.diffie_hellman(peer).unwrap(), PreparedPeer::new(peer));
    let (huge, state) = (vec![4; 1 << 20], RandomState::new());
    let serialized = postcard::to_stdvec(peer).unwrap();

    race.row(name, "SecretKey::generate_with", || {
        SecretKey::<C>::generate_with(|bytes| bytes.fill(7))
    });
    race.row(name, "SecretKey::from_bytes, 1 MB", || SecretKey::<C>::from_bytes(&huge));
    race.row(name, "PublicKey::from_bytes, 1 MB", || PublicKey::<C>::from_bytes(&huge));
    race.row(name, "PublicKey::cmp", || peer.cmp(black_box(peer)));
    race.row(name, "PublicKey::hash", || state.hash_one(peer));
    race.row(name, "PublicKey::ct_eq", || peer.ct_eq(black_box(peer)));
    race.row(name, "PublicKey::fmt", || format!("{peer:?}"));
    race.row(name, "PublicKey::serialize", || postcard::to_stdvec(peer));
    race.row(name, "PublicKey::deserialize", || postcard::from_bytes::<PublicKey<C>>(&serialized));
    race.row(name, "SharedSecret::clone", || shared.clone());
    race.row(name, "SharedSecret::ct_eq", || shared.ct_eq(black_box(&shared)));

    race.row(name, "encapsulate", || peer.encapsulate(secret))
        .beside(SINGLES, || (secret.public_key(), secret.diffie_hellman(peer)));
    race.row(name, "PreparedPeer::new", || PreparedPeer::new(peer));
    race.row(name, "PreparedPeer::clone", || prepared.clone());
    race.row(name, "PreparedPeer::diffie_hellman", || prepared.diffie_hellman(secret))
        .beside("unprepared", || secret.diffie_hellman(peer));
    race.row(name, "PreparedPeer::encapsulate", || prepared.encapsulate(secret))
        .beside("unprepared", || peer.encapsulate(secret));
}

/// Times are for one key.
fn batches<C: Curve>(race: &Race) {
    let (secrets, peers): (Vec<_>, Vec<_>) = (0..64).map(|_| pair::<C>()).unzip();
    let prepared = PreparedPeer::new(&peers[0]);
    for len in [1, 2, 4, 8, 64] {
        let secrets = &secrets[..len];
        let pairs = || zip(secrets, &peers);
        let encoded = || pairs().map(|(secret, peer)| (secret, Encoded(peer.as_bytes())));
        let read = |peer: Encoded<&[u8]>| PublicKey::from_bytes(peer.0).unwrap();
        macro_rules! row {
            ($call:literal, $batch:expr, $singles:expr) => {
                race.row(C::NAME, &format!("{}, {len} keys", $call), || drain($batch))
                    .per(len)
                    .beside(SINGLES, || drain($singles))
            };
        }
        row!(
            "batch::diffie_hellman",
            batch::diffie_hellman(encoded()),
            encoded().map(|(secret, peer)| secret.diffie_hellman(&read(peer)))
        );
        row!(
            "batch::public_keys",
            batch::public_keys(secrets),
            secrets.iter().map(SecretKey::public_key)
        );
        row!(
            "batch::encapsulate",
            batch::encapsulate(pairs()),
            pairs().map(|(secret, peer)| peer.encapsulate(secret))
        );
        row!(
            "PreparedPeer::encapsulate_batch",
            prepared.encapsulate_batch(secrets),
            secrets.iter().map(|secret| prepared.encapsulate(secret))
        );
    }
}

fn drain(results: impl Iterator) {
    results.for_each(|result| _ = black_box(&result));
}

/// The calls that every such crate has. A rival's own come in the same order.
macro_rules! basics {
    ($race:ident, $curve:ty, $secret:ident, $peer:ident $(, $rival:expr, $theirs:tt)?) => {
        basics!(@rows $race, $curve, [
            "SecretKey::generate" SecretKey::<$curve>::generate(),
            "SecretKey::from_bytes" SecretKey::<$curve>::from_bytes($secret.as_bytes()),
            "SecretKey::clone" $secret.clone(),
            "SecretKey::ct_eq" $secret.ct_eq(black_box($secret)),
            "PublicKey::from_bytes" PublicKey::<$curve>::from_bytes($peer.as_bytes()),
            "PublicKey::eq" $peer == black_box($peer),
            "public_key" $secret.public_key(),
            "diffie_hellman" $secret.diffie_hellman($peer)
        ] $(, $rival, $theirs)?)
    };
    (@rows $race:ident, $curve:ty, [$($call:literal $ours:expr),*]) => {{
        $($race.row(<$curve>::NAME, $call, || $ours);)*
    }};
    (@rows $race:ident, $curve:ty, [$($call:literal $ours:expr),*], $rival:expr, [$($theirs:expr,)*]) => {{
        $($race.row(<$curve>::NAME, $call, || $ours).beside($rival, || $theirs);)*
    }};
}

fn without_rival<C: Curve>(race: &Race) {
    let (secret, peer) = &pair::<C>();
    basics!(race, C, secret, peer);
}

fn old_nist<C: NistCurve>(race: &Race) {
    without_rival::<C>(race);
    // Many points, since the time of a square root on P-224 depends on the point.
    let points = [(); 16].map(|()| C::to_compressed(&generate::<C>().public_key()));
    let read = |point: &C::Compressed| PublicKey::<C>::from_bytes(point.as_ref());
    race.row(C::NAME, "PublicKey::from_bytes, compressed", || drain(points.iter().map(read)))
        .per(points.len());
}

fn x25519(race: &Race) {
    use x25519_dalek::StaticSecret;

    let ((secret, peer), rival) = (&pair::<X25519>(), "x25519-dalek");
    let their_secret = StaticSecret::from(*secret.as_array());
    let their_peer = x25519_dalek::PublicKey::from(*peer.as_array());
    basics!(
        race,
        X25519,
        secret,
        peer,
        rival,
        [
            StaticSecret::random(),
            StaticSecret::from(*secret.as_array()),
            their_secret.clone(),
            their_secret.as_bytes().ct_eq(black_box(their_secret.as_bytes())),
            x25519_dalek::PublicKey::from(*peer.as_array()),
            their_peer == black_box(their_peer),
            x25519_dalek::PublicKey::from(&their_secret),
            their_secret.diffie_hellman(&their_peer),
        ]
    );
    race.row("X25519", "x25519", || ladderdh::x25519(*secret.as_array(), *peer.as_array()))
        .beside(rival, || x25519_dalek::x25519(*secret.as_array(), *peer.as_array()));

    let edwards = curve25519_dalek::EdwardsPoint::mul_base_clamped([7; 32]).compress();
    race.row("X25519", "from_ed25519", || PublicKey::from_ed25519(edwards.as_bytes()))
        .beside("curve25519-dalek", || edwards.decompress().map(|point| point.to_montgomery()));
}

macro_rules! rust_crypto {
    ($race:ident, $curve:ident, $rival:ident) => {{
        use $rival::elliptic_curve::{Generate, ecdh, sec1::ToSec1Point};

        let ((secret, peer), name, rival) = (&pair::<$curve>(), $curve::NAME, stringify!($rival));
        let their_secret = $rival::SecretKey::from_slice(secret.as_bytes()).unwrap();
        let read = |bytes: &[u8]| $rival::PublicKey::from_sec1_bytes(bytes).unwrap();
        let (their_peer, compressed) = (read(peer.as_bytes()), peer.to_compressed());
        basics!(
            $race,
            $curve,
            secret,
            peer,
            rival,
            [
                $rival::SecretKey::generate(),
                $rival::SecretKey::from_slice(secret.as_bytes()),
                their_secret.clone(),
                their_secret == *black_box(&their_secret),
                read(peer.as_bytes()),
                their_peer == black_box(their_peer),
                their_secret.public_key().to_sec1_point(false),
                ecdh::diffie_hellman(their_secret.to_nonzero_scalar(), their_peer.as_affine()),
            ]
        );
        $race
            .row(name, "PublicKey::from_bytes, compressed", || {
                PublicKey::<$curve>::from_bytes(&compressed)
            })
            .beside(rival, || read(&compressed));
        $race
            .row(name, "from_uncompressed", || $curve::from_uncompressed(peer.as_bytes()))
            .beside(rival, || read(peer.as_bytes()));
        $race
            .row(name, "to_compressed", || peer.to_compressed())
            .beside(rival, || their_peer.to_sec1_point(true));
    }};
}

fn secp256k1(race: &Race) {
    let ((secret, peer), name) = (&pair::<Secp256k1>(), Secp256k1::NAME);
    let their_secret = secp256k1::SecretKey::from_secret_bytes(*secret.as_array()).unwrap();
    let read = |bytes: &[u8]| secp256k1::PublicKey::from_slice(bytes).unwrap();
    let (their_peer, compressed) = (read(peer.as_bytes()), peer.to_compressed());
    basics!(
        race,
        Secp256k1,
        secret,
        peer,
        "secp256k1",
        [
            secp256k1::SecretKey::from_secret_bytes(
                x25519_dalek::StaticSecret::random().to_bytes()
            ),
            secp256k1::SecretKey::from_secret_bytes(*secret.as_array()),
            their_secret,
            their_secret == black_box(their_secret),
            read(peer.as_bytes()),
            their_peer == black_box(their_peer),
            their_secret.public_key().serialize_uncompressed(),
            secp256k1::ecdh::shared_secret_point(&their_peer, &their_secret),
        ]
    );
    let ours = || PublicKey::<Secp256k1>::from_bytes(&compressed);
    race.row(name, "PublicKey::from_bytes, compressed", ours)
        .beside("secp256k1", || read(&compressed));
    race.row(name, "to_compressed", || peer.to_compressed())
        .beside("secp256k1", || their_peer.serialize());

    let encoded = || (0..64).map(|_| (secret, Encoded(&compressed)));
    race.row(name, "batch::diffie_hellman, 64 compressed", || {
        drain(batch::diffie_hellman(encoded()))
    })
    .per(64)
    .beside(SINGLES, || drain((0..64).map(|_| secret.diffie_hellman(&ours()?))));
}

fn at_run_time<C: Curve>(race: &Race, curve: CurveId) {
    let (secret, peer) = &pair::<C>();
    let read_secret = || AnySecretKey::from_bytes(curve, secret.as_bytes()).unwrap();
    let read_peer = || AnyPublicKey::from_bytes(curve, peer.as_bytes()).unwrap();
    let (any_secret, any_peer) = (read_secret(), read_peer());
    macro_rules! row {
        ($call:literal, $any:expr, $typed:expr) => {
            race.row(C::NAME, $call, || $any).beside("our typed call", || $typed)
        };
    }
    row!("AnySecretKey::generate", AnySecretKey::generate(curve), generate::<C>());
    row!("AnySecretKey::from_bytes", read_secret(), SecretKey::<C>::from_bytes(secret.as_bytes()));
    row!("AnyPublicKey::from_bytes", read_peer(), PublicKey::<C>::from_bytes(peer.as_bytes()));
    row!("AnySecretKey::public_key", any_secret.public_key(), secret.public_key());
    row!(
        "AnySecretKey::diffie_hellman",
        any_secret.diffie_hellman(&any_peer),
        secret.diffie_hellman(peer)
    );
    row!(
        "AnyEphemeralSecret::diffie_hellman",
        AnyEphemeralSecret::generate(curve)?.diffie_hellman(&any_peer),
        EphemeralSecret::generate()?.diffie_hellman(peer)
    );
}

fn main() {
    let race = &Race::from_arguments();
    each_curve!(C => {
        keys::<C>(race);
        batches::<C>(race);
    });
    x25519(race);
    rust_crypto!(race, P256, p256);
    rust_crypto!(race, P384, p384);
    rust_crypto!(race, P521, p521);
    secp256k1(race);
    without_rival::<X448>(race);
    without_rival::<X41417>(race);
    old_nist::<P192>(race);
    old_nist::<P224>(race);
    at_run_time::<X25519>(race, CurveId::X25519);
    at_run_time::<P521>(race, CurveId::P521);

    race.row("X448", "x448", || ladderdh::x448(black_box([7; 56]), [9; 56]));
    race.row("Engine", "default", Engine::default);
    race.row("Engine", "new", || Engine::new(black_box(Backend::Portable)));
    race.row("Engine", "plan", || Engine::default().plan::<P256>());
    race.row("Backend", "available", || Backend::available().count());
    for name in ["secp256k1".to_owned(), "x".repeat(1 << 20)] {
        let call = format!("parse, {} bytes", name.len());
        race.row("Backend", &call, || name.parse::<Backend>());
        race.row("CurveId", &call, || name.parse::<CurveId>());
    }
}
