//! The depth of vector code that this CPU cannot run.

use crate::Result;
use crate::checks::binary::{Binary, VECTOR_TOKENS};

pub const RETURN: u8 = 0xc3;

/// The program, made to take every vector back end on any CPU. Each vector function gives way to
/// one that only soils as much stack as its frames add up to.
pub fn with_stand_ins(binary: &Binary) -> Result<Vec<u8>> {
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
    if answers.len() != VECTOR_TOKENS.len() {
        return Err("cannot find where the vector tokens keep what they detected".into());
    }
    answers.iter().for_each(|(_, address)| bytes[binary.offset(*address)] = 1);
    Ok(bytes)
}
