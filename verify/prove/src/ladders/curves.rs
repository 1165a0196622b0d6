//! A small curve for each real one. They meet the library's own conditions on a curve.

use ladderdh::__internals::Uint;
use ladderdh::__internals::curve::*;
use ladderdh::__internals::field::*;

use super::field::SmallPrime;

/// A comb is given its entries at run time, as for a prepared peer.
macro_rules! curve {
    ($name:ident, $width:literal, $digits:literal, $passes:literal) => {
        #[derive(Clone, Copy)]
        pub struct $name;

        impl CombCurve for $name {
            const COMB: CombTable = CombTable {
                digits: Digits::new($width, $width * $digits),
                passes: $passes,
                entries: &[],
            };
        }
    };
}

macro_rules! montgomery {
    ($name:ident: p = $p:literal like $like:ty, $doubling:expr, order $order:literal << $cofactor_bits:literal,
        u = $u:literal, 2 d = $twice_d:literal, negates_u: $negates_u:literal,
        comb: $digits:literal digits of $width:literal bits, passes: $passes:literal,
        mu: $start:expr, $mu:expr) => {
        curve!($name, $width, $digits, $passes);
        const _: () = assert_montgomery::<$name>();

        impl MontgomeryCurve for $name {
            type Prime = SmallPrime<$p, $like>;

            const DOUBLING: Doubling = $doubling;
            const BASE: Uint = Uint::small($u);
            const ORDER: Uint = Uint::small($order);
            const SCALAR_BITS: usize = Self::Prime::BITS;
            const COFACTOR_BITS: usize = $cofactor_bits;
            const EDWARDS: EdwardsForm =
                EdwardsForm { twice_d: Uint::small($twice_d), negates_u: $negates_u };
            const MU: MuTable = MuTable {
                start: [Uint::small($start[0]), Uint::small($start[1])],
                entries: &padded::<{ $mu.len() * <$like>::WORDS }>(&$mu),
            };
        }
    };
}

macro_rules! weierstrass {
    ($name:ident: p = $p:literal like $like:ty, b = $b:literal, order $order:literal, base ($x:literal, $y:literal),
        comb: $digits:literal digits of $width:literal bits, passes: $passes:literal) => {
        curve!($name, $width, $digits, $passes);
        const _: () = assert_weierstrass::<$name>();

        impl WeierstrassCurve for $name {
            type Prime = SmallPrime<$p, $like>;

            const A: i64 = -3;
            const B: Uint = Uint::small($b);
            const BASE_X: Uint = Uint::small($x);
            const BASE_Y: Uint = Uint::small($y);
            const ORDER: Uint = Uint::small($order);
        }
    };
}

/// `values`, with zeros for their upper words.
const fn padded<const WORDS: usize>(values: &[u64]) -> [u64; WORDS] {
    let (mut words, mut i) = ([0; WORDS], 0);
    while i < values.len() {
        words[i * WORDS / values.len()] = values[i];
        i += 1;
    }
    words
}

// Each has its namesake's cofactors, on the curve and on the twist, its form of the doubling, and
// its Edwards law, complete or not. On each, the cofactor times the order survives clamping. As in
// the real combs, a lane of X25519's runs out of rows, and a row of X41417's runs out of digits.

montgomery!(X25519: p = 1021 like Prime25519, Doubling::A24(82), order 127 << 3,
    u = 23, 2 d = 773, negates_u: false,
    comb: 7 digits of 2 bits, passes: 1,
    mu: [1, 662], [558, 815, 1017, 468, 474, 89, 860]);
montgomery!(X448: p = 1019 like Prime448, Doubling::A24(45), order 241 << 2,
    u = 5, 2 d = 574, negates_u: false,
    comb: 8 digits of 2 bits, passes: 2,
    mu: [1018, 532], [511, 468, 292, 932, 901, 933, 396, 66]);
montgomery!(X41417: p = 887 like Prime41417, Doubling::EdwardsD(240), order 113 << 3,
    u = 16, 2 d = 170, negates_u: true,
    comb: 15 digits of 2 bits, passes: 2,
    mu: [1, 126], [829, 337, 810, 310, 53, 138, 474]);

// Each has points with x = 0. On all but the first, some scalar makes the last sum of the window,
// of the comb and of the packed comb one of equal points. The orders of P256 and P521 are just
// above 0.8·2^bits, the least that the co-Z ladder takes.

weierstrass!(P192: p = 251 like Prime192, b = 58, order 229, base (2, 78),
    comb: 4 digits of 2 bits, passes: 1);
weierstrass!(P224: p = 8179 like Prime224, b = 83, order 8053, base (1, 9),
    comb: 7 digits of 2 bits, passes: 1);
weierstrass!(P256: p = 52501 like Prime256, b = 16, order 52783, base (3, 5953),
    comb: 4 digits of 5 bits, passes: 1);
weierstrass!(P384: p = 823 like Prime384, b = 168, order 877, base (1, 321),
    comb: 4 digits of 3 bits, passes: 1);
weierstrass!(P521: p = 26357 like Prime521, b = 209, order 26423, base (2, 11857),
    comb: 8 digits of 2 bits, passes: 2);
