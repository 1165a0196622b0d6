//! The adapter's calls leave no secret on the stack or in freed memory.

use hkdf::hmac::EagerHash;
use hkdf::{Hkdf, HkdfExtract};
use hpke::aead::{Aead, AesGcm256, ChaCha20Poly1305};
use hpke::kdf::HkdfSha512;
use hpke::{Deserializable, Kem, OpModeR, OpModeS, Serializable};
use ladderdh::{Curve, SecretKey};
use ladderdh_hpke::*;
use sha2::{Sha256, Sha512};

use crate::common::Replay;
use crate::freed_blocks::{freed_by, holds, stack_after};

/// Keying material that nothing else in memory looks like.
fn ikm<K: Kem>(seed: u8) -> Vec<u8> {
    let mut ikm = vec![0; K::PrivateKey::size()];
    Hkdf::<Sha256>::new(None, &[seed]).expand(b"", &mut ikm).unwrap();
    ikm
}

fn extract<H: EagerHash>(salt: &[u8], parts: &[&[u8]]) -> (Vec<u8>, Hkdf<H>) {
    let mut extract = HkdfExtract::<H>::new(Some(salt));
    extract.input_ikm(&[b"HPKE-v1", &parts.concat()[..]].concat());
    let (key, hkdf) = extract.finalize();
    (key.to_vec(), hkdf)
}

/// Every secret of one message in `Auth` mode, from the ephemeral key 0 and the sender 1 to the
/// recipient 2, up to the KEM's shared secret, which comes last.
fn secrets<K: Kem, C: Curve, H: EagerHash>() -> Vec<Vec<u8>> {
    let suite = [b"KEM", &K::KEM_ID.to_be_bytes()[..]].concat();
    let ikms = [0, 1, 2].map(ikm::<K>);
    let pairs = ikms.each_ref().map(|ikm| K::derive_keypair(ikm));
    let keys = pairs.each_ref().map(|pair| SecretKey::<C>::from_bytes(&pair.0.to_bytes()).unwrap());
    let dh = [0, 1].map(|at| keys[at].diffie_hellman(&keys[2].public_key()).unwrap());
    let sender = Some((&pairs[1].0, &pairs[1].1));
    let (shared, _) = K::encap_with_rng(&pairs[2].1, sender, &mut Replay(&ikms[0])).unwrap();

    let mut all = ikms.to_vec();
    all.extend(ikms.iter().map(|ikm| extract::<H>(&[], &[&suite, b"dkp_prk", ikm]).0));
    all.extend(keys.iter().map(|key| key.as_bytes().to_vec()));
    all.extend(dh.iter().map(|dh| dh.as_bytes().to_vec()));
    all.push(extract::<H>(&[], &[&suite, b"eae_prk", dh[0].as_bytes(), dh[1].as_bytes()]).0);
    all.push(shared.0.to_vec());
    all
}

/// The secret of the key schedule, and the AEAD's key.
fn schedule<A: Aead, K: Kem>(shared: &[u8]) -> [Vec<u8>; 2] {
    let suite =
        [&b"HPKE"[..], &K::KEM_ID.to_be_bytes(), &[0, 3], &A::AEAD_ID.to_be_bytes()].concat();
    let hash = |label: &[u8]| extract::<Sha512>(&[], &[&suite, label]).0;
    let context = [vec![2], hash(b"psk_id_hash"), hash(b"info_hash")].concat();
    let ((secret, hkdf), mut key) = (extract::<Sha512>(shared, &[&suite, b"secret"]), vec![0; 32]);
    hkdf.expand_multi_info(&[&[0, 32], b"HPKE-v1", &suite, b"key", &context], &mut key).unwrap();
    [secret, key]
}

