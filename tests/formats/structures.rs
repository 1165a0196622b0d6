//! What is written, and the variations of each structure that other libraries write.

use base64ct::{Base64, Encoding};
use ladderdh::{Curve, P256, P384, P521, PublicKey, SecretKey, X448, X25519};

use crate::samples::*;

test_curves!(all: what_is_written_reads_back);
test_curves!(der: pkcs8_of_either_version, a_file_inside_hex_or_base64, a_key_among_other_blocks);
test_curves!(sec1: sec1_with_any_sign_of_its_curve, compressed_points, integers_of_another_width);
test_curves!(sec1: the_ecdh_identifier, a_hybrid_point_beside_its_secret);
test_curves!(jwk: jwk_with_more_in_it, jwk_with_another_name_for_its_curve);

fn what_is_written_reads_back<C: Curve>() {
    let samples = samples::<C>();
    let formats = 2 + 2 * usize::from(has_der(C::NAME)) + usize::from(has_jwk(C::NAME));
    assert_eq!(samples.len(), 2 * formats);
    for sample in samples {
        sample.assert_same_key::<C>(&sample.bytes);
    }
}

fn pkcs8_of_either_version<C: Curve>() {
    let key = secret::<C>(0);
    // The attribute of RFC 8410's example: a friendly name.
    let name = sequence(&[&hex("060a2a864886f70d01090914"), &tlv(0x31, &[&tlv(0x0c, &[b"key"])])]);
    let attributes = tlv(0xa0, &[&name]);
    for (version, rest) in [
        (1, vec![]),
        (1, attributes.clone()),
        (2, vec![]),
        (2, attributes.clone()),
        (2, pkcs8_public::<C>(0)),
        (2, [attributes, pkcs8_public::<C>(0)].concat()),
    ] {
        let der = pkcs8::<C>(version, key.as_bytes(), &rest);
        assert_holds::<C>(true, &der);
        assert_holds::<C>(true, [&der[..], b"\r\n"].concat());
        assert_holds::<C>(true, pem("PRIVATE KEY", &der));
    }
}

fn a_file_inside_hex_or_base64<C: Curve>() {
    for sample in samples::<C>().iter().filter(|sample| sample.is_typed()) {
        sample.assert_same_key::<C>(Base64::encode_string(&sample.bytes));
        sample.assert_same_key::<C>(base16ct::lower::encode_string(&sample.bytes));
    }
}

fn a_key_among_other_blocks<C: Curve>() {
    let (secret, public) = (secret::<C>(0).to_pem().unwrap(), public::<C>(0).to_pem().unwrap());
    let file = [pem("CERTIFICATE", b"skipped"), public, secret.to_string()].concat();
    assert_holds::<C>(true, &file);
    assert_holds::<C>(false, &file);
}

fn sec1_with_any_sign_of_its_curve<C: Curve>() {
    let (key, public, oid) = (secret::<C>(0), public::<C>(0), curve_oid::<C>());
    let (key, public, oid) = (key.as_bytes(), Some(public.as_bytes()), Some(&oid[..]));
    for der in [sec1(key, oid, public), sec1(key, oid, None), sec1(key, None, public)] {
        assert_holds::<C>(true, &der);
        assert_holds::<C>(true, pem("EC PRIVATE KEY", &der));
        assert_holds::<C>(true, pem("PRIVATE KEY", &der));
    }
    let parameters = pem("EC PARAMETERS", &curve_oid::<C>());
    assert_holds::<C>(true, parameters + &pem("EC PRIVATE KEY", &sec1(key, None, None)));
}

fn compressed_points<C: Curve>() {
    let point = compressed(public::<C>(0).as_bytes());
    assert_holds::<C>(false, sequence(&[&algorithm::<C>(), &tlv(3, &[&[0], &point])]));
    assert_holds::<C>(false, base64url(&point));
    assert_holds::<C>(true, sec1(secret::<C>(0).as_bytes(), None, Some(&point)));
}

