//! An inversion takes as many divsteps as two published bounds ask for. Both are for steps from
//! δ = 1/2, on an odd f and 0 ≤ g ≤ f ≤ 2^bits.

use ladderdh::__internals::PrimeOf;
use ladderdh::__internals::field::{Prime, divstep};
use ladderdh::Curve;

use crate::report::{Report, Verdict};

pub fn prove(report: &mut Report) {
    each_curve!(C => {
        let (bits, steps) = (PrimeOf::<C>::BITS, steps_taken::<PrimeOf<C>>());
        let operation = format!("{steps} steps, of {} needed", steps_needed(bits));
        report.claim(C::ID, "invert", &operation, || suffice(steps, bits));
    });
}

/// Counted by the real loop, whose length depends on no value. A zero g stays even, so each step
/// takes one from ζ = −δ − 1/2, which starts at −1.
fn steps_taken<P: Prime>() -> usize {
    usize::try_from(-1 - divstep::last_zeta::<P>()).unwrap_or(0)
}

fn steps_needed(bits: usize) -> usize {
    // Wuille's safegcd-bounds, `genproofhd.md`.
    let by_hulls = (45907 * bits + 26313) / 19929;
    // HOL Light's `Divstep/divstep_bounds.ml`, theorem `DIVSTEP_ENDTOEND_BITS_SIMPLE`.
    let machine_checked = (9437 * bits + 1).div_ceil(4096);
    by_hulls.max(machine_checked)
}

fn suffice(steps: usize, bits: usize) -> Verdict {
    if steps >= steps_needed(bits) { Ok(()) } else { Err("too few".to_owned().into()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The counts that crypto-bigint and s2n-bignum derive for these lengths.
    #[test]
    fn the_bound_is_the_published_one() {
        for (bits, steps) in [(256, 591), (521, 1201)] {
            assert!(suffice(steps, bits).is_ok() && suffice(steps - 1, bits).is_err());
        }
    }

    /// The bounds hold for this step and no other. Long runs of zeros give the largest matrices.
    #[test]
    fn the_steps_are_the_published_ones() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let mut value = || rng.i64(-99..99) + (rng.i64(-99..99) << rng.u32(..24));
            let (f, g) = (value() | 1, value());
            let mut zeta = rng.i64(-24..24);
            let steps = 0..divstep::PACKED_STEPS;
            let after =
                steps.fold((-2 * zeta - 1, f, g), |(twice_delta, f, g), _| match g & 1 == 1 {
                    true if twice_delta > 0 => (2 - twice_delta, g, (g - f) / 2),
                    true => (2 + twice_delta, f, (g + f) / 2),
                    false => (2 + twice_delta, f, g / 2),
                });
            let found = divstep::packed_steps(&mut zeta, f, g).map(|[u, v]| u * f + v * g);
            assert_eq!(-2 * zeta - 1, after.0);
            assert_eq!(found, [after.1, after.2].map(|value| value << divstep::PACKED_STEPS));
        }
    }
}
