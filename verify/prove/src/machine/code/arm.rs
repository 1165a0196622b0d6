//! Our reading of the AArch64 instructions.

use super::cpu::{Convention, Cpu, Flags, Flow, ones, unknown};
use super::listing::{Instruction, hex, number};
use super::trace::{Id, Node, Sum};

const LINK: usize = 30;
const SP: usize = 31;

pub const CONVENTION: Convention = Convention {
    arguments: [0, 1],
    stack: SP,
    link: Some(LINK),
    preserved: &[19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29],
};

/// The index and the mask of a general register.
fn register(name: &str) -> Option<(usize, u64)> {
    match name.split_at_checked(1)? {
        ("s", "p") => Some((SP, u64::MAX)),
        ("x", index) => Some((index.parse().ok()?, u64::MAX)),
        ("w", index) => Some((index.parse().ok()?, ones(32))),
        _ => None,
    }
}

fn vector_register(name: &str) -> Option<usize> {
    let arranged = || name.strip_suffix(".16b").or(name.strip_suffix(".2d"))?.strip_prefix('v');
    name.strip_prefix('q').or_else(arranged)?.parse().ok()
}

fn immediate(text: &str) -> Result<u64, String> {
    text.strip_prefix('#').and_then(number).map_or_else(unknown, Ok)
}

fn read(cpu: &mut Cpu, text: &str) -> Result<Id, String> {
    match register(text) {
        Some((index, mask)) => Ok(cpu.trace.mask(cpu.registers[index], mask)),
        None if matches!(text, "xzr" | "wzr") => Ok(cpu.trace.constant(0)),
        None => immediate(text).map(|value| cpu.trace.constant(value)),
    }
}

/// The last operand, with its shift or its extension.
fn read_shifted(cpu: &mut Cpu, texts: &[&str]) -> Result<Id, String> {
    let [text, modifiers @ ..] = texts else { return unknown() };
    let value = read(cpu, text)?;
    match modifiers {
        [] | ["uxtw"] => Ok(value),
        [modifier] => {
            let (kind, count) = modifier.split_once(' ').map_or_else(unknown, Ok)?;
            shift(cpu, kind, value, count)
        }
        _ => unknown(),
    }
}

fn shift(cpu: &mut Cpu, kind: &str, value: Id, count: &str) -> Result<Id, String> {
    let count = immediate(count)? as u32;
    match kind {
        "lsl" => Ok(cpu.trace.left(value, count)),
        "lsr" => Ok(cpu.trace.right(value, count)),
        "asr" => Ok(cpu.trace.right_signed(value, count)),
        _ => unknown(),
    }
}

fn write(cpu: &mut Cpu, to: &str, value: Id) -> Result<(), String> {
    match register(to) {
        Some((index, mask)) => cpu.registers[index] = cpu.trace.mask(value, mask),
        None if to == "xzr" => {}
        None => return unknown(),
    }
    Ok(())
}

fn condition(cpu: &mut Cpu, code: &str) -> Result<Id, String> {
    let Flags { carry, zero, sign, .. } = cpu.flags;
    let pairs = [("cs", "cc", carry), ("eq", "ne", zero), ("mi", "pl", sign)];
    match pairs.into_iter().find(|&(set, clear, _)| code == set || code == clear) {
        Some((set, _, flag)) if code == set => Ok(flag),
        Some((.., flag)) => Ok(cpu.trace.flip(flag, 1)),
        None => unknown(),
    }
}

