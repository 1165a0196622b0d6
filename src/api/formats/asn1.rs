//! DER: PKCS#8 (RFC 5958), SEC 1 (RFC 5915) and SubjectPublicKeyInfo (RFC 5480, RFC 8410).

use alloc::vec;
use alloc::vec::Vec;

use der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use der::{Decode, Encode, Tag, TagNumber, Tagged};
use pkcs8::{PrivateKeyInfoRef, Version};
use sec1::EcPrivateKey;
use spki::{AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};
use zeroize::Zeroizing;

use super::algorithm::{Algorithm, EC_DH, EC_PUBLIC_KEY, Layout};
use super::ber::{self, SEQUENCE, malformed};
use super::contents::{Contents, Wanted, full_width};
use super::text::{any, is_within, settled, strip_prefix};
use super::{Bytes, FormatError, Result};
use crate::arch::{Depth, with_wipe};
use crate::curve_id::CurveId;

const INTEGER: u8 = 0x02;
const OID: u8 = 0x06;

/// A SEQUENCE starts with the character `0`, as hex may, but the tag of an INTEGER or an OID
/// follows within a few bytes, and no text has those.
pub fn is_der(input: &[u8]) -> bool {
    any(&input[..input.len().min(16)], |byte| (byte == INTEGER) | (byte == OID))
        && strip_prefix(input, &[SEQUENCE]).is_some()
}

/// Whether `bytes` open with a version, or with a short OID under 1.2 or 1.3, as every key does.
/// One random secret in 2^31 does that and is also a whole SEQUENCE.
pub fn opens_as_a_key(bytes: &[u8]) -> bool {
    let Some(start) = bytes.first_chunk::<18>() else { return false };
    let is_at = |at: usize| {
        let [tag, len, first] = [start[at], start[at + 1], start[at + 2]];
        (tag == INTEGER) & is_within(len & 0x7f, 1, 4) & (first <= 1)
            | (tag == OID) & is_within(len, 3, 9) & is_within(first, 42, 43)
    };
    settled((0..16).fold(false, |found, at| found | is_at(at)))
}

/// Reads whichever structure `der` is. `parameters` is a PEM file's `EC PARAMETERS` block.
pub fn read(der: &[u8], parameters: Option<&[u8]>, wanted: Wanted) -> Result<Contents> {
    let read = |der: &[u8]| read_structure(der, parameters, wanted);
    // Nearly every file is DER already, and needs no copy.
    with_wipe(Depth::KEY_FILE, || read(der).or_else(|_| read(&whole_value(der)?)))
}

fn read_structure(der: &[u8], curve: Option<&[u8]>, wanted: Wanted) -> Result<Contents> {
    use Tag::{BitString, Integer, OctetString, Sequence};

    let fields = fields(der)?;
    let tags: Vec<Tag> = fields.iter().map(Tagged::tag).collect();
    match tags[..] {
        [Integer, Sequence, OctetString, ..] => read_pkcs8(der, &fields, wanted),
        [Integer, OctetString, ..] => {
            let curve = curve.map(|der| named_curve(parse(der)?, wanted)).transpose()?;
            read_sec1(der, curve, None, wanted)
        }
        [Sequence, BitString] => {
            let public = fields[1].decode_as().map_err(invalid)?;
            let curve = algorithm(fields[0].decode_as().map_err(invalid)?, wanted)?;
            Ok(Contents::Public { curve, public: whole_bytes(public)?.to_vec() })
        }
        [Sequence, OctetString] => Err(FormatError::Encrypted),
        [Sequence, Sequence, BitString] => {
            Err(FormatError::OtherContent { found: signed_content(fields[0])? })
        }
        [Integer, Sequence] | [Integer, Sequence, Sequence] => {
            Err(FormatError::OtherContent { found: "a PKCS#12 bundle" })
        }
        // PKCS#1's public and private keys.
        _ if tags == [Integer; 2] || tags.starts_with(&[Integer; 9]) => Err(wanted.refuse("RSA")),
        _ if tags == [Integer; 6] => Err(wanted.refuse("DSA")),
        _ => Err(malformed("it is not PKCS#8, SEC 1 or SubjectPublicKeyInfo")),
    }
}

