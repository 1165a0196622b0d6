//! The adapters' calls that run other crates' code on a secret: HKDF, AEADs and ML-KEM. X25519 and
//! P-384 between them reach both hashes, and both libraries of ML-KEM.

use std::hint::black_box;
use std::mem::forget;

use hpke::aead::{Aead, AesGcm256, ChaCha20Poly1305};
use hpke::kdf::HkdfSha512;
use hpke::{Deserializable, OpModeR, OpModeS, Serializable};
use ladderdh::{Curve, Error, SecretKey};
use ladderdh_hpke::{DhKem, EncappedKey, Message, PrivateKey, open_batch};
use rustls::crypto::SupportedKxGroup;
use zeroize::{Zeroize, Zeroizing};

use super::replay::Replay;
use super::{Form, Given, Input, Run};

pub fn all<C: Curve>() -> Vec<Form<C>> {
    match C::NAME {
        #[cfg(feature = "x25519")]
        "X25519" => of::<C, ladderdh_hpke::X25519HkdfSha256>(),
        #[cfg(feature = "p384")]
        "P-384" => of::<C, ladderdh_hpke::DhP384HkdfSha384>(),
        _ => Vec::new(),
    }
}

fn group<C: Curve>() -> &'static dyn SupportedKxGroup {
    match C::NAME {
        #[cfg(feature = "x25519")]
        "X25519" => ladderdh_rustls::X25519MLKEM768,
        #[cfg(feature = "p384")]
        "P-384" => ladderdh_rustls::SECP384R1MLKEM1024,
        name => unreachable!("{name} has no forms here"),
    }
}

/// A result is borrowed where it lands: its type is another crate's, and a move would copy it.
fn of<C: Curve, K: DhKem>() -> Vec<Form<C>> {
    let derived: Input<C> =
        |key| Ok(K::derive_keypair(key.as_bytes()).1.to_bytes().to_vec().into());
    let deriving: [(_, _, Run<C>); _] = [
        ("hpke derive", derived, |it| done(&K::derive_keypair(it.secrets[0].as_bytes()))),
        ("hpke encap", derived, |it| {
            let recipient = K::PublicKey::from_bytes(it.peers[0].as_bytes()).expect("it is a key");
            done(&K::encap_with_rng(&recipient, None, &mut Replay(it.secrets[0].as_bytes())))
        }),
    ];
    let opening: [(_, Input<C>, Run<C>); _] = [
        ("hpke open-chacha", seal::<C, K, ChaCha20Poly1305>, open::<C, K, ChaCha20Poly1305>),
        ("hpke open-aes", seal::<C, K, AesGcm256>, open::<C, K, AesGcm256>),
    ];
    let plain: [(_, Run<C>); _] = [
        ("hpke from-bytes", |it| done(&private::<C, K>(&it.secrets[0]))),
        ("hpke to-bytes", |it| {
            private::<C, K>(&it.secrets[0]).to_bytes()[..].zeroize();
            Ok(())
        }),
        ("hpke decap", |it| {
            let enc = EncappedKey::<K>::from_bytes(it.peers[0].as_bytes()).expect("it is a key");
            done(&K::decap(&private::<C, K>(&it.secrets[0]), None, &enc))
        }),
        // These draw secrets of their own, which differ between any two runs.
        ("ml-kem start", |_| {
            forget(group::<C>().start());
            Ok(())
        }),
        ("ml-kem answer", |_| {
            let client = group::<C>().start().expect("it starts");
            forget((
                group::<C>().start_and_complete(client.pub_key()).expect("it is good"),
                client,
            ));
            Ok(())
        }),
        ("ml-kem complete", |_| {
            let client = group::<C>().start().expect("it starts");
            let server = group::<C>().start_and_complete(client.pub_key()).expect("it is good");
            forget((client.complete(&server.pub_key).expect("so is this"), server));
            Ok(())
        }),
    ];
    let deriving = deriving.map(|form| Form { is_input_public: true, ..form.into() });
    deriving.into_iter().chain(opening.map(Form::from)).chain(plain.map(Form::from)).collect()
}

fn done<T>(result: &T) -> Result<(), Error> {
    black_box(result);
    Ok(())
}

fn private<C: Curve, K: DhKem>(secret: &SecretKey<C>) -> PrivateKey<K> {
    PrivateKey::from_bytes(secret.as_bytes()).expect("it is a key")
}

/// The encapsulated key, and then the ciphertext.
fn seal<C: Curve, K: DhKem, A: Aead>(secret: &SecretKey<C>) -> Result<Zeroizing<Vec<u8>>, Error> {
    let (recipient, random) = (K::sk_to_pk(&private(secret)), &mut Replay(&[7; 66]));
    let seal = hpke::single_shot_seal_with_rng::<A, HkdfSha512, K>;
    let (enc, ciphertext) =
        seal(&OpModeS::Base, &recipient, b"", &[1; 300], b"", random).expect("the key is good");
    Ok([&enc.to_bytes()[..], &Zeroizing::new(ciphertext)].concat().into())
}

fn open<C: Curve, K: DhKem, A: Aead>(given: &Given<C>) -> Result<(), Error> {
    let (encapped_key, ciphertext) = given.input.split_at(C::PUBLIC_LEN);
    let messages = [Message { encapped_key, info: b"", ciphertext, aad: b"" }];
    let recipient = private::<C, K>(&given.secrets[0]);
    assert!(
        open_batch::<A, HkdfSha512, K>(&OpModeR::Base, &recipient, &messages).all(|it| it.is_ok())
    );
    Ok(())
}
