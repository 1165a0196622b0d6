//! Prints how deep each case writes to the stack, and how many secret bytes it leaves there, in a
//! register and in freed memory.
//!
//! A case runs twice, with different secrets and all else equal. Any byte that differs afterwards
//! depends on a secret, whatever its form: as given, clamped, recoded, or a limb of a point.

use std::arch::asm;
use std::collections::HashSet;
use std::hint::black_box;
use std::iter::zip;

use crate::cases::Case;
use crate::heap::{freed, hide_addresses, with_fixed_addresses};
use crate::keys::seeded;
use crate::operation::{Call, Operation};

/// A debug build that is forced to AVX-512 wipes over 900 KB on P-521.
const WATCHED_BYTES: usize = 1 << 20;
const PAINT: u8 = 0x5a;
/// Room for XSAVE's copy of the vector and mask registers, and for the general ones.
const REGISTER_BYTES: usize = 2688 + 128;

/// What one run of a case left, and the public keys that it may leave.
struct Remains {
    /// The stack, the registers and the freed memory.
    places: [Vec<u8>; 3],
    public_keys: Vec<u8>,
}

pub fn run(cases: Vec<Case>) {
    run_with_flags(cases, 0);
}

/// With a signal after every instruction, each of which saves the registers on the stack.
#[cfg(target_arch = "x86_64")]
pub fn run_with_signals(cases: Vec<Case>) {
    const SIGTRAP: i32 = 5;
    const TRAP_FLAG: u64 = 1 << 8;
    unsafe extern "C" {
        fn signal(number: i32, handler: extern "C" fn(i32)) -> usize;
    }
    extern "C" fn go_on(_: i32) {}

    // SAFETY: the handler does nothing.
    unsafe { signal(SIGTRAP, go_on) };
    run_with_flags(cases, TRAP_FLAG);
}

/// On x86-64, `flags` are set in RFLAGS while a case is watched.
fn run_with_flags(cases: Vec<Case>, flags: u64) {
    let thread = std::thread::Builder::new().stack_size(4 * WATCHED_BYTES).spawn(move || {
        let mut copy = vec![0; WATCHED_BYTES + REGISTER_BYTES];
        for mut case in cases {
            let [first, second] =
                black_box([1, 2]).map(|seed| leave(&mut case, seed, flags, &mut copy));
            let depth = WATCHED_BYTES - copy.iter().take_while(|&&byte| byte == PAINT).count();
            assert!(depth < WATCHED_BYTES - 4096, "{case} goes deeper than is watched");
            let [stack, registers, freed] = secret_bytes(&first, &second);
            println!("{case}: {depth} {stack} {registers} {freed}");
        }
    });
    thread.expect("a thread starts").join().expect("the cases run");
}

/// The bytes that differ in each place, less those of public keys. A move can cut a key anywhere, so
/// each byte is known by itself, from its value in both runs.
fn secret_bytes(first: &Remains, second: &Remains) -> [usize; 3] {
    let public: HashSet<_> = zip(&first.public_keys, &second.public_keys).collect();
    [0, 1, 2].map(|place| {
        // Most of each is untouched, and comparing slices is fast in a debug build too.
        let pieces = zip(first.places[place].chunks(256), second.places[place].chunks(256));
        let pairs = pieces.filter(|(a, b)| a != b).flat_map(|(a, b)| zip(a, b));
        pairs.filter(|pair| pair.0 != pair.1 && !public.contains(pair)).count()
    })
}

/// Runs the case. Where vector code has stand-ins, the keys that it shows are not the true ones.
fn public_keys(case: &mut Case) -> Vec<u8> {
    let (true_keys, mut results) = (case.keys.public_keys(), Vec::new());
    case.keys.run(case.operation, &mut |bytes| results.push(bytes.to_vec()));
    let step = match case.operation {
        Operation::Send(Call::PreparedExchange) => return Vec::new(),
        Operation::Send(_) => 2,
        Operation::PublicKey | Operation::PublicKeys | Operation::Form => 1,
        _ => return Vec::new(),
    };
    true_keys.into_iter().chain(results.into_iter().step_by(step)).flatten().collect()
}

#[inline(never)]
fn leave(case: &mut Case, seed: u64, flags: u64, copy: &mut [u8]) -> Remains {
    case.keys.rekey(&mut seeded(seed));
    // What runs only once, such as detection, is then over too.
    let public_keys = public_keys(case);
    with_fixed_addresses(|| {
        case.keys.rekey(&mut seeded(seed));
        watch(case, flags, copy);
    });
    // This frees the keys that the case kept.
    case.keys.rekey(&mut seeded(0));
    // ML-KEM draws keys of its own, and makes more allocations for some of them.
    if case.to_string().contains("ml-kem") {
        hide_addresses(copy);
    }
    let (stack, registers) = copy.split_at(WATCHED_BYTES);
    Remains { places: [stack.to_vec(), registers.to_vec(), freed()], public_keys }
}

/// Paints the stack below this frame, runs the case, and copies that stack out.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
fn watch(case: &mut Case, flags: u64, copy: &mut [u8]) {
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
            "pushfq", "or [rsp], {flags}", "popfq",
            bytes = const WATCHED_BYTES, flags = in(reg) flags,
            inout("rcx") WATCHED_BYTES => _, in("al") PAINT, out("rdi") _,
            out("r12") _, out("r13") _, out("r14") _, out("r15") _,
        );
    }
    case.keys.run(case.operation, &mut |bytes| _ = black_box(bytes));
    // SAFETY: the same stack is read, and `copy` has room for it. The states of SSE, AVX and
    // AVX-512 end at byte 2688, and XSAVE leaves out those that the CPU lacks.
    unsafe {
        asm!(
            ".set .Lplace, 2688",
            ".irp name, rax,rcx,rdx,rsi,rdi,r8,r9,r10,r11",
            r"mov [r12 + .Lplace], \name", ".set .Lplace, .Lplace + 8",
            ".endr",
            "pushfq", "and qword ptr [rsp], ~0x100", "popfq",
            "mov eax, 0xe6", "xor edx, edx", "xsave [r12]",
            // Which states count as in use changes with a context switch.
            "mov qword ptr [r12 + 512], 0",
            in("r12") &raw mut registers.0, out("eax") _, out("edx") _,
        );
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
fn watch(case: &mut Case, _: u64, copy: &mut [u8]) {
    assert_eq!(copy.len(), WATCHED_BYTES + REGISTER_BYTES);
    let stack = copy.as_mut_ptr();
    let registers = stack.wrapping_add(WATCHED_BYTES);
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
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18", r"str x\n, [x20], #8", ".endr",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"str q\n, [x20], #16", ".endr",
            "sub x0, sp, x21",
            "2:", "ldr x1, [x0], #8", "str x1, [x22], #8", "subs x21, x21, #8", "b.ne 2b",
            inout("x20") registers => _, inout("x21") WATCHED_BYTES => _, inout("x22") stack => _,
            out("x0") _, out("x1") _,
        );
    }
}
