//! With `list`, prints a line for each operation in radix 2^64. Else runs those that its input names.
//!
//! The library's arithmetic is compiled here from its own files. As a dependency it would bring
//! every ladder on every back end, and take minutes.
#![allow(dead_code, unused_imports, unused_macros, reason = "most of the library is left out")]

#[macro_use]
#[path = "../../../../src/lists.rs"]
mod lists;

#[path = "../../../../src/arch/mod.rs"]
mod arch;
#[path = "../../../../src/checked.rs"]
mod checked;
#[path = "../../../../src/curve/mod.rs"]
mod curve;
#[path = "../../../../src/field/mod.rs"]
mod field;
#[path = "../../../../src/uint.rs"]
mod uint;

mod operations;

use std::any::TypeId;
use std::io;

use field::Fields;
use operations::{Function, Listed, Operands};

macro_rules! list_curves {
    (@ montgomery $curve:ident) => { <curve::$curve as curve::MontgomeryCurve>::Prime };
    (@ weierstrass $curve:ident) => { <curve::$curve as curve::WeierstrassCurve>::Prime };
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {$({
        type P = list_curves!(@ $shape $curve);
        type Field<C> = <P as Fields>::Saturated<C>;
        // Only the formulas of this shape multiply by a small factor.
        const SCALES: bool = matches!(stringify!($shape).as_bytes(), b"montgomery");
        if TypeId::of::<<P as Fields>::Portable>() == TypeId::of::<Field<arch::Portable>>() {
            Field::<arch::Portable>::list::<SCALES>($feature, "portable");
        }
        #[cfg(x86_kernels)]
        if P::HAS_X86_KERNELS {
            Field::<arch::Mulx>::list::<SCALES>($feature, "mulx");
            Field::<arch::Adx>::list::<SCALES>($feature, "adx");
        }
        #[cfg(arm_kernels)]
        Field::<arch::Arm64>::list::<SCALES>($feature, "arm64");
    })*};
}

fn main() {
    if std::env::args().nth(1).is_some_and(|argument| argument == "list") {
        println!("words {}", uint::MAX_WORDS);
        with_curves!(list_curves);
        #[cfg(any(x86_kernels, arm_kernels))]
        operations::list_divsteps();
        return;
    }

    // A line is a function's address, and then the words of its operands.
    for line in io::stdin().lines() {
        let line = line.expect("the input is text");
        let mut words = line.split(' ').map(|word| word.parse::<u64>().expect("a number"));
        let address = words.next().expect("an address") as usize + operations::base();
        let mut operands = Operands::default();
        operands.as_flattened_mut().fill_with(|| words.next().expect("a word"));
        let mut result = Default::default();
        // SAFETY: the prover sends only addresses that were listed, to a CPU that has every token.
        unsafe { std::mem::transmute::<usize, Function>(address)(&mut result, &operands) };
        println!("{}", result.map(|word| word.to_string()).join(" "));
    }
}
