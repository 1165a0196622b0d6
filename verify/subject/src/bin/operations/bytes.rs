//! The code between bytes and the fields. `verify/prove/src/bytes/claims.py` says what each function
//! here promises. Each takes its result first.

use ladderdh::__internals::arch::{self, Cpu, Emulated, Mask, Portable, TableColumn, U64, Word};
use ladderdh::__internals::curve::{self, CombCurve};
use ladderdh::__internals::field::Prime;
use ladderdh::__internals::ladder::{PointBatch, co_z, glv};
use ladderdh::__internals::shape::{self, Shape};
use ladderdh::__internals::{PrimeOf, Uint};
use ladderdh::{Error, KeyKind, PointError};

use crate::functions::{base, hex};

/// Lists a function for each claim, with the curve and the `$constants` that its promise needs.
macro_rules! wrappers {
    ($curve:expr, $constants:expr; $($claim:literal($($name:ident: $type:ty),+) $body:block)+) => {{$({
        extern "C" fn wrapper($($name: $type),+) $body
        let address = (wrapper as *const ()).addr() - base();
        println!("wrapper {}: {}: address={address:x} {}", $curve, $claim, $constants);
    })+}};
}

/// A number for each cause, and what the error says beside it.
#[rustfmt::skip]
fn outcome(result: Result<(), Error>) -> [usize; 3] {
    match result {
        Ok(()) => [0; 3],
        Err(Error::Length { kind: KeyKind::Public, expected, found, allows_compressed, read_as_base64: false, .. }) =>
            [1 + usize::from(allows_compressed), expected, found],
        Err(Error::LowOrder) => [3, 0, 0],
        Err(Error::SecretOutOfRange) => [4, 0, 0],
        Err(Error::InvalidPoint(PointError::Infinity)) => [5, 0, 0],
        Err(Error::InvalidPoint(PointError::Prefix(prefix))) => [6, prefix.into(), 0],
        Err(Error::InvalidPoint(PointError::CoordinateOutOfRange)) => [7, 0, 0],
        Err(Error::InvalidPoint(PointError::NotOnCurve)) => [8, 0, 0],
        Err(Error::InvalidPoint(PointError::NoSuchX)) => [9, 0, 0],
        Err(_) => [usize::MAX; 3],
    }
}

/// The outcome, the integer whose root was asked for, and the key.
#[repr(C)]
struct Decoded<const LEN: usize>([usize; 3], Uint, [u8; LEN]);

macro_rules! shape {
    (montgomery, $curve:literal) => {
        use curve::MontgomeryCurve as _;
        type S = shape::MontgomeryShape<C>;
        const RESIDUE: Option<fn(&Uint, Option<&Uint>) -> Uint> = None;
    };
    (weierstrass, $curve:literal) => {
        use curve::WeierstrassCurve as _;
        type S = shape::WeierstrassShape<C>;
        const RESIDUE: Option<fn(&Uint, Option<&Uint>) -> Uint> = Some(S::residue);
        let (curve::Endomorphism { a, b, windows, .. }, n) = (C::ENDOMORPHISM, hex(C::ORDER));
        if C::A == 0 {
            let (top, place) = (curve::WINDOW_BITS * windows, curve::K2_POSITION);
            wrappers!($curve, format!("n={n} a={} b={} top={top:x} place={place:x}", hex(a), hex(b));
                "glv, split"(out: &mut [Uint; 1], k: &Uint) { *out = [*k]; glv::split_scalars::<C>(out) });
        } else {
            wrappers!($curve, format!("n={n}");
                "co_z, lengthen"(out: &mut Uint, k: &Uint) { *out = co_z::lengthen::<C>(k) });
        }
    };
}

