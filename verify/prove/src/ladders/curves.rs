//! A small curve for each real one. They meet the library's own conditions on a curve.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::TableColumn;
use ladderdh::__internals::curve::*;
use ladderdh::__internals::field::*;

use super::field::SmallPrime;

/// A comb is given its entries at run time, as for a prepared peer.
macro_rules! curve {
    ($name:ident, $teeth:literal, $rows:literal) => {
        #[derive(Clone, Copy)]
        pub struct $name;

        impl CombCurve for $name {
            const COMB: Comb = Comb::new($teeth, STRANDS * $rows);
            const TABLE: &[TableColumn] = &[];
        }
    };
}

macro_rules! montgomery {
    ($name:ident: p = $p:literal like $like:ty, $doubling:expr, a24 = $a24:literal, order $order:literal << $cofactor_bits:literal,
        u = $u:literal, 2 d = $twice_d:literal, negates_u: $negates_u:literal,
        comb: $rows:literal rows, $teeth:literal teeth,
        mu: $start:expr, $mu:expr) => {
        curve!($name, $teeth, $rows);
        const _: () = assert_montgomery::<$name>();

        impl MontgomeryCurve for $name {
            type Prime = SmallPrime<$p, $like>;

            const DOUBLING: Doubling = $doubling;
            const A24: Uint = Uint::small($a24);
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
        comb: $rows:literal rows, $teeth:literal teeth $(, $endomorphism:expr, u = $u:literal)?) => {
        curve!($name, $teeth, $rows);
        const _: () = assert_weierstrass::<$name>();

        impl WeierstrassCurve for $name {
            type Prime = SmallPrime<$p, $like>;

            const A: i64 = <ladderdh::$name as WeierstrassCurve>::A;
            const SHARES_POINT: bool = <ladderdh::$name as WeierstrassCurve>::SHARES_POINT;
            $(const ENDOMORPHISM: Endomorphism = $endomorphism;
            const ISOMORPHISM: Uint = Uint::small($u);)?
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
// its Edwards law, complete or not. On each, the cofactor times the order survives clamping. Their
// combs are longer than they need be, to have blocks of one full column and of two.

montgomery!(X25519: p = 1021 like Prime25519, Doubling::A24(82), a24 = 82, order 127 << 3,
    u = 23, 2 d = 773, negates_u: false,
    comb: 9 rows, 5 teeth,
    mu: [1, 662], [558, 815, 1017, 468, 474, 89, 860]);
montgomery!(X448: p = 1019 like Prime448, Doubling::A24(45), a24 = 45, order 241 << 2,
    u = 5, 2 d = 574, negates_u: false,
    comb: 7 rows, 6 teeth,
    mu: [1018, 532], [511, 468, 292, 932, 901, 933, 396, 66]);
montgomery!(X41417: p = 887 like Prime41417, Doubling::EdwardsD(240), a24 = 526, order 113 << 3,
    u = 16, 2 d = 170, negates_u: true,
    comb: 3 rows, 1 teeth,
    mu: [1, 126], [829, 337, 810, 310, 53, 138, 474]);

// Each has points with x = 0. On P224 and P384, some scalar makes the last sum of the window and of
// each comb one of equal points. The order of P256 is just above 0.8·2^bits, the least that the co-Z
// ladder takes. That of P521 has three bits fewer than its comb has terms, as the real one does.

weierstrass!(P192: p = 251 like Prime192, b = 58, order 229, base (2, 78), comb: 2 rows, 1 teeth);
weierstrass!(P224: p = 4079 like Prime224, b = 312, order 4091, base (2, 694), comb: 3 rows, 1 teeth);
weierstrass!(P256: p = 52501 like Prime256, b = 16, order 52783, base (3, 5953), comb: 4 rows, 3 teeth);
weierstrass!(P384: p = 3631 like Prime384, b = 161, order 3623, base (1, 522), comb: 3 rows, 2 teeth);
weierstrass!(P521: p = 8179 like Prime521, b = 6364, order 8191, base (1, 3615), comb: 4 rows, 2 teeth);

// Its order is about as far below 2^bits as the split allows. The parts of a scalar have one window more than they
// need, so that there is one between the first and the last.

weierstrass!(Secp256k1: p = 64483 like Prime256k1, b = 12, order 64969, base (1, 14358), comb: 4 rows, 3 teeth,
    Endomorphism { beta: Uint::small(5185), a: Uint::small(87), b: Uint::small(200), windows: 3 }, u = 3550);
