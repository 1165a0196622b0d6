//! The system's OpenSSL.

use openssl::bn::{BigNum, BigNumContext};
use openssl::ec::{EcGroup, EcKey, EcPoint, PointConversionForm};
use openssl::nid::Nid;
use openssl::pkey::{Id, PKey};
use openssl::pkey_ctx::PkeyCtx;

use super::{Contender, Operation, Sink};
use crate::inputs::{Inputs, PAIRS};

const UNCOMPRESSED: PointConversionForm = PointConversionForm::UNCOMPRESSED;

pub fn montgomery(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    let id = match inputs.curve {
        "X25519" => Id::X25519,
        "X448" => Id::X448,
        _ => return None,
    };
    let load = move |bytes: &[u8]| PKey::private_key_from_raw_bytes(bytes, id).unwrap();
    Some(Contender::library(
        "openssl",
        (inputs, operation),
        |bytes| {
            let mut context = PkeyCtx::new(&load(bytes)).unwrap();
            context.derive_init().unwrap();
            context
        },
        move |context, peer, sink| {
            context.derive_set_peer(&PKey::public_key_from_raw_bytes(peer, id).unwrap()).unwrap();
            let mut shared = [0; 56];
            let len = context.derive(Some(&mut shared)).unwrap();
            sink(&shared[..len]);
        },
        move |secret, sink| sink(&load(secret).raw_public_key().unwrap()),
    ))
}

pub fn nist(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    let nid = match inputs.curve {
        "P-192" => Nid::X9_62_PRIME192V1,
        "P-224" => Nid::SECP224R1,
        "P-256" => Nid::X9_62_PRIME256V1,
        "P-384" => Nid::SECP384R1,
        "P-521" => Nid::SECP521R1,
        _ => return None,
    };
    Some(weierstrass("openssl", nid, inputs, operation))
}

pub fn secp160r1(operation: Operation) -> Contender<'static> {
    static INPUTS: std::sync::LazyLock<Inputs> = std::sync::LazyLock::new(|| {
        let Group { group, mut context } = Group::new(Nid::SECP160R1);
        let keys: Vec<_> = (0..PAIRS).map(|_| EcKey::generate(&group).unwrap()).collect();
        let secrets: Vec<_> = keys.iter().map(|key| key.private_key().to_vec()).collect();
        let points = keys.iter().rev().map(|key| key.public_key());
        Inputs {
            curve: "secp160r1",
            peers: points
                .map(|p| p.to_bytes(&group, UNCOMPRESSED, &mut context).unwrap())
                .collect(),
            peer_secrets: secrets.iter().rev().cloned().collect(),
            secrets,
        }
    });
    weierstrass("openssl secp160r1", Nid::SECP160R1, &INPUTS, operation).with_own_keys()
}

fn weierstrass<'a>(
    name: &str,
    nid: Nid,
    inputs: &'a Inputs,
    operation: Operation,
) -> Contender<'a> {
    let (mut for_exchange, mut for_keygen) = (Group::new(nid), Group::new(nid));
    Contender::library(
        name,
        (inputs, operation),
        scalar,
        move |secret, peer, sink| for_exchange.exchange(secret, peer, sink),
        move |secret, sink| for_keygen.keygen(secret, sink),
    )
}

fn scalar(bytes: &[u8]) -> BigNum {
    let mut scalar = BigNum::from_slice(bytes).unwrap();
    scalar.set_const_time();
    scalar
}

/// The point functions that OpenSSL's ECDH calls, without the cost of its EVP layer.
struct Group {
    group: EcGroup,
    context: BigNumContext,
}

impl Group {
    fn new(nid: Nid) -> Self {
        Self {
            group: EcGroup::from_curve_name(nid).unwrap(),
            context: BigNumContext::new().unwrap(),
        }
    }

    fn exchange(&mut self, secret: &BigNum, peer: &[u8], sink: Sink) {
        let peer = EcPoint::from_bytes(&self.group, peer, &mut self.context).unwrap();
        let mut product = EcPoint::new(&self.group).unwrap();
        product.mul2(&self.group, &peer, secret, &mut self.context).unwrap();
        let bytes = product.to_bytes(&self.group, UNCOMPRESSED, &mut self.context).unwrap();
        sink(&bytes[1..=bytes.len() / 2]);
    }

    fn keygen(&mut self, secret: &[u8], sink: Sink) {
        let mut product = EcPoint::new(&self.group).unwrap();
        product.mul_generator2(&self.group, &scalar(secret), &mut self.context).unwrap();
        sink(&product.to_bytes(&self.group, UNCOMPRESSED, &mut self.context).unwrap());
    }
}
