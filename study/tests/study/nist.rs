//! The textbook methods give the library's public keys.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::Portable;
use ladderdh::__internals::curve::WeierstrassCurve;
use ladderdh::__internals::field::{Fields, Prime, invert};
use ladderdh::__internals::shape::{Shape, WeierstrassShape};
use ladderdh::{Curve, SecretKey};
use study::bigint::NumBigint;
use study::nist::{Doublings, affine, jacobian};
use study::number::Reduced;
use study::workload::secrets;

fn check<C: Curve + WeierstrassCurve>() {
    type Field<C> = <<C as WeierstrassCurve>::Prime as Fields>::Portable;

    let doublings = Doublings::<C, Field<C>>::new(Portable);
    let random = Uint::from_be_bytes(secrets::<C>()[0].as_bytes());
    let ends = [1, 2, 3].map(Uint::small).map(|small| [small, C::ORDER.minus(&small)]);
    for scalar in ends.as_flattened().iter().chain([&random]) {
        let mut secret = vec![0; C::Prime::BYTES];
        scalar.write_be_bytes(&mut secret);
        let public = SecretKey::<C>::from_bytes(&secret).unwrap().public_key();
        let expected = WeierstrassShape::<C>::point(public.as_bytes());

        assert_eq!(affine::<C, _>(&Reduced::<Field<C>>::zero(Portable, invert), scalar), expected);
        assert_eq!(jacobian::<C, Field<C>>(Portable, scalar), expected);
        assert_eq!(doublings.multiply(scalar), expected);
        if *scalar == random {
            assert_eq!(affine::<C, _>(&NumBigint::zero(&C::Prime::P), scalar), expected);
        }
    }
}

#[test]
fn every_method_on_every_nist_curve() {
    each_curve!(C => { montgomery: (), weierstrass: if const { C::A == -3 } { check::<C>() } });
}
