//! The unsaturated fields on the largest and smallest limbs that their types allow.
//!
//! Formulas can only pass one operation's result to another, and our test builds check each result
//! against its type's bounds. So if every operation is right at those bounds, every formula is.

use ladderdh::__internals::arch::{Cpu, Limb, Word};
use ladderdh::__internals::field::limbs::{Bound, Element, LooseElement, Radix};
use ladderdh::__internals::field::{FieldElement, Loose, Prime};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use super::model::{Case, Values, big, for_all, inverse_power_of_two};
use super::operations::{every_operation, every_product};

/// How each limb is chosen: 0 for its least value, 1 for its greatest, else a value in between.
type Picks = Vec<u64>;

pub trait Limbed: FieldElement {
    fn tight(cpu: Self::Cpu, picks: &[Picks]) -> Case<Self>;
    fn loose(cpu: Self::Cpu, picks: &[Picks]) -> Case<Self::Loose>;
}

pub fn check<F: Limbed>(cpu: F::Cpu) {
    let mixed = vec(prop_oneof![Just(0), Just(1), Just(1), any::<u64>()], 20);
    let picks = prop_oneof![Just(vec![0; 20]), Just(vec![1; 20]), vec(0..2u64, 20), mixed];
    for_all(256 / F::LANES as u32, [(); 2].map(|()| vec(picks.clone(), F::LANES)), |[a, b]| {
        every_operation(&<F as Limbed>::tight(cpu, &a), &<F as Limbed>::tight(cpu, &b));
        let (a, b) = (<F as Limbed>::loose(cpu, &a), <F as Limbed>::loose(cpu, &b));
        for product in every_product::<F>(&a, &b) {
            let square = &product.values * &product.values;
            Case::checked("a product as a factor", product.element.loose().square(), &square);
        }
    });
}

impl<R: Radix<N>, const N: usize> Limbed for Element<R, N> {
    fn tight(cpu: Self::Cpu, picks: &[Picks]) -> Case<Self> {
        let Case { element, values } = limbs::<R, N>(cpu, picks, &R::TIGHT, 2);
        Case { element: Self::from_limbs(element), values }
    }

    fn loose(cpu: Self::Cpu, picks: &[Picks]) -> Case<Self::Loose> {
        let Case { element, values } = limbs::<R, N>(cpu, picks, &R::LOOSE, 4);
        Case { element: LooseElement::from_limbs(element), values }
    }
}

fn limbs<R: Radix<N>, const N: usize>(
    cpu: <<R::Limb as Limb>::Word as Word>::Cpu,
    picks: &[Picks],
    bounds: &[Bound; N],
    multiples_of_p: u8,
) -> Case<[R::Limb; N]> {
    let p = big(&R::Prime::P);
    let value = |limbs: &[i128]| -> BigInt {
        limbs.iter().enumerate().map(|(i, &limb)| BigInt::from(limb) << R::GRID.offset(i)).sum()
    };
    let pick = |Bound { min, max }, pick: u64| match pick {
        0 => min,
        1 => max,
        _ => min + i128::from(pick) % (max - min),
    };
    let is_montgomery = R::SCALE_BITS > 0;

    let lanes: Vec<[i128; N]> = Vec::from_iter(picks.iter().map(|picks| {
        let mut limbs: [i128; N] = std::array::from_fn(|i| pick(bounds[i], picks[i]));
        // On vectors a Montgomery element's value is bounded too, and the top limb has to see to that.
        if is_montgomery && R::HALF_IS_TIGHT {
            let (lower, shift) = (value(&limbs[..N - 1]), R::GRID.offset(N - 1));
            let top = |value: BigInt| i128::try_from(value >> shift).unwrap();
            let bound =
                Bound { min: -top(lower.clone()), max: top(&p * multiples_of_p - 1 - lower) };
            limbs[N - 1] = pick(bound, picks[N - 1]);
        }
        limbs
    }));
    let unscale = inverse_power_of_two(R::SCALE_BITS, &p);
    Case {
        element: std::array::from_fn(|i| R::Limb::narrow(cpu.word(|lane| lanes[lane][i] as u64))),
        values: Values::new(lanes.len(), &|lane| value(&lanes[lane]) * &unscale),
    }
}
