//! Turns this architecture's table in `paths.rs` into a constant for each curve and operation. So a
//! program links only the rows of the operations that it calls.

use super::choice::Engine;
use super::route::{Condition, Memo, Path, Route, Table};
use super::self_test::self_test;
use crate::arch::{self, Detect};
use crate::backend::Backend;
use crate::curve;
use crate::curve_id::CurveId;
use crate::field::{self, FieldElement, Fields};
use crate::ladder::PointBatch;
use crate::shape::{MontgomeryShape, Shape, SharedInversion, WeierstrassShape};
use crate::uint::Uint;

pub trait Operation {
    /// The type of its routines.
    type Run: Copy + 'static;
}

pub trait Paths<O: Operation> {
    const TABLE: Table<O::Run>;
}

/// Returns a bound on the stack that it used.
pub type OnPoints = fn(&mut PointBatch) -> usize;
/// Replaces each square by a root, or by `None`.
pub type OnSquares = fn(&mut [Option<Uint>]);

macro_rules! operations {
    ($($($name:ident)+: $run:ty;)+) => {$($(
        pub enum $name {}

        impl Operation for $name {
            type Run = $run;
        }
    )+)+};
}

operations! {
    Exchange Exchanges Key Keys MuKey MuKeys Affine Affines: OnPoints;
    Root Roots: OnSquares;
}
#[cfg(feature = "alloc")]
operations! {
    PeerRows: fn(&[u8]) -> Option<crate::ladder::peer_table::Rows>;
    PeerTable: fn(&crate::ladder::peer_table::Rows) -> crate::ladder::peer_table::PeerTable;
}
#[cfg(not(feature = "alloc"))]
operations!(PeerRows PeerTable: fn(()););

/// A curve, with the tables that every curve has.
#[rustfmt::skip]
pub trait Tables:
    Shape + Paths<Exchange> + Paths<Exchanges> + Paths<Key> + Paths<Keys> + Paths<Affine> + Paths<Affines>
    + Paths<Root> + Paths<Roots> + Paths<PeerRows> + Paths<PeerTable>
{
    const ID: CurveId;
}

#[inline(always)]
pub const fn table<S: Paths<O>, O: Operation>() -> Table<O::Run> {
    S::TABLE
}

/// `BATCH` is a constant, so that a program of single calls links no row of `Many`.
#[inline(always)]
pub fn route<S, One, Many, const BATCH: bool>(engine: Engine) -> Route<One::Run>
where
    S: Paths<One> + Paths<Many>,
    One: Operation,
    Many: Operation<Run = One::Run>,
{
    let many = if const { BATCH } { table::<S, Many>().taken_by(engine.choice) } else { &[] };
    Route { many, one: table::<S, One>().taken_by(engine.choice) }
}

/// The type behind each name in a row, for the prime `$P`.
#[rustfmt::skip]
macro_rules! named {
    (Portable, $P:ty) => { <$P as Fields>::Portable };
    (Mulx64, $P:ty) => { <$P as Fields>::Mulx };
    (Adx64, $P:ty) => { <$P as Fields>::Adx };
    (Fma4, $P:ty) => { field::FmaField<$P, arch::Ymm<arch::Avx2>> };
    (Fma8, $P:ty) => { field::FmaField<$P, arch::Zmm<arch::Avx512>> };
    (Ifma4, $P:ty) => { field::IfmaField<$P, arch::Ymm<arch::IfmaQuad>> };
    (Ifma8, $P:ty) => { field::IfmaField<$P, arch::Zmm<arch::Ifma>> };
    (Arm64, $P:ty) => { <$P as Fields>::Arm64 };
    (Neon4, $P:ty) => { <$P as Fields>::Narrow<arch::NeonLimb> };
    (Neon2PlusScalar, $P:ty) => { field::ByRows25519<arch::Neon2PlusScalarLimb> };
    // With two scalar keys, both multipliers take about as long, on old cores and on new ones.
    (Neon4PlusScalar, $P:ty) => { field::Neon4PlusScalar<2> };
    (Divsteps, $P:ty) => { field::Divsteps };
    (Fermat, $P:ty) => { field::Fermat };
}

#[cfg(feature = "__internals")]
pub(crate) use named;

/// Our own test builds give each AVX-512 field a twin on plain arrays, for a CPU that lacks the
/// instructions and for valgrind.
#[cfg(twins)]
#[rustfmt::skip]
macro_rules! twin {
    (Fma8, $P:ty) => { field::FmaField<$P, arch::Plain<8>> };
    (Ifma4, $P:ty) => { field::IfmaField<$P, arch::Plain<4>> };
    (Ifma8, $P:ty) => { field::IfmaField<$P, arch::Plain<8>> };
    ($other:ident, $P:ty) => { named!($other, $P) };
}

