//! For a Cortex-M4. It prints how deep each call writes to the stack and how many secret bytes it
//! leaves, as `verify/subject` does, and then what a wipe does to a stack that is too small.
//!
//! With the feature `exchange-only` it is the least program that does an X25519 exchange. With `hpke`
//! its cases are those of that adapter.
#![no_std]
#![no_main]
#![cfg_attr(any(feature = "exchange-only", feature = "hpke"), allow(unused))]

#[macro_use]
extern crate ladderdh;

#[cfg(feature = "hpke")]
mod firmware_hpke;

use core::arch::{asm, naked_asm};
use core::fmt::{self, Write};
use core::hint::black_box;
use core::iter::zip;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ladderdh::__wipe::{Depth, with_wipe};
use ladderdh::{Curve, Engine, FixedBase, PublicKey, SecretKey, batch};

const WATCHED_BYTES: usize = 128 << 10;
const PAINT: u8 = 0x5a;
/// The top of the stack in `firmware.ld`, less room for the frames that call `overflow`.
const GUARD_END: usize = 0x2010_0000 - 2048;
const GUARD_BYTES: usize = 256;
const OVERFLOW_BYTES: usize = 8192;

static IS_GUARDED: AtomicBool = AtomicBool::new(false);
static IS_PLANT: AtomicBool = AtomicBool::new(false);

/// Reset, NMI and HardFault.
#[unsafe(link_section = ".handlers")]
#[used]
static HANDLERS: [extern "C" fn() -> !; 3] = [reset, fault, fault];

#[cfg(feature = "exchange-only")]
#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    let secret = SecretKey::<ladderdh::X25519>::from(black_box([1; 32]));
    exit(black_box(&secret.diffie_hellman(&black_box([9; 32]).into())).is_ok())
}

#[cfg(not(feature = "exchange-only"))]
#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    macro_rules! each_curve {
        ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {
            $(#[cfg(feature = $feature)] cases::<ladderdh::$curve>($feature);)*
        };
    }
    #[cfg(not(feature = "hpke"))]
    with_curves!(each_curve);
    #[cfg(feature = "hpke")]
    firmware_hpke::cases();
    overflow()
}

/// Each borrows its result where it lands. It is given the secret, its bytes and a peer.
type Call<C> = fn(&SecretKey<C>, &[u8], &PublicKey<C>);

#[inline(never)]
fn cases<C: Curve>(curve: &str) {
    fn public_key<C: Curve>(method: FixedBase, secret: &SecretKey<C>) {
        black_box(&Engine::auto().with_fixed_base(method).public_key(secret));
    }

    let calls: [(_, Call<C>); _] = [
        ("from-bytes", |_, bytes, _| _ = black_box(&SecretKey::<C>::from_bytes(bytes))),
        ("public-key comb", |secret, _, _| public_key(FixedBase::Comb, secret)),
        ("public-key mu", |secret, _, _| public_key(FixedBase::MuLadder, secret)),
        ("public-key ladder", |secret, _, _| public_key(FixedBase::Ladder, secret)),
        ("exchange", |secret, _, peer| _ = black_box(&secret.diffie_hellman(peer))),
        ("encapsulate", |secret, _, peer| _ = black_box(&peer.encapsulate(secret))),
        ("batch", |secret, _, peer| _ = black_box(&batch::diffie_hellman([(secret, peer)]).next())),
    ];
    let peer = key::<C>(3).public_key();
    for (name, call) in calls {
        print_case(format_args!("{curve} {name}"), |seed, watch| {
            let secret = key::<C>(seed);
            watch(&|| call(&secret, secret.as_bytes(), &peer));
            secret.public_key()
        });
    }
}

fn key<C: Curve>(seed: u8) -> SecretKey<C> {
    let fill = |bytes: &mut [u8]| zip(bytes, 0..).for_each(|(it, at)| *it = key_byte(seed, at));
    SecretKey::generate_with(fill).expect("the bytes make a key")
}

fn key_byte(seed: u8, at: usize) -> u8 {
    (at as u8 ^ 0x35).wrapping_mul(2 * seed + 37)
}

type Watch<'a> = &'a mut dyn FnMut(&dyn Fn());

/// `run` has its call watched with the secret of a seed, and returns the public keys that it may leave.
#[inline(never)]
fn print_case<P: AsRef<[u8]>>(name: fmt::Arguments, run: impl Fn(u8, Watch) -> P) {
    let mut copies = [[0; WATCHED_BYTES]; 2];
    let mut publics = [[0; 256]; 2];
    for seed in black_box(0..2) {
        let copy = copies[seed].as_mut_ptr();
        // SAFETY: the stack is larger than what is watched, and `copy` has room for that.
        let public = run(seed as u8, &mut |work| unsafe { watch(work, copy) });
        publics[seed][..public.as_ref().len()].copy_from_slice(public.as_ref());
    }
    let is_public = |pair| zip(&publics[0], &publics[1]).any(|it| it == pair);
    let left = zip(&copies[0], &copies[1]).filter(|&(a, b)| a != b && !is_public((a, b))).count();
    let depth = WATCHED_BYTES - copies[0].iter().take_while(|&&byte| byte == PAINT).count();
    _ = writeln!(Console, "{name}: {depth} {left}");
}

