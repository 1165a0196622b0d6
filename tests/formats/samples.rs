//! Sample keys, their files, and a DER writer that owes nothing to the library.

use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use ladderdh::{Curve, Error, FormatError, PublicKey, SecretKey};

/// A fixed key. Seed 0 gives one whose base64 has both `+` and `/`.
pub fn secret<C: Curve>(seed: u8) -> SecretKey<C> {
    let mut bytes: Vec<u8> =
        (0..C::SECRET_LEN).map(|at| (at as u8).wrapping_mul(151).wrapping_add(seed)).collect();
    bytes[..6].copy_from_slice(&[1, 0x9c, 0x47, 0xfb, 0xef, 0xff]);
    SecretKey::from_bytes(&bytes).unwrap()
}

pub fn public<C: Curve>(seed: u8) -> PublicKey<C> {
    secret(seed).public_key()
}

pub fn is_sec1<C: Curve>() -> bool {
    C::PUBLIC_LEN > C::SECRET_LEN
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Der,
    Pem,
    Jwk,
    Hex,
    Base64,
}

/// A file that holds sample key 0.
pub struct Sample {
    pub format: Format,
    pub is_secret: bool,
    pub bytes: Vec<u8>,
}

/// Both halves of sample key 0, in every format that has a name for the curve.
pub fn samples<C: Curve>() -> Vec<Sample> {
    macro_rules! files {
        ($key:expr, $is_secret:expr) => {
            [
                (Format::Der, $key.to_der().map(|der| der.to_vec())),
                (Format::Pem, $key.to_pem().map(|text| text.as_bytes().to_vec())),
                (Format::Jwk, $key.to_jwk().map(|text| text.as_bytes().to_vec())),
                (Format::Hex, Ok($key.to_hex().as_bytes().to_vec())),
                (Format::Base64, Ok($key.to_base64().as_bytes().to_vec())),
            ]
            .into_iter()
            .filter_map(|(format, bytes)| {
                Some(Sample { format, is_secret: $is_secret, bytes: bytes.ok()? })
            })
        };
    }
    files!(secret::<C>(0), true).chain(files!(public::<C>(0), false)).collect()
}

impl Sample {
    /// Whether the format says what the key is.
    pub fn is_typed(&self) -> bool {
        !matches!(self.format, Format::Hex | Format::Base64)
    }

    /// The bytes of the key in `file`, read as this sample's half.
    pub fn read<C: Curve>(&self, file: impl AsRef<[u8]>) -> Result<Vec<u8>, Error> {
        read::<C>(self.is_secret, file.as_ref())
    }

    #[track_caller]
    pub fn assert_same_key<C: Curve>(&self, file: impl AsRef<[u8]>) {
        assert_holds::<C>(self.is_secret, file);
    }
}

pub fn read<C: Curve>(is_secret: bool, file: &[u8]) -> Result<Vec<u8>, Error> {
    if is_secret {
        SecretKey::<C>::parse(file).map(|key| key.as_bytes().to_vec())
    } else {
        PublicKey::<C>::parse(file).map(|key| key.as_bytes().to_vec())
    }
}

/// Asserts that `file` holds a half of sample key 0.
#[track_caller]
pub fn assert_holds<C: Curve>(is_secret: bool, file: impl AsRef<[u8]>) {
    let key = secret::<C>(0);
    let key =
        if is_secret { key.as_bytes().to_vec() } else { key.public_key().as_bytes().to_vec() };
    let text = String::from_utf8_lossy(file.as_ref());
    assert_eq!(read::<C>(is_secret, file.as_ref()), Ok(key), "{} from {text:?}", C::NAME);
}

/// Why `file` is no secret key.
#[track_caller]
pub fn refusal<C: Curve>(file: impl AsRef<[u8]>) -> FormatError {
    match SecretKey::<C>::parse(file) {
        Err(Error::Format(error)) => error,
        other => panic!("{}: expected a format error, got {other:?}", C::NAME),
    }
}

pub fn hex(text: &str) -> Vec<u8> {
    base16ct::lower::decode_vec(text).unwrap()
}

pub fn base64url(bytes: &[u8]) -> String {
    Base64UrlUnpadded::encode_string(bytes)
}

pub fn pem(label: &str, der: &[u8]) -> String {
    format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", Base64::encode_string(der))
}

pub fn tlv(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let value = parts.concat();
    let length = match value.len() {
        short @ ..0x80 => vec![short as u8],
        long @ ..0x100 => vec![0x81, long as u8],
        long => vec![0x82, (long >> 8) as u8, long as u8],
    };
    [&[tag], &length[..], &value].concat()
}

pub fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    tlv(0x30, parts)
}

pub fn curve_oid<C: Curve>() -> Vec<u8> {
    hex(match C::NAME {
        "X25519" => "06032b656e",
        "X448" => "06032b656f",
        "P-192" => "06082a8648ce3d030101",
        "P-224" => "06052b81040021",
        "P-256" => "06082a8648ce3d030107",
        "P-384" => "06052b81040022",
        "P-521" => "06052b81040023",
        "secp256k1" => "06052b8104000a",
        name => panic!("{name} has no OID"),
    })
}

pub fn algorithm<C: Curve>() -> Vec<u8> {
    let ec_public_key = if is_sec1::<C>() { hex("06072a8648ce3d0201") } else { vec![] };
    sequence(&[&ec_public_key, &curve_oid::<C>()])
}

/// An `ECPrivateKey`.
pub fn sec1(secret: &[u8], parameters: Option<&[u8]>, public: Option<&[u8]>) -> Vec<u8> {
    let parameters = parameters.map_or(vec![], |parameters| tlv(0xa0, &[parameters]));
    let public = public.map_or(vec![], |public| tlv(0xa1, &[&tlv(3, &[&[0], public])]));
    sequence(&[&[2, 1, 1], &tlv(4, &[secret]), &parameters, &public])
}

/// PKCS#8 of version 1 or 2, with `rest` after the secret.
pub fn pkcs8<C: Curve>(version: u8, secret: &[u8], rest: &[u8]) -> Vec<u8> {
    let key = if is_sec1::<C>() { sec1(secret, None, None) } else { tlv(4, &[secret]) };
    sequence(&[&[2, 1, version - 1], &algorithm::<C>(), &tlv(4, &[&key]), rest])
}

/// The public key field of PKCS#8 version 2.
pub fn pkcs8_public<C: Curve>(seed: u8) -> Vec<u8> {
    tlv(0x81, &[&[0], public::<C>(seed).as_bytes()])
}

pub fn compressed(point: &[u8]) -> Vec<u8> {
    [&[2 + point[point.len() - 1] % 2], &point[1..=point.len() / 2]].concat()
}

pub fn has_der(curve: &str) -> bool {
    curve != "X41417"
}

pub fn has_jwk(curve: &str) -> bool {
    ["X25519", "X448", "P-256", "P-384", "P-521", "secp256k1"].contains(&curve)
}
