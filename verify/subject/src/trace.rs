//! Runs each case with several secrets, and stops for the tracer before and after each run.

use std::hint::black_box;

use crate::cases::Case;
use crate::heap::with_fixed_addresses;
use crate::keys::{Fill, seeded};
use crate::mark::mark;

pub fn run(cases: Vec<Case>) {
    if cfg!(target_arch = "x86_64") {
        println!("ready");
        // The tracer closes the pipe once it has attached.
        std::io::stdin().read_line(&mut String::new()).expect("the tracer's signal");
    }
    for mut case in cases {
        // Detection runs once, so it must be over before the first trace.
        case.keys.rekey(&mut seeded(1));
        case.keys.run(case.operation, &mut |_| ());

        // Nearly all zeros and odd, nearly all ones and even, and random.
        let fills: [Fill; 3] = [
            &mut |bytes| fill_between(bytes, 0, 1),
            &mut |bytes| fill_between(bytes, 0xff, 0xfe),
            &mut seeded(2),
        ];
        for fill in fills {
            println!("{case}");
            with_fixed_addresses(|| {
                case.keys.rekey(fill);
                traced(&mut case);
            });
            // This frees what the arena still holds.
            case.keys.rekey(&mut seeded(1));
        }
    }
}

/// The first byte is zero, which keeps a NIST secret in range.
fn fill_between(bytes: &mut [u8], middle: u8, last: u8) {
    bytes.fill(middle);
    (bytes[0], bytes[bytes.len() - 1]) = (0, last);
}

#[inline(never)]
fn traced(case: &mut Case) {
    mark();
    case.keys.run(case.operation, &mut |bytes| _ = black_box(bytes));
    mark();
}
