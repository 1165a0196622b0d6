//! Each KEM gives the bytes and the errors of the stock type that it replaces.

use hpke::{Deserializable, HpkeError, Kem, Serializable};
use ladderdh::{SecretKey, X448, X25519};
use ladderdh_hpke::{DhKem, PrivateKey, PublicKey, X448HkdfSha512, X25519HkdfSha256};

use crate::common::*;

macro_rules! against_stock {
    ($($test:ident),*) => {$(
        mod $test {
            against_stock!(@ $test: x25519 X25519HkdfSha256, p256 DhP256HkdfSha256,
                p384 DhP384HkdfSha384, p521 DhP521HkdfSha512);
        }
    )*};
    (@ $test:ident: $($curve:ident $kem:ident),*) => {$(
        #[test]
        fn $curve() {
            super::$test::<ladderdh_hpke::$kem, hpke::kem::$kem>();
        }
    )*};
}

against_stock!(the_same_keys, both_ways_in_each_mode, the_same_refusals);

fn encoded<K: Kem>((private, public): Pair<K>) -> [Vec<u8>; 3] {
    [&private.to_bytes()[..], &public.to_bytes(), &K::sk_to_pk(&private).to_bytes()].map(Vec::from)
}

fn reread<T: Deserializable>(bytes: &[u8]) -> Result<Vec<u8>, HpkeError> {
    let mut written = vec![0; T::size()];
    T::from_bytes(bytes)?.write_exact(&mut written);
    Ok(written)
}

fn the_same_keys<Ours: DhKem, Stock: Kem>() {
    assert_eq!(Ours::KEM_ID, Stock::KEM_ID);
    for len in [0, 1, 32, 66, 200] {
        let ikm = vec![len; len.into()];
        assert_eq!(
            encoded::<Ours>(Ours::derive_keypair(&ikm)),
            encoded::<Stock>(Stock::derive_keypair(&ikm))
        );
    }
    assert_eq!(
        encoded::<Ours>(Ours::gen_keypair_with_rng(&mut Replay(&[9; 66]))),
        encoded::<Stock>(Stock::gen_keypair_with_rng(&mut Replay(&[9; 66])))
    );
    let (private, public) = pair::<Ours>(1);
    assert!(private == private.clone() && private != pair::<Ours>(2).0);
    assert!(public == public.prepared() && public != pair::<Ours>(2).1);
}

fn both_ways_in_each_mode<Ours: DhKem, Stock: Kem>() {
    let ([recipient, sender], [stock_recipient, stock_sender]) =
        ([1, 2].map(pair::<Ours>), [1, 2].map(pair::<Stock>));
    let prepared = [&recipient.1, &sender.1].map(PublicKey::prepared);
    for mode in MODES {
        let theirs = seal::<Stock>(&mode.sending(&stock_sender), &stock_recipient.1, 3).unwrap();
        for [to, from] in [[&recipient.1, &sender.1], prepared.each_ref()] {
            assert_eq!(seal::<Ours>(&mode.sending(&sender), to, 3).as_ref(), Ok(&theirs));
            let opened = open::<Ours>(&mode.receiving(from), &recipient.0, &theirs);
            assert_eq!(opened.unwrap(), PLAINTEXT);
        }
        let ours = seal::<Ours>(&mode.sending(&sender), &recipient.1, 4).unwrap();
        let opened = open::<Stock>(&mode.receiving(&stock_sender.1), &stock_recipient.0, &ours);
        assert_eq!(opened.unwrap(), PLAINTEXT);
    }
}

/// What comes of `key` in each place where a public key can stand.
fn outcomes<K: Kem>(key: &[u8]) -> [Result<Vec<u8>, HpkeError>; 4] {
    let [recipient, sender] = [1, 2].map(pair::<K>);
    let sealed = seal::<K>(&Mode::Auth.sending(&sender), &recipient.1, 3).unwrap();
    let public = K::PublicKey::from_bytes(key);
    let as_recipient =
        public.clone().and_then(|key| seal::<K>(&Mode::Auth.sending(&sender), &key, 3));
    let as_sender =
        public.and_then(|key| open::<K>(&Mode::Auth.receiving(&key), &recipient.0, &sealed));
    let as_enc = open::<K>(&Mode::Auth.receiving(&sender.1), &recipient.0, &(key.into(), sealed.1));
    [reread::<K::PublicKey>(key), as_recipient.map(|sealed| sealed.1), as_sender, as_enc]
}

