//! Our reading of the x86-64 instructions, in Intel's syntax.

use super::cpu::{Convention, Cpu, Flags, Flow, ones, unknown};
use super::listing::{Instruction, hex, number};
use super::trace::{Id, Node, Sum};

const RAX: usize = 0;
const RDX: usize = 2;
const RSP: usize = 4;
/// The upper half of register YMM`i` is the vector `UPPER + i`.
const UPPER: usize = 16;

pub const CONVENTION: Convention =
    Convention { arguments: [7, 6], stack: RSP, link: None, preserved: &[3, 5, 12, 13, 14, 15] };

#[derive(Clone, Copy)]
enum Operand {
    Register { index: usize, width: u32 },
    Vector(usize),
    Immediate(u64),
    Word(u64),
    TwoWords(u64),
}

fn register(name: &str) -> Option<Operand> {
    const NAMES: [(u32, &str, [&str; 8]); 3] = [
        (64, "", ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"]),
        (32, "d", ["eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi"]),
        (8, "b", ["al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"]),
    ];
    if let Some(index) = name.strip_prefix("xmm") {
        return index.parse().ok().map(Operand::Vector);
    }
    NAMES.into_iter().find_map(|(width, suffix, names)| {
        let numbered = || name.strip_prefix('r')?.strip_suffix(suffix)?.parse().ok();
        let index = names.iter().position(|&known| known == name).or_else(numbered)?;
        Some(Operand::Register { index, width })
    })
}

/// The value of `[base+index*scale±offset]`.
fn address(cpu: &mut Cpu, instruction: &Instruction, text: &str) -> Result<Id, String> {
    let Some(terms) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) else {
        return unknown();
    };
    if let (true, Some(target)) = (terms.starts_with("rip"), instruction.target) {
        return Ok(cpu.trace.constant(target));
    }
    let mut sum = cpu.trace.constant(0);
    for term in terms.replace('-', "+-").split('+') {
        let (name, scale) = term.split_once('*').unwrap_or((term, "1"));
        let term = match (register(name), number(name), number(scale)) {
            (Some(Operand::Register { index, width: 64 }), _, Some(scale)) => {
                cpu.trace.left(cpu.registers[index], scale.ilog2())
            }
            (_, Some(offset), _) => cpu.trace.constant(offset),
            _ => return unknown(),
        };
        sum = cpu.trace.add(term, sum);
    }
    Ok(sum)
}

fn operand(cpu: &mut Cpu, instruction: &Instruction, text: &str) -> Result<Operand, String> {
    let Some((size, place)) = text.split_once(" PTR ") else {
        return register(text).or(number(text).map(Operand::Immediate)).map_or_else(unknown, Ok);
    };
    let place = address(cpu, instruction, place)?;
    match size {
        "QWORD" => cpu.fixed(place).map(Operand::Word),
        "XMMWORD" => cpu.fixed(place).map(Operand::TwoWords),
        _ => unknown(),
    }
}

fn read(cpu: &mut Cpu, from: Operand) -> Result<Id, String> {
    match from {
        Operand::Register { index, width } => Ok(cpu.trace.mask(cpu.registers[index], ones(width))),
        Operand::Immediate(value) => Ok(cpu.trace.constant(value)),
        Operand::Word(address) => cpu.load(address),
        _ => unknown(),
    }
}

fn write(cpu: &mut Cpu, to: Operand, value: Id) -> Result<(), String> {
    match to {
        Operand::Register { index, width } => {
            let kept = cpu.trace.mask(cpu.registers[index], if width == 8 { !0xff } else { 0 });
            let value = cpu.trace.mask(value, ones(width));
            cpu.registers[index] = cpu.trace.or(kept, value);
            Ok(())
        }
        Operand::Word(address) => cpu.store(address, value),
        _ => unknown(),
    }
}

pub fn push(cpu: &mut Cpu, value: Id) -> Result<(), String> {
    let top = cpu.fixed(cpu.registers[RSP])? - 8;
    cpu.registers[RSP] = cpu.trace.constant(top);
    cpu.store(top, value)
}

