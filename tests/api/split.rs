//! The split of a scalar, and the parity that a shared secret keeps.

use ladderdh::{AnySharedSecret, PublicKey, Secp256k1, SecretKey, SharedSecret, batch};
use num_bigint::BigInt;

use crate::cases::{self, Exchange};
use crate::model::{Weierstrass, int, power_of_two};

/// The shared point as libsecp256k1 has it, compressed.
fn their_point(secret: &[u8], peer: &[u8]) -> Vec<u8> {
    let secret = secp256k1::SecretKey::from_secret_bytes(secret.try_into().unwrap()).unwrap();
    let peer = secp256k1::PublicKey::from_slice(peer).unwrap();
    let xy = secp256k1::ecdh::shared_secret_point(&peer, &secret);
    [&[2 + xy[63] % 2], &xy[..32]].concat()
}

/// Each as k₁ + k₂λ, with its kind.
fn edge_scalars(order: &BigInt) -> Vec<(&'static str, BigInt)> {
    // The basis of the pairs that stand for zero is (a, −b) and (a + b, a).
    let (a, b) =
        (int(0x3086d221a7d46bcde86c90e49284eb15u128), int(0xe4437ed6010e88286f547fa90abfe4c3u128));
    let lambda = &a * b.modinv(order).unwrap();
    let mut pairs = Vec::new();
    let large = [power_of_two(64), power_of_two(127), power_of_two(128) - 1, a.clone(), b.clone()];
    for half in [1, 2, 3, 31, 32, 33].map(int).into_iter().chain(large) {
        pairs.push(("a half is zero", half.clone(), int(0)));
        pairs.push(("a half is zero", int(0), half.clone()));
        pairs.push(("opposite halves", half.clone(), -&half));
        pairs.push(("equal halves", half.clone(), half));
    }
    // Where the choice of the nearby point of the lattice changes: at thirds and halves of the basis.
    for (i, j) in [0, 2, 3, 4].into_iter().flat_map(|i| [0, 2, 3, 4].map(|j| (i, j))) {
        for (first, second) in [(1, 0), (0, 1), (-1, -1)] {
            let (k1, k2): (BigInt, BigInt) = (i * &a + j * (&a + &b), j * &a - i * &b);
            pairs.push(("at the bounds", k1 / 6 + first, k2 / 6 + second));
        }
    }
    // The last sum is of equal points if the scalar is twice its last two digits.
    for first in (-31..32).step_by(2) {
        pairs.extend(
            [-31, -1, 1, 31].map(|second| ("twice two digits", int(2 * first), int(2 * second))),
        );
    }
    let both_signs = |(kind, k1, k2): (_, BigInt, BigInt)| {
        let scalar = ((k1 + k2 * &lambda) % order + order) % order;
        [(kind, order - &scalar), (kind, scalar)]
    };
    pairs.into_iter().flat_map(both_signs).collect()
}

#[test]
fn edges_of_the_split_agree_with_both_references() {
    let curve = Weierstrass::of::<Secp256k1>();
    let point = curve.multiply(&int(352), &curve.base);
    let peer = curve.encode(&curve.affine(&point));
    let exchange = |(kind, scalar): (_, BigInt)| {
        let (secret, product) = (curve.field.to_be(&scalar), curve.multiply(&scalar, &point));
        let shared = curve.encode_compressed(&curve.affine(&product));
        assert_eq!(shared, their_point(&secret, &peer));
        Exchange { kind, secret, peer: peer.clone(), shared: Some(shared[1..].to_vec()) }
    };
    let cases = Vec::from_iter(edge_scalars(&curve.order).into_iter().map(exchange));
    cases::check_exchanges::<Secp256k1>(&cases);
}

#[test]
fn every_route_keeps_the_parity_of_y() {
    let secrets = cases::secrets::<Secp256k1>(19);
    let peer: PublicKey<Secp256k1> = SecretKey::from_bytes(&[3; 32]).unwrap().public_key();
    let expected =
        Vec::from_iter(secrets.iter().map(|it| their_point(it.as_bytes(), peer.as_bytes())));
    let kinds =
        secrets.iter().zip(&expected).map(|(secret, point)| (secret.as_bytes()[31] % 2, point[0]));
    assert_eq!(std::collections::BTreeSet::from_iter(kinds).len(), 4);

    for backend in ladderdh::Backend::available() {
        let engine = ladderdh::Engine::new(backend).unwrap();
        let (prepared, each) = (engine.prepare(&peer), || secrets.iter());
        let from_the_wire = each().map(|secret| (secret, batch::Encoded(peer.to_compressed())));
        let routes: [Vec<SharedSecret<Secp256k1>>; 6] = [
            each().map(|secret| engine.diffie_hellman(secret, &peer).unwrap()).collect(),
            engine.diffie_hellman_batch(from_the_wire).map(Result::unwrap).collect(),
            each().map(|secret| engine.encapsulate(secret, &peer).unwrap().1).collect(),
            engine
                .encapsulate_batch(each().map(|it| (it, &peer)))
                .map(|both| both.unwrap().1)
                .collect(),
            each().map(|secret| prepared.diffie_hellman(secret).unwrap()).collect(),
            prepared.encapsulate_batch(each()).map(|both| both.unwrap().1).collect(),
        ];
        for (route, results) in routes.iter().enumerate() {
            let points = Vec::from_iter(results.iter().map(|shared| {
                let any = AnySharedSecret::from(shared.clone()).clone();
                assert_eq!(any.as_bytes(), &shared.as_compressed_point()[1..]);
                let shared = SharedSecret::<Secp256k1>::try_from(any).unwrap();
                let point =
                    PublicKey::<Secp256k1>::from_bytes(shared.as_compressed_point()).unwrap();
                assert_eq!(shared.as_uncompressed_point(), point.as_array());
                shared.as_compressed_point().to_vec()
            }));
            assert_eq!(points, expected, "{backend}, route {route}");
        }
    }
}
