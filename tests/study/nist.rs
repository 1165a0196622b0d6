//! The textbook methods give the library's public keys.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::Emulated;
use ladderdh::__internals::curve::{Shape, Weierstrass};
use ladderdh::__internals::field::{Fields, Prime, invert};
use ladderdh::__internals::ladder::WeierstrassCurve;
use ladderdh::{Curve, P192, P224, P256, P384, P521, SecretKey};
use study::bigint::NumBigint;
use study::nist::{Doublings, affine, jacobian};
use study::number::Reduced;
use study::workload::secrets;

fn check<C: Curve + WeierstrassCurve>() {
    type Field<C> = <<C as WeierstrassCurve>::Prime as Fields>::Portable;

    let doublings = Doublings::<Field<C>>::new::<C>(Emulated);
    let random = Uint::from_be_bytes(secrets::<C>()[0].as_bytes());
    let ends = [1, 2, 3].map(Uint::small).map(|small| [small, C::ORDER.minus(&small)]);
    for scalar in ends.as_flattened().iter().chain([&random]) {
        let mut secret = vec![0; C::Prime::BYTES];
        scalar.write_be_bytes(&mut secret);
        let public = SecretKey::<C>::from_bytes(&secret).unwrap().public_key();
        let expected = Weierstrass::<C>::point(public.as_bytes());

        assert_eq!(affine::<C, _>(&Reduced::<Field<C>>::zero(Emulated, invert), scalar), expected);
        assert_eq!(jacobian::<C, Field<C>>(Emulated, scalar), expected);
        assert_eq!(doublings.multiply(scalar), expected);
        if *scalar == random {
            assert_eq!(affine::<C, _>(&NumBigint::zero(&C::Prime::P), scalar), expected);
        }
    }
}

#[test]
fn every_method_on_every_curve() {
    check::<P192>();
    check::<P224>();
    check::<P256>();
    check::<P384>();
    check::<P521>();
}
