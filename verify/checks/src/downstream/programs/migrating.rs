#![deny(deprecated)]

use hkdf::Hkdf;
use ladderdh::{
    AnyEphemeralSecret, Curve, CurveId, EphemeralSecret, Error, P256, PublicKey, Secp256k1,
    SecretKey, X25519,
};
use sha2::{Digest, Sha256};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn kdf(shared: &[u8]) -> Vec<u8> {
    shared.to_vec()
}

/// Our end of an exchange with the key `bytes`: our key, and the derived secret.
fn answer<C: Curve>(bytes: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
    let (secret, peer) = (EphemeralSecret::<C>::generate()?, PublicKey::from_bytes(bytes)?);
    let public = secret.public_key().as_bytes().to_vec();
    Ok((public, kdf(secret.diffie_hellman(&peer)?.as_bytes())))
}

fn encapsulate<C: Curve>(bytes: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
    let peer = PublicKey::<C>::from_bytes(bytes)?;
    let (public, shared) = peer.encapsulate(EphemeralSecret::generate()?)?;
    Ok((public.as_bytes().to_vec(), kdf(shared.as_bytes())))
}

mod with_ring {
    use ring::agreement::{self, EphemeralPrivateKey, UnparsedPublicKey, agree_ephemeral};
    use ring::error::Unspecified;

    use super::kdf;

    /// `peer` answers ring's public key with its own.
    pub fn agree(
        is_nist: bool,
        peer: impl FnOnce(&[u8]) -> Vec<u8>,
    ) -> Result<Vec<u8>, Unspecified> {
        let algorithm = if is_nist { &agreement::ECDH_P256 } else { &agreement::X25519 };
        let rng = ring::rand::SystemRandom::new();
        let secret = EphemeralPrivateKey::generate(algorithm, &rng)?;
        let bytes = peer(secret.compute_public_key()?.as_ref());
        let peer = UnparsedPublicKey::new(algorithm, bytes);
        Ok(agree_ephemeral(secret, &peer, kdf)?)
    }
}

mod with_aws_lc {
    use aws_lc_rs::agreement::{
        self, EphemeralPrivateKey, PrivateKey, UnparsedPublicKey, agree_ephemeral,
    };
    use aws_lc_rs::error::Unspecified;

    pub fn agree(
        is_nist: bool,
        peer: impl FnOnce(&[u8]) -> Vec<u8>,
    ) -> Result<Vec<u8>, Unspecified> {
        let algorithm = if is_nist { &agreement::ECDH_P256 } else { &agreement::X25519 };
        let (rng, error) = (aws_lc_rs::rand::SystemRandom::new(), Unspecified);
        let secret = EphemeralPrivateKey::generate(algorithm, &rng)?;
        let bytes = peer(secret.compute_public_key()?.as_ref());
        let (peer, kdf) =
            (UnparsedPublicKey::new(algorithm, bytes), |shared: &[u8]| Ok(shared.to_vec()));
        Ok(agree_ephemeral(secret, peer, error, kdf)?)
    }

    pub fn stored(
        bytes: &[u8],
        der: &[u8],
        peer: &[u8],
        expected: &[u8],
    ) -> Result<(), Unspecified> {
        use agreement::agree;
        let (algorithm, error) = (&agreement::ECDH_P256, Unspecified);
        for secret in [
            PrivateKey::from_private_key(algorithm, bytes)?,
            PrivateKey::from_private_key_der(algorithm, der)?,
        ] {
            let (peer, kdf) =
                (UnparsedPublicKey::new(algorithm, peer), |shared: &[u8]| Ok(shared == expected));
            assert!(agree(&secret, peer, error, kdf)?);
        }
        Ok(())
    }
}