fn the_ecdh_identifier<C: Curve>() {
    let algorithm = sequence(&[&hex("06052b8104010c"), &curve_oid::<C>()]);
    assert_holds::<C>(false, sequence(&[&algorithm, &tlv(3, &[&[0], public::<C>(0).as_bytes()])]));
    let key = tlv(4, &[&sec1(secret::<C>(0).as_bytes(), None, None)]);
    assert_holds::<C>(true, sequence(&[&[2, 1, 0], &algorithm, &key]));
}

fn a_hybrid_point_beside_its_secret<C: Curve>() {
    let file = |point: &[u8]| sec1(secret::<C>(0).as_bytes(), Some(&curve_oid::<C>()), Some(point));
    let mut point = public::<C>(0).as_bytes().to_vec();
    point[0] = 6 + point[point.len() - 1] % 2;
    assert_holds::<C>(true, file(&point));
    assert!(PublicKey::<C>::from_bytes(&point).is_err());
    for at in [0, 1] {
        let mut wrong = point.clone();
        wrong[at] ^= 1;
        assert_eq!(refusal::<C>(file(&wrong)), ladderdh::FormatError::PublicKeyMismatch);
    }
}

#[test]
fn java_11_secrets_have_no_inner_octet_string() {
    fn check<C: Curve>() {
        let algorithm = sequence(&[&curve_oid::<C>(), &[5, 0]]);
        let der = sequence(&[&[2, 1, 0], &algorithm, &tlv(4, &[secret::<C>(0).as_bytes()])]);
        assert_holds::<C>(true, &der);
        assert_holds::<C>(true, Base64::encode_string(&der));
    }
    check::<X25519>();
    check::<X448>();
}

fn jwk_with_another_name_for_its_curve<C: Curve>() {
    let bits = C::NAME.trim_start_matches("P-");
    let usual = match C::NAME {
        "secp256k1" => vec!["P-256K".to_owned(), "K-256".to_owned()],
        _ if is_sec1::<C>() => vec![format!("secp{bits}r1")],
        name => vec![name.replace('X', "Curve")],
    };
    let respelled = [C::NAME.to_lowercase().replace('-', ""), format!(r"{}\n", C::NAME)];
    for name in usual.into_iter().chain(respelled) {
        let jwk = secret::<C>(0).to_jwk().unwrap().replace(C::NAME, &name);
        assert_holds::<C>(true, jwk);
    }
}

/// Writers of big integers drop leading zeros, or add one as a sign.
fn integers_of_another_width<C: Curve>() {
    let mut bytes = secret::<C>(0).as_bytes().to_vec();
    bytes[0] = 0;
    let full_width = SecretKey::<C>::from_bytes(&bytes).unwrap().to_der().unwrap();
    assert!(full_width.windows(bytes.len()).any(|window| window == bytes));
    for stored in [&bytes[1..], &[&[0], &bytes[..]].concat()] {
        let key = SecretKey::<C>::parse(pkcs8::<C>(1, stored, &[])).unwrap();
        assert_eq!(key.to_der().unwrap(), full_width);
    }
}

