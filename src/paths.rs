//! What runs where. Nothing else chooses a back end, a routine or a field, and the tests, the prover,
//! the checks and `cargo peers --paths` all walk these tables.
//!
//! ```text
//! [curves] Operation {
//!     Backend  routine<Field, …> for FEWEST..=MOST if Condition;
//! }
//! ```
//!
//! **An engine takes the first row that it allows,** and the next rows of the same back end and
//! condition. Each run of keys goes to the first of those that has enough of them: `FEWEST` keys beat
//! as many single calls, and `MOST` fit. What is left of a batch takes the rows for one key.
//!
//! | Engine | Allows a row if the CPU has its back end, and |
//! |---|---|
//! | `auto` | its condition holds. A vector field must also pass its self-test, and be optimised. |
//! | `integer_only` | the same, and it multiplies no doubles. |
//! | `new(backend)` | it is of that back end or a lesser one. Only the condition `EarlyOut` counts. |
//!
//! | Condition | Holds |
//! |---|---|
//! | `NotOnIntel` | Except on Intel's CPUs with ADX, where doubles and wide vectors gain less |
//! | `SlowMultiplier` | On Arm cores that take three cycles to start a 64-bit product, such as Neoverse N1 |
//! | `EarlyOut` | Where a thread may meet a Cortex-A53 or A55, whose 64-bit product takes a variable time. These rows never use it. |
//!
//! | One key | A batch | Does |
//! |---|---|---|
//! | `Exchange` | `Exchanges` | Multiplies a peer's point, or for `FixedBase::Ladder` the base point |
//! | `Key` | `Keys` | Multiplies the base point, or a prepared peer's key, by its comb |
//! | `MuKey` | `MuKeys` | Multiplies the base point, for `FixedBase::MuLadder` |
//! | `Affine` | `Affines` | Divides by z. An encapsulation has two results for one key. |
//! | `Root` | `Roots` | Decompresses a point |
//! | `PeerRows` | `PeerTable` | The doublings, and then the sums, of a prepared peer's table |
//!
//! | Field | Is |
//! |---|---|
//! | `Portable` | One lane, in safe Rust |
//! | `Mulx64`, `Adx64`, `Arm64` | One lane of radix 2^64, in assembly |
//! | `Fma4`, `Fma8`, `Ifma4`, `Ifma8` | Four or eight lanes, on doubles or IFMA |
//! | `Neon4`, `Neon2PlusScalar`, `Neon4PlusScalar` | NEON's lanes, alone or beside general registers |
//! | `…::Inlined` | The same with its products inlined. That pays while a loop fits the micro-op cache, which on x86 is some 900 instructions. |
//!
//! The routines are in `shape/routines.rs`. A `packed_` one spreads one key over four lanes, and `two_packed_`
//! does so in each half of eight. `pair_ladder` gives a key two lanes, and the others have a key in each lane.
//! A second parameter is the inversion, or the field before and after the loop.
//! `docs/performance.md` and `docs/arm.md` have the figures behind the choices.

#![allow(unused_macros, reason = "a build has one architecture")]