/// `$code` if this build has the back end or the operation. No engine takes a row that it lacks.
#[rustfmt::skip]
macro_rules! if_built {
    (Avx2 $code:expr) => { if_built!((target_feature = "sse2") $code) };
    (Avx512 $code:expr) => { if_built!(Avx2 $code) };
    (Ifma $code:expr) => { if_built!(Avx2 $code) };
    (Neon $code:expr) => { if_built!((all(target_feature = "neon", target_endian = "little")) $code) };
    (Affines $code:expr) => { if_built!((feature = "alloc") $code) };
    (Keys $code:expr) => { if_built!(Affines $code) };
    (Roots $code:expr) => { if_built!(Affines $code) };
    (PeerRows $code:expr) => { if_built!(Affines $code) };
    (PeerTable $code:expr) => { if_built!(Affines $code) };
    ($always:ident $code:expr) => { $code };
    (($condition:meta) $code:expr) => {{
        #[cfg($condition)] { $code }
        #[cfg(not($condition))] { unreachable!() }
    }};
}

/// The first of its arguments.
macro_rules! or {
    ($first:expr $(, $default:expr)?) => {
        $first
    };
}

macro_rules! row {
    (
        $operation:ident $backend:ident $routine:ident $field:ident [$($form:ident)?] [$($second:ident)?]
        $fewest:expr, $most:expr, $condition:expr
    ) => {
        Path {
            backend: Backend::$backend,
            condition: $condition,
            is_built: row!(@is_built $backend),
            fewest: $fewest,
            most: $most,
            self_test: || if_built!($backend self_test::<named!($field, P)>()),
            #[allow(unused_variables, reason = "the build may lack the row")]
            run: |input| if_built!($operation if_built!($backend {
                #[cfg(twins)]
                if Backend::$backend.is_emulated() {
                    return row!(@call input $routine twin!($field, P), [$($form)?] [$($second)?]);
                }
                row!(@call input $routine named!($field, P), [$($form)?] [$($second)?])
            })),
        }
    };
    (@call $input:ident $routine:ident $field:ty, [$form:ident] $second:tt) => {
        row!(@call $input $routine <$field as FieldElement>::$form, [] $second)
    };
    (@call $input:ident $routine:ident $field:ty, [] [$($second:ident)?]) => {
        S::$routine::<$field $(, named!($second, P))?>(Detect::found(), $input)
    };
    (@is_built Mulx) => { P::HAS_X86_KERNELS };
    (@is_built Adx) => { P::HAS_X86_KERNELS };
    (@is_built $other:ident) => { true };
}

macro_rules! table {
    ($shape:ident $curve:ident $operation:ident {$(
        $(#[$attribute:meta])* $backend:ident $routine:ident<$field:ident $(:: $form:ident)? $(, $second:ident)?>
        $(for $fewest:literal..=$most:literal)? $(if $condition:ident)?;
    )*}) => {
        #[allow(dead_code, reason = "a table may have no row")]
        const _: () = {
            type S = table!($shape $curve);
            type P = <S as Shape>::Prime;
            static MEMO: Memo = Memo::empty();

            impl Paths<$operation> for S {
                // The prover compiles the routines for its own fields, and none of these.
                const TABLE: Table<<$operation as Operation>::Run> = Table {
                    rows: if cfg!(for_proofs) { &[] } else { &[$(
                        $(#[$attribute])*
                        row!(
                            $operation $backend $routine $field [$($form)?] [$($second)?]
                            or!($($fewest,)? 1), or!($($most,)? 1), or!($(Condition::$condition,)? Condition::Always)
                        ),
                    )*] },
                    memo: || &MEMO,
                    #[cfg(feature = "__lists")]
                    names: &[$(
                        $(#[$attribute])*
                        concat!(stringify!($routine), "<", stringify!($field), $("::", stringify!($form),)? $(", ", stringify!($second),)? ">"),
                    )*],
                };
            }
        };
    };
    (montgomery $curve:ident) => { MontgomeryShape<curve::$curve> };
    (weierstrass $curve:ident) => { WeierstrassShape<curve::$curve> };
}

macro_rules! define_table_of {
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {
        $(#[cfg(feature = $feature)]
        impl Tables for table!($shape $curve) {
            const ID: CurveId = CurveId::$curve;
        })*

        macro_rules! table_of {$(
            ($curve $operation:ident $rows:tt) => {
                #[cfg(feature = $feature)]
                table!($shape $curve $operation $rows);
            };
        )*}
    };
}
with_curves!(define_table_of);

macro_rules! tables {
    ($([$($curve:ident)+] $operation:ident $rows:tt)+) => {
        $($(table_of!($curve $operation $rows);)+)+
    };
}

#[cfg(x86_kernels)]
with_x86_paths!(tables);
#[cfg(arm_kernels)]
with_arm_paths!(tables);
#[cfg(not(any(x86_kernels, arm_kernels)))]
with_portable_paths!(tables);
