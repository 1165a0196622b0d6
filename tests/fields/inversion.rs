//! Inversions, alone and shared.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::Portable;
use ladderdh::__internals::field::{
    Divsteps, Fermat, FieldElement, Fields, Inversion, divide, divstep, invert_each,
};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::model::{big, for_all, integer, reduce, uint};

pub fn check<P: Fields>() {
    let p = big(&P::P);
    let expected = |value: &BigInt| value.modinv(&p).unwrap_or_default();
    let check_one = |value: BigInt| {
        assert_eq!(big(&divstep::divide::<P>(&Uint::ONE, &uint(&value))), expected(&value))
    };

    // Long runs of even values take δ furthest from zero.
    for exponent in (0..P::BITS).step_by(if cfg!(miri) { 200 } else { 1 }) {
        let power = BigInt::from(1) << exponent;
        [&p - &power, &power - 1, power].into_iter().for_each(check_one);
    }
    // Those and random values need about 2 steps a bit, and leave the last rounds idle.
    if !cfg!(miri) {
        let slow = Vec::from_iter((0..=u8::MAX).map(|ending| slow_input(&p, ending)));
        let most = slow.iter().map(|value| steps_needed(&p, value)).max().unwrap();
        assert!(most * 100 > P::BITS * 211, "the slowest input takes only {most} steps");
        slow.into_iter().for_each(check_one);
    }
    let canonical = || integer::<P>().prop_map(|value| reduce::<P>(&value));
    for_all(512, canonical(), check_one);

    for_all(64, [canonical(), canonical()], |[y, x]| {
        assert_eq!(big(&divstep::divide::<P>(&uint(&y), &uint(&x))), y * expected(&x) % &p);
        let by_power = Fermat::invert(&P::Portable::splat(Portable, &uint(&x)));
        assert_eq!(big(&by_power.to_uint()), expected(&x));
    });

    let nonzero = canonical().prop_map(|value| value.max(1.into()));
    for_all(64, vec(nonzero, 1..=8), |values| {
        let mut inverses: Vec<_> = values.iter().map(uint).collect();
        let value = |i: usize| P::Portable::splat(Portable, &uint(&values[i]));
        let room = &mut vec![value(0); values.len()];
        invert_each::<_, Divsteps>(room, &value, &mut |i, inverse| inverses[i] = inverse.to_uint());
        assert_eq!(
            Vec::from_iter(inverses.iter().map(big)),
            Vec::from_iter(values.iter().map(expected))
        );
    });
}

/// This holds whatever the divsteps give. `cargo xtask faults` runs it with a carry of theirs lost.
pub fn check_quotients<P: Fields>() {
    let p = big(&P::P);
    let nonzero = || integer::<P>().prop_map(|value| reduce::<P>(&value).max(1.into()));
    for_all(32, [nonzero(), nonzero()], |[y, x]| {
        assert_eq!(big(&divide::<P>(&uint(&y), &uint(&x))), y * x.modinv(&p).unwrap() % &p);
    });
}

/// One divstep on (2δ, f, g), but for the halving of g, with `odd` as g's parity.
fn step((delta, f, g): (i64, BigInt, BigInt), odd: bool) -> (i64, BigInt, BigInt) {
    match odd {
        true if delta > 0 => (2 - delta, g.clone(), g - f),
        true => (2 + delta, f.clone(), g + f),
        false => (2 + delta, f, g),
    }
}

fn steps_needed(p: &BigInt, value: &BigInt) -> usize {
    let states = std::iter::successors(Some((1, p.clone(), value.clone())), |state| {
        let (delta, f, g) = step(state.clone(), state.2.bit(0));
        Some((delta, f, g >> 1))
    });
    states.take_while(|(_, _, g)| *g != BigInt::ZERO).count()
}

/// Each bit of a value decides the parity of g at one step. This one's parities repeat a pattern,
/// found by search, that shrinks f and g slowly. They close with those of `ending`.
fn slow_input(p: &BigInt, ending: u8) -> BigInt {
    let mut value = BigInt::ZERO;
    let mut state = (1, p.clone(), BigInt::ZERO);
    // What the value's next bit adds to f and g.
    let mut effect = (1, BigInt::ZERO, BigInt::from(1));
    for i in 0..p.bits() {
        let odd = match p.bits() - 1 - i {
            left @ 0..8 => ending >> left & 1 == 1,
            _ => 0b1_0010_1101 >> (i % 9) & 1 == 1,
        };
        if state.2.bit(0) != odd {
            value.set_bit(i, true);
            state.1 += &effect.1;
            state.2 += &effect.2;
        }
        (state, effect) = (step(state, odd), step(effect, odd));
        state.2 >>= 1;
        effect.1 <<= 1;
    }
    value % p
}

#[test]
#[cfg(any(x86_kernels, arm_kernels))]
fn the_divstep_kernel_equals_its_twin() {
    #[cfg(x86_kernels)]
    use ladderdh::__internals::arch::inline::divsteps;
    #[cfg(arm_kernels)]
    use ladderdh::__internals::arch::kernels::divsteps;

    let word = || (i64::MIN..=i64::MAX, 0..64).prop_map(|(word, zeros)| word >> zeros << zeros);
    for_all(4096, (-24..24i64, word(), word()), |(zeta, f, g)| {
        let words = [zeta, f, g];
        assert_eq!(divsteps(words), divstep::portable_steps(words));
    });
}
