//! The radix-2^64 fields on raw limbs, unreduced ones included, against num-bigint.
//!
//! Every token gets the same inputs, so each kernel is held to the same answers as its portable
//! twin. A lost carry shows on one random input in 2^64, so most inputs are built to cause carries.
#![cfg(not(narrow_multiplier))]

#[macro_use]
extern crate ladderdh;

use ladderdh::__internals::Uint;
#[cfg(arm_kernels)]
use ladderdh::__internals::arch::Arm64;
use ladderdh::__internals::arch::Portable;
#[cfg(x86_kernels)]
use ladderdh::__internals::arch::{Adx, Detect, Mulx};
use ladderdh::__internals::field::saturated::{Kernels, Reduction, Saturated};
use ladderdh::__internals::field::*;
use num_bigint::BigUint;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

const ROUNDS: usize = 4000;

fn big(limbs: &[u64]) -> BigUint {
    limbs.iter().rev().fold(BigUint::ZERO, |high, limb| (high << 64) + limb)
}

fn limbs<const N: usize>(value: &BigUint) -> [u64; N] {
    let digits = value.to_u64_digits();
    assert!(digits.len() <= N);
    std::array::from_fn(|i| digits.get(i).copied().unwrap_or(0))
}

fn pow2(exponent: usize) -> BigUint {
    BigUint::from(1u8) << exponent
}

/// A field's constants, and a seeded source of awkward integers for it.
struct Model {
    words: usize,
    p: BigUint,
    /// What the limbs of 1 hold: R in Montgomery's form, else 1.
    unit: BigUint,
    tight: BigUint,
    loose: BigUint,
    rng: TestRng,
}

impl Model {
    fn new<R: Reduction<N>, const N: usize>() -> Self {
        Self {
            words: N,
            p: big(&R::P),
            unit: pow2(R::SCALE_BITS),
            tight: big(&R::TIGHT_LIMIT.0),
            loose: big(&R::LOOSE_LIMIT.0),
            rng: TestRng::deterministic_rng(RngAlgorithm::ChaCha),
        }
    }

    fn pick(&mut self, choices: usize) -> usize {
        self.rng.next_u32() as usize % choices
    }

    /// Mostly zeros and ones, since carries run through those.
    fn edge_limb(&mut self) -> u64 {
        match self.pick(12) {
            0..3 => 0,
            3..6 => u64::MAX,
            6 => self.pick(3) as u64,
            7 => !(self.pick(3) as u64),
            8 => 1 << self.pick(64),
            9 => u64::MAX >> self.pick(64),
            10 => [1 << 63, !0 >> 1, 1 << 32, !0 >> 32, !0 << 32, (!0 << 32) + 1][self.pick(6)],
            _ => self.rng.next_u64(),
        }
    }

    /// Edge limbs, often in runs, which take a carry all the way up.
    fn edge_limbs(&mut self, count: usize) -> BigUint {
        let mut limbs = Vec::new();
        while limbs.len() < count {
            let run = if self.pick(4) == 0 { self.pick(count) + 1 } else { 1 };
            limbs.extend(std::iter::repeat_n(self.edge_limb(), run));
        }
        big(&limbs[..count])
    }

    /// The loose integers within 2 of a limb's edge, a multiple of p, or a power of two near p.
    fn landmarks(&self) -> Vec<BigUint> {
        let bits = self.p.bits() as usize;
        let powers = (0..=self.words).map(|i| 64 * i).chain(bits - 1..=bits + 2).map(pow2);
        let marks = powers.chain((1..=4u8).map(|k| &self.p * k));
        let near = marks.flat_map(|mark| (0..5u8).map(move |step| &mark + step));
        near.filter(|x| *x >= pow2(1)).map(|x| x - 2u8).filter(|x| *x < self.loose).collect()
    }

