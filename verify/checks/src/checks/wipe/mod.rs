//! `cargo xtask wipe [profile] [adapters] [curve]...`: no call, and no ordinary Rust around it,
//! leaves anything secret on the stack, in a register or in freed memory.
//!
//! In place of a profile, `cortex-m4`, `cortex-m4-os` or `cortex-m4-hpke` runs firmware.
//!
//! It runs the subject, and a copy in which the wiping does nothing. The copy shows how deep each
//! call really goes, and that the check can fail.

mod cortex_m4;
mod documented;
mod forms;
mod stand_ins;

use std::collections::BTreeMap;

use self::stand_ins::{RETURN, with_stand_ins};
use super::binary::Binary;
use super::subject::{ANY_ARM_CORE, Row, Subject, only_curves, rows};
use super::verdict;
use crate::profile::Profile;
use crate::programs::command;
use crate::{Result, root};

/// Where the subject looks, each with the plants that it must find there.
const PLACES: [(&str, &str); 3] =
    [("on the stack", "copy"), ("in registers", "register,general"), ("in freed memory", "freed")];
/// The wipe must reach this far past what a call uses: Linux's signal frame and the red zone with
/// AVX-512, and its signal frame on AArch64.
const X86_MARGIN: usize = 3632 + 128;
const ARM_MARGIN: usize = 4720;
/// For one X25519 key in an optimised build, wipe included.
const X25519_LIMIT: usize = 32_000;
/// The cases that get a signal after every instruction: one of each kind of single call.
const INTERRUPTED: [&str; 2] = [
    "from-bytes,generate,compare,exchange,public-key",
    "from-bytes,generate,compare,exchange,comb",
];
/// The cases whose path does not depend on their results.
const MULTIPLICATIONS: &str =
    "comb,mu,ladder,exchange,exchanges,exchanges-tail,exchanges-pair,encapsulate,encapsulations";
/// The functions that write below the frames of a call, and the one that reads there.
const WIPING: [&str; 3] = ["::zeroize_stack", "::Tripwire::lay_below", "::Tripwire::is_intact"];
/// Between them they take every row: only the first has a multiplier that ends early.
const ARM_CORES: [&str; 2] = ["cortex-a53", "neoverse-n1"];
const ARM_RETURN: [u8; 4] = 0xd65f_03c0u32.to_le_bytes();

struct Measured {
    row: Row,
    /// The depth without the wipe, and with it.
    used: usize,
    wiped: usize,
    /// The secret bytes that stay on the stack without the wipe.
    exposed: usize,
}

pub fn run(arguments: &[String]) -> Result {
    match arguments.split_first().map(|(word, rest)| (&**word, rest)) {
        Some(("cortex-m4", rest)) => return cortex_m4::bare_metal(&only_curves(rest)?),
        Some(("cortex-m4-os", rest)) => return cortex_m4::with_os(&only_curves(rest)?),
        Some(("cortex-m4-hpke", rest)) => return cortex_m4::hpke(&only_curves(rest)?),
        _ => {}
    }
    let (profile, arguments) = Profile::split(arguments)?;
    let (adapters, arguments): (Vec<_>, _) = arguments.into_iter().partition(|it| it == "adapters");
    let curves = only_curves(&arguments)?;
    let build = if adapters.is_empty() { Subject::in_profile } else { Subject::with_adapters };
    let subject = build(profile, &curves)?;
    let binary = Binary::read(&subject.0)?;
    let (_, absent) = subject.backends()?;
    let mut faults = Vec::new();

    for (i, (place, plants)) in PLACES.into_iter().enumerate() {
        for row in rows(&mut subject.command(&["stack", curves[0], "plant", plants]))? {
            if row.numbers::<usize, 4>()?[1 + i] == 0 {
                faults.push(format!("{}: not caught {place}", row.case));
            }
        }
    }

    let margin = if profile == Profile::AARCH64 { ARM_MARGIN } else { X86_MARGIN };
    let (forms, their_faults) = forms::check(&subject, &binary, margin)?;
    faults.extend(their_faults);
    if profile == Profile::DEFAULT {
        for row in rows(subject.command(&["signals", curves[0], "auto"]).args(INTERRUPTED))? {
            faults.extend(remains(&row)?.into_iter().map(|fault| format!("{fault}, with signals")));
        }
    }

    let mut cases = measure(&subject, &binary, binary.bytes.clone(), &[])?;
    let unseen = cases.iter().filter(|case| case.exposed == 0 && is_multiplication(&case.row));
    faults.extend(unseen.map(|case| format!("{}: passes without the wipe", case.row.case)));

    let bounds = match profile {
        // In a debug build, vector code is a call for each instruction.
        Profile::AARCH64 | Profile::DEBUG | Profile::MIXED | Profile::MIXED_REVERSE => Vec::new(),
        _ => measure(
            &subject,
            &binary,
            with_stand_ins(&binary)?,
            &["avx2,avx512,ifma", MULTIPLICATIONS],
        )?,
    };
    for bound in bounds {
        match cases.iter().find(|case| case.row.case == bound.row.case) {
            Some(real) if real.used > bound.used => faults.push(format!(
                "{}: uses {} bytes, but its frames add up to {}",
                real.row.case, real.used, bound.used
            )),
            Some(_) => {}
            None => cases.push(bound),
        }
    }

    for Measured { row, used, wiped, .. } in &cases {
        faults.extend(remains(row)?);
        if is_multiplication(row) && *wiped < used + margin {
            faults.push(format!("{}: uses {used} bytes, and wipes only {wiped}", row.case));
        }
        let is_limited = profile.is_optimized() && row.has("x25519") && is_single(row);
        if is_limited && *wiped > X25519_LIMIT {
            faults.push(format!("{}: takes {wiped} bytes of stack", row.case));
        }
    }
    if profile == Profile::DEFAULT {
        faults.extend(documented::faults(documented::RELEASE, &curves, &cases)?);
        faults.extend(builds_without_script()?.then(|| "it builds without its script".into()));
    } else if profile == Profile::DEBUG {
        faults.extend(documented::faults(documented::DEBUG, &curves, &cases)?);
    }
    print_depths(&cases);
    if profile != Profile::AARCH64 {
        subject.name_skipped_rows()?;
    }
    for backend in absent {
        println!(
            "not run: {backend} (this CPU lacks it; on x86-64, a vector's depth is from its frames)"
        );
    }
    verdict(faults)?;
    println!("{} cases are wiped as deep as they go, and {forms} forms leave nothing", cases.len());
    Ok(())
}

