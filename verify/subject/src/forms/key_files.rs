//! The calls that run other crates' code on a secret: readers, writers and the system's generator.

use ladderdh::{AnyPublicKey, AnySecretKey, Curve, Error, PublicKey, SecretKey};
use serde_core::Deserialize;
use serde_core::de::value::{self, StrDeserializer};
use zeroize::Zeroizing;

use super::{Form, Given, Input, Run, consume};
use crate::keys::peers;

/// Each call has a form of its own, since a later one would wipe up after it.
pub fn all<C: Curve>() -> Vec<Form<C>> {
    let writers: [(_, Run<C>); _] = [
        ("generate", |_| consume([SecretKey::<C>::generate()?])),
        ("to-hex", |given| consume([given.secrets[0].to_hex()])),
        ("to-base64", |given| consume([given.secrets[0].to_base64()])),
        ("any-to-hex", |given| consume([any(given).to_hex()])),
        ("any-to-base64", |given| consume([any(given).to_base64()])),
    ];
    let hex: Input<C> = |key| Ok(bytes(&key.to_hex()));
    let base64: Input<C> = |key| Ok(bytes(&key.to_base64()));
    // Digits of that length are a public key of an X curve, and one byte more is a compressed point.
    // More than any secret has would be searched as a key file, in a way that depends on its bytes.
    let short_hex: Input<C> = |key| Ok(bytes(&key.to_hex()[2..]));
    let long_base64: Input<C> = |key| Ok([b"AAAA", key.to_base64().as_bytes()].concat().into());
    let readers: [(_, _, Run<C>); _] = [
        ("from-hex", hex, |it| consume([SecretKey::<C>::from_hex(it.text())?])),
        ("parse-base64", base64, parse),
        ("any-from-base64", base64, |it| consume([AnySecretKey::from_base64(C::ID, it.text())?])),
        ("public-from-hex", short_hex, |it| refused(&PublicKey::<C>::from_hex(it.text()))),
        ("public-from-base64", long_base64, |it| refused(&PublicKey::<C>::from_base64(it.text()))),
        ("public-parse-hex", short_hex, parse_public),
        ("public-deserialize", short_hex, |it| {
            let text = StrDeserializer::<value::Error>::new(it.text());
            assert!(PublicKey::<C>::deserialize(text).is_err());
            Ok(())
        }),
        ("any-public-from-hex", short_hex, |it| refused(&AnyPublicKey::from_hex(C::ID, it.text()))),
        ("any-public-from-base64", long_base64, |it| {
            refused(&AnyPublicKey::from_base64(C::ID, it.text()))
        }),
    ];
    let has_every_format = peers::<C>(1)[0].to_jwk().is_ok();
    let named = has_every_format.then(named).into_iter().flatten();
    writers.map(Form::from).into_iter().chain(readers.map(Form::from)).chain(named).collect()
}

/// The formats that name their curve.
fn named<C: Curve>() -> Vec<Form<C>> {
    let writers: [(_, Run<C>); _] = [
        ("to-der", |given| consume([given.secrets[0].to_der()?])),
        ("to-pem", |given| consume([given.secrets[0].to_pem()?])),
        ("to-jwk", |given| consume([given.secrets[0].to_jwk()?])),
        ("any-to-der", |given| consume([any(given).to_der()?])),
        ("any-to-pem", |given| consume([any(given).to_pem()?])),
        ("any-to-jwk", |given| consume([any(given).to_jwk()?])),
    ];
    let der: Input<C> = SecretKey::to_der;
    let pem: Input<C> = |key| Ok(bytes(&key.to_pem()?));
    let jwk: Input<C> = |key| Ok(bytes(&key.to_jwk()?));
    let latin_1: Input<C> = |key| Ok([b"\xa0", key.to_pem()?.as_bytes()].concat().into());
    let utf_16: Input<C> = |key| {
        let (pem, mut file) = (key.to_pem()?, Zeroizing::new(Vec::with_capacity(1024)));
        file.extend([0xff, 0xfe].into_iter().chain(pem.bytes().flat_map(|byte| [byte, 0])));
        Ok(file)
    };
    let readers: [(_, _, Run<C>); _] = [
        ("parse-pem", pem, parse),
        ("parse-latin-1", latin_1, parse),
        ("parse-utf-16", utf_16, parse),
        ("parse-jwk", jwk, parse),
        ("any-parse-der", der, |it| consume([AnySecretKey::parse(&it.input)?])),
        ("public-parse-der", der, parse_public),
        ("public-parse-pem", pem, parse_public),
        ("public-parse-utf-16", utf_16, parse_public),
        ("public-parse-jwk", jwk, parse_public),
        ("public-from-der", der, |it| refused(&PublicKey::<C>::from_der(&it.input))),
        ("public-from-pem", pem, |it| refused(&PublicKey::<C>::from_pem(it.text()))),
        ("public-from-jwk", jwk, |it| refused(&PublicKey::<C>::from_jwk(it.text()))),
        ("any-public-parse-pem", pem, |it| refused(&AnyPublicKey::parse(&it.input))),
        ("any-public-parse-jwk", jwk, |it| refused(&AnyPublicKey::parse(&it.input))),
        ("any-public-from-der", der, |it| refused(&AnyPublicKey::from_der(&it.input))),
    ];
    writers.map(Form::from).into_iter().chain(readers.map(Form::from)).collect()
}

fn any<C: Curve>(given: &Given<C>) -> AnySecretKey {
    given.secrets[0].clone().into()
}

fn bytes(text: &str) -> Zeroizing<Vec<u8>> {
    text.as_bytes().to_vec().into()
}

fn parse<C: Curve>(given: &Given<C>) -> Result<(), Error> {
    consume([SecretKey::<C>::parse(&given.input)?])
}

fn parse_public<C: Curve>(given: &Given<C>) -> Result<(), Error> {
    refused(&PublicKey::<C>::parse(&given.input))
}

fn refused<T>(result: &Result<T, Error>) -> Result<(), Error> {
    assert!(result.is_err(), "a secret was taken for a public key");
    Ok(())
}

impl<C: Curve> Given<C> {
    fn text(&self) -> &str {
        // SAFETY: the forms that ask have ASCII inputs. To check that here would leave copies.
        unsafe { str::from_utf8_unchecked(&self.input) }
    }
}
