//! Each wrong file is an error that says what was found. `openssl.rs` has more.

use ladderdh::FormatError::*;
use ladderdh::{Curve, Error, FormatError, P256, P384, PublicKey, SecretKey, X448, X25519, X41417};

use crate::samples::*;

test_curves!(all: too_much_or_too_little, bad_digits);
test_curves!(der: the_other_half, another_curve, a_cut_off_file, pkcs8_with_a_foreign_public_key);
test_curves!(sec1: sec1_that_disagrees, numbers_out_of_range);
test_curves!(jwk: jwk_with_a_foreign_public_key);

fn typed<C: Curve>() -> impl Iterator<Item = Sample> {
    samples::<C>().into_iter().filter(Sample::is_typed)
}

fn other(expected: &'static str, found: &'static str) -> FormatError {
    OtherAlgorithm { expected, found: Some(found) }
}

fn too_much_or_too_little<C: Curve>() {
    for blank in ["", " \r\n", "\u{feff}", "\"\""] {
        assert_eq!(refusal::<C>(blank), Empty);
    }
    for sample in samples::<C>() {
        let mut file = sample.bytes.clone();
        file.resize(64 * 1024 + 1, b'\n');
        assert_eq!(sample.read::<C>(&file), Err(TooLarge.into()));
    }
    let padded = format!("{}{}", *secret::<C>(0).to_hex(), " ".repeat(64 * 1024));
    assert_eq!(SecretKey::<C>::from_hex(&padded).unwrap_err(), TooLarge.into());
    assert_eq!(PublicKey::<C>::from_base64(&padded), Err(TooLarge.into()));
}

fn bad_digits<C: Curve>() {
    let (key, is_malformed) =
        (secret::<C>(0), |error| matches!(error, Error::Format(Malformed { .. })));
    let (hex, base64) = (key.to_hex(), key.to_base64());
    assert_eq!(refusal::<C>(key.as_bytes()), Unrecognized);
    assert!(matches!(SecretKey::<C>::parse(&hex[2..]), Err(Error::Length { .. })));
    assert!(matches!(SecretKey::<C>::parse(&base64[4..]), Err(Error::Length { .. })));
    for text in [&hex[1..], &base64, &format!("{}0x{}", &hex[..2], &hex[2..])] {
        assert!(is_malformed(SecretKey::<C>::from_hex(text).unwrap_err()));
    }
    for text in [base64.replace('+', "*"), base64.replace('+', "="), format!("{}===", *base64)] {
        assert!(is_malformed(SecretKey::<C>::from_base64(&text).unwrap_err()));
    }
}

fn the_other_half<C: Curve>() {
    for sample in typed::<C>() {
        let error = if sample.is_secret { ExpectedPublic } else { ExpectedSecret };
        assert_eq!(read::<C>(!sample.is_secret, &sample.bytes), Err(error.into()));
    }
}

fn another_curve<C: Curve>() {
    fn check<Found: Curve, Expected: Curve>() {
        for sample in typed::<Found>().filter(|_| Found::NAME != Expected::NAME) {
            let error = other(Expected::NAME, Found::NAME);
            assert_eq!(sample.read::<Expected>(&sample.bytes), Err(error.into()));
        }
    }
    check::<C, X25519>();
    check::<C, X41417>();
    check::<C, P256>();
    check::<C, P384>();
}

fn a_cut_off_file<C: Curve>() {
    for sample in typed::<C>() {
        let (format, whole, shortest) = match sample.format {
            // The first few bytes of DER are also text.
            Format::Der => ("DER", &sample.bytes[..], 6),
            Format::Pem => ("PEM", sample.bytes.trim_ascii_end(), 1),
            _ => ("JWK", &sample.bytes[..], 1),
        };
        for len in 0..whole.len() {
            let error = sample.read::<C>(&whole[..len]).unwrap_err();
            assert!(len < shortest || error == Truncated { format }.into(), "{len}: {error}");
        }
    }
    let text = secret::<C>(0).to_pem().unwrap();
    for file in [text[20..].to_owned(), format!("{}\n{}", &text[..60], *text)] {
        assert_eq!(refusal::<C>(file), Truncated { format: "PEM" });
    }
}

fn pkcs8_with_a_foreign_public_key<C: Curve>() {
    let der = pkcs8::<C>(2, secret::<C>(0).as_bytes(), &pkcs8_public::<C>(1));
    assert_eq!(refusal::<C>(&der), PublicKeyMismatch);
    assert_eq!(refusal::<C>(pem("PRIVATE KEY", &der)), PublicKeyMismatch);
}