fn pop(cpu: &mut Cpu) -> Result<Id, String> {
    let top = cpu.fixed(cpu.registers[RSP])?;
    cpu.registers[RSP] = cpu.trace.constant(top + 8);
    cpu.load(top)
}

fn condition(cpu: &mut Cpu, code: &str) -> Result<Id, String> {
    let Flags { carry, zero, sign, above, .. } = cpu.flags;
    let pairs = [("b", "ae", carry), ("e", "ne", zero), ("s", "ns", sign), ("a", "be", above)];
    match pairs.into_iter().find(|&(set, clear, _)| code == set || code == clear) {
        Some((set, _, flag)) if code == set => Ok(flag),
        Some((.., flag)) => Ok(cpu.trace.flip(flag, 1)),
        None => unknown(),
    }
}

pub fn step(cpu: &mut Cpu, instruction: &Instruction) -> Result<Flow, String> {
    let texts = Vec::from_iter(instruction.operands.iter().map(String::as_str));
    match (&*instruction.mnemonic, &texts[..]) {
        ("endbr64" | "nop", _) => {}
        // Only planted faults have it.
        ("clc", _) => {
            (cpu.flags.carry, cpu.flags.above) = (cpu.trace.constant(0), cpu.trace.unknown());
        }
        ("ret", []) => return pop(cpu).and_then(|to| cpu.fixed(to)).map(Flow::Jump),
        (mnemonic @ ("call" | "jmp"), [to]) => {
            let to = match hex(to) {
                Some(to) => cpu.trace.constant(to),
                None => operand(cpu, instruction, to).and_then(|to| read(cpu, to))?,
            };
            if mnemonic == "call" {
                let next = cpu.trace.constant(cpu.next);
                push(cpu, next)?;
            }
            return cpu.fixed(to).map(Flow::Jump);
        }
        ("lea", [to, from]) => {
            let (to, value) = (operand(cpu, instruction, to)?, address(cpu, instruction, from)?);
            write(cpu, to, value)?;
        }
        ("vzeroupper", []) => cpu.vectors[UPPER..].fill([cpu.trace.constant(0); 2]),
        (mnemonic, _) if mnemonic.starts_with('v') => avx(cpu, instruction)?,
        (mnemonic, _) => {
            let operands = texts.iter().map(|text| operand(cpu, instruction, text));
            let operands = operands.collect::<Result<Vec<_>, _>>()?;
            if operands.iter().any(|operand| matches!(operand, Operand::Vector(_))) {
                vector(cpu, mnemonic, &operands)?;
            } else {
                scalar(cpu, instruction, &operands)?;
            }
        }
    }
    Ok(Flow::Next)
}

