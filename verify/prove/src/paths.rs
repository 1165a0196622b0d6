//! Every row of the library's tables of paths, for every architecture, with its routine on a recording field.

use ladderdh::__internals::Uint;
use ladderdh::__internals::field::{Divsteps, Fermat, FieldElement};
use ladderdh::__internals::ladder::PointBatch;
use ladderdh::__internals::ladder::peer_table::{PeerTable, Rows};
use ladderdh::__internals::shape::{MontgomeryShape, Shape, SharedInversion, WeierstrassShape};
use ladderdh::{Curve, CurveId};

use crate::loops::recorder::{Recorded, Recording, Token};

pub const TABLES: [&str; 3] = ["x86_64", "aarch64", "other targets"];

pub type OnPoints = fn(&mut PointBatch) -> usize;
pub type OnSquares = fn(&mut [Option<Uint>]);

#[derive(Clone, Copy)]
pub enum Run {
    Exchange(OnPoints),
    Comb(OnPoints),
    Mu(OnPoints),
    Affine(OnPoints),
    Root(OnSquares),
    PeerRows(fn(&[u8]) -> Option<Rows>),
    PeerTable(fn(&Rows) -> PeerTable),
}

pub struct Row {
    pub table: &'static str,
    pub curve: CurveId,
    pub operation: &'static str,
    pub routine: &'static str,
    pub field: &'static str,
    /// An inversion or a field, or empty.
    pub second: &'static str,
    pub lanes: usize,
    pub fewest: usize,
    pub most: usize,
    pub run: Run,
}

impl Row {
    /// All that tells two uses of a routine apart on a recording field.
    pub fn variant(&self) -> String {
        let with = if self.second.is_empty() { "" } else { " with " };
        format!("{}-lane{with}{}", self.lanes, self.second)
    }
}

trait Namesake {
    type Shape: Shape;
}

macro_rules! namesakes {
    (montgomery $curve:ident) => { MontgomeryShape<Recorded<ladderdh::$curve>> };
    (weierstrass $curve:ident) => { WeierstrassShape<Recorded<ladderdh::$curve>> };
    ($($module:ident $feature:tt $curve:ident $name:tt $shape:ident $len:tt;)*) => {$(
        impl Namesake for ladderdh::$curve {
            type Shape = namesakes!($shape $curve);
        }
    )*};
}
with_curves!(namesakes);

/// What stands for each name in a row. The theorem refuses a field that it does not know.
#[rustfmt::skip]
macro_rules! recording {
    (Divsteps) => { Divsteps };
    (Fermat) => { Fermat };
    (Portable) => { recording!(1) };
    (Mulx64) => { recording!(1) };
    (Adx64) => { recording!(1) };
    (Arm64) => { recording!(1) };
    (Fma8) => { recording!(8) };
    (Ifma8) => { recording!(8) };
    (Neon4PlusScalar) => { recording!(6) };
    ($quad:ident) => { recording!(4) };
    ($lanes:literal) => { Recording<<S as Shape>::Prime, Token<$lanes>> };
}

#[rustfmt::skip]
macro_rules! run {
    (Exchanges) => { Run::Exchange };
    (Key) => { Run::Comb };
    (Keys) => { Run::Comb };
    (MuKey) => { Run::Mu };
    (MuKeys) => { Run::Mu };
    (Affines) => { Run::Affine };
    (Roots) => { Run::Root };
    ($operation:ident) => { Run::$operation };
}

macro_rules! rows {
    (@ $curve:ident $operation:ident {$(
        $(#[$attribute:meta])* $backend:ident $routine:ident<$field:ident $(:: $form:ident)? $(, $second:ident)?>
        $(for $fewest:literal..=$most:literal)? $(if $condition:ident)?;
    )*}) => {{
        #[allow(dead_code, reason = "a table may have no row")]
        type S = <ladderdh::$curve as Namesake>::Shape;
        Vec::<Row>::from([$(Row {
            table: "",
            curve: CurveId::$curve,
            operation: stringify!($operation),
            routine: stringify!($routine),
            field: stringify!($field),
            second: stringify!($($second)?),
            lanes: <recording!($field)>::LANES,
            fewest: [$($fewest,)? 1][0],
            most: [$($most,)? 1][0],
            run: run!($operation)(|input| {
                // Through a pointer, so that rows with one routine share its code.
                let routine: fn(_, _) -> _ = S::$routine::<recording!($field) $(, recording!($second))?>;
                std::hint::black_box(routine)(Token, input)
            }),
        }),*])
    }};
    ($([$($curve:ident)+] $operation:ident $rows:tt)+) => {
        [$($((|| rows!(@ $curve $operation $rows)) as fn() -> Vec<Row>),+),+].iter().flat_map(|rows| rows()).collect()
    };
}

pub fn all() -> Vec<Row> {
    let tables: [Vec<Row>; 3] =
        [with_x86_paths!(rows), with_arm_paths!(rows), with_portable_paths!(rows)];
    let named = TABLES.into_iter().zip(tables);
    named.flat_map(|(table, rows)| rows.into_iter().map(move |row| Row { table, ..row })).collect()
}

pub fn is_x_curve(id: CurveId) -> bool {
    each_curve!(C => { montgomery: C::ID == id, weierstrass: false }).contains(&true)
}
