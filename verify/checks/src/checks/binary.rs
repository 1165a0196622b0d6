//! The functions of an ELF file. Those of x86-64 are decoded.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use iced_x86::{Decoder, DecoderOptions, Instruction, Mnemonic, OpKind, Register};
use object::{Architecture, RelocationTarget, SymbolKind};
use object::{Object, ObjectSection, ObjectSegment, ObjectSymbol, ObjectSymbolTable};

use crate::Result;

/// The tokens whose `enter` runs vector code.
pub const VECTOR_TOKENS: [&str; 4] = ["Avx2", "Avx512", "Ifma", "IfmaQuad"];

pub struct Function {
    pub name: String,
    pub address: u64,
    pub size: u64,
    pub code: Vec<Instruction>,
}

impl Function {
    /// Whether this is code that `token` entered.
    pub fn is_under(&self, token: &str) -> bool {
        self.name.contains(&format!("::{token} as ")) && self.name.contains("::enter::")
    }

    pub fn is_vector_code(&self) -> bool {
        VECTOR_TOKENS.iter().any(|token| self.is_under(token))
    }

    /// At least the bytes that it takes below its return address.
    fn frame_size(&self) -> u64 {
        const PAGE: u64 = 4096;
        const RED_ZONE: u64 = 128;
        let (mut size, mut is_leaf, mut probes) = (0, true, false);
        for instruction in &self.code {
            let constant = instruction.try_immediate(1).ok();
            size += match (instruction.mnemonic(), instruction.op0_register(), constant) {
                (Mnemonic::Push, ..) => 8,
                (Mnemonic::Sub, Register::RSP, Some(bytes)) => bytes,
                (Mnemonic::And, Register::RSP, Some(mask)) => mask.wrapping_neg(),
                // A large frame is probed in a loop, a page at a time, down to R11.
                (Mnemonic::Sub, Register::R11, Some(bytes)) if probes => bytes - PAGE,
                _ => 0,
            };
            is_leaf &= instruction.mnemonic() != Mnemonic::Call;
            probes = instruction.mnemonic() == Mnemonic::Mov
                && instruction.op1_register() == Register::RSP;
        }
        size + if is_leaf { RED_ZONE } else { 0 }
    }
}

/// The cold ends of bounds checks and assertions.
pub fn is_panic(name: &str) -> bool {
    name == "_Unwind_Resume"
        || name.starts_with("core::") && (name.contains("panic") || name.contains("_fail"))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Callee {
    pub name: String,
    /// `None` in a shared library.
    pub address: Option<u64>,
}

pub struct Binary {
    pub bytes: Vec<u8>,
    pub functions: BTreeMap<u64, Function>,
    /// Each variable's name and address.
    pub variables: Vec<(String, u64)>,
    /// What each slot of the global offset table points to.
    slots: HashMap<u64, Callee>,
    /// The address and the offset in the file at which each segment starts.
    segments: BTreeMap<u64, u64>,
}

impl Binary {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let file = object::File::parse(&*bytes)?;
        let mut binary = Self {
            bytes: bytes.clone(),
            functions: BTreeMap::new(),
            variables: Vec::new(),
            slots: HashMap::new(),
            segments: file.segments().map(|part| (part.address(), part.file_range().0)).collect(),
        };

        for symbol in file.symbols().filter(|symbol| symbol.is_definition() && symbol.size() > 0) {
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            // LTO numbers the parts into which it splits a variable.
            let name = name.trim_end_matches(".0").to_owned();
            // The lowest bit of a function's address marks Thumb code.
            let is_thumb =
                file.architecture() == Architecture::Arm && symbol.kind() == SymbolKind::Text;
            let (address, size) = (symbol.address() & !u64::from(is_thumb), symbol.size());
            if symbol.kind() == SymbolKind::Text {
                let body = &bytes[binary.offset(address)..][..size as usize];
                let body = if file.architecture() == Architecture::X86_64 { body } else { &[] };
                let code = Decoder::with_ip(64, body, address, DecoderOptions::NONE);
                let code = code.into_iter().collect();
                binary.functions.insert(address, Function { name, address, size, code });
            } else {
                binary.variables.push((name, address));
            }
        }

        let (Some(table), Some(relocations), Some(imports)) =
            (file.section_by_name(".got"), file.dynamic_relocations(), file.dynamic_symbol_table())
        else {
            return Ok(binary);
        };
        let table = table.address()..table.address() + table.size();
        for (slot, relocation) in relocations.filter(|(slot, _)| table.contains(slot)) {
            let callee = match relocation.target() {
                RelocationTarget::Symbol(index) => Some(Callee {
                    name: imports.symbol_by_index(index)?.name()?.into(),
                    address: None,
                }),
                _ => binary.callee_at(relocation.addend() as u64),
            };
            binary.slots.extend(callee.map(|callee| (slot, callee)));
        }
        Ok(binary)
    }

    /// Where `address` lies in the file.
    pub fn offset(&self, address: u64) -> usize {
        let (start, offset) = self.segments.range(..=address).next_back().expect("it is mapped");
        (address - start + offset) as usize
    }

    fn callee_at(&self, address: u64) -> Option<Callee> {
        let function = self.functions.get(&address)?;
        Some(Callee { name: function.name.clone(), address: Some(address) })
    }

    /// Every function that `function` calls, jumps to or takes the address of.
    pub fn callees(&self, function: &Function) -> BTreeSet<Callee> {
        let targets = function.code.iter().filter_map(|instruction| {
            if instruction.op0_kind() == OpKind::NearBranch64 {
                Some(instruction.near_branch_target())
            } else {
                instruction.is_ip_rel_memory_operand().then(|| instruction.ip_rel_memory_address())
            }
        });
        targets
            .filter(|&target| target != function.address)
            .filter_map(|target| {
                self.callee_at(target).or_else(|| self.slots.get(&target).cloned())
            })
            .collect()
    }

    /// At least the bytes of stack that a call of `function` takes, unless it panics.
    pub fn stack_depth(&self, function: &Function) -> u64 {
        let callees = self.callees(function).into_iter().filter(|callee| !is_panic(&callee.name));
        // What comes from libc is `memcpy` and its kin, which have no frame.
        let depths = callees.map(|callee| callee.address.map(|address| &self.functions[&address]));
        let deepest = depths.map(|callee| 8 + callee.map_or(0, |callee| self.stack_depth(callee)));
        function.frame_size() + deepest.max().unwrap_or(0)
    }
}
