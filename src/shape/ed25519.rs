//! Points as in RFC 8032, mapped to Curve25519. They are public, so the time may depend on them.

use crate::arch::Portable;
use crate::error::PointError;
use crate::field::sqrt::public_sqrt;
use crate::field::{FieldElement, Fields, Loose, Prime, Prime25519, divide};
use crate::ladder::affine::make_finite;
use crate::uint::Uint;

type Element = <Prime25519 as Fields>::Portable;

/// The u-coordinate of an encoded Ed25519 point.
pub fn to_montgomery(encoded: &[u8; 32]) -> Result<[u8; 32], PointError> {
    let load = |value: &Uint| Element::splat(Portable, value);
    let y = Uint::from_le_bytes(encoded).truncate(Prime25519::BITS);
    if !y.is_less(&Prime25519::P) {
        return Err(PointError::CoordinateOutOfRange);
    }
    let (y, one) = (load(&y), Element::one(Portable));

    // x² = (y² − 1)/(d·y² + 1), with d = −121665/121666. A quotient is a square if the product is.
    let y_squared = y.loose().square();
    let [d_above, d_below] = [121665, 121666].map(|small| load(&Uint::small(small)));
    let numerator = y_squared.sub(&one).mul(&d_below.loose());
    let denominator = d_below.sub(&y_squared.loose().mul(&d_above.loose()));
    let root = public_sqrt(&numerator.loose().mul(&denominator)).ok_or(PointError::NotOnCurve)?;
    let x_is_odd = encoded[31] >> 7 == 1;
    if x_is_odd && root.to_uint() == Uint::ZERO {
        return Err(PointError::NotOnCurve);
    }

    let (mut above, mut below) = (one.add(&y).tight().to_uint(), one.sub_tight(&y).to_uint());
    // The identity gives u = 0.
    make_finite(&mut above, &mut below);
    let mut u = [0; 32];
    divide::<Prime25519>(&above, &below).write_le_bytes(&mut u);
    Ok(u)
}
