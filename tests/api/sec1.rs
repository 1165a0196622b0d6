//! Validation and encodings on the NIST curves.

use ladderdh::{Curve, Error, PointError, PublicKey, SecretKey};

use crate::cases;
use crate::keys::assert_names;
use crate::model::{Point, Weierstrass, int, power_of_two};

pub fn secrets_out_of_range_are_refused<C: Curve>() {
    let curve = Weierstrass::of::<C>();
    let (n, limit) = (&curve.order, power_of_two(8 * C::SECRET_LEN as u64));
    let load = |scalar| SecretKey::<C>::from_bytes(&curve.field.to_be(&scalar));
    // A step from n in each bit, so that every word of the comparison decides once.
    for step in (0..8 * C::SECRET_LEN as u64).map(power_of_two) {
        if step < *n {
            assert_eq!(load(n - &step).unwrap().as_bytes(), curve.field.to_be(&(n - &step)));
        }
        if n + &step < limit {
            assert_eq!(load(n + &step).unwrap_err(), Error::SecretOutOfRange);
        }
    }
    for scalar in [int(0), n.clone(), curve.field.p.clone(), limit - 1] {
        assert_eq!(load(scalar).unwrap_err(), Error::SecretOutOfRange);
    }
    assert_names(&Error::SecretOutOfRange, "order");
}

pub fn bad_points_are_refused_by_cause<C: Curve>() {
    let curve = Weierstrass::of::<C>();
    let p = &curve.field.p;
    let refuses = |bytes: Vec<u8>, cause: PointError, mention: &str| {
        let error = PublicKey::<C>::from_bytes(&bytes).unwrap_err();
        assert_eq!(error, Error::InvalidPoint(cause), "{}", hex::encode(&bytes));
        assert_names(&error, mention);
    };
    let good = curve.affine(&curve.base);

    refuses(vec![0], PointError::Infinity, "infinity");

    for (encoding, prefixes) in
        [(curve.encode(&good), 4..=4), (curve.encode_compressed(&good), 2..=3)]
    {
        for prefix in (0..=255).filter(|prefix| !prefixes.contains(prefix)) {
            let bytes = [&[prefix], &encoding[1..]].concat();
            refuses(bytes, PointError::Prefix(prefix), &format!("{prefix:02x}"));
        }
    }

    // Reduced modulo p, the first two would be on the curve.
    let [small_x, its_y] = curve.affine(&(0..).find_map(|x| curve.with_x(&int(x))).unwrap());
    let [its_x, small_y] = curve.affine(&(1..).find_map(|y| curve.with_y(&int(y))).unwrap());
    let all_ones = power_of_two(8 * C::SHARED_LEN as u64) - 1u8;
    let [x, y] = good;
    let too_large = [
        [small_x + p, its_y],
        [its_x, small_y + p],
        [p.clone(), y.clone()],
        [x.clone(), p.clone()],
        [all_ones.clone(), y.clone()],
        [x.clone(), all_ones],
    ];
    for point in too_large {
        refuses(curve.encode(&point), PointError::CoordinateOutOfRange, "coordinate");
        if point[0] >= *p {
            refuses(
                curve.encode_compressed(&point),
                PointError::CoordinateOutOfRange,
                "coordinate",
            );
        }
    }

    let flipped = (0..p.bits())
        .map(power_of_two)
        .flat_map(|bit| [[&x ^ &bit, y.clone()], [x.clone(), &y ^ &bit]]);
    for point in flipped.chain([[0, 0], [0, 1]].map(|point| point.map(int))) {
        if point.iter().all(|coordinate| coordinate < p) {
            refuses(curve.encode(&point), PointError::NotOnCurve, "curve");
        }
    }

    for x in (0..).map(int).filter(|x| curve.with_x(x).is_none()).take(8) {
        for parity in [0, 1] {
            refuses(
                curve.encode_compressed(&[x.clone(), int(parity)]),
                PointError::NoSuchX,
                "no point",
            );
        }
    }
}

pub fn points_compress<C: Curve>(
    compress: fn(&PublicKey<C>) -> Vec<u8>,
    from_uncompressed: fn(&[u8]) -> Result<PublicKey<C>, Error>,
) {
    let curve = Weierstrass::of::<C>();
    let near_the_ends = (0..16).flat_map(|step| [int(step), &curve.field.p - 1 - step]);
    let edge_x = near_the_ends.clone().filter_map(|x| curve.with_x(&x));
    let edge_y = near_the_ends.filter_map(|y| curve.with_y(&y));
    let points: Vec<Point> =
        edge_x.chain(edge_y).flat_map(|point| [point.negated(), point]).collect();
    assert!(points.len() >= 32);
    for point in points.iter().map(|point| curve.affine(point)) {
        let (long, short) = (curve.encode(&point), curve.encode_compressed(&point));
        let public = PublicKey::<C>::from_bytes(&short).unwrap();
        assert_eq!(public.as_bytes(), long);
        assert_eq!(compress(&public), short);
        assert_eq!(from_uncompressed(&long), Ok(public));
        assert_eq!(from_uncompressed(&short), Err(Error::InvalidPoint(PointError::Compressed)));
    }
    assert_names(&Error::InvalidPoint(PointError::Compressed), "compressed");

    let mut bytes = cases::secrets::<C>(1)[0].public_key().as_bytes().to_vec();
    assert!(matches!(from_uncompressed(&bytes[1..]), Err(Error::Length { .. })));
    bytes[C::PUBLIC_LEN - 1] ^= 1;
    assert_eq!(from_uncompressed(&bytes), Err(Error::InvalidPoint(PointError::NotOnCurve)));
}
