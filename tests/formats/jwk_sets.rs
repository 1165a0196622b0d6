//! A JWK Set gives its one key for key agreement, and never a guess.

use ladderdh::FormatError::*;
use ladderdh::{AnyPublicKey, Curve, P256, PublicKey, X25519};

use crate::samples::*;

const RSA: &str = r#"{"kty":"RSA","n":"AQAB","e":"AQAB"}"#;

/// Sample key `seed`, with `members` added.
fn key<C: Curve>(seed: u8, members: &str) -> String {
    public::<C>(seed).to_jwk().unwrap().replacen('{', &format!("{{{members}"), 1)
}

fn set(keys: &[&str]) -> String {
    format!(r#"{{"keys": [{}]}}"#, keys.join(", "))
}

#[test]
fn keys_for_signing_are_passed_over() {
    for signing in [r#""use":"sig","#, r#""alg":"ES256","#, r#""key_ops":["verify"],"#] {
        let other = key::<P256>(1, signing);
        for members in [r#""use":"enc","alg":"ECDH-ES","#, r#""key_ops":["deriveKey"],"#, ""] {
            let ours = key::<P256>(0, members);
            for file in [set(&[&other, &ours]), set(&[&ours, RSA, &other])] {
                assert_holds::<P256>(false, &file);
                assert_eq!(AnyPublicKey::parse(&file), Ok(public::<P256>(0).into()));
            }
        }
        // Alone, it is the key that was meant.
        assert_holds::<P256>(false, set(&[&key::<P256>(0, signing)]));
    }
}

#[test]
fn use_decides_and_then_key_ops_and_then_alg() {
    let for_agreement = [
        r#""use":"enc","alg":"ES256","#,
        r#""use":"\u0065nc","key_ops":["verify"],"#,
        r#""key_ops":["deriveBits"],"alg":"ES256","#,
        r#""key_ops":["wrapKey"],"alg":"ES256","#,
    ];
    let for_signing = [
        r#""use":"sig","key_ops":["deriveKey"],"alg":"ECDH-ES","#,
        r#""key_ops":["verify"],"alg":"ECDH-ES","#,
        // These say nothing, so the next member decides.
        r#""use":"jwt-svid","key_ops":[],"alg":"ES256","#,
    ];
    for ours in for_agreement.map(|members| key::<P256>(0, members)) {
        for other in for_signing.map(|members| key::<P256>(1, members)) {
            assert_holds::<P256>(false, set(&[&other, &ours]));
        }
        let unmarked = key::<P256>(1, "");
        assert_eq!(PublicKey::<P256>::parse(set(&[&unmarked, &ours])), Err(SeveralKeys.into()));
    }
}

#[test]
fn the_type_picks_the_curve() {
    let file = set(&[&key::<P256>(0, ""), &key::<X25519>(0, "")]);
    assert_holds::<P256>(false, &file);
    assert_holds::<X25519>(false, &file);
    assert_eq!(AnyPublicKey::parse(&file), Err(SeveralKeys.into()));
}

#[test]
fn a_set_without_one_such_key_is_refused() {
    let (enc, sig) = (r#""use":"enc","#, r#""use":"sig","#);
    let error = |keys: &[&str]| PublicKey::<P256>::parse(set(keys)).unwrap_err();
    for [first, second] in [[enc, enc], [enc, ""], [sig, sig]] {
        assert_eq!(error(&[&key::<P256>(0, first), &key::<P256>(1, second)]), SeveralKeys.into());
    }
    assert_eq!(
        error(&[&key::<P256>(0, sig), &key::<X25519>(0, enc)]),
        OtherAlgorithm { expected: "P-256", found: Some("X25519") }.into()
    );
}