fn jwk_with_a_foreign_public_key<C: Curve>() {
    let [ours, theirs] = [0, 1].map(|seed| base64url(secret::<C>(seed).as_bytes()));
    let jwk = secret::<C>(0).to_jwk().unwrap().replace(&ours, &theirs);
    assert_eq!(refusal::<C>(jwk), PublicKeyMismatch);
}

fn sec1_that_disagrees<C: Curve>() {
    let (key, oid, sm2) = (secret::<C>(0), curve_oid::<C>(), hex("06082a811ccf5501822d"));
    let key = key.as_bytes();
    let mut negated = compressed(public::<C>(0).as_bytes());
    negated[0] ^= 1;
    for stored in [public::<C>(1).as_bytes(), &negated, &[0]] {
        assert_eq!(refusal::<C>(sec1(key, Some(&oid), Some(stored))), PublicKeyMismatch);
    }
    assert_eq!(refusal::<C>(sec1(key, None, None)), UnnamedCurve);

    // Wherever the file names a curve twice, both must be the right one.
    let in_pem = |outer: &[u8], inner: &[u8]| {
        pem("EC PARAMETERS", outer) + &pem("EC PRIVATE KEY", &sec1(key, Some(inner), None))
    };
    let inner = tlv(4, &[&sec1(key, Some(&sm2), None)]);
    let in_pkcs8 = sequence(&[&[2, 1, 0], &algorithm::<C>(), &inner]);
    for file in [in_pem(&oid, &sm2).into(), in_pem(&sm2, &oid).into(), in_pkcs8] {
        assert_eq!(refusal::<C>(file), other(C::NAME, "SM2"));
    }
}

fn numbers_out_of_range<C: Curve>() {
    let parse = |secret: &[u8]| SecretKey::<C>::parse(pkcs8::<C>(1, secret, &[])).unwrap_err();
    assert_eq!(parse(&[]), Error::SecretOutOfRange);
    assert_eq!(parse(&vec![0xff; C::SECRET_LEN]), Error::SecretOutOfRange);
    assert!(matches!(parse(&vec![1; C::SECRET_LEN + 1]), Error::Length { .. }));

    let mut der = public::<C>(0).to_der().unwrap();
    *der.last_mut().unwrap() ^= 1;
    assert!(matches!(PublicKey::<C>::parse(der), Err(Error::InvalidPoint(_))));
}

