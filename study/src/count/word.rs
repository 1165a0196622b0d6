//! A word that counts its operations, and knows what each addition is for.
//!
//! Operations on constants alone and additions of zero are not counted: the compiler removes them.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use ladderdh::__internals::arch::{Cpu, Emulated, Plain, Quad, U64, Word, Word52};
use ladderdh::__internals::field::widening::{Unsigned64, WideningMultiplier};

use super::{Event, record};

/// Where a value came from. A result has the later of its operands' origins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Zero,
    Constant,
    Limb,
    /// Holds a product of limbs.
    Column,
    /// Shifted left. The sum of two such is a multiple by a constant.
    Shifted,
    /// Masked or shifted right.
    Carry,
}

/// A value of `LANES` lanes, with its origin.
#[derive(Clone, Copy)]
pub struct Traced<T, const LANES: usize>(T, Origin);

pub type Counted<const LANES: usize> = Traced<Plain<LANES>, LANES>;

/// The token of [`Counted`] words.
#[derive(Clone, Copy)]
pub struct Counting<const LANES: usize>;

impl<T, const LANES: usize> Traced<T, LANES> {
    /// The same value, as a fresh input.
    pub fn into_limb(self) -> Self {
        Self(self.0, Origin::Limb)
    }

    /// A `value` computed from operands of the origin `from`, and then at least of the origin `to`.
    fn computed(value: T, event: Event, from: Origin, to: Origin) -> Self {
        if from <= Origin::Constant {
            return Self(value, from);
        }
        record(event, LANES);
        Self(value, from.max(to))
    }

    #[inline(never)]
    fn sum(value: T, a: Origin, b: Origin) -> Self {
        let (event, origin) = match (a.min(b), a.max(b)) {
            (Origin::Zero, origin) if b == Origin::Zero => return Self(value, origin),
            (_, Origin::Carry) => (Event::Carry, Origin::Carry),
            (Origin::Shifted, _) => (Event::Scaling, Origin::Column),
            (_, Origin::Column | Origin::Shifted) => (Event::ColumnAddition, Origin::Column),
            (_, origin) => (Event::LimbAddition, origin),
        };
        Self::computed(value, event, origin, origin)
    }

    /// A `value` that is a `sum` plus the product of two `factors`.
    #[inline(never)]
    fn multiply_add(value: T, sum: Origin, factors: [Origin; 2]) -> Self {
        if sum != Origin::Zero {
            record(Event::Accumulation, LANES);
        }
        if factors.iter().any(|factor| *factor <= Origin::Constant) {
            Self::computed(value, Event::Scaling, sum.max(Origin::Limb), Origin::Limb)
        } else {
            Self::computed(value, Event::Product, Origin::Column, Origin::Column)
        }
    }
}

impl<T: Add<Output = T>, const LANES: usize> Add for Traced<T, LANES> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::sum(self.0 + other.0, self.1.max(other.1), self.1.min(other.1))
    }
}

impl<T: Sub<Output = T>, const LANES: usize> Sub for Traced<T, LANES> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::sum(self.0 - other.0, self.1, other.1)
    }
}

impl<const LANES: usize> Cpu for Counting<LANES> {
    type Word = Counted<LANES>;

    fn enter<R>(self, work: impl FnMut() -> R) -> R {
        Emulated::<LANES>.enter(work)
    }

    fn splat(self, value: u64) -> Self::Word {
        Traced(Emulated.splat(value), if value == 0 { Origin::Zero } else { Origin::Constant })
    }

    fn word(self, value: impl Fn(usize) -> u64) -> Self::Word {
        Traced(Emulated.word(value), Origin::Limb)
    }
}

/// Defines methods that count as one event and leave at least the given origin.
macro_rules! counted {
    ($($name:ident($(word $other:ident)? $(,)? $(with $argument:ident: $type:ty)?) => $event:ident, $to:ident;)*) => {$(
        #[inline(never)]
        fn $name(self $(, $other: Self)? $(, $argument: $type)?) -> Self {
            let value = self.0.$name($($other.0,)? $($argument)?);
            Self::computed(value, Event::$event, self.1 $(.max($other.1))?, Origin::$to)
        }
    )*};
}

