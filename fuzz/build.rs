//! Makes `tests/api/engines.rs` emulate the back ends that this CPU lacks. The library can do that
//! in debug builds and under `cargo fuzz`.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(twins)");
    println!("cargo::rustc-cfg=twins");
}