/// Which of `secrets` `work` leaves: as bytes, as a hash's words, or as HMAC's padded keys.
fn left_by(secrets: &[Vec<u8>], work: impl FnOnce() + Send) -> Vec<usize> {
    let (((), freed), stack) = stack_after(|| freed_by(work));
    let mut memory = [freed, stack].concat();
    // Most of it is wiped, and no secret has a long run of zeros.
    let mut zeros = 0;
    memory.retain(|&byte| {
        zeros = if byte == 0 { zeros + 1 } else { 0 };
        zeros <= 16
    });
    let is_left = |secret: &[u8]| {
        let swapped =
            |width| secret.chunks(width).flat_map(|word| word.iter().rev()).copied().collect();
        let padded = |pad: u8| secret.iter().map(|byte| byte ^ pad).collect();
        let forms: [Vec<u8>; 5] =
            [secret.into(), swapped(4), swapped(8), padded(0x36), padded(0x5c)];
        forms.iter().any(|form| holds(&memory, form))
    };
    (0..secrets.len()).filter(|&at| is_left(&secrets[at])).collect()
}

fn check<A: Aead, K: DhKem + Send + Sync, C: Curve, H: EagerHash>() {
    let mut secrets = secrets::<K, C, H>();
    secrets.extend(schedule::<A, K>(secrets.last().unwrap()));
    let clean = |call: &str, work: &(dyn Fn() + Sync)| {
        assert_eq!(left_by(&secrets, work), [0; 0], "{}: {call}", C::NAME);
    };

    let [ephemeral, sender, ikm] = [0, 1, 2].map(ikm::<K>);
    let ((private, public), sender) = (K::derive_keypair(&ikm), K::derive_keypair(&sender));
    let bytes = private.to_bytes().to_vec();
    clean("derive_keypair", &|| drop(K::derive_keypair(&ikm)));
    clean("gen_keypair", &|| drop(K::gen_keypair_with_rng(&mut Replay(&ephemeral))));
    clean("from_bytes", &|| assert!(PrivateKey::from_bytes(&bytes).unwrap().clone() == private));
    clean("to_bytes", &|| zeroize::Zeroize::zeroize(&mut private.to_bytes()[..]));

    let mode = OpModeS::Auth(sender.clone());
    let sealed = hpke::single_shot_seal_with_rng::<A, HkdfSha512, K>(
        &mode,
        &public,
        b"",
        b"text",
        b"",
        &mut Replay(&ephemeral),
    );
    let (enc, ciphertext) = sealed.unwrap();
    // A result is borrowed where it lands: its type is hpke's, and a move would copy it.
    for public in [public.prepared(), public] {
        let sender = Some((&sender.0, &sender.1));
        clean("encap", &|| {
            assert!(K::encap_with_rng(&public, sender, &mut Replay(&ephemeral)).is_ok())
        });
    }
    clean("decap", &|| assert!(K::decap(&private, Some(&sender.1), &enc).is_ok()));

    let (mode, encapped_key) = (OpModeR::Auth(sender.1), &enc.to_bytes().to_vec());
    let good = Message { encapped_key, info: b"", ciphertext: &ciphertext, aad: b"" };
    let (forged, cut) = (Message { aad: b"forged", ..good }, Message { encapped_key: b"", ..good });
    for messages in [[forged, cut, good], [good, good, forged], [good, forged, cut]] {
        let batch = || open_batch::<A, HkdfSha512, K>(&mode, &private, &messages);
        clean("open_batch", &|| assert!(batch().collect::<Vec<_>>().iter().any(Result::is_ok)));
        clean("a dropped batch", &|| assert!(batch().next().is_some()));
    }

    // hpke's own steps leave the shared secret and what comes of it, but nothing from before it.
    let left = left_by(&secrets, || {
        drop(hpke::setup_receiver::<A, HkdfSha512, K>(&mode, &private, &enc, b""))
    });
    assert!(left.contains(&(secrets.len() - 1)), "the search misses the AEAD's key: {left:?}");
    assert!(left.iter().all(|&at| at >= secrets.len() - 3), "{left:?}");
}

#[test]
fn x25519() {
    check::<ChaCha20Poly1305, X25519HkdfSha256, ladderdh::X25519, Sha256>();
}

#[test]
fn p256() {
    check::<AesGcm256, DhP256HkdfSha256, ladderdh::P256, Sha256>();
}

#[test]
fn p521() {
    check::<ChaCha20Poly1305, DhP521HkdfSha512, ladderdh::P521, Sha512>();
}
