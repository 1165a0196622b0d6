//! The papers' operation counts, against the real code on counting types.

use study::costs::{algorithms, operations};
use study::count::Event::{self, *};
use study::count::Tally;

#[track_caller]
fn counts<const N: usize>(all: &[(String, Tally)], name: &str, events: [Event; N]) -> [usize; N] {
    let (_, tally) = all.iter().find(|(known, _)| known == name).expect("the name is known");
    events.map(|event| tally.get(event))
}

#[test]
fn karatsuba_levels() {
    let levels = operations::karatsuba_levels();
    let of = |event| levels.each_ref().map(|tally| tally.get(event));
    assert_eq!(of(Product), [256, 192, 144, 108]);
    // Plain Karatsuba has the same products, with 59, 119 and 191 such additions.
    // At level 0 the paper adds 15 upper columns to the lower ones. We multiply 15 limbs by 17
    // first, so that those products accumulate in the lower columns.
    assert_eq!(of(ColumnAddition), [0, 45, 96, 159]);
    assert_eq!(levels[0].get(Scaling), 15);
    assert_eq!(of(LimbAddition), [0, 16, 40, 76]);
}

#[test]
fn formulas_on_curve25519() {
    let all = algorithms::formulas();
    let products = |name| counts(&all, name, [Mul, Square, MulSmall]);
    assert_eq!(products("Fermat inversion"), [11, 254, 0]);
    assert_eq!(products("ladder step"), [5, 4, 1]);
    assert_eq!(products("mu-ladder step"), [3, 2, 0]);
    assert_eq!(counts(&all, "mu-ladder step", [Add, Sub]), [2, 2]);

    // The radix paper's table 2, which counts a division apart from its multiplication.
    let affine = |name| {
        let [add, sub, mul, square, div] = counts(&all, name, [Add, Sub, Mul, Square, Invert]);
        [add, sub, mul - div, square, div]
    };
    assert_eq!(affine("affine base double"), [9, 5, 11, 4, 2]);
    assert_eq!(affine("affine base add"), [3, 9, 5, 4, 3]);
    // The paper does not print these formulas, and counts 9, 2, 3, 2, 1 and 4, 4, 2, 1, 1.
    assert_eq!(affine("affine optimised double"), [7, 3, 2, 2, 1]);
    assert_eq!(affine("affine optimised add"), [2, 5, 1, 1, 1]);
}

#[test]
fn whole_multiplications() {
    let all = algorithms::methods();
    let products = |name| counts(&all, name, [Mul, Square, MulSmall]);
    // The paper's 763 and 1343 include the product with the inverse.
    assert_eq!(products("X25519 mu-ladder"), [762, 510, 3]);
    assert_eq!(products("X448 mu-ladder"), [1342, 896, 2]);
    // 82 windows and the table's 8 doublings, then the square root.
    assert_eq!(counts(&all, "X41417 Edwards window", [Square]), [4 * (82 * 5 + 8) + 415]);
}

#[test]
fn products_of_limbs() {
    let all = operations::radixes();
    let products = |name: &str| {
        let costs = all.iter().find(|costs| costs.name == name).expect("the name is known");
        [Mul, Square].map(|wanted| {
            let (_, words) = costs.operations.iter().find(|(event, _)| *event == wanted).unwrap();
            words.get(Product) / costs.lanes
        })
    };
    assert_eq!(products("2^17 baseline"), [15 * 15, 15 * 16 / 2]);
    assert_eq!(products("2^25.5 baseline"), [10 * 10, 10 * 11 / 2]);
    assert_eq!(products("2^51 baseline"), [5 * 5, 5 * 6 / 2]);
    assert_eq!(products("2^51 optimised"), [5 * 5, 5 * 6 / 2]);
    // Whole vectors, idle lanes included.
    assert_eq!(products("2^17 optimised"), [15 * 16, 4 * 39]);
    assert_eq!(products("2^25.5 optimised"), [10 * 12, 4 * 22]);
}