#[test]
fn jwk_integers_without_their_leading_zeros() {
    // Half of all P-521 integers start with a zero byte.
    let key = (1..=255u8)
        .map(|last| SecretKey::<P521>::from_bytes(&[&[0; 65][..], &[last]].concat()).unwrap())
        .find(|key| [1, 67].map(|at| key.public_key().as_bytes()[at]) == [0, 0])
        .unwrap();
    let public = key.public_key();
    let jwk = |skip: usize| {
        let [x, y, d] = [&public.as_bytes()[1..67], &public.as_bytes()[67..], key.as_bytes()]
            .map(|integer| base64url(&integer[skip..]));
        format!(r#"{{"kty":"EC","crv":"P-521","x":"{x}","y":"{y}","d":"{d}"}}"#)
    };
    let written = SecretKey::<P521>::parse(jwk(1)).unwrap().to_jwk().unwrap();
    assert_eq!(*written, jwk(0));
    // The longest JWK fits the buffer that it starts with, so no copy is left behind.
    assert_eq!(written.capacity(), secret::<X25519>(0).to_jwk().unwrap().capacity());
}

fn jwk_with_more_in_it<C: Curve>() {
    for sample in samples::<C>().iter().filter(|sample| sample.format == Format::Jwk) {
        let mut jwk: serde_json::Value = serde_json::from_slice(&sample.bytes).unwrap();
        jwk["kid"] = "clé \"1\"".into();
        jwk["key_ops"] = vec!["deriveBits"].into();
        jwk["note"] = serde_json::json!({ "d": 1.5, "pem": secret::<C>(1).to_pem().unwrap()[..] });
        if !sample.is_secret {
            jwk["d"] = "".into();
            sample.assert_same_key::<C>(jwk.to_string());
            assert_eq!(refusal::<C>(jwk.to_string()), ladderdh::FormatError::ExpectedSecret);
            jwk["d"] = serde_json::Value::Null;
        }
        sample.assert_same_key::<C>(format!("{jwk:#}"));
        sample.assert_same_key::<C>(format!(r#"{{"keys": [{jwk}]}}"#));

        // Standard base64 with its padding, escaped as PHP, Gson and .NET do.
        let value = &mut jwk[if sample.is_secret { "d" } else { "x" }];
        let digits = value.as_str().unwrap().replace('-', "+").replace('_', "/");
        *value = format!("{digits:=<0$}", digits.len().next_multiple_of(4)).into();
        let escaped =
            jwk.to_string().replace('/', r"\/").replace('=', r"\u003d").replace('+', r"\u002B");
        sample.assert_same_key::<C>(escaped);
    }
}

/// Bob's keys of RFC 7748, section 6.1. His JWK is in RFC 8037, appendix A.6.
#[test]
fn x25519_files_match_the_standards() {
    let digits = "5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb";
    let bob = SecretKey::<X25519>::from_hex(digits).unwrap();
    assert_eq!(*bob.to_hex(), digits);
    assert_eq!(*bob.to_der().unwrap(), hex(&format!("302e020100300506032b656e04220420{digits}")));
    assert_eq!(bob.public_key().to_base64(), "3p7bfXt9wbTTW2HC7OQ1Nz+DQ8hbeGdNrfx+FG+IK08=");
    assert_eq!(
        bob.public_key().to_jwk().unwrap(),
        r#"{"kty":"OKP","crv":"X25519","x":"3p7bfXt9wbTTW2HC7OQ1Nz-DQ8hbeGdNrfx-FG-IK08"}"#
    );
}

#[test]
fn x_keys_are_stored_as_given() {
    let (secret, public) =
        (SecretKey::<X25519>::from([0xff; 32]), PublicKey::<X25519>::from([0xff; 32]));
    for file in [secret.to_pem().unwrap(), secret.to_jwk().unwrap(), secret.to_base64()] {
        assert_eq!(read::<X25519>(true, file.as_bytes()).unwrap(), [0xff; 32]);
    }
    for file in [public.to_pem().unwrap(), public.to_jwk().unwrap(), public.to_base64()] {
        assert_eq!(read::<X25519>(false, file.as_bytes()).unwrap(), [0xff; 32]);
    }
}

#[test]
fn hex_is_never_tried_as_base64() {
    // As base64, these 64 digits would be a P-384 secret.
    let digits = secret::<P256>(0).to_hex();
    assert!(SecretKey::<P384>::from_base64(&digits).is_ok());
    assert!(matches!(SecretKey::<P384>::parse(&digits), Err(ladderdh::Error::Length { .. })));
    // And these 43 an X25519 secret.
    let digits = "A".repeat(43);
    assert!(refusal::<X25519>(&digits).to_string().contains("hex"));
    assert_eq!(read::<X25519>(true, format!("{digits}=").as_bytes()).unwrap(), [0; 32]);
}

#[test]
fn base64_may_start_like_another_format() {
    for start in ["0x", "0X", "MC4CAQAw", "-----BEGIN", "ssh-rsa", "eyJ"] {
        let digits = format!("{start:Q<43}");
        let bytes = read::<X25519>(true, digits.as_bytes()).unwrap();
        assert_eq!(base64url(&bytes), digits);
    }
}
