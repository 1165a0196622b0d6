//! Prints the results of each case, which must be the same on every target and in every build.

use crate::cases::Case;
use crate::keys::seeded;

/// What Rust gives a new thread, and so each test.
const STACK_BYTES: usize = 2 << 20;

/// Asserts on drop that the library left MXCSR as it was, flags included.
#[cfg(all(target_os = "linux", target_arch = "x86_64", not(miri)))]
struct SameMode(u32);

#[cfg(all(target_os = "linux", target_arch = "x86_64", not(miri)))]
impl Drop for SameMode {
    fn drop(&mut self) {
        assert_eq!(crate::float_modes::get(), self.0, "MXCSR has changed");
    }
}

pub fn run(cases: Vec<Case>) {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        #[cfg(all(target_os = "linux", target_arch = "x86_64", not(miri)))]
        let _same_mode = SameMode(crate::float_modes::get());
        for mut case in cases {
            let mut results: Vec<String> = Vec::new();
            case.keys.rekey(&mut seeded(1));
            case.keys.run(case.operation, &mut |bytes| {
                results.push(bytes.iter().map(|byte| format!("{byte:02x}")).collect());
            });
            println!("{case}: {}", results.join(" "));
        }
    });
    thread.expect("a thread starts").join().expect("the cases run");
}