fn scalar(cpu: &mut Cpu, instruction: &Instruction, operands: &[Operand]) -> Result<(), String> {
    let Some(&to) = operands.first() else { return unknown() };
    let width = if let Operand::Register { width, .. } = to { width } else { 64 };
    // A store does not read the word that it replaces.
    let (mnemonic, is_store) = (&*instruction.mnemonic, instruction.mnemonic.starts_with("mov"));
    let values = operands[usize::from(is_store)..].iter().map(|&from| read(cpu, from));
    let values = values.collect::<Result<Vec<_>, _>>()?;
    let (zero, one, before) = (cpu.trace.constant(0), cpu.trace.constant(1), cpu.flags);
    let taken = |flag| if instruction.ignores_carry { zero } else { flag };
    let adding = |a, b, carry| Sum { a, b, carry, subtracts: false };
    let subtracting = |a, b, carry| Sum { a, b, carry, subtracts: true };

    let result = match (mnemonic, &values[..], width) {
        ("mov" | "movabs" | "movzx", &[value], _) => value,
        ("push", &[value], 64) => return push(cpu, value),
        ("pop", _, 64) => pop(cpu)?,
        ("add", &[a, b], 64) => sum(cpu, adding(a, b, zero)),
        ("adc", &[a, b], 64) => sum(cpu, adding(a, b, taken(before.carry))),
        ("sub" | "cmp", &[a, b], 64) => sum(cpu, subtracting(a, b, zero)),
        ("sbb", &[a, b], 64) => sum(cpu, subtracting(a, b, taken(before.carry))),
        ("neg", &[a], 64) => sum(cpu, subtracting(zero, a, zero)),
        ("add", &[a, b], 8 | 32) => {
            let total = cpu.trace.add(a, b);
            let carry = cpu.trace.right(total, width);
            cpu.flags = Flags { carry, ..Flags::unknown(&mut cpu.trace) };
            total
        }
        ("inc" | "dec", &[a], 64) => {
            let total = sum(cpu, Sum { a, b: one, carry: zero, subtracts: mnemonic == "dec" });
            (cpu.flags.carry, cpu.flags.above) = (before.carry, cpu.trace.unknown());
            total
        }
        ("adcx" | "adox", &[a, b], 64) => {
            cpu.flags.above = cpu.trace.unknown();
            let Flags { carry, overflow, .. } = &mut cpu.flags;
            let flag = if mnemonic == "adcx" { carry } else { overflow };
            let (total, out) = cpu.trace.sum(adding(a, b, taken(*flag)));
            *flag = out;
            total
        }
        ("mulx", &[_, _, factor], 64) => {
            let low = cpu.trace.push(Node::Low(cpu.registers[RDX], factor));
            let high = cpu.trace.push(Node::High(cpu.registers[RDX], factor));
            write(cpu, operands[1], low)?;
            high
        }
        ("mul", &[factor], 64) => {
            cpu.registers[RDX] = cpu.trace.push(Node::High(cpu.registers[RAX], factor));
            cpu.registers[RAX] = cpu.trace.push(Node::Low(cpu.registers[RAX], factor));
            cpu.flags = Flags::unknown(&mut cpu.trace);
            return Ok(());
        }
        ("imul", &[a, b] | &[_, a, b], 64) => {
            cpu.flags = Flags::unknown(&mut cpu.trace);
            cpu.trace.push(Node::Low(a, b))
        }
        ("and" | "test" | "or" | "xor", &[a, b], _) => {
            let result = match mnemonic {
                "or" => cpu.trace.or(a, b),
                "xor" => cpu.trace.xor(a, b),
                _ => cpu.trace.and(a, b),
            };
            cpu.flags = Flags::of(&mut cpu.trace, result, width);
            (cpu.flags.carry, cpu.flags.overflow) = (zero, zero);
            result
        }
        ("not", &[a], _) => cpu.trace.flip(a, ones(width)),
        (_, &[_], 8) if mnemonic.starts_with("set") => condition(cpu, &mnemonic[3..])?,
        (_, &[clear, set], _) if mnemonic.starts_with("cmov") => {
            let bit = condition(cpu, &mnemonic[4..])?;
            cpu.trace.select(bit, set, clear)
        }
        (_, &[ref words @ .., count], 64) => shift(cpu, mnemonic, words, count)?,
        _ => return unknown(),
    };
    if matches!(mnemonic, "cmp" | "test") { Ok(()) } else { write(cpu, to, result) }
}

fn sum(cpu: &mut Cpu, sum: Sum) -> Id {
    let (total, carry) = cpu.trace.sum(sum);
    cpu.flags = Flags { carry, ..Flags::of(&mut cpu.trace, total, 64) };
    if sum.subtracts && cpu.trace.as_constant(sum.carry) == Some(0) {
        cpu.flags.above = cpu.trace.sum(Sum { a: sum.b, b: sum.a, ..sum }).1;
    }
    total
}