fn the_same_refusals<Ours: DhKem, Stock: Kem>() {
    for key in spoiled(&pair::<Ours>(3).1.to_bytes()) {
        assert_eq!(outcomes::<Ours>(&key), outcomes::<Stock>(&key), "{key:02x?}");
    }
    let len = Ours::PrivateKey::size();
    for key in [vec![], vec![0; len], vec![1; len], vec![2; len], vec![0xff; len], vec![1; len + 1]]
    {
        assert_eq!(reread::<Ours::PrivateKey>(&key), reread::<Stock::PrivateKey>(&key));
    }
}

#[test]
fn x448_keys_are_clamped_and_low_order_is_refused() {
    type K = X448HkdfSha512;
    let clamped = |byte| reread::<PrivateKey<K>>(&[byte; 56]).unwrap();
    assert_eq!(clamped(0xff), [&[0xfc][..], &[0xff; 55]].concat());
    assert_eq!(clamped(0), [&[0; 55][..], &[0x80]].concat());

    let (ours, zero) = (pair::<K>(1), PublicKey::from(ladderdh::PublicKey::<X448>::from([0; 56])));
    assert_eq!(
        seal::<K>(&Mode::Base.sending(&ours), &zero.prepared(), 2),
        Err(HpkeError::EncapError)
    );
    let opened = open::<K>(&Mode::Base.receiving(&zero), &ours.0, &(vec![0; 56], vec![0; 16]));
    assert_eq!(opened, Err(HpkeError::DecapError));
}

#[test]
fn the_x448_key_that_is_0_modulo_the_order_is_refused() {
    type K = X448HkdfSha512;
    let four_orders = "cc1361ad4a0ae38d543d1637ca09b38540da58bb266d3b11a78f28f3\
                       fdffffffffffffffffffffffffffffffffffffffffffffffffffffff";
    let mut key: [u8; 56] = hex::decode(four_orders).unwrap().try_into().unwrap();
    let converted = PrivateKey::<K>::from(SecretKey::<X448>::from(key));
    let sealed = seal::<K>(&hpke::OpModeS::Base, &K::sk_to_pk(&converted), 1);
    assert_eq!(sealed, Err(HpkeError::EncapError));

    assert_eq!(reread::<PrivateKey<K>>(&key), Err(HpkeError::ValidationError));
    // Clamping undoes these changes, but not the last.
    (key[0], key[55]) = (key[0] | 3, key[55] & 0x7f);
    assert_eq!(reread::<PrivateKey<K>>(&key), Err(HpkeError::ValidationError));
    key[0] ^= 4;
    assert!(reread::<PrivateKey<K>>(&key).is_ok());
}

#[test]
fn the_librarys_keys_convert_and_no_secret_is_shown() {
    let secret = SecretKey::<X25519>::from([0xff; 32]);
    let public = PublicKey::from(secret.public_key());
    let private = PrivateKey::from(secret);
    assert_eq!(X25519HkdfSha256::sk_to_pk(&private), public);
    assert_eq!(PrivateKey::from_bytes(&[0xff; 32]).as_ref(), Ok(&private));
    let shown = format!("{private:?}");
    assert!(!shown.contains("ffff") && !shown.contains("255, "), "{shown}");
}

/// The keying material is that of draft-ietf-hpke-hpke-04, appendix D.1.
#[test]
fn a_candidate_out_of_range_is_followed_by_the_next() {
    let ikm = b"hpke-edge-p256-rejection\x00\x00\x00\x01\xc6\xbe\x4c\xe7";
    let ours = ladderdh_hpke::DhP256HkdfSha256::derive_keypair(ikm).0.to_bytes();
    assert_eq!(ours, hpke::kem::DhP256HkdfSha256::derive_keypair(ikm).0.to_bytes());
    assert_eq!(
        hex::encode(ours),
        "d9cbff7adaa1c604a2e4fcfb762c9e1c5ed7d2e33b15fcad4c6c3f23a9637325"
    );
}
