//! graviola, aws-lc-rs, x25519-dalek, purecrypto and crrl.

use aws_lc_rs::agreement;
use graviola::key_agreement::{p256, p384, x25519};
use ladderdh::Backend;

use super::{Contender, Operation, array};
use crate::inputs::Inputs;

pub fn graviola(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    // The two modules have the same functions, but no trait in common.
    macro_rules! nist {
        ($curve:ident) => {{
            let load = |bytes: &[u8]| $curve::StaticPrivateKey::from_bytes(bytes).unwrap();
            Contender::library(
                "graviola",
                (inputs, operation),
                load,
                |secret, peer, sink| {
                    let peer = $curve::PublicKey::from_x962_uncompressed(peer).unwrap();
                    sink(&secret.diffie_hellman(&peer).unwrap().0);
                },
                move |secret, sink| sink(&load(secret).public_key_uncompressed()),
            )
        }};
    }
    let load = |bytes: &[u8]| x25519::StaticPrivateKey::from_array(&array(bytes));
    match inputs.curve {
        "X25519" => Some(Contender::library(
            "graviola",
            (inputs, operation),
            load,
            |secret, peer, sink| {
                let peer = x25519::PublicKey::from_array(&array(peer));
                sink(&secret.diffie_hellman(&peer).unwrap().0);
            },
            move |secret, sink| sink(&load(secret).public_key().as_bytes()),
        )),
        "P-256" => Some(nist!(p256)),
        "P-384" => Some(nist!(p384)),
        _ => None,
    }
}

fn aws_lc_algorithm(curve: &str) -> Option<&'static agreement::Algorithm> {
    match curve {
        "X25519" => Some(&agreement::X25519),
        "P-256" => Some(&agreement::ECDH_P256),
        "P-384" => Some(&agreement::ECDH_P384),
        "P-521" => Some(&agreement::ECDH_P521),
        _ => None,
    }
}

/// Loading a NIST secret computes its public key twice, as a check. Drawing one does it once.
pub fn aws_lc_generate(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    let algorithm = aws_lc_algorithm(inputs.curve).filter(|_| !operation.is_exchange())?;
    let contender = Contender::single("aws-lc-rs generate", |_, sink| {
        let secret = agreement::PrivateKey::generate(algorithm).unwrap();
        sink(secret.compute_public_key().unwrap().as_ref());
    });
    Some(contender.with_own_keys())
}

pub fn aws_lc(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    let algorithm = aws_lc_algorithm(inputs.curve)?;
    let load = |bytes: &[u8]| agreement::PrivateKey::from_private_key(algorithm, bytes).unwrap();
    Some(Contender::library(
        "aws-lc-rs",
        (inputs, operation),
        load,
        |secret, peer, sink| {
            let peer = agreement::UnparsedPublicKey::new(algorithm, peer);
            let agreed = agreement::agree(secret, peer, (), |shared| {
                sink(shared);
                Ok(())
            });
            agreed.unwrap();
        },
        move |secret, sink| sink(load(secret).compute_public_key().unwrap().as_ref()),
    ))
}

pub fn dalek(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    let load = |bytes: &[u8]| x25519_dalek::StaticSecret::from(array(bytes));
    (inputs.curve == "X25519").then(|| {
        Contender::library(
            "x25519-dalek",
            (inputs, operation),
            load,
            |secret, peer, sink| sink(secret.diffie_hellman(&array(peer).into()).as_bytes()),
            move |secret, sink| sink(x25519_dalek::PublicKey::from(&load(secret)).as_bytes()),
        )
    })
}

/// It is a rival only where it can run its IFMA ladder.
pub fn purecrypto(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    let load = |bytes: &[u8]| purecrypto::ec::x25519::X25519PrivateKey::from_bytes(array(bytes));
    let has_ifma = Backend::available().any(|backend| backend == Backend::Ifma);
    (inputs.curve == "X25519" && has_ifma).then(|| {
        Contender::library(
            "purecrypto",
            (inputs, operation),
            load,
            |secret, peer, sink| sink(&secret.diffie_hellman(&array(peer)).unwrap()),
            move |secret, sink| sink(&load(secret).public_key()),
        )
    })
}

pub fn crrl(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    (inputs.curve == "X448").then(|| {
        Contender::library(
            "crrl",
            (inputs, operation),
            array,
            |secret, peer, sink| sink(&crrl::x448::x448(&array(peer), secret)),
            |secret, sink| sink(&crrl::x448::x448_base(&array(secret))),
        )
    })
}
