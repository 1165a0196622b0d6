//! The nine primes.

use crate::uint::Uint;

pub trait Prime: Copy + 'static {
    const P: Uint;
    /// Tables hold x·2^`TABLE_SHIFT` mod p. A shift suits a prime whose fields are all in
    /// Montgomery's form.
    const TABLE_SHIFT: usize = 0;

    const BITS: usize = Self::P.bit_length();
    const WORDS: usize = Self::BITS.div_ceil(64);
    const BYTES: usize = Self::BITS.div_ceil(8);
    /// 2^`BITS` − p: what each unit above the prime's length is worth.
    const EXCESS: Uint = Uint::pow2(Self::BITS).minus(&Self::P);
}

/// The sum of the powers of two with exponents `added`, less those with exponents `subtracted`.
const fn powers_of_two(added: &[usize], subtracted: &[usize]) -> Uint {
    match (added, subtracted) {
        ([first, rest @ ..], _) => powers_of_two(rest, subtracted).plus(&Uint::pow2(*first)),
        ([], [first, rest @ ..]) => powers_of_two(&[], rest).minus(&Uint::pow2(*first)),
        ([], []) => Uint::ZERO,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Prime25519;

impl Prime for Prime25519 {
    const P: Uint = Uint::pow2(255).minus(&Uint::small(19));
}

#[derive(Clone, Copy, Debug)]
pub struct Prime41417;

impl Prime for Prime41417 {
    const P: Uint = Uint::pow2(414).minus(&Uint::small(17));
}

#[derive(Clone, Copy, Debug)]
pub struct Prime448;

impl Prime for Prime448 {
    const P: Uint = powers_of_two(&[448], &[224, 0]);
}

#[derive(Clone, Copy, Debug)]
pub struct Prime192;

impl Prime for Prime192 {
    const P: Uint = powers_of_two(&[192], &[64, 0]);
}

#[derive(Clone, Copy, Debug)]
pub struct Prime224;

impl Prime for Prime224 {
    const P: Uint = powers_of_two(&[224, 0], &[96]);
}

#[derive(Clone, Copy, Debug)]
pub struct Prime256;

impl Prime for Prime256 {
    const P: Uint = powers_of_two(&[256, 192, 96], &[224, 0]);
    const TABLE_SHIFT: usize = 256;
}

#[derive(Clone, Copy, Debug)]
pub struct Prime384;

impl Prime for Prime384 {
    const P: Uint = powers_of_two(&[384, 32], &[128, 96, 0]);
}

#[derive(Clone, Copy, Debug)]
pub struct Prime521;

impl Prime for Prime521 {
    const P: Uint = powers_of_two(&[521], &[0]);
}

#[derive(Clone, Copy, Debug)]
pub struct Prime256k1;

impl Prime for Prime256k1 {
    const P: Uint = powers_of_two(&[256], &[32]).minus(&Uint::small(977));
}
