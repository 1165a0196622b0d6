//! Every operation of the field traits, chained so that each also meets the others' unreduced results.

use ladderdh::__internals::arch::{Cpu, Mask, Word};
use ladderdh::__internals::field::{FieldElement, Lanes, Loose, Prime};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use super::model::{Case, Values, big, for_all, integer, inverse_power_of_two, reduce};

pub fn check<F: FieldElement>(cpu: F::Cpu) {
    let lanes = || vec(integer::<F::Prime>(), F::LANES);
    let inputs = (lanes(), lanes(), vec(any::<usize>(), 4));
    for_all(256 / F::LANES as u32, inputs, |(a, b, picks)| {
        let mut pair = [Case::<F>::load(cpu, &a), Case::load(cpu, &b)];
        check_conversions(&pair[0]);
        for picks in picks.chunks(2) {
            let results = every_operation(&pair[0], &pair[1]);
            pair = [
                results[picks[0] % results.len()].clone(),
                results[picks[1] % results.len()].clone(),
            ];
        }
        every_operation(&pair[0], &pair[1]);
    });
}

pub fn check_conversions<F: FieldElement>(case: &Case<F>) {
    let cpu = case.element.cpu();
    let loaded = Case::checked("load", case.element, &case.values);
    Case::checked("zero", F::zero(cpu), &Values(vec![BigInt::ZERO; F::LANES]));
    Case::checked("one", F::one(cpu), &Values(vec![1.into(); F::LANES]));

    // The input as a table would hold it, so that the table's words are the awkward ones.
    let entries = loaded.values.uints();
    let words: Vec<_> = (0..F::Prime::WORDS).map(|i| cpu.word(|lane| entries[lane].0[i])).collect();
    let unshift = inverse_power_of_two(F::Prime::TABLE_SHIFT, &big(&F::Prime::P));
    let entry =
        Case::checked("from_table", F::from_table(cpu, &words), &loaded.values.times(&unshift));
    every_operation(&entry, &entry);
}

/// Checks each operation on tight elements, and returns the results.
pub fn every_operation<F: FieldElement>(first: &Case<F>, second: &Case<F>) -> Vec<Case<F>> {
    let (x, a, y, b) = (&first.element, &first.values, &second.element, &second.values);
    let (cpu, half) = (x.cpu(), inverse_power_of_two(1, &big(&F::Prime::P)));
    let sum = Case { element: x.add(y), values: a + b };
    let difference = Case { element: x.sub(y), values: a - b };
    let start = usize::from(a.0[0].bit(0));
    let odd_lanes = Mask::from_bit(cpu.word(|lane| (lane + start) as u64));
    let selected = Values::new(F::LANES, &|lane| [b, a][(lane + start) % 2].0[lane].clone());

    for (lane, value) in a.0.iter().enumerate() {
        let is_zero = reduce::<F::Prime>(value) == BigInt::ZERO;
        assert_eq!(x.is_zero().word().lane(lane), u64::from(is_zero).wrapping_neg());
    }
    let mut results = vec![
        Case::checked("add", sum.element.tight(), &sum.values),
        Case::checked("sub", y.sub(x).tight(), &(b - a)),
        Case::checked("sub_tight", x.sub_tight(y), &difference.values),
        Case::checked("sub_twice", x.sub_twice(y), &(&difference.values - b)),
        Case::checked("half", x.half(), &a.times(&half)),
        Case::checked("select", Lanes::select(odd_lanes, x, y), &selected),
    ];
    let loose =
        |case: &Case<F>| Case { element: case.element.loose(), values: case.values.clone() };
    for (x, y) in [(&sum, &difference), (&difference, &difference), (&loose(first), &loose(second))]
    {
        results.extend_from_slice(&every_product::<F>(x, y));
    }
    results
}

/// Checks each operation on loose elements, and returns the results.
pub fn every_product<F: FieldElement>(
    first: &Case<F::Loose>,
    second: &Case<F::Loose>,
) -> [Case<F>; 4] {
    let (x, a, y, b) = (&first.element, &first.values, &second.element, &second.values);
    let (tight, factor) = (x.tight(), |lane: usize| [(1 << 17) - 1, 121_665, 0, 1][lane % 4]);
    let scaled = a * &Values::new(F::LANES, &|lane| BigInt::from(factor(lane)));
    [
        Case::checked("tight", tight, a),
        Case::checked("mul", x.mul(y), &(a * b)),
        Case::checked("square", x.square(), &(a * a)),
        Case::checked(
            "mul_small_add",
            x.mul_small_add(tight.cpu().word(factor), y),
            &(&scaled + b),
        ),
    ]
}
