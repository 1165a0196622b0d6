//! What the linker made of a program.

use std::fs;
use std::path::Path;

use object::elf::{PF_X, PT_GNU_STACK};
use object::read::elf::{ElfFile64, ProgramHeader};
use object::{Endianness, Object, ObjectSymbol};

use crate::Result;

/// The name and the address of all that it defines.
pub fn symbols(program: &Path) -> Result<Vec<(String, u64)>> {
    let bytes = fs::read(program)?;
    let file = object::File::parse(&*bytes)?;
    let defined = file.symbols().filter(|symbol| symbol.is_definition());
    defined.map(|symbol| Ok((symbol.name()?.to_owned(), symbol.address()))).collect()
}

/// One assembly file without the right note makes the stack executable.
pub fn ensure_inert_stack(program: &Path) -> Result {
    let bytes = fs::read(program)?;
    let file = ElfFile64::<Endianness>::parse(&*bytes)?;
    let is_inert = file.elf_program_headers().iter().any(|header| {
        header.p_type(file.endian()) == PT_GNU_STACK
            && !header.p_flags(file.endian()).contains(PF_X)
    });
    crate::ensure(is_inert, format!("{} has an executable stack", program.display()))
}
