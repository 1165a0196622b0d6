//! Names for the four lanes over which one key is spread.

/// `lanes!(X, Y, Z, _)` draws a vector, lowest lane first, and makes each name the index of its lane.
/// So `point.shuffle([Y, Y, X, Z])` holds (y, y, x, z).
macro_rules! lanes {
    ($first:tt, $second:tt, $third:tt, $fourth:tt) => {
        $crate::point::lanes::lanes!($first = 0, $second = 1, $third = 2, $fourth = 3);
    };
    ($($name:tt = $lane:literal),*) => {$(
        #[allow(dead_code, reason = "a drawing names every lane")]
        const $name: usize = $lane;
    )*};
}

pub(crate) use lanes;

/// For `shuffle`: (a, b, c, d) becomes (b, a, d, c), (c, d, a, b), (a, a, c, c) or (b, b, d, d).
pub const BADC: [usize; 4] = [1, 0, 3, 2];
pub const CDAB: [usize; 4] = [2, 3, 0, 1];
pub const AACC: [usize; 4] = [0, 0, 2, 2];
pub const BBDD: [usize; 4] = [1, 1, 3, 3];

/// For `merge` and `add_or_sub`: lanes 1 and 3, lanes 0 and 1, lanes 2 and 3, or one lane.
pub const ODD: [bool; 4] = [false, true, false, true];
pub const LOWER: [bool; 4] = [true, true, false, false];
pub const UPPER: [bool; 4] = [false, false, true, true];

#[inline(always)]
pub const fn only(lane: usize) -> [bool; 4] {
    [lane == 0, lane == 1, lane == 2, lane == 3]
}