/// Calls `$then!` with the table for x86-64.
#[cfg_attr(feature = "__lists", macro_export)]
#[rustfmt::skip]
macro_rules! with_x86_paths { ($then:ident) => { $then! {
    [X25519] Exchange {
        Ifma     packed_ladder<Ifma4::Inlined>;
        Avx2     packed_ladder<Fma4::Inlined> if NotOnIntel;
        Adx      ladder<Adx64>;
        Mulx     ladder<Mulx64>;
        Portable ladder<Portable::Inlined>;
    }
    [X448 X41417] Exchange {
        Ifma     packed_ladder<Ifma4>;
        Avx2     packed_ladder<Fma4>;
        Adx      ladder<Adx64>;
        Mulx     ladder<Mulx64>;
        Portable ladder<Portable>;
    }
    [P192] Exchange {
        Ifma     packed_co_z_low_latency<Ifma4::Inlined, Portable>;
        Avx2     packed_co_z<Fma4::Inlined, Portable> if NotOnIntel;
        Adx      window<Adx64, Divsteps>;
        Mulx     window<Mulx64, Divsteps>;
        Portable window<Portable, Divsteps>;
    }
    [P224 P256] Exchange {
        Ifma     packed_co_z_low_latency<Ifma4::Inlined, Portable>;
        Avx2     packed_co_z<Fma4::Inlined, Portable>;
        Adx      window<Adx64, Divsteps>;
        Mulx     window<Mulx64, Divsteps>;
        Portable window<Portable, Divsteps>;
    }
    [P384] Exchange {
        Ifma     packed_co_z_low_latency<Ifma4::Inlined, Portable>;
        Avx2     packed_co_z<Fma4, Portable>;
        Adx      window<Adx64, Divsteps>;
        Mulx     window<Mulx64, Divsteps>;
        Portable window<Portable, Divsteps>;
    }
    [P521] Exchange {
        Ifma     packed_co_z<Ifma4, Portable>;
        Avx2     packed_co_z<Fma4, Portable>;
        Adx      window<Adx64, Divsteps>;
        Mulx     window<Mulx64, Divsteps>;
        Portable window<Portable, Divsteps>;
    }
    [Secp256k1] Exchange {
        Ifma     packed_glv<Ifma4::Inlined, Portable>;
        Avx2     packed_glv<Fma4::Inlined, Portable>;
        Adx      glv_window<Adx64>;
        Mulx     glv_window<Mulx64>;
        Portable glv_window<Portable>;
    }

    [X25519] Exchanges {
        Ifma     ladder<Ifma8::Inlined> for 3..=8 if NotOnIntel;
        Ifma     two_packed_ladders<Ifma8::Inlined> for 2..=2 if NotOnIntel;
        Ifma     ladder<Ifma8::Inlined> for 4..=8;
        Avx512   ladder<Fma8> for 3..=8 if NotOnIntel;
        Avx512   pair_ladder<Fma4::Inlined> for 2..=2 if NotOnIntel;
        Avx512   ladder<Fma8> for 4..=8;
        Avx512   pair_ladder<Fma4::Inlined> for 2..=2;
        Avx2     ladder<Fma4> for 3..=4;
        Avx2     pair_ladder<Fma4::Inlined> for 2..=2;
    }
    [X448 X41417] Exchanges {
        Ifma     ladder<Ifma8> for 3..=8 if NotOnIntel;
        Ifma     two_packed_ladders<Ifma8> for 2..=2 if NotOnIntel;
        Ifma     ladder<Ifma8> for 4..=8;
        Avx512   ladder<Fma8> for 3..=8 if NotOnIntel;
        Avx512   pair_ladder<Fma4> for 2..=2 if NotOnIntel;
        Avx512   ladder<Fma8> for 4..=8;
        Avx512   pair_ladder<Fma4> for 2..=2;
        Avx2     ladder<Fma4> for 3..=4;
        Avx2     pair_ladder<Fma4> for 2..=2;
    }
    [P192 P224] Exchanges {
        Ifma     window<Ifma8, Divsteps> for 3..=8 if NotOnIntel;
        Ifma     two_packed_co_z<Ifma8, Portable> for 2..=2 if NotOnIntel;
        Ifma     window<Ifma8, Divsteps> for 4..=8;
        Avx512   window<Fma8, Divsteps> for 3..=8 if NotOnIntel;
        Avx512   window<Fma8, Divsteps> for 4..=8;
        Avx2     window<Fma4, Divsteps> for 3..=4;
    }
    // A pair would gain here too, but every default build would have to compile it.
    [P256 P384 P521] Exchanges {
        Ifma     window<Ifma8, Divsteps> for 3..=8 if NotOnIntel;
        Ifma     window<Ifma8, Divsteps> for 4..=8;
        Avx512   window<Fma8, Divsteps> for 3..=8 if NotOnIntel;
        Avx512   window<Fma8, Divsteps> for 4..=8;
        Avx2     window<Fma4, Divsteps> for 3..=4;
    }
    [Secp256k1] Exchanges {
        Ifma     glv_window<Ifma8> for 3..=8 if NotOnIntel;
        Ifma     two_packed_glv<Ifma8, Portable> for 2..=2 if NotOnIntel;
        Ifma     glv_window<Ifma8> for 4..=8;
        Avx512   glv_window<Fma8> for 3..=8 if NotOnIntel;
        Avx512   glv_window<Fma8> for 4..=8;
        Avx2     glv_window<Fma4> for 3..=4;
    }

    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] Key {
        Ifma     packed_comb<Ifma4>;
        Avx2     packed_comb<Fma4>;
        Adx      comb<Adx64>;
        Mulx     comb<Mulx64>;
        Portable comb<Portable>;
    }
    [X25519 X448 X41417] Keys {
        Ifma     comb<Ifma8> for 4..=8;
        Avx512   comb<Fma8> for 4..=8;
        Avx2     comb<Fma4> for 4..=4;
    }
    [P192 P224 P256 P384 P521 Secp256k1] Keys {
        Ifma     affine_comb<Ifma8> for 64..=256;
        Ifma     comb<Ifma8> for 4..=8;
        Avx512   affine_comb<Fma8> for 64..=256;
        Avx512   comb<Fma8> for 4..=8;
        Avx2     affine_comb<Fma4> for 32..=256;
        Avx2     comb<Fma4> for 4..=4;
    }

    [X25519 X448 X41417] MuKey {
        Adx      mu_ladder<Adx64>;
        Mulx     mu_ladder<Mulx64>;
        Portable mu_ladder<Portable>;
    }
    [X25519 X448 X41417] MuKeys {
        Ifma     mu_ladder<Ifma8> for 2..=8;
        Avx512   mu_ladder<Fma8> for 3..=8;
        Avx2     mu_ladder<Fma4> for 2..=4;
    }

    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] Affine {
        Portable affine_pair<Portable, Divsteps> for 2..=2;
        Portable divide<Portable>;
    }
    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] Affines {
        Ifma     affine_many<Ifma8, Divsteps> for 3..=256;
        Avx512   affine_many<Fma8, Divsteps> for 3..=256;
        Avx2     affine_many<Fma4, Divsteps> for 3..=256;
        Portable affine_many<Portable, Divsteps> for 3..=256;
    }

    [P192 P224 P256 P384 P521 Secp256k1] Root {
        Adx      root<Adx64>;
        Portable root<Portable>;
    }
    [P192 P256 P384 P521 Secp256k1] Roots {
        Ifma     roots<Ifma8> for 3..=8;
        Avx512   roots<Fma8> for 3..=8;
        Avx2     roots<Fma4> for 3..=4;
    }
    [X25519 X448 X41417] Root {}
    [X25519 X448 X41417 P224] Roots {}

    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] PeerRows {
        Adx      peer_rows<Adx64>;
        Portable peer_rows<Portable>;
    }
    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] PeerTable {
        Ifma     peer_table<Ifma8>;
        Avx2     peer_table<Fma4>;
        Portable peer_table<Portable>;
    }
} } }