/// Names an X.509 structure by its signed part.
fn signed_content(signed: AnyRef) -> Result<&'static str> {
    let fields: Vec<AnyRef> = signed.decode_as().map_err(invalid)?;
    let is_time = |field: &AnyRef| matches!(field.tag(), Tag::UtcTime | Tag::GeneralizedTime);
    Ok(match fields.len() {
        _ if fields.iter().any(is_time) => "a certificate revocation list",
        3..=4 => "a certificate request",
        _ => "a certificate",
    })
}

fn read_pkcs8(der: &[u8], fields: &[AnyRef], wanted: Wanted) -> Result<Contents> {
    let version: u8 = fields[0].decode_as().map_err(invalid)?;
    let info = if version == u8::from(Version::V2) && tagged(fields, 1).is_none() {
        // RFC 5958 asks for version 1 here and `pkcs8` insists, but such files are about.
        let key = OctetStringRef::new(fields[2].value()).map_err(invalid)?;
        PrivateKeyInfoRef::new(fields[1].decode_as().map_err(invalid)?, key)
    } else {
        parse(der)?
    };
    let curve = algorithm(info.algorithm, wanted)?;
    let public_key = info.public_key.map(whole_bytes).transpose()?;
    let key = info.private_key.as_bytes();
    if curve.is_sec1() {
        return read_sec1(&whole_value(key)?, Some(curve), public_key, wanted);
    }
    // Java 11 leaves out the inner OCTET STRING, which would add two bytes.
    let secret = if key.len() == curve.secret_len() {
        key.to_vec()
    } else {
        parse::<&OctetStringRef>(&whole_value(key)?)?.as_bytes().to_vec()
    };
    Ok(Contents::Secret {
        curve,
        secret: Zeroizing::new(secret),
        public_keys: public_key.into_iter().map(Vec::from).collect(),
    })
}

/// `curve` and `public_key` are what the file says around the structure.
fn read_sec1(
    der: &[u8],
    mut curve: Option<CurveId>,
    public_key: Option<&[u8]>,
    wanted: Wanted,
) -> Result<Contents> {
    if let Some(parameters) = tagged(&fields(der)?, 0) {
        // A file that names its curve twice must name the same one.
        let wanted = Wanted { curve: curve.or(wanted.curve), ..wanted };
        curve = Some(named_curve(parse(parameters.value())?, wanted)?);
    }
    let key: EcPrivateKey = parse(der)?;
    // With no name, only a matching public key can vouch for the curve.
    let curve = curve.or(key.public_key.and(wanted.curve)).ok_or(FormatError::UnnamedCurve)?;
    Ok(Contents::Secret {
        curve,
        secret: full_width(curve, key.private_key.to_vec().into()),
        public_keys: key.public_key.into_iter().chain(public_key).map(Vec::from).collect(),
    })
}

/// The wanted curve, if `identifier` names it.
fn algorithm(identifier: AlgorithmIdentifierRef, wanted: Wanted) -> Result<CurveId> {
    if [EC_PUBLIC_KEY, EC_DH].contains(&identifier.oid) {
        return named_curve(identifier.parameters.unwrap_or(AnyRef::NULL), wanted);
    }
    let found = Algorithm::by_oid(identifier.oid).filter(|found| found.layout != Layout::Sec1);
    let curve = wanted.accept(found)?;
    // RFC 8410 has no parameters, but a NULL is a common slip.
    if identifier.parameters.is_some_and(|parameters| !parameters.is_null()) {
        return Err(malformed("the algorithm has parameters that it should not have"));
    }
    Ok(curve)
}