macro_rules! curves {
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {$(#[cfg(feature = $feature)] {
        type C = ladderdh::$curve;
        type Secret = [u8; $len];
        type Public = [u8; S::PUBLIC_LEN];
        type Shared = [u8; S::SHARED_PREFIX_LEN + $len];
        shape!($shape, $feature);
        let (p, n, rows, teeth) = (hex(PrimeOf::<C>::P), hex(C::ORDER), C::COMB.rows, C::COMB.teeth);
        let residue = RESIDUE.map_or(0, |function| function as usize - base());
        wrappers!($feature, format!("p={p} n={n} rows={rows:x} teeth={teeth:x} residue={residue:x}");
            "shape, scalar"(out: &mut Uint, secret: &Secret) { *out = S::scalar(secret) }
            "shape, comb_signs"(out: &mut Uint, k: &Uint) { *out = S::comb_signs(k) }
            "shape, point"(out: &mut [Uint; 2], public: &Public) { *out = S::point(public).into() }
            "shape, write_shared"(out: &mut Shared, secret: &Secret, x: &Uint, y: &Uint) { S::write_shared(secret, x, y, out) }
            "shape, write_public"(out: &mut Public, secret: &Secret, x: &Uint, y: &Uint) { S::write_public(secret, x, y, out) }
            "shape, check_secret"(out: &mut [usize; 3], secret: &Secret) { *out = outcome(S::check_secret(secret)) }
            "shape, check_shared"(out: &mut [usize; 3], shared: &Shared) { *out = outcome(S::check_shared(shared)) }
            "shape, decode_public"(out: &mut Decoded<{ S::PUBLIC_LEN }>, bytes: *const u8, len: usize, root: &Uint, has_root: u64) {
                // SAFETY: this function is only read, never run.
                let encoded = unsafe { std::slice::from_raw_parts(bytes, len) };
                let square = std::cell::Cell::from_mut(&mut out.1);
                let sqrt = |value: &Uint| { square.set(*value); (has_root != 0).then_some(*root) };
                out.0 = outcome(S::decode_public($name, encoded, &mut out.2, sqrt));
            }
        );
    })*};
}

/// Lists a function that gives the lanes of `$word`, for each `$token`.
macro_rules! on_tokens {
    ($claim:literal $parameters:tt |$cpu:ident| $word:tt for $($token:ty),+) => {
        $(on_tokens!($token, $claim $parameters |$cpu| $word);)+
    };
    ($token:ty, $claim:literal($($parameters:tt)+) |$cpu:ident| $word:tt) => {
        wrappers!("all", format!("lanes={:x}", <$token as Cpu>::Word::LANES);
            $claim(out: &mut [u64; <$token as Cpu>::Word::LANES], $($parameters)+) {
                // SAFETY: a token has no bytes, and this function is only read, never run.
                let $cpu: $token = unsafe { std::mem::zeroed() };
                $cpu.enter(inlined!(|| { let word = $word; *out = array!(lane => word.lane(lane)) }))
            })
    };
}

macro_rules! lookup {
    ($claim:literal for $($token:ty),+) => {
        on_tokens!($claim(column: &TableColumn, indices: &[u64; 8]) |cpu| {
            cpu.picker(cpu.word(inlined!(|lane: usize| indices[lane])))(column)
        } for $($token),+)
    };
}

pub fn list() {
    with_curves!(curves);
    lookup!("lookup, plain" for Emulated<1>);
    lookup!("lookup, sse2" for Portable, arch::Mulx);
    lookup!("lookup, avx2" for arch::Adx, arch::Avx2);
    wrappers!("all", "";
        "lookup, set"(out: &mut TableColumn, column: &TableColumn, entry: usize, word: u64) { *out = *column; out.set(entry, word) }
        "integers, plus"(out: &mut Uint, a: &Uint, b: &Uint) { *out = a.plus(b) }
        "integers, reduce_once"(out: &mut Uint, a: &Uint, b: &Uint) { *out = a.reduce_once(b) }
        "integers, is_below"(out: &mut u64, a: &Uint, b: &Uint) { *out = a.is_below(b).word().0 }
        "integers, eq"(out: &mut u64, a: &Uint, b: &Uint) { *out = u64::from(a == b).wrapping_neg() }
        "integers, is_zero"(out: &mut u64, a: &Uint) { *out = a.is_zero().word().0 }
        "integers, is_odd"(out: &mut u64, a: &Uint) { *out = a.is_odd().word().0 }
        "integers, select"(out: &mut Uint, a: &Uint, b: &Uint, bit: u64) { *out = Uint::select(Mask::from_bit(U64(bit)), a, b) }
        "integers, truncate"(out: &mut Uint, a: &Uint, count: usize) { *out = a.truncate(count) }
        "integers, bits"(out: &mut u64, a: &Uint, position: usize, count: usize) { *out = a.bits(position, count) }
    );
    on_tokens!("integers, scalar_bits"(scalars: &mut [Uint; 4], keys: usize, position: usize, count: usize) |cpu| {
        let batch = PointBatch { scalars: &mut scalars[..keys], ..PointBatch::within(&mut []) };
        batch.scalar_bits(cpu, position, count)
    } for Portable, arch::Avx2);
}
