//! What the prover must refuse, on kernels of one limb.

use num_bigint::BigInt;

use super::algebra::power;
use super::code::{Architecture, Call, Program};
use super::contract::Contract;
use super::operation::{Operation, results};
use super::solver::Solver;
use super::subject::Field;

/// Adds modulo 2^64 − 59: a carry out is worth 59.
const ADD: &str = "mov rax,QWORD PTR [rsi]; add rax,QWORD PTR [rsi+0x48]; sbb rcx,rcx; and ecx,0x3b
    add rax,rcx; mov QWORD PTR [rdi],rax; ret";

/// Proves `code` as the sum of two limbs below `tight_limit`, which must be below `loose_limit`.
fn prove(code: &str, tight_limit: BigInt, loose_limit: BigInt) -> Result<(), String> {
    let lines = code.split([';', '\n']).zip(1..).map(|(line, at)| format!("{at:x}:\t{line}\n"));
    let program = &Program::parse(&String::from_iter(lines));
    let field = Field {
        curve: ladderdh::CurveId::X25519,
        backend: String::new(),
        p: power(64) - 59,
        tight_limit,
        loose_limit,
        scale_bits: 0,
        table_shift: 0,
        operations: Vec::new(),
    };
    let contract = Contract::all(&field, "add")?.remove(0);
    let (architecture, operands) = (Architecture::X86, contract.shape());
    let call = Call { architecture, program, entry: 1, operands, result_limbs: 1 };
    let (trace, rng) = (call.trace(None)?, &mut fastrand::Rng::with_seed(1));
    let samples = Vec::from_iter((0..10).map(|_| contract.sample(rng)));
    let runs = Vec::from_iter(samples.iter().map(|sample| results(&trace, sample)));
    Operation { call, contract, samples }.prove(&runs, &Solver::of_reals()?).map(drop)
}

fn refusal(code: &str) -> String {
    prove(code, power(64) - 59, power(64)).unwrap_err()
}

#[test]
fn a_carry_that_only_three_inputs_lose_is_refused() {
    // Two limbs of 2^64 − 30 leave 2^64 − 60, and 59 more still fits.
    assert_eq!(prove(ADD, power(64) - 29, power(64)), Ok(()));
    let why = prove(ADD, power(64) - 28, power(64)).unwrap_err();
    assert!(why.starts_with("`add rax, rcx` at 0x5 may lose a carry"), "{why}");
}

#[test]
fn a_limit_that_is_one_too_low_is_refused() {
    assert_eq!(prove(ADD, power(62), power(63) - 1), Ok(()));
    let why = prove(ADD, power(62), power(63) - 2).unwrap_err();
    assert!(why.starts_with("limb 0 may be past the limit"), "{why}");
}

#[test]
fn a_wrong_constant_is_refused() {
    assert!(refusal(&ADD.replace("0x3b", "0x3a")).contains("modulo p"));
}

#[test]
fn code_that_cannot_be_followed_is_refused_by_name() {
    for (instruction, why) in [
        ("jb 5", "is a branch"),
        ("popcnt rcx,rax", "does not know"),
        ("jmp rax", "depends on data"),
        ("mov rcx,QWORD PTR [rsi+rax*8]", "depends on data"),
        ("mov rcx,QWORD PTR [rsi+0x8]", "not its own"),
        ("mov QWORD PTR [rsi],rax", "not a word of its stack"),
        ("adc rax,r8", "not defined"),
    ] {
        let refusal = refusal(&ADD.replace("sbb rcx,rcx", &format!("{instruction}; sbb rcx,rcx")));
        let mnemonic = instruction.split(' ').next().unwrap();
        assert!(
            refusal.starts_with(&format!("`{mnemonic} ")) && refusal.contains(why),
            "{refusal}"
        );
    }
    assert!(refusal(&format!("xor ebx,ebx; {ADD}")).contains("not restored"));
}