    /// An integer below `limit` that is made of edge limbs, or is once the fold has scaled it.
    fn edge_product(&mut self, limit: &BigUint) -> BigUint {
        let scale = if self.pick(2) == 0 { pow2(0) } else { pow2(64 * self.words) % &self.p };
        self.edge_limbs(2 * self.words + 1) % pow2((limit * &scale).bits() as usize) / scale % limit
    }

    /// An integer below `limit`: random, of edge limbs, or next to 0, p, 2p, 2^BITS or the limit.
    fn below(&mut self, limit: &BigUint) -> BigUint {
        let value = match self.pick(4) {
            0 => big(&(0..self.words).map(|_| self.rng.next_u64()).collect::<Vec<_>>()),
            1 => {
                let marks =
                    [limit.clone(), self.p.clone(), &self.p * 2u8, pow2(self.p.bits() as _)];
                let mark = &marks[self.pick(4)] + limit;
                let length = self.pick(self.words);
                let distance = self.edge_limbs(length) + self.pick(40);
                return if self.pick(2) == 0 { mark + distance } else { mark - distance } % limit;
            }
            _ => self.edge_limbs(self.words),
        };
        value % pow2((limit - 1u8).bits() as usize) % limit
    }

    fn tight(&mut self) -> BigUint {
        self.below(&self.tight.clone())
    }

    fn loose(&mut self) -> BigUint {
        self.below(&self.loose.clone())
    }

    /// A factor for `a`, solved so that something inside the kernel is made of edge limbs.
    fn partner(&mut self, a: &BigUint) -> Option<BigUint> {
        let radix = pow2(64 * self.words);
        let target = self.edge_limbs(self.words);
        let b = match self.pick(4) {
            // The low half of the product.
            0 => target * a.modinv(&radix)?,
            // The multiple of p that Montgomery's reduction adds.
            1 => (&radix - target * &self.p % &radix) * a.modinv(&radix)?,
            // The high half of the product.
            2 => self.edge_product(&(a * &self.loose + 1u8)) / a.max(&pow2(0)) + self.pick(2),
            // The result.
            _ => self.tight() * &self.unit * a.modinv(&self.p)? % &self.p,
        } % radix;
        (b < self.loose).then_some(b)
    }

    /// An integer whose square has an awkward high half, or now and then an awkward result.
    fn root(&mut self) -> BigUint {
        if self.pick(16) == 0 {
            // A square root about half of the time, where p ≡ 3 mod 4.
            let exponent =
                if self.p.bit(1) { (&self.p + 1u8) / 4u8 } else { (&self.p + 3u8) / 8u8 };
            return (self.tight() * &self.unit).modpow(&exponent, &self.p);
        }
        (self.edge_product(&self.loose.pow(2)).sqrt() + self.pick(2)) % &self.loose
    }

    /// Checks that `limbs·scale = expected` modulo p, and that the limbs are below `limit`.
    #[track_caller]
    fn check(&self, limbs: &[u64], limit: &BigUint, scale: &BigUint, expected: BigUint) {
        assert!(big(limbs) < *limit, "{limbs:x?} is over its limit");
        assert_eq!(big(limbs) * scale % &self.p, expected % &self.p, "limbs {limbs:x?}");
    }
}

fn products<R: Reduction<N>, C: Kernels<R, N>, const N: usize>(cpu: C) {
    let mut model = Model::new::<R, N>();
    let loose = |value: &BigUint| Saturated::<R, C, N, true>::new(cpu, limbs(value));
    let landmarks = model.landmarks();
    for a in &landmarks {
        model.check(loose(a).square().limbs(), &model.tight, &model.unit, a * a);
        for b in &landmarks {
            model.check(loose(a).mul(&loose(b)).limbs(), &model.tight, &model.unit, a * b);
        }
    }
    let mut solved = 0;
    for _ in 0..ROUNDS {
        let (a, b) = (model.loose(), model.loose());
        let partner = model.partner(&a);
        solved += usize::from(partner.is_some());
        for b in partner.iter().chain([&b]) {
            for product in [loose(&a).mul(&loose(b)), loose(b).mul(&loose(&a))] {
                model.check(product.limbs(), &model.tight, &model.unit, &a * b);
            }
        }
        for a in [a, b, model.root()] {
            model.check(loose(&a).square().limbs(), &model.tight, &model.unit, &a * &a);
        }
    }
    assert!(solved > ROUNDS / 4, "only {solved} factors were solved for");
}

