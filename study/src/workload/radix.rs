//! Each operation modulo 2^255 − 19 in each representation, per element or key.

use std::hint::black_box;

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Cpu, MAX_LANES, Mask, Portable};
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::field::{FieldElement, Loose, Prime, Prime25519, divide};
use ladderdh::__internals::ladder::Workspace;
use ladderdh::__internals::point::montgomery::{Sums, Xz};
use ladderdh::__internals::shape::MontgomeryShape;
use ladderdh::X25519;

use super::{Row, Suite, load_base, secrets};
use crate::backends::Visitor;
use crate::bigint::{NumBigint, gmp_zero};
use crate::number::{Number, Reduced};
use crate::power::fermat_inverse;
use crate::radix::each_radix;
use crate::x25519::affine::{Curve, Formulas};
use crate::x25519::{projective, scalar};

const TABLE: &str = "radix";

#[inline]
pub fn add_to(suite: &mut Suite) {
    each_radix(suite);
    big_integer(&mut suite.row(TABLE, "num-bigint", 1), NumBigint::zero(&Prime25519::P));
    match gmp_zero(&Prime25519::P) {
        Some(zero) => big_integer(&mut suite.row(TABLE, "GMP", 1), zero),
        None => suite.lacks(TABLE, "GMP (needs the feature study/gmp)"),
    }

    let mut library = suite.row(TABLE, "divsteps", 1);
    library.throughput("invert", Portable, operands()[0], |x| divide::<Prime25519>(&Uint::ONE, x));
}

fn operands() -> [Uint; 2] {
    let secrets = secrets::<X25519>();
    [0, 1].map(|i| scalar(secrets[i].as_bytes()))
}

impl Visitor<Prime25519> for Suite {
    fn visit<F: FieldElement<Prime = Prime25519> + 'static>(&mut self, name: &str, cpu: F::Cpu) {
        let row = &mut self.row(TABLE, name, F::LANES);
        let tight = operands().map(|value| F::splat(cpu, &value));
        let loose = tight.map(|element| element.loose());
        row.throughput("add", cpu, tight, inlined!(|[a, b]: &[F; 2]| a.add(b)));
        row.throughput("sub", cpu, tight, inlined!(|[a, b]: &[F; 2]| a.sub(b)));
        row.throughput("reduce", cpu, loose[0], inlined!(|a: &F::Loose| a.tight()));
        products::<F>(row, cpu, loose);
        // Inlined where they are short: a call would pass each square through memory.
        if const { limbs::<F>() <= 10 } {
            row.throughput("invert", cpu, F::Inlined::splat(cpu, &operands()[0]), fermat_inverse);
        } else {
            row.throughput("invert", cpu, tight[0], fermat_inverse);
        }

        if const { limbs::<F>() <= 5 } {
            ladder::<F::Inlined>(row, cpu)
        } else {
            ladder::<F>(row, cpu)
        }
        if F::LANES == 1 {
            affine_ladders(row, &Reduced::<F>::zero(cpu, fermat_inverse));
        }
    }

    fn skip(&mut self, name: &str) {
        self.lacks(TABLE, name);
    }
}

const fn limbs<F: FieldElement>() -> usize {
    size_of::<F>() / size_of::<F::Word>()
}

fn ladder<F: FieldElement<Prime = Prime25519> + 'static>(row: &mut Row, cpu: F::Cpu) {
    step::<F>(row, cpu);
    let mut workspace = Workspace::<MAX_LANES>::default();
    key_generation(row, "keygen", move |secret| {
        let mut keys = workspace.keys(F::LANES);
        load_base::<MontgomeryShape<X25519>>(&mut keys, secret);
        projective::multiply::<F>(cpu, &mut keys);
        keys.x[0]
    });
}

pub(super) fn products<F: FieldElement + 'static>(row: &mut Row, cpu: F::Cpu, of: [F::Loose; 2]) {
    row.throughput("mul", cpu, of, inlined!(|[a, b]: &[F::Loose; 2]| a.mul(b)));
    row.throughput("square", cpu, of[0], inlined!(|a: &F::Loose| a.square()));
}

fn big_integer<N: Number + 'static>(row: &mut Row, zero: N) {
    let (cpu, pair) = (Portable, operands().map(|value| zero.constant(&value)));
    row.throughput("add", cpu, pair.clone(), |[a, b]| a.add(b));
    row.throughput("sub", cpu, pair.clone(), |[a, b]| a.sub(b));
    row.throughput("mul", cpu, pair.clone(), |[a, b]| a.mul(b));
    row.throughput("square", cpu, pair[0].clone(), N::square);
    // Its time depends on the value.
    let values = secrets::<X25519>().into_iter().map(|key| zero.constant(&scalar(key.as_bytes())));
    row.cycling("invert", values.collect(), N::invert);

    let base = zero.constant(&X25519::BASE);
    key_generation(row, "keygen", move |secret| {
        projective::multiply_number(&scalar(secret), &base)
    });
    affine_ladders(row, &zero);
}

fn affine_ladders<N: Number + 'static>(row: &mut Row, any: &N) {
    for formulas in Formulas::ALL {
        let curve = Curve::new(any, formulas);
        key_generation(row, &formulas.to_string(), move |secret| curve.public_key(&scalar(secret)));
    }
}

/// Checks `generate` against the library, and then times it.
fn key_generation(row: &mut Row, column: &str, mut generate: impl FnMut(&[u8]) -> Uint + 'static) {
    let secrets = secrets::<X25519>();
    let expected = Uint::from_le_bytes(secrets[0].public_key().as_bytes());
    assert!(generate(secrets[0].as_bytes()) == expected, "{}: {column} is wrong", row.name);
    row.cycling(column, secrets, move |secret| generate(secret.as_bytes()));
}

fn step<F: FieldElement>(row: &mut Row, cpu: F::Cpu) {
    let tight = operands().map(|value| F::splat(cpu, &value));
    let loose = tight.map(|element| element.loose());
    row.repeats("step", move |count| {
        cpu.enter(inlined!(|| {
            let ([x, z], u) = black_box((tight, loose[0]));
            let (mut first, mut second) = (Xz { x, z }.sums(), Xz { x: z, z: x }.sums());
            for bit in 0..count {
                let bit = Mask::from_bit(cpu.splat(bit));
                Sums::step(&mut first, &mut second, bit, &u, X25519::DOUBLING);
            }
            black_box((&first, &second));
        }));
    });
}
