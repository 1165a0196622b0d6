//! A binary: its instructions as objdump prints them, and its constants.

use std::collections::BTreeMap;
use std::fmt;

use object::elf::{R_AARCH64_RELATIVE, R_X86_64_RELATIVE};
use object::{Object, ObjectSection, RelocationFlags};

#[derive(Clone, Debug, Default)]
pub struct Instruction {
    pub address: u64,
    pub mnemonic: String,
    pub operands: Vec<String>,
    /// The address in objdump's comment, which a RIP-relative operand stands for.
    pub target: Option<u64>,
    /// Set in a mutant. ADC then is ADD, SBB is SUB, and so on for each that `takes_carry`.
    pub ignores_carry: bool,
}

impl Instruction {
    fn parse(line: &str) -> Option<Self> {
        let (address, text) = line.trim_start().split_once(":\t")?;
        let text = text.split("//").next()?;
        let (text, comment) = text.split_once(" # ").unwrap_or((text, ""));
        let text = text.split(" <").next()?.trim();
        let (mnemonic, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let mut depth = 0;
        let operands = rest.split(|letter| {
            depth += i32::from(letter == '[') - i32::from(letter == ']');
            letter == ',' && depth == 0
        });
        let operands = operands.map(str::trim).filter(|operand| !operand.is_empty());
        Some(Self {
            address: hex(address)?,
            mnemonic: mnemonic.to_owned(),
            operands: operands.map(str::to_owned).collect(),
            target: comment.split(' ').next().and_then(hex),
            ignores_carry: false,
        })
    }

    pub fn takes_carry(&self) -> bool {
        ["adc", "adcx", "adox", "sbb", "adcs", "sbc", "sbcs", "cinc"].contains(&&*self.mnemonic)
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{} {}` at {:#x}", self.mnemonic, self.operands.join(", "), self.address)
    }
}

#[derive(Clone, Default)]
pub struct Program {
    pub instructions: BTreeMap<u64, Instruction>,
    /// The bytes that cannot change once the program is loaded, here at address zero.
    constants: BTreeMap<u64, u8>,
}

impl Program {
    /// Reads the output of `objdump -d`.
    pub fn parse(code: &str) -> Self {
        let instructions = code.lines().filter_map(Instruction::parse);
        Self {
            instructions: instructions.map(|each| (each.address, each)).collect(),
            ..Self::default()
        }
    }

    /// Adds the read-only data of an ELF file, and the pointers that the loader fills in.
    pub fn read_constants(&mut self, bytes: &[u8]) -> object::Result<()> {
        let file = object::File::parse(bytes)?;
        if let Some(section) = file.section_by_name(".rodata") {
            self.constants.extend((section.address()..).zip(section.data()?.iter().copied()));
        }
        for (place, relocation) in file.dynamic_relocations().into_iter().flatten() {
            if let RelocationFlags::Elf { r_type: R_X86_64_RELATIVE | R_AARCH64_RELATIVE } =
                relocation.flags()
            {
                self.constants.extend((place..).zip(relocation.addend().to_le_bytes()));
            }
        }
        Ok(())
    }

    pub fn constant(&self, address: u64) -> Option<u64> {
        let byte = |i| self.constants.get(&(address + i)).map(|&byte| u64::from(byte) << (8 * i));
        (0..8).map(byte).sum()
    }
}

pub fn hex(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok()
}

/// A decimal or `0x` number, which may be negative.
pub fn number(text: &str) -> Option<u64> {
    if let Some(magnitude) = text.strip_prefix('-') {
        return number(magnitude).map(u64::wrapping_neg);
    }
    text.strip_prefix("0x").map_or_else(|| text.parse().ok(), hex)
}