#[test]
fn other_kinds_of_jwk() {
    let x25519 = secret::<X25519>(0).to_jwk().unwrap();
    let malformed = |problem| Malformed { format: "JWK", problem };
    for (jwk, error) in [
        (x25519.replace("X25519", "Ed25519"), other("X25519", "Ed25519")),
        (x25519.replace("X25519", "X1"), OtherAlgorithm { expected: "X25519", found: None }),
        (r#"{"kty":"RSA","n":"AQAB","e":"AQAB"}"#.into(), other("X25519", "RSA")),
        (r#"{"kty":"oct","k":"AQAB"}"#.into(), other("X25519", "a symmetric algorithm")),
        (r#"{"protected":"e30","iv":"AA","ciphertext":"AA","tag":"AA"}"#.into(), Encrypted),
        (format!("{}..AA.AA.AA", base64url(br#"{"alg":"dir"}"#)), Encrypted),
        (format!(r#"{{"keys":[{0},{0}]}}"#, *x25519), SeveralKeys),
        (r#"{"keys":[]}"#.into(), malformed("the set holds no key")),
        (x25519.replace("OKP", "EC"), malformed(r#""kty" does not go with "crv""#)),
        (x25519.replace(r#""x""#, r#""X""#), malformed(r#"the member "x" is missing"#)),
        (x25519.replace(r#""OKP""#, "1"), malformed("a member of the key is not a string")),
        (x25519.replace("OKP", "okp"), malformed(r#""kty" is neither "EC" nor "OKP""#)),
        (x25519.replace(r#""OKP""#, "null"), OtherJson),
        (format!("// staging\n{}", *x25519), malformed("text comes before the JSON object")),
        (format!("```json\n{}\n```", *x25519), malformed("text comes before the JSON object")),
        (x25519.replace('}', ",}"), malformed("it is not one valid JSON object")),
        (x25519.repeat(2), malformed("it is not one valid JSON object")),
    ] {
        assert_eq!(refusal::<X25519>(&jwk), error, "{jwk}");
    }
}

#[test]
fn files_with_no_single_key() {
    let [a, b] = [0, 1].map(|seed| secret::<X448>(seed).to_pem().unwrap().to_string());
    assert_eq!(refusal::<X448>(a.clone() + &b), SeveralKeys);
    let der = secret::<X448>(0).to_der().unwrap();
    assert!(matches!(refusal::<X448>(der.repeat(2)), Malformed { format: "DER", .. }));
    let mixed = a.replace("END PRIVATE", "END PUBLIC");
    assert!(matches!(refusal::<X448>(mixed), Malformed { format: "PEM", .. }));
    for (file, found) in [
        (pem("OPENSSH PRIVATE KEY", b"openssh-key-v1"), "an OpenSSH key"),
        ("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me@here".into(), "an OpenSSH Ed25519 key"),
        (pem("EC PARAMETERS", &curve_oid::<P256>()), "only EC parameters"),
    ] {
        assert_eq!(refusal::<X448>(file), OtherContent { found });
    }
}

#[test]
fn words_are_not_base64() {
    let error = Malformed { format: "base64", problem: "a line has a blank in it" };
    let text = "Please replace this line with all of our secret keys";
    assert!(SecretKey::<X25519>::parse(text.replace(' ', "")).is_ok());
    assert_eq!(refusal::<X25519>(text), error);
    assert_eq!(SecretKey::<X25519>::from_base64(text).unwrap_err(), error.into());

    let text = "--- --BEGIN PRIVATE KEY-----\nMIGHAgEAMBMGByqGSM";
    assert!(SecretKey::<X25519>::parse(text.replace([' ', '\n'], "")).is_ok());
    assert!(matches!(refusal::<X25519>(text), Malformed { format: "PEM", .. }));
    assert_eq!(SecretKey::<X25519>::from_base64(text).unwrap_err(), error.into());
}

#[test]
fn raw_bytes_are_not_base64() {
    assert_eq!(refusal::<X25519>(b"Z\x91\x01k".repeat(8)), Unrecognized);
}

#[test]
fn damaged_dashes_are_named() {
    let sec1 = sec1(secret::<P256>(0).as_bytes(), Some(&curve_oid::<P256>()), None);
    for (is_secret, text) in [
        (true, secret::<P256>(0).to_pem().unwrap().to_string()),
        (true, pem("EC PRIVATE KEY", &sec1)),
        (false, public::<P256>(0).to_pem().unwrap()),
    ] {
        let parts: Vec<&str> = text.split("-----").collect();
        for dashes in ["", "----", "--- --", "\u{2014}\u{2013}", "\u{2014}\u{2014}-", "------"] {
            // A bit for each of the four runs. Too few dashes in the last alone are a cut-off file,
            // and one too many on the outside is a note.
            for damaged in
                (1..16).filter(|&bits| bits != 8 && (dashes != "------" || bits & 6 != 0))
            {
                let run = |at: usize| if damaged >> at & 1 == 1 { dashes } else { "-----" };
                let file: String = (0..4).flat_map(|at| [run(at), parts[at + 1]]).collect();
                let error = read::<P256>(is_secret, file.as_bytes()).unwrap_err().to_string();
                assert!(error.contains("five plain dashes"), "{error}: {file}");
            }
        }
    }
}

#[test]
fn other_json_is_named() {
    let (key, jwk) = (public::<P256>(0).to_base64(), public::<P256>(0).to_jwk().unwrap());
    for json in [
        "{}".into(),
        format!(r#"{{"publicKey": "{key}"}}"#),
        format!(r#"{{"endpoint": "", "keys": {{"p256dh": "{key}"}}}}"#),
        format!(r#"{{"keys": ["{key}", "{key}"]}}"#),
        r#"{"keys": [{"id": 1}, {"id": 2}]}"#.to_owned(),
        format!(r#"{{"epk": {jwk}}}"#),
        format!("[{jwk}]"),
        "[4, 17, 250]".into(),
    ] {
        assert_eq!(refusal::<P256>(&json), OtherJson, "{json}");
    }
    assert!(OtherJson.to_string().contains("not a JWK"));
}

#[test]
fn a_prefix_that_belies_the_length_is_named() {
    let mut point = public::<P256>(0).as_bytes().to_vec();
    let text = |bytes: &[u8]| PublicKey::<P256>::parse(base64url(bytes)).unwrap_err().to_string();
    assert!(text(&point[..33]).ends_with("but it is too short: y is missing"));
    point[0] = 2;
    assert!(text(&point).ends_with("but it has the length of an uncompressed one"));
}

#[test]
fn only_lengths_that_would_do_are_offered() {
    let text = |key: Result<PublicKey<P256>, Error>| key.unwrap_err().to_string();
    let (any, only) = (PublicKey::from_bytes, PublicKey::<P256>::from_uncompressed);
    assert_eq!(text(any(&[4; 64])), "a P-256 public key has 65 or 33 bytes, not 64");
    assert_eq!(text(only(&[4; 64])), "a P-256 public key has 65 bytes, not 64");
}

#[test]
fn a_path_is_not_base64() {
    let path = "/etc/ladderdh/keys/branch-office/relay-key0";
    let problem = "it mixes the standard and the URL-safe alphabet";
    let error = Malformed { format: "base64", problem };
    assert!(SecretKey::<X25519>::parse(path.replace('-', "+")).is_ok());
    assert_eq!(refusal::<X25519>(path), error);
    assert_eq!(SecretKey::<X25519>::from_base64(path).unwrap_err(), error.into());
}

#[test]
fn a_guess_is_not_told_as_fact() {
    let error = |text: &str| PublicKey::<X25519>::parse(text).unwrap_err();
    // As long as a Tor client key, in base32.
    let foreign = "N2NU7BSRL6YODZCYPN4CREB54TYLKGIE2KYOQWLFYC23ZJVCE5DQ";
    assert!(matches!(error(foreign), Error::Length { found: 39, expected: 32, .. }));
    assert_eq!(
        error(foreign).to_string(),
        "read as base64, it has 39 bytes, but an X25519 public key has 32"
    );
    let told = PublicKey::<X25519>::from_base64(foreign).unwrap_err();
    assert_eq!(told.to_string(), "an X25519 public key has 32 bytes, not 39");
    assert!(matches!(told, Error::Length { read_as_base64: false, .. }));
    assert_ne!(error(foreign), told);

    let key = public::<X25519>(0).to_base64();
    for text in
        [format!("PublicKey = {key}"), format!("KEY={key}"), "age1qqqqq".into(), "keys/peer".into()]
    {
        assert!(matches!(error(&text), Error::Format(Malformed { format: "base64", .. })));
        assert!(error(&text).to_string().starts_with("read as base64, "), "{text}");
    }
}

#[test]
fn pem_inside_json_is_named() {
    let json = serde_json::json!({ "pem": secret::<P256>(0).to_pem().unwrap()[..] });
    assert_eq!(refusal::<P256>(json.to_string()), OtherContent { found: "PEM inside JSON" });
}

/// PKCS#8 for X25519 has 48 bytes, as a P-384 secret has.
#[test]
fn a_key_file_is_not_taken_for_a_bare_key() {
    let mut der = secret::<X25519>(0).to_der().unwrap();
    let bare = SecretKey::<P384>::from_bytes(&der).unwrap();
    for text in [bare.to_base64(), bare.to_hex()] {
        assert_eq!(refusal::<P384>(text), other("P-384", "X25519"));
    }
    assert_eq!(SecretKey::<P384>::from_base64(&bare.to_base64()).unwrap().as_bytes(), *der);
    assert_eq!(SecretKey::<P384>::from_hex(&bare.to_hex()).unwrap().as_bytes(), *der);

    // The last byte of the OID: Ed25519, and then no known algorithm.
    der[11] = 112;
    assert_eq!(refusal::<P384>(base64url(&der)), other("P-384", "Ed25519"));
    der[11] = 99;
    assert_eq!(SecretKey::<P384>::parse(base64url(&der)).unwrap().as_bytes(), *der);
}

#[test]
fn no_identifier_is_invented() {
    fn check_jwk<C: Curve>() {
        let error = NoIdentifier { curve: C::NAME, format: "JWK" };
        assert_eq!(secret::<C>(0).to_jwk(), Err(error.into()));
        assert_eq!(public::<C>(0).to_jwk(), Err(error.into()));
        assert_eq!(refusal::<C>(format!(r#"{{"kty":"EC","crv":"{}"}}"#, C::NAME)), error);
    }
    let nameless = each_curve!(C => (!has_jwk(C::NAME)).then(check_jwk::<C>));
    assert_eq!(nameless.iter().flatten().count(), 3);
    let error = Error::from(NoIdentifier { curve: "X41417", format: "DER or PEM" });
    assert_eq!(secret::<X41417>(0).to_der().unwrap_err(), error);
    assert_eq!(public::<X41417>(0).to_pem().unwrap_err(), error);
    assert_eq!(error.to_string(), "X41417 has no identifier in DER or PEM: use hex or base64");
}
