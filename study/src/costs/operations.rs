//! Integer operations per field operation.

use std::cell::Cell;

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::Cpu;
use ladderdh::__internals::field::*;

use crate::backends::Visitor;
use crate::count::{Counted, Counting, Event, Tally};
use crate::karatsuba::*;
use crate::radix::each_radix;

/// What each operation of one representation does to its words.
pub struct Costs {
    pub name: String,
    /// The elements that an operation handles at once.
    pub lanes: usize,
    /// The size of one element.
    pub bytes: usize,
    pub operations: [(Event, Tally); 6],
}

impl Costs {
    /// For one key of an algorithm with these field operations.
    pub fn integer_operations(&self, algorithm: &Tally) -> usize {
        let each = |(event, words): &(_, Tally)| algorithm.get(*event) * words.integer_operations();
        self.operations.iter().map(each).sum::<usize>() / self.lanes
    }

    /// What those operations read and write, if each operand and each result moves once.
    pub fn bytes_moved(&self, algorithm: &Tally) -> usize {
        let elements = |event| if matches!(event, Event::Square | Event::Reduce) { 2 } else { 3 };
        let each = |(event, _): &(Event, _)| algorithm.get(*event) * elements(*event);
        self.operations.iter().map(each).sum::<usize>() * self.bytes
    }
}

/// Of each representation of 2^255 − 19 that is not in assembly or on the CPU's carry flag.
#[inline]
pub fn radixes() -> Vec<Costs> {
    let mut all = Vec::new();
    each_radix(&mut all);
    all
}

impl Visitor<Prime25519> for Vec<Costs> {
    fn visit<F: FieldElement>(&mut self, _: &str, _: F::Cpu) {}

    fn skip(&mut self, _: &str) {}

    fn count<F: FieldElement>(&mut self, name: &str, cpu: F::Cpu) {
        let element = F::splat(cpu, &Uint::ONE);
        let loose = element.loose();
        let operations = [
            (Event::Add, Tally::of(|| element.add(&element))),
            (Event::Sub, Tally::of(|| element.sub(&element))),
            // A radix that carries late does so in `loose`.
            (Event::Mul, Tally::of(|| element.loose().mul(&loose))),
            (Event::Square, Tally::of(|| element.loose().square())),
            (Event::MulSmall, Tally::of(|| loose.mul_small_add(cpu.splat(121665), &loose))),
            (Event::Reduce, Tally::of(|| loose.tight())),
        ];
        let limbs = Cell::new(0);
        element.zip(&element, |limb, _| {
            limbs.set(limbs.get() + 1);
            limb
        });
        let bytes = limbs.get() * size_of::<u64>();
        self.push(Costs { name: name.into(), lanes: F::LANES, bytes, operations });
    }
}

/// One multiplication modulo 2^414 − 17, with zero to three levels of Karatsuba.
#[inline]
pub fn karatsuba_levels() -> [Tally; 4] {
    fn product<F: FieldElement<Word = Counted<1>, Cpu = Counting<1>>>() -> Tally {
        let loose = F::one(Counting).loose();
        let factor = loose.zip(&loose, |word, _| word.into_limb());
        Tally::of(|| factor.mul(&factor))
    }
    [
        product::<Karatsuba0<Counted<1>>>(),
        product::<Karatsuba1<Counted<1>>>(),
        product::<Karatsuba2<Counted<1>>>(),
        product::<Karatsuba3<Counted<1>>>(),
    ]
}