fn ring_and_aws_lc() -> Result {
    type Answer = fn(&[u8]) -> Result<(Vec<u8>, Vec<u8>)>;
    let answers: [(bool, Answer); 4] = [
        (true, answer::<P256>),
        (true, encapsulate::<P256>),
        (false, answer::<X25519>),
        (false, encapsulate::<X25519>),
    ];
    for (is_nist, answer) in answers {
        let ours = std::cell::Cell::new(None);
        let peer = |theirs: &[u8]| {
            let (public, shared) = answer(theirs).unwrap();
            ours.set(Some(shared));
            public
        };
        assert_eq!(with_ring::agree(is_nist, peer).ok(), ours.take());
        assert_eq!(with_aws_lc::agree(is_nist, peer).ok(), ours.take());
    }
    let curve = CurveId::P256;
    assert_eq!(AnyEphemeralSecret::generate(curve)?.public_key().as_bytes().len(), 65);

    let bytes = &[7; 32];
    let secret: SecretKey<P256> = SecretKey::from_bytes(bytes)?;
    let (der, peer) = (&secret.to_der()?, SecretKey::<P256>::generate()?.public_key());
    let shared = SecretKey::from_der(der)?.diffie_hellman(&peer)?;
    Ok(with_aws_lc::stored(bytes, der, peer.as_bytes(), shared.as_bytes())?)
}

fn rust_crypto() -> Result {
    use p256::elliptic_curve::{Generate, sec1::ToSec1Point};
    use p256::pkcs8::{DecodePrivateKey, DecodePublicKey};
    use rand::Rng;

    let mut rng = rand::rng();
    for theirs in [
        p256::ecdh::EphemeralSecret::generate(),
        p256::ecdh::EphemeralSecret::generate_from_rng(&mut rng),
    ] {
        let point = theirs.public_key();
        let peer = PublicKey::<P256>::from_bytes(point.to_sec1_point(true).as_bytes())?;
        assert_eq!(peer.as_bytes(), point.to_sec1_point(false).as_bytes());
        assert_eq!(peer.to_compressed(), point.to_sec1_point(true).as_bytes());

        let ours = EphemeralSecret::generate_with(|bytes| rng.fill_bytes(bytes))?;
        let public = ours.public_key();
        let (bytes, shared) = (public.as_bytes(), ours.diffie_hellman(&peer)?);
        let their_shared = theirs.diffie_hellman(&p256::PublicKey::from_sec1_bytes(bytes)?);
        assert_eq!(shared.as_bytes(), &their_shared.raw_secret_bytes()[..]);

        let (salt, [mut our_key, mut their_key]) = (Some(&b"salt"[..]), [[0; 16]; 2]);
        Hkdf::<Sha256>::new(salt, shared.as_bytes()).expand(b"", &mut our_key).unwrap();
        their_shared.extract::<Sha256>(salt).expand(b"", &mut their_key).unwrap();
        assert_eq!(our_key, their_key);
    }

    let ours = SecretKey::<P256>::generate()?;
    let text = &ours.to_pem()?;
    let theirs = p256::SecretKey::from_pkcs8_pem(text)?;
    let text = &theirs.to_sec1_pem(Default::default())?;
    assert_eq!(p256::SecretKey::from_sec1_pem(text)?, theirs);
    assert_eq!(SecretKey::<P256>::from_pem(text)?.as_bytes(), ours.as_bytes());
    let text = &ours.public_key().to_pem()?;
    assert_eq!(p256::PublicKey::from_public_key_pem(text)?, theirs.public_key());
    Ok(())
}

/// What the secret `bytes` shares with `point`.
fn on_secp256k1(bytes: [u8; 32], point: &[u8]) -> Result<ladderdh::SharedSecret<Secp256k1>> {
    let (secret, peer) = (SecretKey::from_bytes(&bytes)?, PublicKey::from_bytes(point)?);
    Ok(secret.diffie_hellman(&peer)?)
}

