//! Prints how deep each case writes to the stack, and how many secret bytes it leaves there
//! or in a vector register.
//!
//! A case runs twice, with different secrets and all else equal. Any byte that differs afterwards
//! depends on a secret, whatever its form: as given, clamped, recoded, or a limb of a point.

use std::arch::asm;
use std::collections::HashSet;
use std::hint::black_box;
use std::iter::zip;

use crate::cases::{Case, Operation};
use crate::heap::with_fixed_addresses;
use crate::keys::seeded;
use crate::plants::Plant;
use crate::sending::Call;

const WATCHED_BYTES: usize = 512 << 10;
const PAINT: u8 = 0x5a;
/// Room for XSAVE's copy of the vector and mask registers.
const REGISTER_BYTES: usize = 2752;

/// What one run of a case left, and the results that it gave.
struct Remains {
    /// The stack, and then the registers.
    bytes: Vec<u8>,
    results: Vec<Vec<u8>>,
}

pub fn run(cases: Vec<Case>) {
    let thread = std::thread::Builder::new().stack_size(4 * WATCHED_BYTES).spawn(|| {
        let mut copy = vec![0; WATCHED_BYTES + REGISTER_BYTES];
        for mut case in cases {
            let [first, second] = black_box([1, 2]).map(|seed| leave(&mut case, seed, &mut copy));
            let depth = WATCHED_BYTES - copy.iter().take_while(|&&byte| byte == PAINT).count();
            assert!(depth < WATCHED_BYTES - 4096, "{case} goes deeper than is watched");
            println!("{case}: {depth} {}", secret_bytes(case.operation, &first, &second));
        }
    });
    thread.expect("a thread starts").join().expect("the cases run");
}

/// The bytes that differ, less those that may: public keys, or one result that the caller moved. A
/// move can cut a result anywhere, so each byte is known by itself, from its value in both runs.
fn secret_bytes(operation: Operation, first: &Remains, second: &Remains) -> usize {
    let differing: Vec<_> = zip(&first.bytes, &second.bytes).filter(|(a, b)| a != b).collect();
    let beyond =
        |allowed: HashSet<_>| differing.iter().filter(|&&pair| !allowed.contains(&pair)).count();
    let results = zip(&first.results, &second.results).map(|(a, b)| zip(a, b));
    let own_keys = results.clone().step_by(2).flatten();
    match operation {
        Operation::Send(Call::PreparedExchange) => differing.len(),
        Operation::Send(Call::Mapped) => {
            let with = |shared| beyond(own_keys.clone().chain(shared).collect());
            results.skip(1).step_by(2).map(with).min().expect("a case has results")
        }
        Operation::Send(_) => beyond(own_keys.collect()),
        Operation::PublicKey | Operation::PublicKeys => beyond(results.flatten().collect()),
        Operation::Collected(_) | Operation::Planted(Plant::Moved) => {
            results.map(|result| beyond(result.collect())).min().expect("a case has results")
        }
        _ => differing.len(),
    }
}

#[inline(never)]
fn leave(case: &mut Case, seed: u64, copy: &mut [u8]) -> Remains {
    case.keys.rekey(&mut seeded(seed));
    let mut results = Vec::new();
    case.keys.run(case.operation, &mut |bytes| results.push(bytes.to_vec()));
    case.keys.rekey(&mut seeded(seed));
    with_fixed_addresses(|| watch(case, copy));
    Remains { bytes: copy.to_vec(), results }
}

/// Paints the stack below this frame, runs the case, and copies that stack out.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
fn watch(case: &mut Case, copy: &mut [u8]) {
    #[repr(align(64))]
    struct Registers([u8; REGISTER_BYTES]);

    let (copy, register_copy) = copy.split_at_mut(WATCHED_BYTES);
    let mut registers = Registers([0; REGISTER_BYTES]);
    // SAFETY: the thread's stack is larger than what is watched, and nothing below the stack
    // pointer is in use. The registers that a callee would save are cleared of our own values.
    unsafe {
        asm!(
            "lea rdi, [rsp - {bytes}]", "rep stosb",
            "xor r12d, r12d", "xor r13d, r13d", "xor r14d, r14d", "xor r15d, r15d",
            bytes = const WATCHED_BYTES,
            inout("rcx") WATCHED_BYTES => _, in("al") PAINT, out("rdi") _,
            out("r12") _, out("r13") _, out("r14") _, out("r15") _,
        );
    }
    case.keys.run(case.operation, &mut |bytes| _ = black_box(bytes));
    // SAFETY: the same stack is read, and `copy` has room for it. The states of SSE, AVX and
    // AVX-512 end at byte 2688, and XSAVE leaves out those that the CPU lacks.
    unsafe {
        asm!("xsave [{}]", in(reg) &mut registers.0, in("eax") 0xe6, in("edx") 0);
        asm!(
            "lea rsi, [rsp - {bytes}]", "rep movsb",
            bytes = const WATCHED_BYTES,
            inout("rcx") WATCHED_BYTES => _, inout("rdi") copy.as_mut_ptr() => _, out("rsi") _,
        );
    }
    register_copy.copy_from_slice(&registers.0);
}

#[cfg(target_arch = "aarch64")]
#[inline(never)]
fn watch(case: &mut Case, copy: &mut [u8]) {
    assert_eq!(copy.len(), WATCHED_BYTES + REGISTER_BYTES);
    // SAFETY: as on x86-64.
    unsafe {
        asm!(
            "sub {at}, sp, {left}",
            "2:", "str {paint}, [{at}], #8", "subs {left}, {left}, #8", "b.ne 2b",
            ".irp n, 20,21,22,23,24,25,26,27,28", r"mov x\n, xzr", ".endr",
            at = out(reg) _, left = inout(reg) WATCHED_BYTES => _, paint = in(reg) u64::from_ne_bytes([PAINT; 8]),
            out("x20") _, out("x21") _, out("x22") _, out("x23") _, out("x24") _, out("x25") _,
            out("x26") _, out("x27") _, out("x28") _,
        );
    }
    case.keys.run(case.operation, &mut |bytes| _ = black_box(bytes));
    // SAFETY: the same stack is read, and `copy` has room for it and for the registers.
    unsafe {
        asm!(
            "sub {at}, sp, {left}",
            "2:", "ldr {word}, [{at}], #8", "str {word}, [{to}], #8", "subs {left}, {left}, #8", "b.ne 2b",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"str q\n, [{to}], #16", ".endr",
            at = out(reg) _, word = out(reg) _, left = inout(reg) WATCHED_BYTES => _,
            to = inout(reg) copy.as_mut_ptr() => _,
        );
    }
}
