//! Every operation of the field traits, chained so that each also meets the others' unreduced results.

use ladderdh::__internals::arch::{Cpu, Mask, Word};
use ladderdh::__internals::field::{FieldElement, Lanes, Loose, Prime};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use super::model::{Case, big, for_all, integer, reduce, uint};

pub fn check<F: FieldElement>(cpu: F::Cpu) {
    let lanes = || vec(integer::<F::Prime>(), F::LANES);
    let inputs = (lanes(), lanes(), vec(any::<usize>(), 4));
    for_all(256 / F::LANES as u32, inputs, |(a, b, picks)| {
        let mut pair = [Case::<F>::load(cpu, &a), Case::load(cpu, &b)];
        check_conversions(&pair[0]);
        for picks in picks.chunks(2) {
            let results = every_operation(&pair[0], &pair[1]);
            pair = [0, 1].map(|i| {
                let Case { element, values } = &results[picks[i] % results.len()];
                Case { element: *element, values: values.clone() }
            });
        }
        every_operation(&pair[0], &pair[1]);
    });
}

pub fn check_conversions<F: FieldElement>(case: &Case<F>) {
    let cpu = case.element.cpu();
    let loaded = Case::checked("load", case.element, |lane| case.values[lane].clone());
    Case::checked("zero", F::zero(cpu), |_| 0.into());
    Case::checked("one", F::one(cpu), |_| 1.into());

    // The input as a table would hold it, so that the table's words are the awkward ones.
    let entries: Vec<_> = loaded.values.iter().map(uint).collect();
    let words: Vec<_> = (0..F::Prime::WORDS).map(|i| cpu.word(|lane| entries[lane].0[i])).collect();
    let unshift = (BigInt::from(1) << F::Prime::TABLE_SHIFT).modinv(&big(&F::Prime::P)).unwrap();
    let entry = Case::checked("from_table", F::from_table(cpu, &words), |lane| {
        &loaded.values[lane] * &unshift
    });
    every_operation(&entry, &entry);
}

/// Checks each operation on tight elements, and returns the results.
pub fn every_operation<F: FieldElement>(first: &Case<F>, second: &Case<F>) -> Vec<Case<F>> {
    let (x, a, y, b) = (&first.element, &first.values, &second.element, &second.values);
    let (cpu, half) = (x.cpu(), big(&F::Prime::P) / 2 + 1);
    let loose = |element, value: &dyn Fn(usize) -> BigInt| Case {
        element,
        values: (0..F::LANES).map(value).collect(),
    };
    let (sum, difference) = (x.add(y), x.sub(y));
    let odd_lanes = Mask::from_bit(cpu.word(|lane| lane as u64 + u64::from(a[0].bit(0))));
    let selected = |i: usize| if (i % 2 == 1) != a[0].bit(0) { a[i].clone() } else { b[i].clone() };

    for (lane, value) in a.iter().enumerate() {
        let is_zero = reduce::<F::Prime>(value) == BigInt::ZERO;
        assert_eq!(x.is_zero().word().lane(lane), u64::from(is_zero).wrapping_neg());
    }
    let mut results = vec![
        Case::checked("add", x.add(y).tight(), |i| &a[i] + &b[i]),
        Case::checked("sub", y.sub(x).tight(), |i| &b[i] - &a[i]),
        Case::checked("sub_tight", x.sub_tight(y), |i| &a[i] - &b[i]),
        Case::checked("sub_twice", x.sub_twice(y), |i| &a[i] - 2 * &b[i]),
        Case::checked("half", x.half(), |i| &a[i] * &half),
        Case::checked("select", Lanes::select(odd_lanes, x, y), selected),
    ];
    let (sum, difference) = (loose(sum, &|i| &a[i] + &b[i]), loose(difference, &|i| &a[i] - &b[i]));
    results.extend(every_product::<F>(&sum, &difference));
    results.extend(every_product::<F>(&difference, &difference));
    results.extend(every_product::<F>(
        &loose(x.loose(), &|i| a[i].clone()),
        &loose(y.loose(), &|i| b[i].clone()),
    ));
    results
}

/// Checks each operation on loose elements, and returns the results.
pub fn every_product<F: FieldElement>(
    first: &Case<F::Loose>,
    second: &Case<F::Loose>,
) -> [Case<F>; 4] {
    let (x, a, y, b) = (&first.element, &first.values, &second.element, &second.values);
    let factor = |lane: usize| [(1 << 17) - 1, 121_665, 0, 1][lane % 4];
    let factors = x.tight().cpu().word(factor);
    [
        Case::checked("tight", x.tight(), |i| a[i].clone()),
        Case::checked("mul", x.mul(y), |i| &a[i] * &b[i]),
        Case::checked("square", x.square(), |i| &a[i] * &a[i]),
        Case::checked("mul_small_add", x.mul_small_add(factors, y), |i| &a[i] * factor(i) + &b[i]),
    ]
}
