//! A user of the library, for xtask's checks to build, run and take apart.
//!
//! `subject <mode> [word]...` runs each case whose name holds all of the words.

// Only `answers` runs on every target.
#![cfg_attr(not(all(target_os = "linux", target_arch = "x86_64")), allow(dead_code))]

#[macro_use]
extern crate ladderdh;

mod answers;
mod cases;
#[cfg(feature = "x25519")]
mod default_engine;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod float_modes;
mod forms;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod heap;
mod keys;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod mark;
#[cfg(feature = "graviola")]
mod model;
mod operation;
mod plants;
mod run_time;
mod sending;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod stack;
#[cfg(all(target_os = "linux", target_arch = "x86_64", feature = "valgrind"))]
mod taint;
mod timing;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod trace;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod vector_plants;

use std::process::ExitCode;

use cases::Case;

/// That function of `cases`, for each curve of this build.
macro_rules! for_each_curve {
    (($function:ident) $($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {
        [$(#[cfg(feature = $feature)] (cases::$function::<ladderdh::$curve> as fn() -> _)),*]
    };
}

#[cfg(feature = "graviola")]
macro_rules! model_of {
    (($wanted:ident) $($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {
        match $wanted.as_str() {
            $(#[cfg(feature = $feature)] $feature => model::ours::<ladderdh::$curve>,)*
            _ => (|_, _| panic!("this build lacks the curve")) as fn(&str, &str),
        }
    };
}

fn all_cases() -> Vec<Case> {
    with_curves!(for_each_curve, of).iter().flat_map(|cases| cases()).collect()
}

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    vector_plants::keep();
    let mut arguments = std::env::args().skip(1);
    let run: fn(Vec<Case>) = match arguments.next().as_deref() {
        Some("backends") => |_| ladderdh::Backend::available().for_each(|name| println!("{name}")),
        Some("rows") => {
            |_| with_curves!(for_each_curve, print_rows).iter().for_each(|print| print())
        }
        Some("skipped-rows") => {
            |_| with_curves!(for_each_curve, print_skipped_rows).iter().for_each(|print| print())
        }
        Some("plans") => {
            |cases| cases.iter().for_each(|case| println!("{case}: {}", case.keys.plan()))
        }
        #[cfg(feature = "x25519")]
        Some("default") => {
            let mut word = || arguments.next().expect("an engine and a call");
            default_engine::run(&word(), &word());
            return ExitCode::SUCCESS;
        }
        #[cfg(feature = "graviola")]
        Some("model") => {
            let [curve, who, operation] = [(); 3].map(|()| arguments.next().expect("three words"));
            match who.as_str() {
                "graviola" => model::graviola(&curve, &operation),
                _ => with_curves!(model_of, curve)(&who, &operation),
            }
            return ExitCode::SUCCESS;
        }
        Some("answers") => answers::run,
        Some("timing") => timing::run,
        #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
        Some("stack") => stack::run,
        #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
        Some("signals") => stack::run_with_signals,
        #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
        Some("trace") => trace::run,
        #[cfg(all(target_os = "linux", target_arch = "x86_64", feature = "valgrind"))]
        Some("taint") => {
            taint::uncover_adx();
            taint::run
        }
        _ => {
            eprintln!("this program is run by `cargo xtask`");
            return ExitCode::FAILURE;
        }
    };
    let words: Vec<String> = arguments.collect();
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    if let Ok(mode) = std::env::var("FLOAT_MODE") {
        float_modes::set(&mode);
    }
    run(all_cases().into_iter().filter(|case| case.matches(&words)).collect());
    ExitCode::SUCCESS
}
