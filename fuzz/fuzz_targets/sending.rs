#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| ladderdh_fuzz::run(data, |curve| curve.sending));
