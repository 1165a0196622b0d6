//! Each operation in radix 2^64 or on plain integers as a function of its own, for the prover to read.
//!
//! With `list`, prints a line for each. Else runs those that its input names.

#[macro_use]
extern crate ladderdh;

#[cfg(target_arch = "x86_64")]
mod bytes;
mod functions;

use std::any::TypeId;
use std::io;

use functions::{Function, Listed, Operands};
use ladderdh::__internals::field::Fields;
use ladderdh::__internals::{MAX_WORDS, PrimeOf, arch};

macro_rules! list_curves {
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {$(#[cfg(feature = $feature)] {
        type P = PrimeOf<ladderdh::$curve>;
        type Field<C> = <P as Fields>::Saturated<C>;
        // On one lane, only the formulas of this shape multiply by a small factor.
        const SCALES: bool = matches!(stringify!($shape).as_bytes(), b"montgomery");
        if TypeId::of::<<P as Fields>::Portable>() == TypeId::of::<Field<arch::Portable>>() {
            Field::<arch::Portable>::list::<SCALES>($feature, "portable");
        }
        #[cfg(target_arch = "x86_64")]
        if P::HAS_X86_KERNELS {
            Field::<arch::Mulx>::list::<SCALES>($feature, "mulx");
            Field::<arch::Adx>::list::<SCALES>($feature, "adx");
        }
        #[cfg(target_arch = "aarch64")]
        Field::<arch::Arm64>::list::<SCALES>($feature, "arm64");
    })*};
}

fn main() {
    if std::env::args().nth(1).is_some_and(|argument| argument == "list") {
        println!("words {}", MAX_WORDS);
        with_curves!(list_curves);
        functions::list_divsteps();
        #[cfg(target_arch = "x86_64")]
        bytes::list();
        return;
    }

    // A line is a function's address, and then the words of its operands.
    for line in io::stdin().lines() {
        let line = line.expect("the input is text");
        let mut words = line.split(' ').map(|word| word.parse::<u64>().expect("a number"));
        let address = words.next().expect("an address") as usize + functions::base();
        let mut operands = Operands::default();
        operands.as_flattened_mut().fill_with(|| words.next().expect("a word"));
        let mut result = Default::default();
        // SAFETY: the prover sends only addresses that were listed, to a CPU that has every token.
        unsafe { std::mem::transmute::<usize, Function>(address)(&mut result, &operands) };
        println!("{}", result.map(|word| word.to_string()).join(" "));
    }
}