fn with_k256(bytes: [u8; 32], point: &[u8]) -> Result {
    use k256::ecdh::diffie_hellman;
    use k256::elliptic_curve::sec1::ToSec1Point;

    let shared = on_secp256k1(bytes, point)?;
    let secret = k256::SecretKey::from_slice(&bytes)?;
    let peer = k256::PublicKey::from_sec1_bytes(point)?;
    let theirs = diffie_hellman(secret.to_nonzero_scalar(), peer.as_affine());
    assert_eq!(shared.as_bytes(), &theirs.raw_secret_bytes()[..]);
    let theirs = (peer.to_projective() * *secret.to_nonzero_scalar()).to_sec1_point(false);
    assert_eq!(shared.as_uncompressed_point(), theirs.as_bytes());
    Ok(())
}

fn with_secp256k1(bytes: [u8; 32], ours: PublicKey<Secp256k1>) -> Result {
    use secp256k1::ecdh::{SharedSecret, shared_secret_point};
    use secp256k1::{Parity, XOnlyPublicKey};

    let point = ours.as_bytes();
    let shared = on_secp256k1(bytes, point)?;
    let secret = secp256k1::SecretKey::from_secret_bytes(bytes)?;
    let peer = secp256k1::PublicKey::from_slice(point)?;
    assert_eq!(ours.to_compressed(), peer.serialize());
    assert_eq!(*ours.as_array(), peer.serialize_uncompressed());

    let x: [u8; 32] = point[1..33].try_into()?;
    let even: PublicKey<Secp256k1> = PublicKey::from_bytes(&[&[2], &x[..]].concat())?;
    let theirs = XOnlyPublicKey::from_byte_array(x)?.public_key(Parity::Even);
    assert_eq!(*even.as_array(), theirs.serialize_uncompressed());

    let hash = Sha256::digest(shared.as_compressed_point());
    assert_eq!(hash[..], SharedSecret::new(&peer, &secret).to_secret_bytes());
    assert_eq!(shared.as_uncompressed_point()[1..], shared_secret_point(&peer, &secret));
    let theirs = peer.mul_tweak(&secret.into())?.serialize_uncompressed();
    assert_eq!(*shared.as_uncompressed_point(), theirs);
    Ok(())
}

fn dalek() -> Result {
    let ours = SecretKey::<X25519>::generate()?;
    let peer = x25519_dalek::PublicKey::from(*ours.public_key().as_array());
    let shared = |public: x25519_dalek::PublicKey| ours.diffie_hellman(&public.to_bytes().into());
    let secret = x25519_dalek::StaticSecret::random();
    assert_eq!(
        shared(x25519_dalek::PublicKey::from(&secret))?.as_bytes(),
        secret.diffie_hellman(&peer).as_bytes()
    );
    let secret = x25519_dalek::ReusableSecret::random();
    assert_eq!(
        shared(x25519_dalek::PublicKey::from(&secret))?.as_bytes(),
        secret.diffie_hellman(&peer).as_bytes()
    );
    Ok(())
}

