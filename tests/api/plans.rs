//! Choosing the code path.

use std::io::Write;

use ladderdh::Backend::{Adx, Arm64, Avx2, Avx512, Ifma, Mulx, Neon, Portable};
use ladderdh::{Backend, Curve, Engine, Error, FixedBase};

use crate::cases::{BATCH_EXCHANGE, BATCH_KEYGEN, SINGLE_EXCHANGE, SINGLE_KEYGEN};
use crate::engines::{self, METHODS, backends, is_vector};

fn is_x_curve<C: Curve>() -> bool {
    C::NAME.starts_with('X')
}

fn is_available(backend: Backend) -> bool {
    Backend::available().any(|available| available == backend)
}

/// The other tests skip an engine that does not claim an operation, so they rest on this one.
pub fn forced_backends_really_run<C: Curve>() {
    let rank = |backend| backends().position(|listed| listed == backend).unwrap();
    for forced in engines::all() {
        let is_scalar = !is_vector(forced.backend);
        let packs_one_key = is_x_curve::<C>() && matches!(forced.backend, Avx2 | Ifma | Neon);
        let operations = [
            (SINGLE_KEYGEN, is_scalar),
            (SINGLE_EXCHANGE, is_scalar || packs_one_key),
            (BATCH_KEYGEN, true),
            (BATCH_EXCHANGE, true),
        ];
        for engine in METHODS
            .map(|method| forced.engine.with_fixed_base(method))
            .into_iter()
            .chain([forced.engine])
        {
            let plan = || engine.plan::<C>();
            for (operation, promised) in operations {
                let runs = operation(plan());
                let is_fallback = !promised && rank(runs) < rank(forced.backend);
                assert!(runs == forced.backend || is_fallback, "{forced}: {}", plan());
                assert!(forced.emulated || is_available(runs), "{forced}: {}", plan());
            }
        }
    }
    for operation in [SINGLE_KEYGEN, SINGLE_EXCHANGE, BATCH_KEYGEN, BATCH_EXCHANGE] {
        let runs = operation(Engine::auto().plan::<C>());
        assert!(is_available(runs));
        assert!(Engine::auto().plan::<C>().to_string().contains(&runs.to_string()));
    }
}

pub fn integer_only_takes_no_doubles<C: Curve>() {
    for operation in [SINGLE_KEYGEN, SINGLE_EXCHANGE, BATCH_KEYGEN, BATCH_EXCHANGE] {
        let runs = operation(Engine::integer_only().plan::<C>());
        let otherwise = operation(Engine::auto().plan::<C>());
        assert!(is_available(runs) && !matches!(runs, Avx2 | Avx512), "{runs}");
        assert!(runs == otherwise || matches!(otherwise, Avx2 | Avx512), "{runs} for {otherwise}");
    }
}

/// It changes the engine of the tests that run beside it, which any engine must pass.
#[test]
fn every_engine_can_be_the_default() {
    let forced = engines::all().filter(|forced| !forced.emulated).map(|forced| forced.engine);
    for engine in forced.chain([Engine::integer_only(), Engine::auto()]) {
        for engine in METHODS.map(|method| engine.with_fixed_base(method)) {
            Engine::set_default(engine);
            let elsewhere = std::thread::spawn(Engine::default).join().unwrap();
            assert_eq!(format!("{elsewhere:?}"), format!("{engine:?}"));
        }
    }
}

pub fn fixed_base_methods_really_run<C: Curve>() {
    for engine in engines::all().map(|forced| forced.engine).chain([Engine::auto()]) {
        let default = engine.plan::<C>().fixed_base;
        assert_ne!(default, FixedBase::Ladder);
        for method in METHODS {
            let curve_has_it = method != FixedBase::MuLadder || is_x_curve::<C>();
            let expected = if curve_has_it { method } else { default };
            assert_eq!(engine.with_fixed_base(method).plan::<C>().fixed_base, expected);
        }
    }
}

#[test]
fn missing_backends_are_refused_and_reported() {
    for backend in backends() {
        let Err(error) = Engine::new(backend) else {
            assert!(is_available(backend));
            continue;
        };
        assert!(!is_available(backend));
        assert_eq!(error, Error::BackendUnavailable(backend));
        assert!(error.to_string().contains(&backend.to_string()), "{error}");
        let instead = if backend.is_emulated() { "; its arithmetic runs emulated" } else { "" };
        let note =
            format!("\nSKIPPED back end {backend}: not on this CPU or in this build{instead}\n");
        // Not `eprintln!`, whose output the harness hides.
        std::io::stderr().write_all(note.as_bytes()).unwrap();
    }
    assert!(
        Backend::available().all(|backend| backends().any(|listed| listed == backend)),
        "an untested back end"
    );
    assert!(is_available(Portable));
}

/// Without this, broken detection would pass as a skipped back end.
#[test]
#[cfg(target_arch = "x86_64")]
fn detection_agrees_with_the_standard_library() {
    use std::arch::is_x86_feature_detected as has;
    let avx512 = has!("avx512f") && has!("avx512vl");
    let expected = [
        (Mulx, has!("bmi2")),
        (Adx, has!("bmi2") && has!("adx")),
        (Avx2, has!("avx2") && has!("fma")),
        (Avx512, avx512),
        (Ifma, avx512 && has!("avx512ifma")),
    ];
    for (backend, detected) in expected {
        assert_eq!(is_available(backend), detected, "{backend}");
    }
}

/// `cargo xtask targets aarch64` runs this on a core of each kind.
#[test]
#[cfg(target_arch = "aarch64")]
fn the_kind_of_arm_core_decides() {
    assert!(is_available(Arm64) && is_available(Neon));
    let runs = Engine::auto().plan::<ladderdh::X25519>().diffie_hellman;
    match std::env::var("ARM_CORE_TAKES") {
        Ok(expected) => assert_eq!(runs.to_string(), expected),
        Err(_) => assert!(matches!(runs, Arm64 | Neon)),
    }
}

#[test]
#[cfg(target_arch = "aarch64")]
fn dit_is_on_during_a_call_and_then_as_it_was() {
    use std::arch::asm;
    if !std::arch::is_aarch64_feature_detected!("dit") {
        return std::io::stderr().write_all(b"\nSKIPPED DIT: not on this CPU\n").unwrap();
    }
    let dit = || {
        let bits: u64;
        // SAFETY: the CPU has the register.
        unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) bits) };
        bits >> 24
    };
    for callers in [1u64, 0] {
        // SAFETY: as above, and it changes no result.
        unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) callers << 24) };
        assert_eq!(ladderdh::__internals::arch::with_mode(dit), 1);
        ladderdh::x25519([1; 32], [9; 32]);
        assert_eq!(dit(), callers);
    }
}

#[test]
fn backends_have_names() {
    let names = [
        (Portable, "portable"),
        (Mulx, "mulx"),
        (Adx, "adx"),
        (Avx2, "avx2"),
        (Avx512, "avx512"),
        (Ifma, "ifma"),
        (Arm64, "arm64"),
        (Neon, "neon"),
    ];
    for (backend, name) in names {
        assert_eq!(backend.to_string(), name);
        assert_eq!(name.parse().ok(), Some(backend));
    }
    assert!("".parse::<Backend>().is_err() && "sve".parse::<Backend>().is_err());
}
