//! The sum of many affine points of a Weierstrass curve, as a tree. Eleven take 86 products, against 110
//! one after another.
//!
//! The points are added in pairs. All sums of a level share one denominator Z, the product of their runs, which
//! is never inverted: they come out as Jacobian points with that z. The chord does not depend on the curve's
//! constants, so the next level can take them as affine.

use super::weierstrass::{Jacobian, PendingSum, Xy};
use crate::arch::opaque;
use crate::arch::unroll::Downwards;
use crate::curve::WeierstrassCurve;
use crate::field::{FieldElement, Loose};

/// The sum of `leaf(i)` for `i` in `0..count`, where `count` is in 2..=2·`PAIRS`. No two of the partial sums
/// may be equal or opposite.
#[inline(always)]
pub fn tree_sum<F: FieldElement, C: WeierstrassCurve, const PAIRS: usize>(
    cpu: F::Cpu,
    count: usize,
    leaf: impl Fn(usize) -> Xy<F>,
) -> Jacobian<F, C> {
    let zero = F::zero(cpu);
    let mut z = zero.loose();
    let mut nodes = [PendingSum { point: Xy { x: zero, y: zero }, run: z, rise: z }; PAIRS];
    // A count that the compiler cannot see keeps it from copying the loops.
    let leaves = opaque(count as u64) as usize;
    let mut count = leaves;
    while count > 1 {
        // The forward pass of Montgomery's trick, as in `PendingSum::begin`. A last point may have no partner.
        let (sums, mut runs) = (count / 2, z);
        for i in 0..count {
            let point = if count == leaves { leaf(i) } else { nodes[i].point };
            let node = &mut nodes[i / 2];
            if i % 2 == 0 {
                node.point = point;
                continue;
            }
            node.run = point.x.sub(&node.point.x);
            node.rise = point.y.sub(&node.point.y);
            if i == 1 {
                runs = node.run;
                continue;
            }
            let rise = runs.mul(&node.rise);
            let more_runs = runs.mul(&node.run);
            node.rise = rise.loose();
            runs = more_runs.loose();
        }
        let square = runs.square();
        z = if count == leaves { runs } else { z.mul(&runs).loose() };
        let square = square.loose();
        let cube = square.mul(&runs);

        // The backward pass starts from 1 in place of 1/Z, so each rise becomes its slope times Z.
        let mut later_runs = nodes[sums - 1].run;
        for i in Downwards(0..sums - 1) {
            let slope = later_runs.mul(&nodes[i].rise);
            if i > 0 {
                later_runs = later_runs.mul(&nodes[i].run).loose();
            }
            nodes[i].rise = slope.loose();
        }

        let loose_cube = cube.loose();
        count -= sums;
        for i in Downwards(0..count) {
            let PendingSum { point, run, rise: slope } = &mut nodes[i];
            let x1 = point.x.loose().mul(&square);
            let y1 = point.y.loose().mul(&loose_cube);
            if i == sums {
                *point = Xy { x: x1, y: y1 };
                continue;
            }
            // x = λ² − x₁ − x₂, where x₂ − x₁ = run·Z².
            let slope_squared = slope.square();
            let gap = if sums == 1 { cube } else { run.mul(&square) };
            point.x = slope_squared.sub_tight(&gap).sub_twice(&x1);
            point.y = slope.mul(&x1.sub(&point.x)).sub_tight(&y1);
        }
    }
    Jacobian::new(nodes[0].point.x, nodes[0].point.y.loose(), z)
}
