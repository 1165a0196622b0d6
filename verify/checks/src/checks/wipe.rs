//! `cargo xtask wipe [profile] [curve]...`: no call leaves anything secret on the stack or in a
//! vector register.
//!
//! It runs the subject, and a copy in which the wiping does nothing. The copy shows how deep each
//! call really goes, and that the check can fail.

use std::collections::BTreeMap;

use super::binary::Binary;
use super::subject::{Row, Subject, only_curves, rows};
use super::verdict;
use crate::Result;
use crate::profile::Profile;

/// The wipe must reach this far past what a call uses, or it may only seem to cover it.
const LEAST_MARGIN: usize = 64;
/// For one X25519 key, wipe included.
const X25519_LIMIT: usize = 32_000;
/// The cases whose path does not depend on their results.
const MULTIPLICATIONS: &str =
    "comb,mu,ladder,exchange,exchanges,exchanges-tail,encapsulate,encapsulations";
const RETURN: u8 = 0xc3;
const ARM_RETURN: [u8; 4] = 0xd65f_03c0u32.to_le_bytes();

struct Measured {
    row: Row,
    /// The depth without the wipe, and with it.
    used: usize,
    wiped: usize,
    /// The secret bytes that stay without the wipe, and with it.
    exposed: usize,
    left: usize,
}

pub fn run(arguments: &[String]) -> Result {
    let (profile, arguments) = Profile::split(arguments)?;
    let curves = only_curves(&arguments)?;
    let subject = Subject::in_profile(profile, &curves)?;
    let binary = Binary::read(&subject.0)?;
    let (_, absent) = subject.backends()?;
    let mut faults = Vec::new();

    for row in rows(&mut subject.command(&["stack", curves[0], "plant", "copy,register,moved"]))? {
        if row.numbers::<usize, 2>()?[1] == 0 {
            faults.push(format!("{}: not caught", row.case));
        }
    }

    let mut cases = measure(&subject, &binary, binary.bytes.clone(), &[])?;
    let unseen = cases.iter().filter(|case| case.exposed == 0 && is_multiplication(&case.row));
    faults.extend(unseen.map(|case| format!("{}: passes without the wipe", case.row.case)));

    let bounds = match profile {
        Profile::AARCH64 => Vec::new(),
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

    for Measured { row, used, wiped, left, .. } in &cases {
        if *left > 0 {
            faults.push(format!("{}: leaves {left} secret bytes", row.case));
        }
        if is_multiplication(row) && *wiped < used + LEAST_MARGIN {
            faults.push(format!("{}: uses {used} bytes, and wipes fewer", row.case));
        }
        if row.has("x25519") && is_single(row) && *wiped > X25519_LIMIT {
            faults.push(format!("{}: takes {wiped} bytes of stack", row.case));
        }
    }
    print_depths(&cases);
    for backend in absent {
        println!(
            "not run: {backend} (this CPU lacks it; on x86-64, a vector's depth is from its frames)"
        );
    }
    verdict(faults)?;
    println!("{} cases are wiped as deep as they go", cases.len());
    Ok(())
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
    let run =
        |bytes: &[u8]| rows(subject.patched("patched", bytes)?.command(&["stack"]).args(words));
    let with_wipe = run(&bytes)?;
    for function in binary.functions.values().filter(|f| f.name.ends_with("::zeroize_stack")) {
        let ret = if subject.1 == Profile::AARCH64 { &ARM_RETURN[..] } else { &[RETURN] };
        bytes[binary.offset(function.address)..][..ret.len()].copy_from_slice(ret);
    }
    let pairs = with_wipe.into_iter().zip(run(&bytes)?);
    pairs
        .map(|(row, without)| {
            let ([wiped, left], [used, exposed]) = (row.numbers()?, without.numbers()?);
            Ok(Measured { row, used, wiped, exposed, left })
        })
        .collect()
}

/// The program, made to take every vector back end on any CPU. Each vector function gives way to
/// one that only soils as much stack as its frames add up to.
fn with_stand_ins(binary: &Binary) -> Result<Vec<u8>> {
    let mut bytes = binary.bytes.clone();
    for function in binary.functions.values().filter(|function| function.is_vector_code()) {
        let depth = u32::try_from(binary.stack_depth(function))?.to_le_bytes();
        let stand_in = [
            &[0x48, 0x89, 0xfa][..],                         // mov rdx, rdi
            &[0xb9, depth[0], depth[1], depth[2], depth[3]], // mov ecx, depth
            &[0x48, 0x89, 0xe7],                             // mov rdi, rsp
            &[0x48, 0x29, 0xcf],                             // sub rdi, rcx
            &[0xb0, 0xff],                                   // mov al, 0xff
            &[0xf3, 0xaa],                                   // rep stosb
            &[0x48, 0x89, 0xd0],                             // mov rax, rdx
            &[RETURN],
        ]
        .concat();
        // A shorter function only jumps to another.
        if function.size as usize >= stand_in.len() {
            bytes[binary.offset(function.address)..][..stand_in.len()].copy_from_slice(&stand_in);
        }
    }

    // `cpufeatures` keeps each answer in a byte.
    let is_answer = |name: &str| name.contains("::x86::avx") && name.ends_with("::STORAGE");
    let answers: Vec<_> = binary.variables.iter().filter(|(name, _)| is_answer(name)).collect();
    if answers.len() != super::binary::VECTOR_TOKENS.len() {
        return Err("cannot find where the vector tokens keep what they detected".into());
    }
    answers.iter().for_each(|(_, address)| bytes[binary.offset(*address)] = 1);
    Ok(bytes)
}

/// A line per curve and back end.
fn print_depths(cases: &[Measured]) {
    const COLUMNS: [&[&str]; 6] = [
        &["public-key", "comb"],
        &["public-key", "mu"],
        &["exchange"],
        &["public-keys", "comb"],
        &["public-keys", "mu"],
        &["exchanges"],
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
