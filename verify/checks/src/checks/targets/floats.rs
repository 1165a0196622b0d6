//! The products of doubles, under a host that sets its own mode and on a CPU that gets them wrong.

use iced_x86::{EncodingKind, Instruction, Mnemonic};

use super::Answers;
use crate::Result;
use crate::checks::binary::Binary;
use crate::checks::output;
use crate::checks::subject::rows;

/// Every exception but the inexact one is unmasked: a subnormal number or a NaN ends the program.
const TRAPPING_MXCSR: u32 = 0x1000;

/// No mode of the caller changes a result or is changed, and no double is subnormal.
pub fn modes(answers: &Answers) -> Result {
    for mode in ["down", "up", "toward-zero", "flush-to-zero", "trap"] {
        answers
            .compare(answers.host.command(&[]).env("FLOAT_MODE", mode), &["auto,avx2,avx512"])?;
    }
    let binary = Binary::read(&answers.host.0)?;
    let ours = binary.variables.iter().find(|(name, _)| name.contains("::OUR_MXCSR"));
    let offset = binary.offset(ours.ok_or("cannot find the library's MXCSR")?.1);
    let mut bytes = binary.bytes;
    bytes[offset..][..4].copy_from_slice(&TRAPPING_MXCSR.to_le_bytes());
    answers.compare(&mut answers.host.patched("trapping", &bytes)?.command(&[]), &["avx2,avx512"])
}

/// With every vector product planted wrong, `auto` falls back, and a forced back end does not.
pub fn self_test(answers: &Answers) -> Result {
    let binary = Binary::read(&answers.host.0)?;
    let mut bytes = binary.bytes.clone();
    for instruction in vector_code(&binary) {
        let prefix = if instruction.encoding() == EncodingKind::EVEX { 4 } else { 3 };
        let opcode = binary.offset(instruction.ip()) + prefix;
        match instruction.mnemonic() {
            // VFMADD to VFMSUB, that to VFNMADD, and the high half of IFMA to the low one.
            _ if is_fma(instruction) => bytes[opcode] += 2,
            Mnemonic::Vpmadd52huq => bytes[opcode] -= 1,
            _ => {}
        }
    }
    let broken = answers.host.patched("broken", &bytes)?;
    answers.compare(&mut broken.command(&[]), &["auto"])?;

    let takes_vectors = |plan: &str| plan.contains("avx") || plan.contains("ifma");
    let plans = ["plans", "auto", "exchange"];
    if rows(&mut answers.host.command(&plans))?.iter().any(|row| !takes_vectors(&row.value)) {
        return Err("`auto` distrusts a sound vector back end, or this CPU has none".into());
    }
    if takes_vectors(&output(&mut broken.command(&plans))?) {
        return Err("`auto` trusts a broken back end".into());
    }
    let (available, _) = answers.host.backends()?;
    for backend in available.into_iter().filter(|backend| takes_vectors(backend)) {
        if answers.compare(&mut broken.command(&[]), &["p256", backend, "exchanges"]).is_ok() {
            return Err(format!("the fault planted in {backend} changes no result").into());
        }
    }
    Ok(())
}

/// With every FMA made an illegal instruction, each call that takes no engine dies if the default is
/// `avx2`, and lives if it is `integer_only`.
pub fn default_engine(answers: &Answers) -> Result {
    const CALLS: [&str; 10] = [
        "public-key",
        "exchange",
        "ephemeral-key",
        "ephemeral-exchange",
        "public-keys",
        "exchanges",
        "encapsulate",
        "encapsulations",
        "prepared-exchange",
        "bare",
    ];
    const UD2: [u8; 2] = [0x0f, 0x0b];
    let binary = Binary::read(&answers.host.0)?;
    let mut bytes = binary.bytes.clone();
    for instruction in vector_code(&binary).filter(|instruction| is_fma(instruction)) {
        bytes[binary.offset(instruction.ip())..][..UD2.len()].copy_from_slice(&UD2);
    }
    let without_fma = answers.host.patched("without-fma", &bytes)?;
    for call in CALLS {
        output(&mut without_fma.command(&["default", "integer-only", call]))?;
        output(&mut answers.host.command(&["default", "avx2", call]))?;
        if without_fma.command(&["default", "avx2", call]).status()?.success() {
            return Err(format!("{call} ignores the default engine").into());
        }
    }
    Ok(())
}

fn vector_code(binary: &Binary) -> impl Iterator<Item = &Instruction> {
    binary
        .functions
        .values()
        .filter(|function| function.is_vector_code())
        .flat_map(|function| &function.code)
}

fn is_fma(instruction: &Instruction) -> bool {
    use Mnemonic::*;
    matches!(
        instruction.mnemonic(),
        Vfmadd132pd | Vfmadd213pd | Vfmadd231pd | Vfmsub132pd | Vfmsub213pd | Vfmsub231pd
    )
}
