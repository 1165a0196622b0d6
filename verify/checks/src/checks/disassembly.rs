//! `cargo xtask disassembly [profile] [curve]...`: reads a user's release build, AVX-512 code included.
//!
//! One missed `#[inline(always)]` turns each intrinsic beneath it into a call, and no test notices.

use std::collections::BTreeMap;

use iced_x86::{
    FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, OpKind, Register,
};

use super::binary::{Binary, Function, VECTOR_TOKENS, is_panic};
use super::subject::{Subject, only_curves};
use super::verdict;
use crate::Result;
use crate::profile::Profile;

/// All that vector code may call, in a loop or not, by how the name ends.
const KERNELS: [&str; 5] = [
    // Products and point formulas that are out of line on purpose.
    "::enter::apart",
    // The one inversion for a table of multiples.
    "::invert_all",
    // Copies of elements too large for registers.
    "memcpy",
    "memmove",
    "memset",
];

/// The functions of `verify/subject/src/vector_plants.rs`.
const PLANTS: [&str; 4] = ["call", "gather", "masked_load", "division"];

pub fn run(arguments: &[String]) -> Result {
    let (profile, arguments) = Profile::split(arguments)?;
    let binary = Binary::read(&Subject::in_profile(profile, &only_curves(&arguments)?)?.0)?;
    let functions = || binary.functions.values();
    let mut faults = Vec::new();

    for plant in PLANTS {
        let name = format!("subject::vector_plants::{plant}");
        let planted = functions().find(|function| function.name == name);
        if planted.is_none_or(|function| objections(&binary, function, true).is_empty()) {
            faults.push(format!("the planted {plant} was not caught"));
        }
    }
    for token in VECTOR_TOKENS {
        let sizes = functions().filter(|f| f.is_under(token)).map(|f| f.code.len());
        let (count, instructions) = (sizes.clone().count(), sizes.sum::<usize>());
        println!("{token}: {count} functions, {instructions} instructions");
        if count == 0 {
            faults.push(format!("found no code of {token}"));
        }
    }
    // What drops a batch is mostly the code of the caller's iterator.
    let is_ours = |name: &str| name.contains("ladderdh") && !name.contains("drop_in_place");
    for function in functions().filter(|function| is_ours(&function.name)) {
        for (objection, count) in objections(&binary, function, function.is_vector_code()) {
            faults.push(format!(
                "{} at {:x}: {objection} ({count})",
                function.name, function.address
            ));
        }
    }
    verdict(faults)?;
    println!("caught {} plants; no stray call, gather, variable mask or division", PLANTS.len());
    Ok(())
}

/// What is wrong with `function`, and how often.
fn objections(
    binary: &Binary,
    function: &Function,
    is_vector_code: bool,
) -> BTreeMap<String, usize> {
    let calls = binary.callees(function).into_iter().filter(|callee| {
        if is_vector_code {
            !is_panic(&callee.name) && !KERNELS.iter().any(|kernel| callee.name.ends_with(kernel))
        } else {
            callee.name.contains("core_arch") && callee.name.contains("::_mm")
        }
    });
    let instructions = hazards(function).into_values();

    let mut counts = BTreeMap::new();
    for objection in calls.map(|callee| format!("calls {}", callee.name)).chain(instructions) {
        *counts.entry(objection).or_default() += 1;
    }
    counts
}

/// The instructions whose time, or the memory that they touch, could depend on a value.
pub fn hazards(function: &Function) -> BTreeMap<u64, String> {
    use Mnemonic::*;
    let hazard = |instruction: &Instruction| {
        let (mask, mnemonic) = (instruction.op_mask(), instruction.mnemonic());
        let is_masked =
            mask != Register::None && instruction.op_kinds().any(|kind| kind == OpKind::Memory);
        let what = match mnemonic {
            Div | Idiv | Divsd | Divpd | Vdivsd | Vdivpd => "a division",
            _ if instruction.is_vsib() => "a gather or scatter",
            Maskmovdqu | Vmaskmovdqu | Vmaskmovpd | Vmaskmovps | Vpmaskmovd | Vpmaskmovq => {
                "a masked access"
            }
            _ if is_masked && !is_constant(&function.code, mask) => {
                "an access under a variable mask"
            }
            _ => return None,
        };
        Some((instruction.ip(), format!("{what}, {mnemonic:?}")))
    };
    function.code.iter().filter_map(hazard).collect()
}

/// Whether all that `code` ever puts in `mask` is a constant, by way of a general register.
fn is_constant(code: &[Instruction], mask: Register) -> bool {
    let mut factory = InstructionInfoFactory::new();
    let mut writes = |instruction: &Instruction, register: Register| {
        factory.info(instruction).used_registers().iter().any(|used| {
            used.register().full_register() == register.full_register()
                && !matches!(used.access(), OpAccess::Read | OpAccess::CondRead)
        })
    };
    let places: Vec<_> = (0..code.len()).filter(|&i| writes(&code[i], mask)).collect();
    let is_fed_a_constant = |&place: &usize| {
        let source = code[place].op1_register();
        let mut earlier =
            code[..place].iter().rev().take_while(|i| i.flow_control() == FlowControl::Next);
        source.is_gpr()
            && earlier
                .find(|i| writes(i, source))
                .is_some_and(|i| i.mnemonic() == Mnemonic::Mov && i.try_immediate(1).is_ok())
    };
    !places.is_empty() && places.iter().all(is_fed_a_constant)
}