/// One line for each row of "What each accepts", without its empty cells.
fn inputs() -> Result {
    let row = |cells: &[bool]| {
        println!(
            "{}",
            Vec::from_iter(cells.iter().map(|&yes| if yes { "Yes" } else { "No" })).join(" ")
        )
    };
    let public = SecretKey::<P256>::generate()?.public_key();
    let koblitz = SecretKey::<Secp256k1>::generate()?.public_key();
    let forms = |point: &[u8], short: [u8; 33], der| {
        let hybrid = [&[4 + short[0]], &point[1..]].concat();
        [short.to_vec(), hybrid, [&[5], &short[1..]].concat(), der]
    };
    let short = public.to_compressed();
    let keys = forms(public.as_bytes(), short, public.to_der()?);
    let koblitz_keys = forms(koblitz.as_bytes(), koblitz.to_compressed(), koblitz.to_der()?);
    for (key, koblitz) in keys.into_iter().zip(koblitz_keys) {
        let ours = PublicKey::<P256>::from_bytes(&key).is_ok();
        assert_eq!(PublicKey::<Secp256k1>::from_bytes(&koblitz).is_ok(), ours);
        row(&[
            ours,
            with_ring::agree(true, |_| key.clone()).is_ok(),
            with_aws_lc::agree(true, |_| key.clone()).is_ok(),
            p256::PublicKey::from_sec1_bytes(&key).is_ok(),
            k256::PublicKey::from_sec1_bytes(&koblitz).is_ok(),
            secp256k1::PublicKey::from_slice(&koblitz).is_ok(),
        ]);
    }
    assert!(PublicKey::<P256>::from_uncompressed(&short).is_err());

    row(&[
        SecretKey::<P256>::from_bytes(&[7; 31]).is_ok(),
        aws_lc_rs::agreement::PrivateKey::from_private_key(
            &aws_lc_rs::agreement::ECDH_P256,
            &[7; 31],
        )
        .is_ok(),
        p256::SecretKey::from_slice(&[7; 24]).is_ok(),
        k256::SecretKey::from_slice(&[7; 24]).is_ok(),
    ]);
    assert!(p256::SecretKey::from_slice(&[7; 23]).is_err());
    assert!(k256::SecretKey::from_slice(&[7; 23]).is_err());

    row(&[
        answer::<X25519>(&[0; 32]).is_ok(),
        with_ring::agree(false, |_| vec![0; 32]).is_ok(),
        with_aws_lc::agree(false, |_| vec![0; 32]).is_ok(),
        !x25519_dalek::StaticSecret::random().diffie_hellman(&[0; 32].into()).was_contributory(),
    ]);
    Ok(())
}

#[link(name = "sodium")]
unsafe extern "C" {
    safe fn sodium_init() -> i32;
    safe fn crypto_sign_ed25519_pk_to_curve25519(x25519: &mut [u8; 32], ed25519: &[u8; 32]) -> i32;
    safe fn crypto_sign_ed25519_sk_to_curve25519(x25519: &mut [u8; 32], ed25519: &[u8; 64]) -> i32;
}

fn libsodium() -> Result {
    assert!(sodium_init() >= 0);
    let (pair, mut theirs) = (ed25519_dalek::SigningKey::from_bytes(&[7; 32]), [0; 32]);
    let secret = SecretKey::<X25519>::from(pair.to_scalar_bytes());
    assert_eq!(crypto_sign_ed25519_sk_to_curve25519(&mut theirs, &pair.to_keypair_bytes()), 0);
    assert_eq!(SecretKey::<X25519>::from(theirs).public_key(), secret.public_key());
    let public = pair.verifying_key().to_bytes();
    assert_eq!(crypto_sign_ed25519_pk_to_curve25519(&mut theirs, &public), 0);
    assert_eq!([PublicKey::from_ed25519(&public)?, theirs.into()], [secret.public_key(); 2]);

    // The base point has y = 4/5. Adding the point of order 2 negates that, and y = 0 has order 4.
    let ([mut base, mut mixed], low) = ([[0x66; 32], [0x99; 32]], [0; 32]);
    (base[0], mixed[0], mixed[31]) = (0x58, 0x95, 0x19);
    let verdicts =
        [base, mixed, low].map(|key| crypto_sign_ed25519_pk_to_curve25519(&mut theirs, &key));
    assert_eq!(verdicts, [0, -1, -1]);
    let shared = |key| secret.diffie_hellman(&PublicKey::from_ed25519(key).unwrap());
    assert_eq!(shared(&mixed)?.as_bytes(), shared(&base)?.as_bytes());
    assert_eq!(shared(&low).unwrap_err(), Error::LowOrder);
    Ok(())
}

fn main() -> Result {
    ring_and_aws_lc()?;
    rust_crypto()?;
    // Enough keys that y has each parity, in the peer and in the shared point.
    for byte in 1..=8 {
        let peer = SecretKey::<Secp256k1>::from_bytes(&[byte; 32])?.public_key();
        with_k256([7; 32], peer.as_bytes())?;
        with_secp256k1([7; 32], peer)?;
    }
    dalek()?;
    libsodium()?;
    inputs()
}