macro_rules! logic {
    ($($operator:ident :: $name:ident,)*) => {$(
        impl<const LANES: usize> $operator for Counted<LANES> {
            type Output = Self;

            counted! { $name(word other) => Logic, Carry; }
        }
    )*};
}

logic!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor,);

macro_rules! multiply_add {
    ($($name:ident),*) => {$(
        fn $name(self, a: Self, b: Self) -> Self {
            Self::multiply_add(self.0.$name(a.0, b.0), self.1, [a.1, b.1])
        }
    )*};
}

impl<const LANES: usize> Word for Counted<LANES> {
    type Cpu = Counting<LANES>;
    const LANES: usize = LANES;

    fn cpu(self) -> Counting<LANES> {
        Counting
    }

    fn lane(self, index: usize) -> u64 {
        self.0.lane(index)
    }

    fn shl(self, count: usize) -> Self {
        if count == 0 && self.1 > Origin::Constant {
            return Self(self.0, self.1.max(Origin::Shifted));
        }
        Self::computed(self.0.shl(count), Event::Shift, self.1, Origin::Shifted)
    }

    counted! {
        shr(with count: usize) => Shift, Carry;
        sar(with count: usize) => Shift, Carry;
        equal(word other) => Logic, Limb;
    }

    multiply_add!(mul_add_u32, mul_add_i32);

    fn mul_u32(self, other: Self) -> Self {
        Counting.splat(0).mul_add_u32(self, other)
    }

    fn mul_i32(self, other: Self) -> Self {
        Counting.splat(0).mul_add_i32(self, other)
    }

    fn opaque(self) -> Self {
        self
    }
}

impl<const LANES: usize> Word52 for Counted<LANES> {
    multiply_add!(mul_add_low, mul_add_high);
}

impl Quad for Counted<4> {
    counted! {
        shuffle(with order: [usize; 4]) => Shuffle, Limb;
        merge(word other, with from_other: [bool; 4]) => Shuffle, Limb;
    }
}

/// `Unsigned64` on counting words. An operation on a column of 128 bits counts once.
#[derive(Clone, Copy)]
pub struct Counting64;

impl WideningMultiplier for Counting64 {
    type Limb = Counted<1>;
    type Column = Traced<<Unsigned64 as WideningMultiplier>::Column, 1>;

    fn mul_add(sum: Self::Column, a: Counted<1>, b: Counted<1>) -> Self::Column {
        Traced::multiply_add(
            Unsigned64::mul_add(sum.0, U64(a.lane(0)), U64(b.lane(0))),
            sum.1,
            [a.1, b.1],
        )
    }

    fn scale(limb: Counted<1>, factor: u64) -> Counted<1> {
        Traced::computed(
            Plain([Unsigned64::scale(U64(limb.lane(0)), factor).0]),
            Event::Scaling,
            limb.1,
            Origin::Limb,
        )
    }

    fn widen(limb: Counted<1>) -> Self::Column {
        Traced(Unsigned64::widen(U64(limb.lane(0))), limb.1)
    }

    fn narrow(column: Self::Column) -> Counted<1> {
        Traced(Plain([Unsigned64::narrow(column.0).0]), column.1)
    }

    fn shl(column: Self::Column, count: usize) -> Self::Column {
        Traced::computed(Unsigned64::shl(column.0, count), Event::Shift, column.1, Origin::Column)
    }

    fn shr(column: Self::Column, count: usize) -> Self::Column {
        Traced::computed(Unsigned64::shr(column.0, count), Event::Shift, column.1, Origin::Carry)
    }

    fn constant(_: Counted<1>, value: i64) -> Self::Column {
        let origin = if value == 0 { Origin::Zero } else { Origin::Constant };
        Traced(Unsigned64::constant(U64(0), value), origin)
    }

    fn times(column: Self::Column, factor: u64) -> Self::Column {
        let multiple = Unsigned64::times(column.0, factor);
        Traced::computed(multiple, Event::Scaling, column.1, Origin::Column)
    }
}
