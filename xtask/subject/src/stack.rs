//! Prints how deep each case writes to the stack, and how many secret bytes it leaves there.
//!
//! A case runs twice, with different secrets and all else equal. Any byte that differs afterwards
//! depends on a secret, whatever its form: as given, clamped, recoded, or a limb of a point.

use std::arch::asm;
use std::collections::HashSet;
use std::hint::black_box;

use crate::cases::{Case, Operation};
use crate::keys::seeded;

const WATCHED_BYTES: usize = 512 << 10;
const PAINT: u8 = 0x5a;
/// Copies of public keys may stay. They are known by pieces of this length.
const PIECE: usize = 8;

pub fn run(cases: Vec<Case>) {
    let thread = std::thread::Builder::new().stack_size(4 * WATCHED_BYTES).spawn(|| {
        let mut stack = vec![0; WATCHED_BYTES];
        for mut case in cases {
            let [first, second] = black_box([1, 2]).map(|seed| leave(&mut case, seed, &mut stack));
            let depth = WATCHED_BYTES - stack.iter().take_while(|&&byte| byte == PAINT).count();
            assert!(depth < WATCHED_BYTES - 4096, "{case} goes deeper than is watched");
            let differs = |pair: &(&Option<u8>, &Option<u8>)| pair.0 != pair.1;
            let secret = first.iter().zip(&second).filter(differs);
            let secret = secret.filter(|(a, b)| a.is_some() && b.is_some()).count();
            println!("{case}: {depth} {secret}");
        }
    });
    thread.expect("a thread starts").join().expect("the cases run");
}

/// The stack after the case, with `None` for the bytes of public keys.
#[inline(never)]
fn leave(case: &mut Case, seed: u64, stack: &mut [u8]) -> Vec<Option<u8>> {
    case.keys.rekey(&mut seeded(seed));
    let mut public = HashSet::new();
    case.keys.run(case.operation, &mut |bytes| {
        if matches!(case.operation, Operation::PublicKey | Operation::PublicKeys) {
            public.extend(bytes.windows(PIECE).map(<[u8]>::to_vec));
        }
    });
    case.keys.rekey(&mut seeded(seed));
    watch(case, stack);

    let mut left: Vec<_> = stack.iter().copied().map(Some).collect();
    for (start, piece) in stack.windows(PIECE).enumerate() {
        if piece != [PAINT; PIECE] && public.contains(piece) {
            left[start..][..PIECE].fill(None);
        }
    }
    left
}

/// Paints the stack below this frame, runs the case, and copies that stack out.
#[inline(never)]
fn watch(case: &mut Case, copy: &mut [u8]) {
    assert_eq!(copy.len(), WATCHED_BYTES);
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
    // SAFETY: the same stack is read, and `copy` has room for it.
    unsafe {
        asm!(
            "lea rsi, [rsp - {bytes}]", "rep movsb",
            bytes = const WATCHED_BYTES,
            inout("rcx") WATCHED_BYTES => _, inout("rdi") copy.as_mut_ptr() => _, out("rsi") _,
        );
    }
}
