//! Each message of a batch gets the result that it would get alone.

use hpke::aead::ChaCha20Poly1305;
use hpke::kdf::HkdfSha256;
use hpke::{Deserializable, HpkeError, OpModeR, Serializable};
use ladderdh_hpke::*;

use crate::common::*;

fn assert_as_alone<K: DhKem>(
    mode: &OpModeR<K>,
    key: &PrivateKey<K>,
    sealed: &[Sealed],
) -> Vec<Result<Vec<u8>, HpkeError>> {
    let alone: Vec<_> = sealed.iter().map(|sealed| open(mode, key, sealed)).collect();

    let messages = sealed.iter().map(|(encapped_key, ciphertext)| Message {
        encapped_key,
        info: INFO,
        ciphertext,
        aad: AAD,
    });
    let messages: Vec<_> = messages.collect();
    let opened = open_batch::<ChaCha20Poly1305, HkdfSha256, K>(mode, key, &messages);
    assert_eq!(opened.collect::<Vec<_>>(), alone);

    let senders: Vec<_> = sealed.iter().map(|(enc, _)| (enc, INFO)).collect();
    let contexts = setup_receiver_batch::<ChaCha20Poly1305, HkdfSha256, K>(mode, key, &senders);
    let opened =
        contexts.zip(sealed).map(|(context, (_, ciphertext))| context?.open(ciphertext, AAD));
    assert_eq!(opened.collect::<Vec<_>>(), alone);
    alone
}

fn bad_messages_fail_alone<K: DhKem>() {
    let [recipient, sender] = [0, 1].map(pair::<K>);
    for mode in MODES {
        let sending = mode.sending(&sender);
        let mut sealed: Vec<_> =
            (2..39).map(|seed| seal::<K>(&sending, &recipient.1, seed).unwrap()).collect();
        let spoiled = spoiled(&sealed[0].0);
        let good = sealed.len() - spoiled.len() - 2;
        sealed.iter_mut().step_by(4).zip(spoiled).for_each(|(sealed, enc)| sealed.0 = enc);
        sealed[1].1[0] ^= 1;
        sealed[33].1.clear();

        let [mode, prepared] = [&sender.1, &sender.1.prepared()].map(|key| mode.receiving(key));
        let results = assert_as_alone(&mode, &recipient.0, &sealed);
        assert_eq!(assert_as_alone(&prepared, &recipient.0, &sealed[..4]), results[..4]);
        assert_eq!(results.iter().flatten().filter(|text| *text == PLAINTEXT).count(), good);
        assert_eq!(assert_as_alone(&mode, &recipient.0, &[]), []);
    }
}

#[test]
fn on_the_x_curves() {
    bad_messages_fail_alone::<X25519HkdfSha256>();
    bad_messages_fail_alone::<X448HkdfSha512>();
}

#[test]
fn on_the_nist_curves() {
    bad_messages_fail_alone::<DhP256HkdfSha256>();
    bad_messages_fail_alone::<DhP384HkdfSha384>();
    bad_messages_fail_alone::<DhP521HkdfSha512>();
}

#[test]
fn a_sender_of_low_order_fails_every_message() {
    type K = X25519HkdfSha256;
    let (private, public) = pair::<K>(0);
    let mode = OpModeR::<K>::Auth(PublicKey::from_bytes(&[0; 32]).unwrap());
    let sealed = [(public.to_bytes().to_vec(), vec![0; 16]), (vec![9], vec![])];
    assert_eq!(
        assert_as_alone(&mode, &private, &sealed),
        [Err(HpkeError::DecapError), Err(HpkeError::IncorrectInputLength(32, 1))]
    );
}

#[test]
fn each_message_has_its_own_info_and_aad() {
    type K = X25519HkdfSha256;
    let recipient = pair::<K>(0);
    let (encapped_key, ciphertext) =
        &seal::<K>(&Mode::Base.sending(&recipient), &recipient.1, 1).unwrap();
    let good = Message { encapped_key, info: INFO, ciphertext, aad: AAD };
    let messages = [Message { info: b"", ..good }, good, Message { aad: b"", ..good }];
    let opened =
        open_batch::<ChaCha20Poly1305, HkdfSha256, K>(&OpModeR::Base, &recipient.0, &messages);
    assert!(opened.eq([
        Err(HpkeError::OpenError),
        Ok(PLAINTEXT.into()),
        Err(HpkeError::OpenError)
    ]));
}