pub fn step(cpu: &mut Cpu, instruction: &Instruction) -> Result<Flow, String> {
    let texts = Vec::from_iter(instruction.operands.iter().map(String::as_str));
    match (&*instruction.mnemonic, &texts[..]) {
        ("nop", []) => {}
        ("ret", []) => return cpu.fixed(cpu.registers[LINK]).map(Flow::Jump),
        (mnemonic @ ("b" | "bl"), [to]) => {
            if mnemonic == "bl" {
                cpu.registers[LINK] = cpu.trace.constant(cpu.next);
            }
            return hex(to).map(Flow::Jump).map_or_else(unknown, Ok);
        }
        ("ldr" | "ldur", [to, place @ ..]) => transfer(cpu, true, &[to], place)?,
        ("str" | "stur", [from, place @ ..]) => transfer(cpu, false, &[from], place)?,
        ("ldp", [first, second, place @ ..]) => transfer(cpu, true, &[first, second], place)?,
        ("stp", [first, second, place @ ..]) => transfer(cpu, false, &[first, second], place)?,
        // These are other instructions, with the zero register for a result.
        ("cmp" | "cmn" | "tst", [first, ..]) if first.starts_with('x') => {
            scalar(cpu, instruction, &texts)?;
        }
        ("ccmp", &[a, b, "#0x0", code]) if a.starts_with('x') => {
            let (bit, zero) = (condition(cpu, code)?, cpu.trace.constant(0));
            let (a, b) = (read(cpu, a)?, read(cpu, b)?);
            sum(cpu, Sum { a, b, carry: zero, subtracts: true }, true);
            for flag in [&mut cpu.flags.carry, &mut cpu.flags.zero, &mut cpu.flags.sign] {
                *flag = cpu.trace.select(bit, *flag, zero);
            }
        }
        (mnemonic, [to, from @ ..]) => match vector_register(to) {
            Some(index) => cpu.vectors[index] = vector(cpu, mnemonic, to, from)?,
            // Of the 32-bit forms, only these are their 64-bit ones cut short.
            None if to.starts_with('w')
                && !matches!((mnemonic, from.len()), ("mov", 1) | ("and", 2)) =>
            {
                return unknown();
            }
            None => {
                let old = if matches!(mnemonic, "bfxil" | "movk") { &texts[..] } else { from };
                let result = scalar(cpu, instruction, old)?;
                write(cpu, to, result)?;
            }
        },
        _ => return unknown(),
    }
    Ok(Flow::Next)
}

fn transfer(cpu: &mut Cpu, loads: bool, names: &[&str], place: &[&str]) -> Result<(), String> {
    let [inner, after @ ..] = place else { return unknown() };
    let writes_back = inner.ends_with('!') || !after.is_empty();
    let inner = inner.trim_matches(['[', ']', '!']);
    let (base, offset) = inner.split_once(", ").unwrap_or((inner, "#0"));
    let start = read(cpu, base).and_then(|base| cpu.fixed(base))?.wrapping_add(immediate(offset)?);
    let mut address = start;
    for name in names {
        if let Some(index) = vector_register(name) {
            for lane in 0..2 {
                match loads {
                    true => cpu.vectors[index][lane] = cpu.load(address)?,
                    false => cpu.store(address, cpu.vectors[index][lane])?,
                }
                address += 8;
            }
            continue;
        }
        match loads {
            _ if !name.starts_with('x') => return unknown(),
            true => cpu.load(address).and_then(|word| write(cpu, name, word))?,
            false => read(cpu, name).and_then(|word| cpu.store(address, word))?,
        }
        address += 8;
    }
    if writes_back {
        let step = after.first().map_or(Ok(0), |step| immediate(step))?;
        let moved = cpu.trace.constant(start.wrapping_add(step));
        write(cpu, base, moved)?;
    }
    Ok(())
}

/// After a subtraction, the carry flag is set unless it borrowed.
fn sum(cpu: &mut Cpu, sum: Sum, sets_flags: bool) -> Id {
    let (total, wrapped) = cpu.trace.sum(sum);
    if sets_flags {
        let carry = if sum.subtracts { cpu.trace.flip(wrapped, 1) } else { wrapped };
        cpu.flags = Flags { carry, ..Flags::of(&mut cpu.trace, total, 64) };
    }
    total
}

