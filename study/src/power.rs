//! Fixed powers by addition chains.

use ladderdh::__internals::arch::Cpu;
use ladderdh::__internals::field::{FieldElement, Loose, Prime25519};

/// `high`^(2^`squarings`) · `low`.
#[inline(never)]
pub fn join<F: FieldElement>(high: &F, squarings: usize, low: &F) -> F {
    high.cpu().enter(inlined!(|| {
        let mut power = *high;
        for _ in 0..squarings {
            power = power.loose().square();
        }
        power.loose().mul(&low.loose())
    }))
}

/// `x`^(2^`count` − 1), whose exponent is `count` ones.
pub fn ones<F: FieldElement>(x: &F, count: usize) -> F {
    if count == 1 {
        return *x;
    }
    let half = ones(x, count / 2);
    let even = join(&half, count / 2, &half);
    if count.is_multiple_of(2) { even } else { join(&even, 1, x) }
}

/// 1/`x` as `x`^(p − 2), by Bernstein's chain: 254S + 11M. `ones_5` is `x`^(2^5 − 1).
pub fn fermat_inverse<F: FieldElement<Prime = Prime25519>>(x: &F) -> F {
    let x2 = x.cpu().enter(inlined!(|| x.loose().square()));
    let x9 = join(&x2, 2, x);
    let x11 = join(&x9, 0, &x2);
    let ones_5 = join(&x11, 1, &x9);
    let ones_10 = join(&ones_5, 5, &ones_5);
    let ones_20 = join(&ones_10, 10, &ones_10);
    let ones_40 = join(&ones_20, 20, &ones_20);
    let ones_50 = join(&ones_40, 10, &ones_10);
    let ones_100 = join(&ones_50, 50, &ones_50);
    let ones_200 = join(&ones_100, 100, &ones_100);
    let ones_250 = join(&ones_200, 50, &ones_50);
    join(&ones_250, 5, &x11)
}