/// The instructions whose last operand is a count of bits.
fn shift(cpu: &mut Cpu, mnemonic: &str, words: &[Id], count: Id) -> Result<Id, String> {
    const KNOWN: [&str; 10] =
        ["shl", "shr", "sar", "shld", "shrd", "shlx", "shrx", "rorx", "bzhi", "btr"];
    if !KNOWN.contains(&mnemonic) {
        return unknown();
    }
    let count = cpu.trace.mask(count, 0xff);
    let count = cpu.fixed(count)? as u32;
    let trace = &mut cpu.trace;
    let result = match (mnemonic, words) {
        _ if !(1..64).contains(&count) => return unknown(),
        ("shl", &[a]) | ("shlx", &[_, a]) => trace.left(a, count),
        ("shr", &[a]) | ("shrx", &[_, a]) => trace.right(a, count),
        ("sar", &[a]) => trace.right_signed(a, count),
        ("shld", &[high, low]) => trace.funnel(high, low, 64 - count),
        ("shrd", &[low, high]) => trace.funnel(high, low, count),
        ("rorx", &[_, a]) => trace.funnel(a, a, count),
        ("bzhi", &[_, a]) => trace.mask(a, ones(count)),
        ("btr", &[a]) => {
            let from_bit = trace.right(a, count);
            cpu.flags = Flags { carry: trace.mask(from_bit, 1), ..Flags::unknown(trace) };
            return Ok(trace.mask(a, !(1 << count)));
        }
        _ => return unknown(),
    };
    if !mnemonic.ends_with('x') {
        cpu.flags = Flags::of(trace, result, 64);
    }
    Ok(result)
}

/// The compiler copies and selects by vectors of two words.
fn vector(cpu: &mut Cpu, mnemonic: &str, operands: &[Operand]) -> Result<(), String> {
    let (zero, &[to, from, ref rest @ ..]) = (cpu.trace.constant(0), operands) else {
        return unknown();
    };
    let b = match from {
        Operand::Vector(index) => cpu.vectors[index],
        Operand::TwoWords(address) => [cpu.load(address)?, cpu.load(address + 8)?],
        _ if mnemonic == "movq" => [read(cpu, from)?, zero],
        _ => return unknown(),
    };
    let is_move = matches!(mnemonic, "movups" | "movaps" | "movdqu" | "movdqa");
    let index = match to {
        Operand::Vector(index) => index,
        Operand::TwoWords(address) if is_move => {
            return cpu.store(address, b[0]).and(cpu.store(address + 8, b[1]));
        }
        _ => return unknown(),
    };
    let (a, trace) = (cpu.vectors[index], &mut cpu.trace);
    cpu.vectors[index] = match (mnemonic, rest) {
        (_, []) if is_move => b,
        ("movq", []) => [b[0], zero],
        ("pshufd", [Operand::Immediate(0x44)]) => [b[0]; 2],
        ("pand" | "andps", []) => [0, 1].map(|i| trace.and(a[i], b[i])),
        ("pandn" | "andnps", []) => [0, 1].map(|i| trace.blend(a[i], zero, b[i])),
        ("por" | "orps", []) => [0, 1].map(|i| trace.or(a[i], b[i])),
        ("pxor" | "xorps", []) => [0, 1].map(|i| trace.xor(a[i], b[i])),
        _ => return unknown(),
    };
    Ok(())
}

/// Where it has AVX, the compiler copies and clears by that. Each half of a register takes what SSE would do.
fn avx(cpu: &mut Cpu, instruction: &Instruction) -> Result<(), String> {
    let mut texts = Vec::from_iter(&instruction.operands);
    // With the result in place of the first operand, this is SSE's form.
    if texts.len() == 3 && texts[0] == texts[1] {
        texts.remove(0);
    }
    let is_wide = texts.iter().any(|text| text.starts_with("ymm"));
    let narrowed = texts.iter().map(|text| text.replace("ymm", "xmm").replace("YMM", "XMM"));
    let lower = narrowed.map(|text| operand(cpu, instruction, &text));
    let lower = lower.collect::<Result<Vec<_>, _>>()?;
    let upper = Vec::from_iter(lower.iter().map(|&operand| match operand {
        Operand::Vector(index) => Operand::Vector(UPPER + index),
        Operand::TwoWords(address) => Operand::TwoWords(address + 16),
        other => other,
    }));
    vector(cpu, &instruction.mnemonic[1..], &lower)?;
    if is_wide {
        vector(cpu, &instruction.mnemonic[1..], &upper)?;
    } else if let Operand::Vector(index) = upper[0] {
        cpu.vectors[index] = [cpu.trace.constant(0); 2];
    }
    Ok(())
}
