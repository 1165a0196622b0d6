//! The subject's forms: ordinary Rust around the calls, key files, and the adapters.

use super::{Measured, measure, patch, remains};
use crate::Result;
use crate::checks::binary::Binary;
use crate::checks::subject::{Row, Subject, rows};
use crate::profile::Profile;

/// For a form of X25519 in an optimised build, wipe included. A tripped wire would take more.
const X25519_LIMIT: usize = 45_000;
const ML_KEM_LIMIT: usize = 110_000;
/// `mov al, 1` and `ret`.
const RETURN_TRUE: [u8; 3] = [0xb0, 0x01, 0xc3];

/// How many forms there are, and what is wrong with them.
pub fn check(subject: &Subject, binary: &Binary, margin: usize) -> Result<(usize, Vec<String>)> {
    let forms = measure(subject, binary, binary.bytes.clone(), &["form"])?;
    let mut faults = Vec::new();
    for Measured { row, used, wiped, .. } in &forms {
        faults.extend(leftovers(row)?);
        if *wiped < used + margin {
            faults.push(format!("{}: uses {used} bytes, and wipes only {wiped}", row.case));
        }
        let limit = if row.has("ml-kem") { ML_KEM_LIMIT } else { X25519_LIMIT };
        if subject.1.is_optimized() && (row.has("x25519") || row.has("ml-kem")) && *wiped > limit {
            faults.push(format!("{}: takes {wiped} bytes of stack", row.case));
        }
        if ["hpke", "ml-kem", "parse-utf-16", "public-parse-jwk"].iter().any(|word| row.has(word)) {
            println!("{}: {used}/{wiped}", row.case);
        }
    }

    if subject.1 == Profile::MIXED {
        let mut bytes = binary.bytes.clone();
        patch(binary, &mut bytes, "::Tripwire::is_intact", &RETURN_TRUE);
        let deaf = rows(&mut subject.patched("patched", &bytes)?.command(&["stack", "form"]))?;
        if deaf.iter().map(leftovers).collect::<Result<Vec<_>>>()?.concat().is_empty() {
            faults.push("the forms pass without the tripwire".into());
        }
    }
    Ok((forms.len(), faults))
}

/// ML-KEM frees public keys that are new in each run. The adapter's tests search its freed memory.
fn leftovers(row: &Row) -> Result<Vec<String>> {
    let mut faults = remains(row)?;
    faults.retain(|fault| !(row.has("ml-kem") && fault.ends_with("freed memory")));
    Ok(faults)
}
