//! On y² = x³ + b, the map (x, y) ↦ (βx, y) multiplies by some λ. So a scalar k splits into two parts of
//! half its length, with k ≡ k₁ + k₂λ, that share their doublings (Gallant, Lambert and Vanstone).
//!
//! The pairs that stand for zero modulo the order n are a lattice, with the basis (a, −b) and (a + b, a).
//! The parts are (k, 0) less a nearby point of it, which is chosen to make both odd.
//!
//! # Which sums are exceptional
//!
//! A sum of two points fails if the sum or the difference of their pairs lies in the lattice. No pair of
//! the lattice but (0, 0) has both members below √(n/3), and each sum has an odd member. Every pair before
//! the last window is that small. The last window's two entries are added to each other first. Their sum
//! with the rest is then k, so only equal points can meet, which `TablePoint::fix_doubling_case` handles.

use crate::uint::Uint;

/// The width of a signed window.
pub const WINDOW_BITS: usize = 5;
/// Where [`Endomorphism::split`] puts the signs of k₂.
pub const K2_POSITION: usize = 192;

#[derive(Clone, Copy, Debug)]
pub struct Endomorphism {
    /// A cube root of one modulo p.
    pub beta: Uint,
    /// a² + ab + b² is the order, and λ is a/b modulo that.
    pub a: Uint,
    pub b: Uint,
    /// The windows of a part.
    pub windows: usize,
}

impl Endomorphism {
    pub const NONE: Self = Self { beta: Uint::ONE, a: Uint::ONE, b: Uint::ONE, windows: 1 };

    /// The signs of both parts of an odd `k` below an order of `bits` bits: each part plus the power of
    /// two above its top window.
    #[inline(always)]
    pub fn split(&self, k: &Uint, bits: usize) -> Uint {
        let (Self { a, b, .. }, top) = (self, WINDOW_BITS * self.windows);
        // k·factor/2^bits is less than 3 below k·factor/n, so the result is within 2 of that.
        let near = |factor: &Uint, parity: u64| {
            let above = k.times(factor, [bits, top], bits + top).shr(bits).plus(&Uint::ONE);
            above.plus(&Uint::small((above.0[0] ^ parity) & 1))
        };
        let (c1, c2) = (near(a, a.0[0] ^ b.0[0]), near(b, a.0[0]));
        let times = |c: &Uint, factor: &Uint| c.times(factor, [top; 2], top + 1);
        let first = k.minus(&times(&c1, a)).minus(&times(&c2, &a.plus(b)));
        let second = times(&c1, b).minus(&times(&c2, a));
        let [mut signs, upper] =
            [first, second].map(|part| part.plus(&Uint::pow2(top)).truncate(top + 1));
        signs.0[K2_POSITION / 64..][..K2_POSITION / 64]
            .copy_from_slice(&upper.0[..K2_POSITION / 64]);
        signs
    }

    /// Fails unless [`split`](Self::split) and the argument above hold for this prime `order`.
    pub const fn assert_splits(&self, order: &Uint) {
        const fn product(x: &Uint, y: &Uint) -> Uint {
            x.times(y, [x.bit_length(), y.bit_length()], x.bit_length() + y.bit_length())
        }
        let (Self { a, b, .. }, bits, top) = (self, order.bit_length(), WINDOW_BITS * self.windows);
        let norm = product(a, &a.plus(b)).plus(&product(b, b));
        assert!(!norm.is_less(order) && !order.is_less(&norm), "a² + ab + b² is not the order");
        let shortfall = Uint::pow2(bits).minus(order);
        let is_near =
            product(if a.is_less(b) { b } else { a }, &shortfall).bit_length() <= bits + 1;
        assert!(is_near, "the order is too far below a power of two");
        // Two of each vector of the basis.
        let largest = a.plus(a).plus(b).shl(1);
        assert!(
            largest.bit_length() <= top && top < K2_POSITION,
            "a part does not fit its windows"
        );
        let partial = largest.shr(WINDOW_BITS).plus(&Uint::small(2 << WINDOW_BITS));
        let thrice_square = product(&partial, &partial.shl(1).plus(&partial));
        assert!(thrice_square.is_less(order), "a sum before the last window can be exceptional");
    }
}
