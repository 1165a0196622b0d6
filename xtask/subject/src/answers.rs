//! Prints the results of each case, which must be the same on every target and in every build.

use crate::cases::Case;
use crate::keys::seeded;

/// What Rust gives a new thread, and so each test.
const STACK_BYTES: usize = 2 << 20;

pub fn run(cases: Vec<Case>) {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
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
