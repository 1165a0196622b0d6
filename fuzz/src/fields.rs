//! Every representation of a prime against num-bigint.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{self, Detect, Emulated, Plain, Portable, U64};
use ladderdh::__internals::field::limbs::{Element, Radix};
use ladderdh::__internals::field::saturated::{Kernels, Reduction, Saturated};
use ladderdh::__internals::field::{FieldElement, Fields, FmaField, IfmaField, Prime, divstep};
use ladderdh::__internals::{Job, on_each_field};
use ladderdh::Backend;
use num_bigint::BigInt;

use crate::input::Input;
use crate::tests::fields::bounds::Limbed;
use crate::tests::fields::model::{Case, Values, big, reduce, uint};
use crate::tests::fields::operations::{check_conversions, every_operation, every_product};

pub fn check<P>(data: &[u8])
where
    P: Fields<Portable: Raw, Narrow<U64>: Raw> + HasKernels,
    FmaField<P, Plain<4>>: Raw,
    IfmaField<P, Plain<4>>: Raw,
{
    let input = &mut Input::new(data);
    match input.below(8) {
        0 => inverse::<P>(input),
        1 => from_integers_or_limbs::<P::Portable>(Portable, input),
        2 => from_integers_or_limbs::<P::Narrow<U64>>(Portable, input),
        3 => from_integers_or_limbs::<FmaField<P, Plain<4>>>(Emulated, input),
        4 => from_integers_or_limbs::<IfmaField<P, Plain<4>>>(Emulated, input),
        5 => P::check_kernels(input),
        _ => {
            let backend = *input.pick(&Vec::from_iter(Backend::available()));
            on_each_field::<P>(backend, &mut FromIntegers(input));
        }
    }
}

struct FromIntegers<'a, 'data>(&'a mut Input<'data>);

impl<P> Job<P> for FromIntegers<'_, '_> {
    fn run<F: FieldElement>(&mut self, cpu: F::Cpu) {
        from_integers::<F>(cpu, self.0);
    }
}

pub trait HasKernels {
    /// Checks one of the assembly fields that this CPU can run, on raw limbs.
    fn check_kernels(input: &mut Input);
}

#[cfg(target_arch = "x86_64")]
impl<P: Fields<Mulx: Raw, Adx: Raw>> HasKernels for P {
    fn check_kernels(input: &mut Input) {
        match input.below(2) {
            0 => arch::Mulx::detect().map(|cpu| from_integers_or_limbs::<P::Mulx>(cpu, input)),
            _ => arch::Adx::detect().map(|cpu| from_integers_or_limbs::<P::Adx>(cpu, input)),
        };
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl<P> HasKernels for P {
    fn check_kernels(_: &mut Input) {}
}

fn integer<P: Prime>(input: &mut Input) -> BigInt {
    input.integer(P::BITS as u64, &big(&P::P))
}

fn inverse<P: Prime>(input: &mut Input) {
    let value = reduce::<P>(&integer::<P>(input));
    let expected = value.modinv(&big(&P::P)).unwrap_or_default();
    assert_eq!(big(&divstep::divide::<P>(&Uint::ONE, &uint(&value))), expected, "1/{value:#x}");
}

fn from_integers<F: FieldElement>(cpu: F::Cpu, input: &mut Input) {
    let pair = [(); 2].map(|()| {
        Case::<F>::load(cpu, &Vec::from_iter((0..F::LANES).map(|_| integer::<F::Prime>(input))))
    });
    if input.below(4) == 0 {
        check_conversions(&pair[0]);
    }
    chain(&pair, input);
}

fn from_integers_or_limbs<F: Raw>(cpu: F::Cpu, input: &mut Input) {
    match input.below(4) {
        0 => from_integers::<F>(cpu, input),
        1 => chain(&[(); 2].map(|()| F::raw_tight(cpu, input)), input),
        _ => drop(every_product::<F>(&F::raw_loose(cpu, input), &F::raw_loose(cpu, input))),
    }
}

/// Runs every operation on `pair`, and perhaps again on two of the results.
fn chain<F: FieldElement>([first, second]: &[Case<F>; 2], input: &mut Input) {
    let mut results = every_operation(first, second);
    for _ in 0..input.below(3) {
        results = every_operation(input.pick(&results), input.pick(&results));
    }
}

/// A field whose limbs can be set to anything that its types allow.
pub trait Raw: FieldElement {
    fn raw_tight(cpu: Self::Cpu, input: &mut Input) -> Case<Self>;
    fn raw_loose(cpu: Self::Cpu, input: &mut Input) -> Case<Self::Loose>;
}

impl<R: Radix<N>, const N: usize> Raw for Element<R, N>
where
    Self: Limbed,
{
    fn raw_tight(cpu: Self::Cpu, input: &mut Input) -> Case<Self> {
        <Self as Limbed>::tight(cpu, &picks(Self::LANES, N, input))
    }

    fn raw_loose(cpu: Self::Cpu, input: &mut Input) -> Case<Self::Loose> {
        <Self as Limbed>::loose(cpu, &picks(Self::LANES, N, input))
    }
}

fn picks(lanes: usize, limbs: usize, input: &mut Input) -> Vec<Vec<u64>> {
    (0..lanes).map(|_| (0..limbs).map(|_| input.limb(64)).collect()).collect()
}

impl<R: Reduction<N>, C: Kernels<R, N>, const N: usize> Raw for Saturated<R, C, N> {
    fn raw_tight(cpu: C, input: &mut Input) -> Case<Self> {
        saturated(cpu, &R::TIGHT_LIMIT, input)
    }

    fn raw_loose(cpu: C, input: &mut Input) -> Case<Self::Loose> {
        saturated(cpu, &R::LOOSE_LIMIT, input)
    }
}

fn saturated<R: Reduction<N>, C: Kernels<R, N>, const N: usize, const LOOSE: bool>(
    cpu: C,
    limit: &Uint,
    input: &mut Input,
) -> Case<Saturated<R, C, N, LOOSE>> {
    let (p, limit) = (big(&R::Prime::P), big(limit));
    let stored = input.integer((&limit - 1u8).bits(), &limit) % &limit;
    let unscale = (&p / 2u8 + 1u8).modpow(&R::SCALE_BITS.into(), &p);
    Case {
        element: Saturated::new(cpu, uint(&stored).words()),
        values: Values(vec![stored * unscale]),
    }
}