/// Paints the stack below its frame, runs `work`, and copies that stack out.
#[inline(never)]
unsafe fn watch(work: &dyn Fn(), copy: *mut u8) {
    extern "C" fn run(work: &&dyn Fn()) {
        work();
    }

    // SAFETY: as the caller promises. `run` saves registers that would differ between two runs, so
    // those are put aside and cleared.
    unsafe {
        asm!(
            "push {{r1, r4-r12}}",
            "sub r1, sp, #{bytes}", "movs r2, #{paint}",
            "2:", "strb r2, [r1], #1", "cmp r1, sp", "bne 2b",
            ".irp n, 1,4,5,6,7,8,9,10,11,12", r"mov r\n, #0", ".endr",
            "bl {run}",
            "ldr r0, [sp]", "sub r1, sp, #{bytes}",
            "2:", "ldrb r2, [r1], #1", "strb r2, [r0], #1", "cmp r1, sp", "bne 2b",
            "pop {{r1, r4-r12}}",
            bytes = const WATCHED_BYTES, paint = const PAINT, run = sym run,
            in("r0") &work, in("r1") copy, clobber_abi("C"),
        );
    }
}

fn beyond_the_guard() -> &'static mut [u8] {
    let start = GUARD_END - GUARD_BYTES - OVERFLOW_BYTES;
    // SAFETY: it is RAM that no frame has reached.
    unsafe { core::slice::from_raw_parts_mut(start as *mut u8, OVERFLOW_BYTES) }
}

/// Wipes more stack than there is above a guard region. The plant does that from the bottom up.
#[inline(never)]
fn overflow() -> ! {
    #[inline(never)]
    fn upwards() {
        black_box(&mut [0u8; OVERFLOW_BYTES]);
    }

    beyond_the_guard().fill(PAINT);
    IS_GUARDED.store(true, Relaxed);
    let size = (GUARD_BYTES.ilog2() as usize - 1) << 1;
    // SAFETY: these are the MPU's RNR, RBAR, RASR and CTRL. Region 0 allows no access.
    for (register, value) in
        [(0x98, 0), (0x9c, GUARD_END - GUARD_BYTES), (0xa0, size | 1), (0x94, 5)]
    {
        unsafe { ((0xe000_ed00usize + register) as *mut usize).write_volatile(value) };
    }
    // SAFETY: barriers change no state.
    unsafe { asm!("dsb", "isb") };
    if IS_PLANT.load(Relaxed) {
        upwards()
    } else {
        with_wipe(Depth::KEY_FILE, || ())
    }
    // Only a wipe that does nothing gets here.
    report()
}

/// Leaves the exception for `report`, on a fresh stack.
#[unsafe(naked)]
extern "C" fn fault() -> ! {
    #[cfg(feature = "exchange-only")]
    naked_asm!("b .");
    #[cfg(not(feature = "exchange-only"))]
    naked_asm!(
        "movs r0, #0", "ldr r0, [r0]", "subs r0, #32", "mov sp, r0",
        "ldr r0, ={report}", "bic r0, #1", "mov r1, #1 << 24", "strd r0, r1, [sp, #24]",
        "bx lr",
        report = sym report,
    );
}

extern "C" fn report() -> ! {
    // A fault before the guard region is there is a failure.
    assert!(IS_GUARDED.load(Relaxed));
    let written = beyond_the_guard().iter().filter(|&&byte| byte != PAINT).count();
    let is_plant = IS_PLANT.swap(true, Relaxed);
    _ = writeln!(Console, "overflow{}: {written}", if is_plant { " plant" } else { "" });
    if is_plant { exit(true) } else { overflow() }
}

struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        const WRITE_CHARACTER: usize = 3;
        text.as_bytes()
            .iter()
            .for_each(|byte| ask_host(WRITE_CHARACTER, byte as *const u8 as usize));
        Ok(())
    }
}

fn exit(success: bool) -> ! {
    const EXIT: usize = 0x18;
    const FINISHED: usize = 0x20026;
    loop {
        ask_host(EXIT, if success { FINISHED } else { 0 });
    }
}

/// Arm's semihosting.
fn ask_host(operation: usize, argument: usize) {
    // SAFETY: the emulator only reads what `argument` points to.
    unsafe { asm!("bkpt 0xab", inout("r0") operation => _, in("r1") argument) };
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(false)
}