fn scalar(cpu: &mut Cpu, instruction: &Instruction, from: &[&str]) -> Result<Id, String> {
    let (mnemonic, zero) = (&*instruction.mnemonic, cpu.trace.constant(0));
    let taken = |flag| if instruction.ignores_carry { zero } else { flag };
    Ok(match (mnemonic, from) {
        ("mov", [value]) => read(cpu, value)?,
        ("adrp" | "adr", [page]) => cpu.trace.constant(hex(page).map_or_else(unknown, Ok)?),
        ("movk", &[old, _, ref place @ ..]) => {
            let mask = read_shifted(cpu, &[&["#0xffff"], place].concat())?;
            let (new, old) = (read_shifted(cpu, &from[1..])?, read(cpu, old)?);
            cpu.trace.blend(mask, new, old)
        }
        ("neg", _) => read_shifted(cpu, from).map(|a| cpu.trace.subtract(zero, a))?,
        ("mvn", _) => read_shifted(cpu, from).map(|a| cpu.trace.flip(a, u64::MAX))?,
        ("lsl" | "lsr" | "asr", [a, count]) => {
            read(cpu, a).and_then(|a| shift(cpu, mnemonic, a, count))?
        }
        ("extr", [high, low, count]) => {
            let (high, low) = (read(cpu, high)?, read(cpu, low)?);
            cpu.trace.funnel(high, low, immediate(count)? as u32)
        }
        ("sbfx" | "ubfx" | "bfxil", [old @ .., a, start, width]) => {
            let (a, width) = (read(cpu, a)?, immediate(width)? as u32);
            let field = cpu.trace.right(a, immediate(start)? as u32);
            let field = cpu.trace.mask(field, ones(width));
            let above = match old {
                [old] => read(cpu, old)?,
                _ if mnemonic == "ubfx" => zero,
                _ if width == 1 => return Ok(cpu.trace.subtract(zero, field)),
                _ => return unknown(),
            };
            let above = cpu.trace.mask(above, !ones(width));
            cpu.trace.or(above, field)
        }
        ("cset", [code]) => condition(cpu, code)?,
        ("csetm", [code]) => condition(cpu, code).map(|bit| cpu.trace.subtract(zero, bit))?,
        ("cinc", [a, code]) => {
            let (a, carry) = (read(cpu, a)?, taken(condition(cpu, code)?));
            sum(cpu, Sum { a, b: zero, carry, subtracts: false }, false)
        }
        ("csel" | "cneg" | "cinv", [a, other @ .., code]) => {
            let (a, bit) = (read(cpu, a)?, condition(cpu, code)?);
            let (set, clear) = match other {
                [b] => (a, read(cpu, b)?),
                _ if mnemonic == "cneg" => (cpu.trace.subtract(zero, a), a),
                _ => (cpu.trace.flip(a, u64::MAX), a),
            };
            cpu.trace.select(bit, set, clear)
        }
        (_, [a, b @ ..]) => {
            let (a, b) = (read(cpu, a)?, read_shifted(cpu, b)?);
            let sets_flags = mnemonic.ends_with('s') || mnemonic.starts_with("cm");
            let (carry, subtracts) = match mnemonic {
                "add" | "adds" | "cmn" => (zero, false),
                "sub" | "subs" | "cmp" => (zero, true),
                "adc" | "adcs" => (taken(cpu.flags.carry), false),
                "sbc" | "sbcs" => (taken(cpu.trace.flip(cpu.flags.carry, 1)), true),
                _ => return product_or_logic(cpu, mnemonic, a, b),
            };
            sum(cpu, Sum { a, b, carry, subtracts }, sets_flags)
        }
        _ => return unknown(),
    })
}

fn product_or_logic(cpu: &mut Cpu, mnemonic: &str, a: Id, b: Id) -> Result<Id, String> {
    let trace = &mut cpu.trace;
    let b = if matches!(mnemonic, "bic" | "orn") { trace.flip(b, u64::MAX) } else { b };
    Ok(match mnemonic {
        "mul" => trace.push(Node::Low(a, b)),
        "umulh" => trace.push(Node::High(a, b)),
        "mneg" => {
            let (zero, product) = (trace.constant(0), trace.push(Node::Low(a, b)));
            trace.subtract(zero, product)
        }
        "and" | "bic" => trace.and(a, b),
        "orr" | "orn" => trace.or(a, b),
        "eor" => trace.xor(a, b),
        "tst" => {
            let result = trace.and(a, b);
            cpu.flags = Flags::of(trace, result, 64);
            result
        }
        _ => return unknown(),
    })
}

/// The compiler clears and selects by vectors of two words.
fn vector(cpu: &mut Cpu, mnemonic: &str, to: &str, from: &[&str]) -> Result<[Id; 2], String> {
    if let ("dup" | "movi", [value], true) = (mnemonic, from, to.ends_with(".2d")) {
        return Ok([read(cpu, value)?; 2]);
    }
    let lanes = |name: &&str| vector_register(name).map(|index| cpu.vectors[index]);
    let lanes = Option::<Vec<_>>::from_iter([to].iter().chain(from).map(lanes));
    let [mask, set, clear] = match (mnemonic, lanes.as_deref()) {
        ("mov", Some(&[_, a])) => return Ok(a),
        ("bsl", Some(&[old, a, b])) => [old, a, b],
        ("bit", Some(&[old, a, b])) => [b, a, old],
        ("bif", Some(&[old, a, b])) => [b, old, a],
        _ => return unknown(),
    };
    Ok([0, 1].map(|i| cpu.trace.blend(mask[i], set[i], clear[i])))
}
