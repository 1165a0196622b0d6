//! The levels of Karatsuba that the library does not use. It has two.

use ladderdh::__internals::arch::{Portable, U64};
use study::karatsuba::{Karatsuba0, Karatsuba1, Karatsuba3};

use crate::fields::{bounds, operations};

fn check<F: bounds::Limbed>(cpu: F::Cpu) {
    operations::check::<F>(cpu);
    bounds::check::<F>(cpu);
}

#[test]
fn the_other_levels_of_karatsuba() {
    check::<Karatsuba0<U64>>(Portable);
    check::<Karatsuba1<U64>>(Portable);
    check::<Karatsuba3<U64>>(Portable);
}
