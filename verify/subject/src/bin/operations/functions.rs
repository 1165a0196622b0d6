//! The operations, all with one signature.

use ladderdh::__internals::arch::{self, Mask, U64};
use ladderdh::__internals::field::saturated::{Kernels, Reduction, Saturated};
use ladderdh::__internals::field::{FieldElement, Lanes, Loose, Prime};
use ladderdh::__internals::{MAX_WORDS, Uint};

pub type Operands = [[u64; MAX_WORDS]; 3];
pub type Function = extern "C" fn(result: &mut [u64; MAX_WORDS], &Operands);

pub trait Listed {
    /// Prints the field's constants, and the name and address of each operation.
    fn list<const SCALES: bool>(curve: &str, backend: &str);
}

/// Lists a function that gives the limbs of `$value`. That may name three operands and the token.
macro_rules! operation {
    ($name:ident: |$cpu:ident, $($operand:ident),+| $value:expr) => {{
        extern "C" fn $name<R: Reduction<N>, C: Kernels<R, N>, const N: usize>(
            result: &mut [u64; MAX_WORDS],
            operands: &Operands,
        ) {
            // SAFETY: a token has no bytes. See `main` for what it proves.
            let $cpu: C = unsafe { std::mem::zeroed() };
            $cpu.enter(inlined!(|| {
                let [$($operand),+, ..]: [[u64; N]; 3] = array!(k => array!(i => operands[k][i]));
                let limbs: [u64; N] = $value;
                unroll!(i in N => result[i] = limbs[i]);
            }))
        }
        println!("operation {} {}", stringify!($name), offset($name::<R, C, N>));
    }};
}

macro_rules! tight {
    ($cpu:ident, $limbs:ident) => {
        Saturated::<R, C, N>::new($cpu, $limbs)
    };
}

macro_rules! loose {
    ($cpu:ident, $limbs:ident) => {
        Saturated::<R, C, N, true>::new($cpu, $limbs)
    };
}

impl<R: Reduction<N>, C: Kernels<R, N>, const N: usize> Listed for Saturated<R, C, N> {
    #[inline(always)]
    fn list<const SCALES: bool>(curve: &str, backend: &str) {
        let [p, tight, loose] = [R::Prime::P, R::TIGHT_LIMIT, R::LOOSE_LIMIT].map(hex);
        let shifts = format!("{} {}", R::SCALE_BITS, R::Prime::TABLE_SHIFT);
        println!("field {curve} {backend} {p} {tight} {loose} {shifts}");

        operation!(mul: |cpu, a, b| *loose!(cpu, a).mul(&loose!(cpu, b)).limbs());
        operation!(square: |cpu, a| *loose!(cpu, a).square().limbs());
        if SCALES {
            operation!(mul_small_add: |cpu, a, factor, b| {
                *loose!(cpu, a).mul_small_add(U64(factor[0]), &loose!(cpu, b)).limbs()
            });
        }
        operation!(add: |cpu, a, b| *tight!(cpu, a).add(&tight!(cpu, b)).limbs());
        operation!(sub: |cpu, a, b| *tight!(cpu, a).sub(&tight!(cpu, b)).limbs());
        operation!(sub_twice: |cpu, a, b| *tight!(cpu, a).sub_twice(&tight!(cpu, b)).limbs());
        operation!(half: |cpu, a| *tight!(cpu, a).half().limbs());
        operation!(loose: |cpu, a| *tight!(cpu, a).loose().limbs());
        operation!(tight: |cpu, a| *loose!(cpu, a).tight().limbs());
        operation!(select: |cpu, a, b, bit| {
            *Lanes::select(Mask::from_bit(U64(bit[0])), &loose!(cpu, a), &loose!(cpu, b)).limbs()
        });
        operation!(select_tight: |cpu, a, b, bit| {
            *Lanes::select(Mask::from_bit(U64(bit[0])), &tight!(cpu, a), &tight!(cpu, b)).limbs()
        });
        operation!(from_words: |cpu, a| {
            *Saturated::<R, C, N>::from_words(cpu, &a.map(U64)).limbs()
        });
        operation!(from_table: |cpu, a| {
            *Saturated::<R, C, N>::from_table(cpu, &a.map(U64)).limbs()
        });
        operation!(store: |cpu, a| tight!(cpu, a).to_uint().words());
    }
}

/// Where this program is loaded. The addresses that objdump prints count from here.
pub fn base() -> usize {
    unsafe extern "C" {
        static __ehdr_start: u8;
    }
    (&raw const __ehdr_start).addr()
}

fn offset(function: Function) -> usize {
    function as usize - base()
}

pub fn hex(value: Uint) -> String {
    value.0.iter().rev().map(|word| format!("{word:016x}")).collect()
}

pub fn list_divsteps() {
    #[cfg(target_arch = "x86_64")]
    use arch::inline::divsteps;
    #[cfg(target_arch = "aarch64")]
    use arch::kernels::divsteps;

    use ladderdh::__internals::field::divstep::PACKED_STEPS as STEPS;

    extern "C" fn steps(result: &mut [u64; MAX_WORDS], operands: &Operands) {
        let after = divsteps(operands.map(|operand| operand[0] as i64));
        result[..3].copy_from_slice(&after.map(|word| word as u64));
    }
    println!("divsteps {STEPS} {}", offset(steps));
}
