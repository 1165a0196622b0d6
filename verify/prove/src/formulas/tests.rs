use ladderdh::__internals::arch::Portable;
use ladderdh::__internals::field::{FieldElement, Fields, Loose, Prime256, Prime256k1, Prime25519};
use ladderdh::__internals::point::TablePoint;
use ladderdh::__internals::point::weierstrass::Jacobian;
use ladderdh::{P256, Secp256k1, X25519};

use super::field::{Symbolic, big};
use super::tamper::{FAULTY, OPERATIONS};
use super::value::{start_modulo, unknown};
use super::*;
use crate::report::verdict_of;

#[test]
fn a_fault_in_any_one_operation_is_refuted() {
    let x25519 = [montgomery::formulas::<X25519>(), edwards::formulas::<X25519>()];
    let p256 = [weierstrass::formulas::<P256>(), co_z::formulas::<P256>()];
    let k1 = [weierstrass::formulas::<Secp256k1>(), projective::formulas::<Secp256k1>()];
    let mut survivors = Vec::new();
    for (p, formulas) in [(Prime25519::P, x25519), (Prime256::P, p256), (Prime256k1::P, k1)] {
        for (name, proof) in formulas.concat() {
            let run = |faulty| {
                OPERATIONS.set(0);
                FAULTY.set(faulty);
                verdict_of(|| modulo(&p, proof))
            };
            assert_eq!(run(None), Ok(()), "{name}");
            let count = OPERATIONS.get();
            assert!(count > 0, "{name}");
            survivors.extend((0..count).filter(|&i| run(Some(i)).is_ok()).map(|_| name));
        }
    }
    // Doubling infinity multiplies this by zero. The claim for any other point refutes it.
    assert_eq!(survivors, ["double"]);
}

#[test]
fn a_symbolic_run_agrees_with_a_concrete_one() {
    fn double<F: FieldElement>([x, y, z]: [F; 3]) -> [F; 3] {
        let Jacobian { x, y, z, .. } = Jacobian::<F, P256>::new(x, y.loose(), z.loose()).double(2);
        [x, y.tight(), z.tight()]
    }
    start_modulo(big(&Prime256::P));
    let symbolic = double([(); 3].map(|()| Symbolic::<Prime256>::all(unknown())));
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..4 {
        let point = [(); 3].map(|()| Uint::from_words(&[(); 4].map(|()| rng.u64(..))));
        let concrete = double(point.map(|at| <Prime256 as Fields>::Portable::splat(Portable, &at)));
        let point = point.map(|at| big(&at));
        assert_eq!(symbolic.map(|f| f.lane(0).at(&point)), concrete.map(|f| big(&f.to_uint())));
    }
}
