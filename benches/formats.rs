//! Reading and writing P-256 keys, beside the p256 crate. Where that has no hex or base64,
//! `base16ct` or `base64ct` goes with it, on a buffer in the stack.

#[allow(dead_code, reason = "no row here has several items")]
mod race;

use base64ct::{Base64, Encoding};
use ladderdh::{AnyPublicKey, AnySecretKey, CurveId, P256, PublicKey, SecretKey};
use p256_with_jwk as theirs;
use theirs::elliptic_curve::sec1::ToEncodedPoint;
use theirs::pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
};

use crate::race::Race;

const RIVAL: &str = "p256 0.13";

/// Every reader of `$key`'s type and of `$any`, on what `$key` writes.
macro_rules! readers {
    ($race:ident, $key:ident: $typed:ident, $any:ident, $from_bytes:ident, $from_der:ident, $from_pem:ident) => {
        let (hex, base64) = ($key.to_hex(), $key.to_base64());
        let (der, pem, jwk) = ($key.to_der().unwrap(), $key.to_pem().unwrap(), $key.to_jwk().unwrap());
        let from_bytes = |bytes: &[u8]| theirs::$typed::$from_bytes(bytes).unwrap();
        readers!(@ $race, $typed, $any, from_hex(&hex) on CurveId::P256, || {
            from_bytes(base16ct::mixed::decode(&hex, &mut [0; 65]).unwrap())
        });
        readers!(@ $race, $typed, $any, from_base64(&base64) on CurveId::P256, || {
            from_bytes(Base64::decode(&base64, &mut [0; 65]).unwrap())
        });
        readers!(@ $race, $typed, $any, from_der(&der), || theirs::$typed::$from_der(&der).unwrap());
        readers!(@ $race, $typed, $any, from_pem(&pem), || theirs::$typed::$from_pem(&pem).unwrap());
        readers!(@ $race, $typed, $any, from_jwk(&jwk), || theirs::$typed::from_jwk_str(&jwk).unwrap());
    };
    (@ $race:ident, $typed:ident, $any:ident, $read:ident($file:expr) $(on $curve:expr)?, $rival:expr) => {
        let (typed, any, read) = (stringify!($typed), stringify!($any), stringify!($read));
        let parse = &read.replace("from_", "parse, ");
        $race.row(typed, read, || $typed::<P256>::$read($file).unwrap()).beside(RIVAL, $rival);
        $race.row(typed, parse, || $typed::<P256>::parse($file).unwrap()).beside(RIVAL, $rival);
        $race.row(any, read, || $any::$read($($curve,)? $file).unwrap()).beside(RIVAL, $rival);
        // Bare digits name no curve.
        if $any::parse($file).is_ok() {
            $race.row(any, parse, || $any::parse($file).unwrap()).beside(RIVAL, $rival);
        }
    };
}

fn public_keys(race: &Race, key: &PublicKey<P256>) {
    readers!(race, key: PublicKey, AnyPublicKey, from_sec1_bytes, from_public_key_der, from_public_key_pem);

    let (name, rival) = ("PublicKey", theirs::PublicKey::from_sec1_bytes(key.as_bytes()).unwrap());
    let point = || rival.to_encoded_point(false);
    race.row(name, "to_hex", || key.to_hex())
        .beside(RIVAL, || base16ct::lower::encode_string(point().as_bytes()));
    race.row(name, "to_base64", || key.to_base64())
        .beside(RIVAL, || Base64::encode_string(point().as_bytes()));
    race.row(name, "to_der", || key.to_der()).beside(RIVAL, || rival.to_public_key_der());
    race.row(name, "to_pem", || key.to_pem())
        .beside(RIVAL, || rival.to_public_key_pem(LineEnding::LF));
    race.row(name, "to_jwk", || key.to_jwk()).beside(RIVAL, || rival.to_jwk_string());

    // What the rival refuses, and the longest input.
    let pem = key.to_pem().unwrap();
    let utf_16 = Vec::from_iter(format!("\u{feff}{pem}").encode_utf16().flat_map(u16::to_le_bytes));
    for (kind, file) in [
        ("hex after 0x", format!("0x{}", key.to_hex()).into_bytes()),
        ("pem with escapes", pem.replace('\n', "\\n").into_bytes()),
        ("pem in UTF-16", utf_16),
        ("pem after 63 KB of notes", ("A note.\n".repeat(8000) + &pem).into_bytes()),
    ] {
        race.row(name, &format!("parse, {kind}"), || PublicKey::<P256>::parse(&file).unwrap());
    }
}

/// In DER, PEM and JWK both sides also compute the public key, to store it or to check it.
fn secret_keys(race: &Race, key: &SecretKey<P256>) {
    readers!(race, key: SecretKey, AnySecretKey, from_slice, from_pkcs8_der, from_pkcs8_pem);

    let (name, rival) = ("SecretKey", theirs::SecretKey::from_slice(key.as_bytes()).unwrap());
    race.row(name, "to_hex", || key.to_hex())
        .beside(RIVAL, || base16ct::lower::encode_string(&rival.to_bytes()));
    race.row(name, "to_base64", || key.to_base64())
        .beside(RIVAL, || Base64::encode_string(&rival.to_bytes()));
    race.row(name, "to_der", || key.to_der()).beside(RIVAL, || rival.to_pkcs8_der());
    race.row(name, "to_pem", || key.to_pem()).beside(RIVAL, || rival.to_pkcs8_pem(LineEnding::LF));
    race.row(name, "to_jwk", || key.to_jwk()).beside(RIVAL, || rival.to_jwk_string());
}

fn main() {
    let (race, secret) = (Race::from_arguments(), SecretKey::<P256>::generate().unwrap());
    public_keys(&race, &secret.public_key());
    secret_keys(&race, &secret);
}
