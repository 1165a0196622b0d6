//! Reads a point of an Edwards curve back to the formulas that made it, and finds its logarithm. Every point
//! has odd order, so no sum is exceptional.

use std::array::from_fn;

use foldhash::HashMap;
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::field::FieldElement;
use ladderdh::__internals::point::TablePoint;
use ladderdh::__internals::point::edwards::{Entry, Extended};
use ladderdh::__internals::point::edwards_lanes::Across;

use super::case::bits_read;
use super::pattern::{Match, NO_FORMULA, Pattern};
use super::product::{is_nonzero, normal};
use super::recorder::{Four, mask_of_hole};
use super::scalar::{Log, Scalar};
use super::term::{Id, Op, hole, one, op};

/// A point is y − x, y + x, t and z, as are the first four holes. Across lanes, it has 2z in place of z.
type Point = [Option<Id>; 4];

/// The holes of a second point, or of an entry's y + x, y − x, d·xy and sign.
const SECOND: usize = 4;

pub struct Formulas {
    from_entry: Pattern,
    add_entry: Pattern,
    double: Pattern,
    add_across: Pattern,
    double_across: Pattern,
    to_across: Pattern,
    from_across: Pattern,
    /// The inverse of z is the hole `SECOND`.
    pub entry_coordinates: Pattern,
    pub coordinates: Pattern,
    pub montgomery_u: Pattern,
}

impl Formulas {
    pub fn of<C: MontgomeryCurve>() -> Self {
        let value = Four::<C::Prime>::hole;
        let [p, q] = [0, SECOND].map(|first| {
            let mut point = Extended::<_, C>::from_coordinates([value(0); 4]);
            [point.difference, point.sum, point.t, point.z] = from_fn(|i| value(first + i));
            point
        });
        let ids =
            |values: &[Four<C::Prime>]| Vec::from_iter(values.iter().map(|value| value.lane(0)));
        let of = |claim, it: Extended<_, C>| {
            Pattern::of(claim, &ids(&[it.difference, it.sum, it.t, it.z]))
        };
        let [sum, difference, dxy] = from_fn(|i| value(SECOND + i));
        let (entry, mut total) =
            (Entry { sum, difference, dxy, negated: mask_of_hole(SECOND + 3) }, p);
        total.add_entry(&entry);
        let across = Across::<Four<C::Prime>>(Four::new(from_fn(hole)));
        let addend = Four::new([q.difference, q.sum, q.twice_dt(), q.z].map(|value| value.lane(0)));
        Self {
            from_entry: of("edwards, from_entry", Extended::from_entry(&entry)),
            add_entry: of("edwards, add_entry", total),
            double: of("edwards, double", p.double(1)),
            add_across: Pattern::of("edwards, add across lanes", &across.add(&addend).0.lanes()),
            double_across: Pattern::of("edwards, double across lanes", &across.double().0.lanes()),
            to_across: Pattern::plain(&ids(&[p.difference, p.sum, p.t, p.z.add(&p.z)])),
            from_across: Pattern::plain(&ids(&[p.difference, p.sum, p.t, p.z.half()])),
            entry_coordinates: Pattern::of(
                "edwards, entry_coordinates",
                &ids(p.entry_coordinates(&sum).as_ref()),
            ),
            coordinates: Pattern::of("edwards, coordinates", &ids(&p.coordinates())),
            montgomery_u: Pattern::of(
                "edwards, montgomery_u",
                &ids(&<[_; 2]>::from(p.montgomery_u())),
            ),
        }
    }
}

/// What a routine was given.
#[derive(Default)]
pub struct Given {
    /// By y − x and y + x, with t and z.
    points: HashMap<[Option<Id>; 2], (Log, [Id; 2])>,
    /// By their first two coordinates, with the third.
    pub entries: HashMap<[Id; 2], (Log, Id)>,
}

impl Given {
    pub fn add_point(&mut self, [x, y, z, t]: [Id; 4], log: Log) {
        self.points.insert([Op::Sub, Op::Add].map(|how| Some(op(how, &[y, x]))), (log, [t, z]));
    }
}

pub struct Reader<'a> {
    pub formulas: &'a Formulas,
    pub scalar: &'a Scalar,
    pub key: usize,
    pub given: &'a Given,
    pub found: HashMap<Point, (Log, Id)>,
}

impl Reader<'_> {
    pub fn log(&mut self, point: Point) -> Log {
        self.point(point).0
    }

    /// The logarithm and z.
    fn point(&mut self, point: Point) -> (Log, Id) {
        if let Some(known) = self.found.get(&point) {
            return known.clone();
        }
        let formulas = self.formulas;
        let find = |pattern: &Pattern| {
            pattern.find(&point).map(|holes| (holes.fill(pattern.outputs[3], one()), holes))
        };
        let (log, z) = if let Some((log, rest)) = self.given.points.get(&point[..2]) {
            assert!((0..2).all(|i| point[2 + i].is_none_or(|id| id == rest[i])), "{NO_FORMULA}");
            (log.clone(), rest[1])
        } else if let Some((z, holes)) = find(&formulas.add_entry) {
            (&self.log(holes.holes(0)) + &self.looked_up(&holes), z)
        } else if let Some((z, holes)) = find(&formulas.double) {
            (self.log(holes.holes(0)).scale(&2.into()), z)
        } else if let Some((z, holes)) = find(&formulas.from_entry) {
            (self.looked_up(&holes), z)
        } else {
            let (z, holes) =
                find(&formulas.from_across).filter(|_| point[3].is_some()).expect(NO_FORMULA);
            (self.across(holes.holes(0)), z)
        };
        is_nonzero(z);
        self.found.insert(point, (log.clone(), z));
        (log, z)
    }

    fn across(&mut self, lanes: Point) -> Log {
        if let Some(holes) = self.formulas.add_across.find(&lanes) {
            &self.across(holes.holes(0)) + &self.log(holes.holes(SECOND))
        } else if let Some(holes) = self.formulas.double_across.find(&lanes) {
            self.across(holes.holes(0)).scale(&2.into())
        } else {
            self.log(self.formulas.to_across.find(&lanes).expect(NO_FORMULA).holes(0))
        }
    }

    /// A negated entry has its first two coordinates swapped. `from_entry` reads only those.
    fn looked_up(&mut self, holes: &Match) -> Log {
        let (pair, [dxy, negated]) =
            ([holes.at(SECOND), holes.at(SECOND + 1)], holes.holes(SECOND + 2));
        let elements = Vec::from_iter(pair.into_iter().chain(dxy));
        self.scalar.over(&bits_read(self.key, &elements, negated), &mut |case| {
            let ([a, b], dxy) = (pair.map(|id| case.element(id)), dxy.map(|id| case.element(id)));
            let is_negated =
                negated.map_or(self.given.entries.contains_key(&[b, a]), |word| case.is_odd(word));
            if is_negated { -&self.entry([b, a], dxy) } else { self.entry([a, b], dxy) }
        })
    }

    /// As a table holds it.
    pub fn entry(&mut self, pair: [Id; 2], dxy: Option<Id>) -> Log {
        if let Some((log, own)) = self.given.entries.get(&pair) {
            assert!(dxy.is_none_or(|dxy| dxy == *own), "an entry has words of another");
            return log.clone();
        }
        let holes = self
            .formulas
            .entry_coordinates
            .find(&[Some(pair[0]), Some(pair[1]), dxy])
            .expect(NO_FORMULA);
        let (log, z) = self.point(holes.holes(0));
        assert!(normal(&[(z, 1), (holes.at(SECOND), 1)]) == one(), "an entry is not affine");
        log
    }
}