/// The wanted curve, if these `ECParameters` name it.
fn named_curve(parameters: AnyRef, wanted: Wanted) -> Result<CurveId> {
    match parameters.tag() {
        // They describe a Weierstrass curve, even where Bouncy Castle calls it "curve25519".
        Tag::Sequence if wanted.curve.is_some_and(|curve| !curve.is_sec1()) => {
            Err(wanted.refuse("a Weierstrass curve with explicit parameters"))
        }
        Tag::Sequence => Err(FormatError::ExplicitParameters),
        Tag::Null => Err(FormatError::UnnamedCurve),
        _ => {
            let found = Algorithm::by_oid(parameters.decode_as().map_err(invalid)?);
            wanted.accept(found.filter(|found| found.layout == Layout::Sec1))
        }
    }
}

/// One value in DER, without the line end that an editor or a shell adds to a binary file.
fn whole_value(bytes: &[u8]) -> Result<Bytes> {
    let (value, rest) = ber::to_der(bytes)?;
    let is_blank = |byte| b" \t\r\n\x0b\x0c\0".contains(byte);
    if rest.iter().all(is_blank) { Ok(value) } else { Err(malformed("more data follows the key")) }
}

/// The fields of a SEQUENCE.
fn fields(der: &[u8]) -> Result<Vec<AnyRef<'_>>> {
    parse(der)
}

/// The field `[number]`.
fn tagged<'a>(fields: &[AnyRef<'a>], number: u32) -> Option<AnyRef<'a>> {
    let is_it = |tag: Tag| tag.is_context_specific() && tag.number() == TagNumber(number);
    fields.iter().copied().find(|field| is_it(field.tag()))
}

fn whole_bytes(bits: BitStringRef<'_>) -> Result<&[u8]> {
    bits.as_bytes().ok_or(malformed("the public key is not a whole number of bytes"))
}

fn parse<'a, T: Decode<'a, Error = der::Error>>(der: &'a [u8]) -> Result<T> {
    T::from_der(der).map_err(invalid)
}

/// Drops `der`'s own error, which can quote a byte of the file.
fn invalid(_: der::Error) -> FormatError {
    malformed("a field has the wrong tag, length or value")
}

/// PKCS#8 version 1, byte for byte as OpenSSL writes it.
pub fn write_secret(curve: &'static str, secret: &[u8], public: &[u8]) -> Result<Bytes> {
    let curve = writable(curve)?;
    let encode_key = || {
        let key = if curve.layout == Layout::Sec1 {
            encode(&EcPrivateKey {
                private_key: secret,
                parameters: None,
                public_key: Some(public),
            })
        } else {
            encode(&OctetStringRef::new(secret)?)
        }?;
        encode(&PrivateKeyInfoRef::new(identifier(curve), OctetStringRef::new(&key)?))
    };
    Ok(encode_key().expect("a key is far below DER's size limit"))
}

pub fn write_public(curve: &'static str, public: &[u8]) -> Result<Vec<u8>> {
    let algorithm = identifier(writable(curve)?);
    let der = BitStringRef::from_bytes(public)
        .and_then(|key| SubjectPublicKeyInfoRef { algorithm, subject_public_key: key }.to_der());
    Ok(der.expect("a key is far below DER's size limit"))
}

fn writable(name: &'static str) -> Result<&'static Algorithm> {
    Algorithm::by_name(name).ok_or(FormatError::NoIdentifier { curve: name, format: "DER or PEM" })
}

fn identifier(curve: &Algorithm) -> AlgorithmIdentifierRef<'_> {
    if curve.layout == Layout::Sec1 {
        AlgorithmIdentifierRef { oid: EC_PUBLIC_KEY, parameters: Some((&curve.oid).into()) }
    } else {
        AlgorithmIdentifierRef { oid: curve.oid, parameters: None }
    }
}

/// Encodes straight into a buffer that is wiped.
fn encode(value: &impl Encode) -> der::Result<Bytes> {
    let mut der = Zeroizing::new(vec![0; value.encoded_len()?.try_into()?]);
    value.encode_to_slice(&mut der)?;
    Ok(der)
}
