//! The group laws, as textbooks give them on affine points, and what a proof may ask of a result.
//! Each law assumes that its own denominators are not zero.

use ladderdh::__internals::curve::{Doubling, MontgomeryCurve, WeierstrassCurve};

use super::value::{Value, int, unknown};

pub type Checked = Result<(), String>;

pub fn equal(name: &str, found: Value, law: Value) -> Checked {
    if (found - law).is_zero() { Ok(()) } else { Err(format!("{name} is not the law's")) }
}

pub fn nonzero(name: &str, found: Value) -> Checked {
    if found.is_nonzero() { Ok(()) } else { Err(format!("{name} may be zero")) }
}

pub fn each_lane(check: &dyn Fn(usize) -> Checked) -> Checked {
    (0..4).try_for_each(|lane| check(lane).map_err(|why| format!("lane {lane}: {why}")))
}

/// Any factor by which projective coordinates may be scaled.
pub fn scale() -> Value {
    unknown().assume_nonzero()
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: Value,
    pub y: Value,
}

impl Point {
    pub fn unknown() -> Self {
        Self { x: unknown(), y: unknown() }
    }
}

/// y² = x³ + a2·x² + a4·x + b. The law does not depend on b.
#[derive(Clone, Copy)]
pub struct Cubic {
    pub a2: Value,
    pub a4: Value,
}

impl Cubic {
    pub fn weierstrass<C: WeierstrassCurve>() -> Self {
        Self { a2: int(0), a4: int(C::A) }
    }

    pub fn montgomery<C: MontgomeryCurve>() -> Self {
        let a2 = match C::DOUBLING {
            Doubling::A24(a24) => int(4 * a24 + 2),
            Doubling::EdwardsD(d) => int(2 * (1 + d)) / (int(1) - int(d)),
        };
        Self { a2, a4: int(1) }
    }

    /// Any point of the curve with b = 0. Its y may lie in an extension, so this covers the twist.
    pub fn montgomery_point(self) -> Point {
        let Point { x, y } = Point::unknown();
        (x.pow(3) + self.a2 * x * x + self.a4 * x - y * y).assume_zero();
        Point { x, y }
    }

    pub fn negate(p: Point) -> Point {
        Point { x: p.x, y: -p.y }
    }

    pub fn add(self, p: Point, q: Point) -> Point {
        self.along((q.y - p.y) / (q.x - p.x).assume_nonzero(), p, q)
    }

    pub fn double(self, p: Point) -> Point {
        let rise = int(3) * p.x * p.x + int(2) * self.a2 * p.x + self.a4;
        self.along(rise / int(2) / p.y.assume_nonzero(), p, p)
    }

    fn along(self, slope: Value, p: Point, q: Point) -> Point {
        let x = slope * slope - self.a2 - p.x - q.x;
        Point { x, y: slope * (p.x - x) - p.y }
    }
}

/// −x² + y² = 1 + d·x²y².
#[derive(Clone, Copy)]
pub struct Edwards {
    pub d: Value,
}

impl Edwards {
    pub fn point(self) -> Point {
        let Point { x, y } = Point::unknown();
        (y * y - x * x - int(1) - self.d * x * x * y * y).assume_zero();
        Point { x, y }
    }

    pub fn negate(p: Point) -> Point {
        Point { x: -p.x, y: p.y }
    }

    pub fn add(self, p: Point, q: Point) -> Point {
        let product = self.d * p.x * q.x * p.y * q.y;
        Point {
            x: (p.x * q.y + p.y * q.x) / (int(1) + product).assume_nonzero(),
            y: (p.y * q.y + p.x * q.x) / (int(1) - product).assume_nonzero(),
        }
    }
}
