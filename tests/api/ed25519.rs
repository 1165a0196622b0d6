//! X25519 keys from Ed25519 keys.

use ladderdh::{Error, PointError, PublicKey, SecretKey, X25519};
use num_bigint::BigUint;

fn array(digits: &str) -> [u8; 32] {
    hex::decode(digits).unwrap().try_into().unwrap()
}

fn prime() -> BigUint {
    (BigUint::from(1u8) << 255) - 19u8
}

fn encode(number: &BigUint) -> [u8; 32] {
    let bytes = number.to_bytes_le();
    std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))
}

/// RFC 8032, section 7.1, test 1. The secret is the first half of the SHA-512 hash of its seed.
#[test]
fn the_owner_has_the_secret() {
    let mut public = array("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
    let secret = array("357c83864f2833cb427a2ef1c00a013cfdff2768d980c0a3a520f006904de90f");
    let expected = SecretKey::<X25519>::from(secret).public_key();
    assert_eq!(PublicKey::from_ed25519(&public), Ok(expected));
    public[31] ^= 0x80;
    assert_eq!(PublicKey::from_ed25519(&public), Ok(expected));
}

#[test]
fn points_are_told_from_other_bytes() {
    let p = prime();
    let divide = |a: BigUint, b: BigUint| a * b.modpow(&(&p - 2u8), &p) % &p;
    let d = divide(&p - 121665u32, 121666u32.into());
    let mut points = 0;
    for y in (2..66u8).map(|base| BigUint::from(base).modpow(&999u32.into(), &p)) {
        let x_squared = divide(&y * &y - 1u8, &d * &y * &y + 1u8);
        let expected = if x_squared.modpow(&(&p >> 1), &p) == 1u8.into() {
            points += 1;
            Ok(encode(&divide(&y + 1u8, &p + 1u8 - &y)).into())
        } else {
            Err(Error::InvalidPoint(PointError::NotOnCurve))
        };
        assert_eq!(PublicKey::from_ed25519(&encode(&y)), expected);
    }
    assert!((16..48).contains(&points));
}

#[test]
fn points_of_low_order_fail_at_the_exchange() {
    for (y, u) in [(1u8.into(), 0u8), (prime() - 1u8, 0), (0u8.into(), 1)] {
        let peer = PublicKey::from_ed25519(&encode(&y)).unwrap();
        assert_eq!(peer.as_array(), &encode(&u.into()));
        assert_eq!(SecretKey::from([7; 32]).diffie_hellman(&peer).unwrap_err(), Error::LowOrder);
    }
}

#[test]
fn second_encodings_are_refused() {
    let minus_zero = (BigUint::from(1u8) << 255) + 1u8;
    for (y, cause) in
        [(prime(), PointError::CoordinateOutOfRange), (minus_zero, PointError::NotOnCurve)]
    {
        assert_eq!(PublicKey::from_ed25519(&encode(&y)), Err(Error::InvalidPoint(cause)));
    }
}
