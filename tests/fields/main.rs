//! Every representation of every prime, in every lane, against num-bigint.

#[macro_use]
extern crate ladderdh;

mod bounds;
mod inversion;
mod model;
mod operations;
mod preconditions;

use ladderdh::__internals::arch::{Emulated, Plain, Portable, U64};
use ladderdh::__internals::field::sqrt::public_sqrt;
use ladderdh::__internals::field::*;
use ladderdh::__internals::{Job, PrimeOf, on_each_field};
use ladderdh::Backend;
use model::Case;

/// Counts the fields that it has checked.
struct EveryOperation(usize);

impl<P> Job<P> for EveryOperation {
    fn run<F: FieldElement>(&mut self, cpu: F::Cpu) {
        operations::check::<F>(cpu);
        self.0 += 1;
    }
}

/// The fields that `backend` has for a batch and for one key, or a note that this CPU lacks it.
fn check_backend<P: Fields>(backend: Backend, test: &str) {
    if !Backend::available().any(|available| available == backend) {
        return model::report_skipped(test);
    }
    let mut job = EveryOperation(0);
    on_each_field::<P>(backend, &mut job);
    assert_eq!(job.0, if backend == Backend::Ifma { 2 } else { 1 }, "a field is lost");
}

fn check_with_bounds<F: bounds::Limbed>(cpu: F::Cpu) {
    operations::check::<F>(cpu);
    bounds::check::<F>(cpu);
}

macro_rules! backend_tests {
    ($($(#[$doc:meta])* $variant:ident $name:tt $lanes:tt $numbers:ident;)+) => {$(
        #[test]
        #[allow(non_snake_case)]
        fn $variant() {
            check_backend::<PrimeOf<C>>(Backend::$variant, concat!(module_path!(), "::", $name));
        }
    )+};
}

macro_rules! field_tests {
    ($shape:ident, $feature:ident) => {
        use super::*;

        with_backends!(backend_tests);

        #[test]
        fn for_32_bit_targets() {
            check_with_bounds::<<PrimeOf<C> as Fields>::Narrow<U64>>(super::Portable);
        }

        #[test]
        #[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little"))]
        fn neon_at_its_bounds() {
            use ladderdh::__internals::arch;
            bounds::check::<<PrimeOf<C> as Fields>::Narrow<arch::NeonLimb>>(arch::Neon);
        }

        #[test]
        fn emulated_fma() {
            check_with_bounds::<FmaField<PrimeOf<C>, Plain<4>>>(Emulated);
        }

        #[test]
        fn emulated_ifma() {
            check_with_bounds::<IfmaField<PrimeOf<C>, Plain<4>>>(Emulated);
        }

        #[test]
        fn inverses() {
            inversion::check::<PrimeOf<C>>();
        }

        #[test]
        fn quotients() {
            inversion::check_quotients::<PrimeOf<C>>();
        }
    };
}

curve_modules!(field_tests);

#[test]
fn x25519_on_both_multipliers() {
    check_with_bounds::<ByRows25519<U64>>(Portable);
    #[cfg(all(arm_kernels, target_feature = "neon", target_endian = "little"))]
    {
        use ladderdh::__internals::arch::{Mixed, Neon2PlusScalar, Neon2PlusScalarLimb};
        check_with_bounds::<ByRows25519<Neon2PlusScalarLimb>>(Neon2PlusScalar);
        operations::check::<Neon4PlusScalar<2>>(Mixed);
    }
}

#[test]
#[cfg(not(narrow_multiplier))]
fn portable_unsaturated_bounds() {
    bounds::check::<<Prime25519 as Fields>::Portable>(Portable);
    bounds::check::<<Prime448 as Fields>::Portable>(Portable);
    bounds::check::<<Prime41417 as Fields>::Portable>(Portable);
    bounds::check::<<Prime521 as Fields>::Portable>(Portable);
}

#[test]
fn square_roots_of_the_sec1_primes() {
    fn check<P: Fields>() {
        let roots = std::cell::Cell::new(0);
        model::for_all(64, model::integer::<P>(), |value| {
            let case = Case::<P::Portable>::load(Portable, std::slice::from_ref(&value));
            let p = model::big(&P::P);
            let is_square = value.modpow(&(&p >> 1), &p) != &p - 1;
            let root = public_sqrt(&case.element);
            assert_eq!(root.is_some(), is_square);
            if let Some(root) = root {
                assert_eq!(model::big(&root.to_uint()).pow(2) % &p, value % &p);
                roots.set(roots.get() + 1);
            }
        });
        assert!((8..56).contains(&roots.get()), "both kinds of input ran");
    }
    each_curve!(C => { montgomery: (), weierstrass: check::<PrimeOf<C>>() });
}
