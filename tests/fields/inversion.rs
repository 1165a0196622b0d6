//! Divsteps, alone and shared.

use ladderdh::__internals::field::{Fields, divstep, invert_all};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::model::{big, for_all, integer, reduce, uint};

pub fn check<P: Fields>() {
    let p = big(&P::P);
    let expected = |value: &BigInt| value.modinv(&p).unwrap_or_default();
    let check_one =
        |value: BigInt| assert_eq!(big(&divstep::invert::<P>(&uint(&value))), expected(&value));

    // Long runs of even values take δ furthest from zero.
    for exponent in (0..P::BITS).step_by(if cfg!(miri) { 200 } else { 1 }) {
        let power = BigInt::from(1) << exponent;
        [&p - &power, &power - 1, power].into_iter().for_each(check_one);
    }
    let canonical = || integer::<P>().prop_map(|value| reduce::<P>(&value));
    for_all(512, canonical(), check_one);

    let with_zeros = vec(prop_oneof![3 => canonical(), 1 => Just(BigInt::ZERO)], 1..=8);
    for_all(64, with_zeros, |values| {
        let mut inverses: Vec<_> = values.iter().map(uint).collect();
        invert_all::<P, 8>(&mut inverses);
        assert_eq!(
            Vec::from_iter(inverses.iter().map(big)),
            Vec::from_iter(values.iter().map(expected))
        );
    });
}

#[test]
#[cfg(x86_kernels)]
fn the_divstep_kernel_equals_its_twin() {
    let word = || (-1i64 << 61..1 << 61, 0..40).prop_map(|(word, zeros)| word >> zeros << zeros);
    for_all(4096, (-24..24i64, word(), word()), |(zeta, f, g)| {
        let (words, kernel) =
            ([zeta, f | 1, g], ladderdh::__internals::arch::inline::divsteps::<20>);
        assert_eq!(kernel(words), divstep::portable_steps::<20>(words));
    });
}