/// Calls `$then!` with the table for AArch64. NEON has no condition where Neoverse V2 models over 10%
/// faster on it.
#[cfg_attr(feature = "__lists", macro_export)]
#[rustfmt::skip]
macro_rules! with_arm_paths { ($then:ident) => { $then! {
    [X25519] Exchange {
        Neon     packed_ladder<Neon4::Inlined> if EarlyOut;
        Neon     three_lane_ladder<Neon2PlusScalar::Inlined> if SlowMultiplier;
        Arm64    ladder<Arm64>;
        Portable ladder<Portable::Inlined>;
    }
    [X448 X41417] Exchange {
        Neon     packed_ladder<Neon4::Inlined> if EarlyOut;
        Neon     packed_ladder<Neon4::Inlined> if SlowMultiplier;
        Arm64    ladder<Arm64>;
        Portable ladder<Portable>;
    }
    [P192 P256 P384] Exchange {
        Neon     packed_co_z<Neon4::Inlined, Neon4> if EarlyOut;
        Neon     packed_co_z<Neon4::Inlined, Portable> if SlowMultiplier;
        Arm64    window<Arm64, Divsteps>;
        Portable window<Portable, Divsteps>;
    }
    [P224] Exchange {
        Neon     packed_co_z<Neon4::Inlined, Neon4> if EarlyOut;
        Neon     packed_co_z_low_latency<Neon4::Inlined, Portable>;
        Arm64    window<Arm64, Divsteps>;
        Portable window<Portable, Divsteps>;
    }
    [P521] Exchange {
        Neon     packed_co_z<Neon4::Inlined, Neon4> if EarlyOut;
        Neon     packed_co_z<Neon4::Inlined, Portable>;
        Arm64    window<Arm64, Divsteps>;
        Portable window<Portable, Divsteps>;
    }
    [Secp256k1] Exchange {
        Neon     packed_glv<Neon4::Inlined, Neon4> if EarlyOut;
        Neon     packed_glv<Neon4::Inlined, Portable> if SlowMultiplier;
        Arm64    glv_window<Arm64>;
        Portable glv_window<Portable>;
    }

    [X25519] Exchanges {
        Neon     ladder<Neon4> for 4..=4 if EarlyOut;
        Neon     ladder<Neon4PlusScalar> for 5..=6;
    }
    [X448 X41417] Exchanges {
        Neon     ladder<Neon4> for 4..=4;
    }
    [P192 P224 P521] Exchanges {
        Neon     window<Neon4, Fermat> for 4..=4 if EarlyOut;
        Neon     window<Neon4, Divsteps> for 4..=4;
    }
    [P256 P384] Exchanges {
        Neon     window<Neon4, Fermat> for 4..=4 if EarlyOut;
        Neon     window<Neon4, Divsteps> for 4..=4 if SlowMultiplier;
    }
    [Secp256k1] Exchanges {
        Neon     glv_window<Neon4> for 4..=4 if EarlyOut;
        Neon     glv_window<Neon4> for 4..=4 if SlowMultiplier;
    }

    [X25519 X448 X41417 P192 P256 P384 Secp256k1] Key {
        Neon     packed_comb<Neon4> if EarlyOut;
        Neon     packed_comb<Neon4> if SlowMultiplier;
        Arm64    comb<Arm64>;
        Portable comb<Portable>;
    }
    [P224 P521] Key {
        Neon     packed_comb<Neon4>;
        Arm64    comb<Arm64>;
        Portable comb<Portable>;
    }
    [X25519] Keys {
        Neon     comb<Neon4> for 4..=4 if EarlyOut;
        Neon     comb<Neon4> for 4..=4 if SlowMultiplier;
    }
    [X448 X41417] Keys {
        Neon     comb<Neon4> for 4..=4;
    }
    [P192 P224 P521] Keys {
        Neon     comb<Neon4> for 4..=4 if EarlyOut;
        Neon     affine_comb<Neon4> for 32..=256;
        Neon     comb<Neon4> for 4..=4;
        Arm64    affine_comb<Arm64> for 8..=256;
    }
    [P256 P384 Secp256k1] Keys {
        Neon     comb<Neon4> for 4..=4 if EarlyOut;
        Neon     affine_comb<Neon4> for 32..=256 if SlowMultiplier;
        Neon     comb<Neon4> for 4..=4 if SlowMultiplier;
        Arm64    affine_comb<Arm64> for 8..=256;
    }

    [X25519 X448 X41417] MuKey {
        Neon     mu_ladder<Neon4> if EarlyOut;
        Arm64    mu_ladder<Arm64>;
        Portable mu_ladder<Portable>;
    }
    [X25519] MuKeys {
        Neon     mu_ladder<Neon4> for 2..=4 if EarlyOut;
        Neon     mu_ladder<Neon4> for 2..=4 if SlowMultiplier;
    }
    [X448 X41417] MuKeys {
        Neon     mu_ladder<Neon4> for 2..=4;
    }

    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] Affine {
        Neon     affine_pair<Neon4, Fermat> for 1..=2 if EarlyOut;
        Portable affine_pair<Portable, Divsteps> for 2..=2;
        Portable divide<Portable>;
    }
    [X25519 X448 X41417 P192 P224 P521] Affines {
        Neon     affine_many<Neon4, Fermat> for 3..=256 if EarlyOut;
        Neon     affine_many<Neon4, Divsteps> for 3..=256;
        Portable affine_many<Portable, Divsteps> for 3..=256;
    }
    [P256 P384 Secp256k1] Affines {
        Neon     affine_many<Neon4, Fermat> for 3..=256 if EarlyOut;
        Neon     affine_many<Neon4, Divsteps> for 3..=256 if SlowMultiplier;
        Portable affine_many<Portable, Divsteps> for 3..=256;
    }

    [P192 P224 P256 P384 P521 Secp256k1] Root {
        Arm64    root<Arm64>;
        Portable root<Portable>;
    }
    [P192 P521] Roots {
        Neon     roots<Neon4> for 4..=4;
    }
    [P256 P384 Secp256k1] Roots {
        Neon     roots<Neon4> for 4..=4 if SlowMultiplier;
    }
    [X25519 X448 X41417] Root {}
    [X25519 X448 X41417 P224] Roots {}

    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] PeerRows {
        Arm64    peer_rows<Arm64>;
        Portable peer_rows<Portable>;
    }
    [X448 X41417 P192 P224 P521] PeerTable {
        Neon     peer_table<Neon4>;
        Arm64    peer_table<Arm64>;
        Portable peer_table<Portable>;
    }
    [X25519 P256 P384 Secp256k1] PeerTable {
        Neon     peer_table<Neon4> if SlowMultiplier;
        Arm64    peer_table<Arm64>;
        Portable peer_table<Portable>;
    }
} } }

