//! The bounds that each representation declares for its limbs. `cargo xtask prove limbs` shows that they hold.

/// The least and the greatest value of a limb.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub min: i128,
    pub max: i128,
}

/// `const_for!(i in start, end => { … })`: `for` cannot run in constants.
macro_rules! const_for {
    ($i:ident in $start:expr, $end:expr => $body:expr) => {{
        let mut $i = $start;
        while $i < $end {
            $body;
            $i += 1;
        }
    }};
}

/// `const_array!(i in N, filler => item)`: nor can closures.
macro_rules! const_array {
    ($i:ident in $count:expr, $filler:expr => $item:expr) => {{
        let mut items = [$filler; $count];
        $crate::field::limbs::bound::const_for!($i in 0, $count => items[$i] = $item);
        items
    }};
}

pub(crate) use {const_array, const_for};

impl Bound {
    pub const fn exactly(value: i64) -> Self {
        Self { min: value as i128, max: value as i128 }
    }

    /// 0..2^`count`.
    pub const fn bits(count: usize) -> Self {
        Self { min: 0, max: (1 << count) - 1 }
    }

    pub const fn plus(self, other: Self) -> Self {
        Self { min: self.min + other.min, max: self.max + other.max }
    }

    pub const fn minus(self, other: Self) -> Self {
        Self { min: self.min - other.max, max: self.max - other.min }
    }

    /// Plus a constant.
    pub const fn offset(self, value: i64) -> Self {
        self.plus(Self::exactly(value))
    }

    pub const fn union(self, other: Self) -> Self {
        Self {
            min: if self.min < other.min { self.min } else { other.min },
            max: if self.max > other.max { self.max } else { other.max },
        }
    }

    pub const fn contains(self, other: Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }
}