/// Whether bare `rustc` fails to say that the library needs its build script, which gives the depths
/// their opt-level.
fn builds_without_script() -> Result<bool> {
    let mut rustc =
        command("rustc", root(), "src/lib.rs --edition=2024 --crate-type=lib --emit=dep-info=-");
    let errors = rustc.arg("--error-format=short").output()?.stderr;
    Ok(!String::from_utf8(errors)?.contains("build script"))
}

/// A fault for each place where the case left secret bytes.
fn remains(row: &Row) -> Result<Vec<String>> {
    let [_, counts @ ..] = row.numbers::<usize, 4>()?;
    let found = counts.into_iter().zip(PLACES).filter(|(count, _)| *count > 0);
    Ok(found
        .map(|(count, (place, _))| format!("{}: leaves {count} secret bytes {place}", row.case))
        .collect())
}

/// Not one by a point of low order, whose limbs need not depend on the secret.
fn is_multiplication(row: &Row) -> bool {
    !["from-bytes", "generate", "compare", "refused"].iter().any(|word| row.has(word))
}

fn is_single(row: &Row) -> bool {
    ["exchange", "public-key", "encapsulate", "prepared-exchange"].iter().any(|word| row.has(word))
}

/// Runs the program `bytes` with its wipe and without.
fn measure(
    subject: &Subject,
    binary: &Binary,
    mut bytes: Vec<u8>,
    words: &[&str],
) -> Result<Vec<Measured>> {
    let cores = if subject.1 == Profile::AARCH64 { &ARM_CORES[..] } else { &[ANY_ARM_CORE] };
    let run = |bytes: &[u8]| -> Result<Vec<Row>> {
        let (patched, mut all) = (subject.patched("patched", bytes)?, Vec::new());
        for core in cores {
            all.extend(rows(patched.command_on(core, &["stack"]).args(words))?);
        }
        Ok(all)
    };
    let with_wipe = run(&bytes)?;
    let ret = if subject.1 == Profile::AARCH64 { &ARM_RETURN[..] } else { &[RETURN] };
    WIPING.iter().for_each(|name| patch(binary, &mut bytes, name, ret));
    let pairs = with_wipe.into_iter().zip(run(&bytes)?);
    pairs
        .map(|(row, without)| {
            let ([wiped, _, _, _], [used, exposed, _, _]) = (row.numbers()?, without.numbers()?);
            Ok(Measured { row, used, wiped, exposed })
        })
        .collect()
}

/// Makes each function whose name ends in `name` start with `code`.
fn patch(binary: &Binary, bytes: &mut [u8], name: &str, code: &[u8]) {
    for function in binary.functions.values().filter(|function| function.name.ends_with(name)) {
        bytes[binary.offset(function.address)..][..code.len()].copy_from_slice(code);
    }
}

/// A line per curve and back end.
fn print_depths(cases: &[Measured]) {
    const COLUMNS: [&[&str]; 7] = [
        &["public-key", "comb"],
        &["public-key", "mu"],
        &["exchange"],
        &["public-keys", "comb"],
        &["public-keys", "mu"],
        &["exchanges"],
        &["encapsulations"],
    ];
    let mut lines = BTreeMap::<_, [String; COLUMNS.len()]>::new();
    for Measured { row, used, wiped, .. } in cases.iter().filter(|case| !case.row.has("auto")) {
        let line =
            lines.entry(row.case.split(' ').take(2).collect::<Vec<_>>().join(" ")).or_default();
        if let Some(column) = COLUMNS.iter().position(|words| words.iter().all(|w| row.has(w))) {
            line[column] = format!("{used}/{wiped}");
        }
    }
    let print = |name: &str, cells: &[String]| {
        println!(
            "{name:<16}{}",
            cells.iter().map(|cell| format!("{cell:>17}")).collect::<String>()
        );
    };
    print("bytes used/wiped", &COLUMNS.map(|words| words.join(" ")));
    lines.iter().for_each(|(name, cells)| print(name, cells));
}
