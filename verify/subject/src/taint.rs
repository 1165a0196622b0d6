//! Runs under valgrind with the secrets marked, and prints the reports that each case caused.

use ladderdh::__valgrind as valgrind;

use crate::cases::Case;
use crate::keys::seeded;

pub fn uncover_adx() {
    let mut probe = [0];
    valgrind::mark_secret(&mut probe);
    assert!(valgrind::is_secret(&probe[0]), "this mode needs valgrind's memcheck");
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
        // SAFETY: valgrind runs this process, and translates ADCX and ADOX wherever it has AVX2.
        unsafe { valgrind::assume_adx() };
    }
}

pub fn run(cases: Vec<Case>) {
    for mut case in cases {
        let (before, mut fill) = (valgrind::count_errors(), seeded(1));
        case.keys.rekey(&mut |bytes| {
            fill(bytes);
            valgrind::mark_secret(bytes);
        });
        let mut results = 0;
        case.keys.run(case.operation, &mut |bytes| {
            assert!(bytes.iter().any(valgrind::is_secret), "the mark was lost on the way");
            results += 1;
        });
        assert!(results > 0, "{case} gave no result");
        println!("{case}: {}", valgrind::count_errors() - before);
    }
}
