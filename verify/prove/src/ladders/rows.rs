//! Every row of the library's tables of paths, for every architecture, on the small curves.

use ladderdh::__internals::arch::{Emulated, Portable};
use ladderdh::__internals::field::{Divsteps, Fermat, FieldElement};
use ladderdh::__internals::ladder::PointBatch;
use ladderdh::__internals::ladder::peer_table::{PeerTable, Rows};
use ladderdh::__internals::shape::{MontgomeryShape, Shape, SharedInversion, WeierstrassShape};
use ladderdh::CurveId;

use super::curves;
use super::field::Small;

/// A routine on points, and how many it takes at once.
pub type OnPoints = (fn(&mut PointBatch) -> usize, usize);

pub type Build = fn(&Rows) -> PeerTable;

#[derive(Clone, Copy)]
pub enum Run {
    Exchange(OnPoints),
    Comb(OnPoints),
    Mu(OnPoints),
    Affine(OnPoints),
    PeerRows(fn(&[u8]) -> Option<Rows>),
    PeerTable(Build),
    Root,
}

pub struct Row {
    pub curve: CurveId,
    pub routine: &'static str,
    /// What tells two uses of a routine apart: its lanes, and its second parameter.
    pub variant: (usize, &'static str),
    pub run: Run,
}

pub trait Namesake {
    type Shape: Shape;
}

macro_rules! namesakes {
    (montgomery $curve:ident) => { MontgomeryShape<curves::$curve> };
    (weierstrass $curve:ident) => { WeierstrassShape<curves::$curve> };
    ($($module:ident $feature:tt $curve:ident $name:tt $shape:ident $len:tt;)*) => {$(
        impl Namesake for curves::$curve {
            type Shape = namesakes!($shape $curve);
        }
    )*};
}
with_curves!(namesakes);

/// Four lanes stand for every vector: no routine treats a lane by its number, but the packed ones.
/// Only two of those need eight.
#[rustfmt::skip]
macro_rules! small {
    (two_packed_ladders $field:ident) => { Small<<S as Shape>::Prime, Emulated<8>> };
    (two_packed_co_z $field:ident) => { small!(two_packed_ladders $field) };
    (two_packed_glv $field:ident) => { small!(two_packed_ladders $field) };
    ($routine:ident $field:ident) => { small!($field) };
    (Portable) => { Small<<S as Shape>::Prime, Portable> };
    (Mulx64) => { small!(Portable) };
    (Adx64) => { small!(Portable) };
    (Arm64) => { small!(Portable) };
    (Divsteps) => { Divsteps };
    (Fermat) => { Fermat };
    ($vector:ident) => { Small<<S as Shape>::Prime, Emulated<4>> };
}

#[rustfmt::skip]
macro_rules! run {
    (Exchange $call:expr, $keys:expr) => { Run::Exchange(($call, $keys)) };
    (Key $call:expr, $keys:expr) => { Run::Comb(($call, $keys)) };
    (MuKey $call:expr, $keys:expr) => { Run::Mu(($call, $keys)) };
    (Affine $call:expr, $keys:expr) => { Run::Affine(($call, $keys)) };
    (Exchanges $($rest:tt)+) => { run!(Exchange $($rest)+) };
    (Keys $($rest:tt)+) => { run!(Key $($rest)+) };
    (MuKeys $($rest:tt)+) => { run!(MuKey $($rest)+) };
    (Affines $($rest:tt)+) => { run!(Affine $($rest)+) };
    (Root $($rest:tt)+) => { Run::Root };
    (Roots $($rest:tt)+) => { Run::Root };
    ($operation:ident $call:expr, $keys:expr) => { Run::$operation($call) };
}

macro_rules! rows {
    (@ $curve:ident $operation:ident {$(
        $(#[$attribute:meta])* $backend:ident $routine:ident<$field:ident $(:: $form:ident)? $(, $second:ident)?>
        $(for $fewest:literal..=$most:literal)? $(if $condition:ident)?;
    )*}) => {{
        #[allow(dead_code, reason = "a table may have no row")]
        type S = <curves::$curve as Namesake>::Shape;
        Vec::<Row>::from([$(Row {
            curve: CurveId::$curve,
            routine: stringify!($routine),
            variant: (<small!($routine $field)>::LANES, stringify!($($second)?)),
            run: run!(
                $operation |input| S::$routine::<small!($routine $field) $(, small!($second))?>(Default::default(), input),
                keys_at_once(&[$($most)?])
            ),
        }),*])
    }};
    ($([$($curve:ident)+] $operation:ident $rows:tt)+) => {
        [$($((|| rows!(@ $curve $operation $rows)) as fn() -> Vec<Row>),+),+].into_iter().flat_map(|rows| rows())
    };
}

/// A row's most keys, if it names them, with a vector cut to four lanes.
fn keys_at_once(most: &[usize]) -> usize {
    match *most {
        [5..=8] => 4,
        [most] => most,
        _ => 1,
    }
}

/// Those of one routine lie together. Of equal ones, that with the most keys stays.
pub fn all() -> Vec<Row> {
    let rows = with_x86_paths!(rows).chain(with_arm_paths!(rows)).chain(with_portable_paths!(rows));
    let mut rows = Vec::from_iter(rows);
    let name = |row: &Row| (row.curve as u8, row.routine, row.variant);
    rows.sort_by_key(|row| match row.run {
        Run::Exchange((_, keys))
        | Run::Comb((_, keys))
        | Run::Mu((_, keys))
        | Run::Affine((_, keys)) => (name(row), usize::MAX - keys),
        _ => (name(row), 0),
    });
    rows.dedup_by_key(|row| name(row));
    rows
}
