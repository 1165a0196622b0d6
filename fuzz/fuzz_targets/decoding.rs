#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| ladderdh_fuzz::run(data, |curve| curve.decoding));

// In place of a corpus: now and then an input is replaced with a key as the library writes it.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let written = seed.is_multiple_of(64).then(|| ladderdh_fuzz::written_key(seed / 64));
    match written.filter(|input| input.len() <= max_size) {
        Some(input) => {
            data[..input.len()].copy_from_slice(&input);
            input.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});