/// Calls `$then!` with the table for every other target, and for compilers that take no assembly.
#[cfg_attr(feature = "__lists", macro_export)]
#[rustfmt::skip]
macro_rules! with_portable_paths { ($then:ident) => { $then! {
    [X25519] Exchange {
        #[cfg(not(narrow_multiplier))]
        Portable ladder<Portable::Inlined>;
        #[cfg(narrow_multiplier)]
        Portable ladder<Portable>;
    }
    [X448 X41417] Exchange { Portable ladder<Portable>; }
    [P192 P224 P256 P384 P521] Exchange { Portable window<Portable, Divsteps>; }
    [Secp256k1] Exchange { Portable glv_window<Portable>; }
    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] Exchanges {}

    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] Key { Portable comb<Portable>; }
    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] Keys {}
    [X25519 X448 X41417] MuKey { Portable mu_ladder<Portable>; }
    [X25519 X448 X41417] MuKeys {}

    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] Affine {
        Portable affine_pair<Portable, Divsteps> for 2..=2;
        Portable divide<Portable>;
    }
    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] Affines {
        Portable affine_many<Portable, Divsteps> for 3..=256;
    }

    [P192 P224 P256 P384 P521 Secp256k1] Root { Portable root<Portable>; }
    [X25519 X448 X41417] Root {}
    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] Roots {}
    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] PeerRows { Portable peer_rows<Portable>; }
    [X25519 X448 X41417 P192 P224 P256 P384 P521 Secp256k1] PeerTable { Portable peer_table<Portable>; }
} } }
