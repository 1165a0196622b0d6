//! Field operations per algorithm. A division is one inversion and one multiplication.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Cpu, Mask, Portable};
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::field::Divsteps;
use ladderdh::__internals::field::*;
use ladderdh::__internals::ladder::{PointBatch, Workspace};
use ladderdh::__internals::point::montgomery::{Sums, Xz};
use ladderdh::__internals::shape::{MontgomeryShape, Shape, WeierstrassShape};
use ladderdh::{P256, X448, X25519, X41417};

use crate::count::{Tallied, Tally, tallied_inverse};
use crate::number::Reduced;
use crate::power::fermat_inverse;
use crate::workload::load_base;
use crate::x25519::affine::{Curve, Formulas};
use crate::x25519::{projective, scalar};
use crate::{edwards_window, nist};

type Field<P> = Tallied<<P as Fields>::Portable>;

/// Half of its bits are set, as in the average key.
const SECRET: [u8; 56] = [0xaa; 56];

/// Single formulas on Curve25519.
#[inline]
pub fn formulas() -> Vec<(String, Tally)> {
    let one = Field::<Prime25519>::one(Portable);
    let point = Xz { x: one, z: one };
    let sums = point.sums();
    let ladder_step = || {
        let (mut first, mut second, bit) = (sums, sums, Mask::from_bit(Portable.splat(0)));
        Sums::step(&mut first, &mut second, bit, &one.loose(), X25519::DOUBLING);
    };
    let mut counts = vec![
        ("Fermat inversion".into(), Tally::of(|| fermat_inverse(&one))),
        ("ladder step".into(), Tally::of(ladder_step)),
        ("mu-ladder step".into(), Tally::of(|| point.add_fixed(&one.loose(), &point))),
    ];
    for formulas in Formulas::ALL {
        let zero = Reduced::<Field<Prime25519>>::zero(Portable, tallied_inverse);
        let curve = Curve::new(&zero, formulas);
        let twice = curve.double(&curve.base);
        counts.push((format!("{formulas} double"), Tally::of(|| curve.double(&curve.base))));
        counts.push((format!("{formulas} add"), Tally::of(|| curve.add(&curve.base, &twice))));
    }
    counts
}

/// The key generations that are timed in every radix, with the steps of their inversions.
#[inline]
pub fn key_generations() -> Vec<(String, Tally)> {
    let multiply =
        |keys: &mut PointBatch| projective::multiply::<Field<Prime25519>>(Portable, keys);
    let mut counts = vec![("keygen".into(), on_base::<MontgomeryShape<X25519>>(multiply))];
    for formulas in Formulas::ALL {
        let zero = Reduced::<Field<Prime25519>>::zero(Portable, fermat_inverse);
        let curve = Curve::new(&zero, formulas);
        counts.push((formulas.to_string(), Tally::of(|| curve.public_key(&scalar(&SECRET[..32])))));
    }
    counts
}

/// Whole scalar multiplications. The library's inversions use no field operation and are not
/// counted: each of its methods ends in one, and its NIST window has another for the table.
#[inline]
pub fn methods() -> Vec<(String, Tally)> {
    type Routine = fn(Portable, &mut PointBatch) -> usize;
    fn on_scalar<S: Shape>(routine: Routine) -> Tally {
        on_base::<S>(|keys| _ = routine(Portable, keys))
    }
    fn on_signs<S: Shape>(routine: Routine) -> Tally {
        on_base::<S>(|keys| {
            keys.scalars[0] = S::comb_signs(&keys.scalars[0]);
            routine(Portable, keys);
        })
    }
    macro_rules! library {
        ($on:ident, $shape:ty, $routine:ident $(, $inversion:ty)?) => {
            $on::<$shape>(<$shape>::$routine::<Field<<$shape as Shape>::Prime> $(, $inversion)?>)
        };
    }
    let edwards_window = on_base::<MontgomeryShape<X41417>>(|keys| {
        edwards_window::multiply::<Field<Prime41417>>(Portable, keys);
    });
    let scalar = Uint::from_be_bytes(&SECRET[..32]);
    let zero = Reduced::<Field<Prime256>>::zero(Portable, tallied_inverse);
    let doublings = nist::Doublings::<P256, Field<Prime256>>::new(Portable);
    let counts = [
        ("X25519 ladder", library!(on_scalar, MontgomeryShape<X25519>, ladder)),
        ("X25519 mu-ladder", library!(on_scalar, MontgomeryShape<X25519>, mu_ladder)),
        ("X25519 comb", library!(on_signs, MontgomeryShape<X25519>, comb)),
        ("X448 mu-ladder", library!(on_scalar, MontgomeryShape<X448>, mu_ladder)),
        ("X41417 ladder", library!(on_scalar, MontgomeryShape<X41417>, ladder)),
        ("X41417 Edwards window", edwards_window),
        ("P-256 affine", Tally::of(|| nist::affine::<P256, _>(&zero, &scalar))),
        (
            "P-256 Jacobian",
            Tally::of(|| nist::jacobian::<P256, Field<Prime256>>(Portable, &scalar)),
        ),
        ("P-256 window", library!(on_scalar, WeierstrassShape<P256>, window, Divsteps)),
        ("P-256 stored doublings", Tally::of(|| doublings.multiply(&scalar))),
        ("P-256 comb", library!(on_signs, WeierstrassShape<P256>, comb)),
    ];
    counts.map(|(name, tally)| (name.into(), tally)).into()
}

fn on_base<S: Shape>(multiply: impl FnOnce(&mut PointBatch)) -> Tally {
    let mut workspace = Workspace::<1>::default();
    let mut keys = workspace.keys(1);
    load_base::<S>(&mut keys, &SECRET[..S::Prime::BYTES]);
    Tally::of(|| multiply(&mut keys))
}