fn sums<R: Reduction<N>, C: Kernels<R, N>, const N: usize>(cpu: C) {
    let mut model = Model::new::<R, N>();
    let tight = |value: &BigUint| Saturated::<R, C, N>::new(cpu, limbs(value));
    let (one, two) = (pow2(0), pow2(1));
    for _ in 0..ROUNDS {
        let (a, b) = (model.tight(), model.tight());
        let factor: u64 = [0, 1, 3, 39081, 121_665, (1 << 17) - 1][model.pick(6)];
        let wide = match model.pick(2) {
            0 => model.loose(),
            // Its product with the factor is made of edge limbs.
            _ => (model.edge_limbs(N + 1) / factor.max(1) + model.pick(2)) % &model.loose,
        };
        let (x, y, loose) =
            (tight(&a), tight(&b), Saturated::<R, C, N, true>::new(cpu, limbs(&wide)));
        let minus_b = &model.p * 2u8 - &b;

        let (sum, difference) = (x.add(&y), x.sub(&y));
        model.check(sum.limbs(), &model.loose, &one, &a + &b);
        model.check(difference.limbs(), &model.loose, &one, &a + &minus_b);
        model.check(x.sub_twice(&y).limbs(), &model.tight, &one, &a + minus_b * 2u8);
        model.check(x.half().limbs(), &model.tight, &two, a.clone());
        model.check(loose.tight().limbs(), &model.tight, &one, wide.clone());
        let addend = model.loose();
        let scaled = loose.mul_small_add(
            ladderdh::__internals::arch::U64(factor),
            &Saturated::new(cpu, limbs(&addend)),
        );
        model.check(scaled.limbs(), &model.tight, &one, wide * factor + addend);

        model.check(&x.to_uint().0, &model.p, &model.unit, a);
        let integer = model.below(&pow2(R::Prime::BITS));
        let encoded = Saturated::<R, C, N>::splat(cpu, &Uint(limbs(&integer)));
        model.check(encoded.limbs(), &model.tight, &one, integer * &model.unit);
    }
}

/// Runs `products` or `sums` on the field in radix 2^64 that `F` is.
trait Checked: FieldElement {
    const PRODUCTS: fn(Self::Cpu);
    const SUMS: fn(Self::Cpu);
}

impl<R: Reduction<N>, C: Kernels<R, N>, const N: usize> Checked for Saturated<R, C, N> {
    const PRODUCTS: fn(C) = products::<R, C, N>;
    const SUMS: fn(C) = sums::<R, C, N>;
}

macro_rules! on_every_token {
    ($test:ident, $check:ident) => {
        #[test]
        fn $test() {
            Field::<Portable>::$check(Portable);
            #[cfg(x86_kernels)]
            {
                Mulx::detect().map_or_else(|| eprintln!("skipped: Mulx"), Field::<Mulx>::$check);
                Adx::detect().map_or_else(|| eprintln!("skipped: Adx"), Field::<Adx>::$check);
            }
            #[cfg(not(x86_kernels))]
            eprintln!("skipped: Mulx, Adx");
            #[cfg(arm_kernels)]
            Field::<Arm64>::$check(Arm64);
            #[cfg(not(arm_kernels))]
            eprintln!("skipped: Arm64");
        }
    };
}

macro_rules! kernel_tests {
    ($shape:ident, $feature:ident) => {
        use super::*;

        type Field<Token> = <ladderdh::__internals::PrimeOf<C> as Fields>::Saturated<Token>;

        on_every_token!(products, PRODUCTS);
        on_every_token!(sums, SUMS);
    };
}

curve_modules!(kernel_tests);
