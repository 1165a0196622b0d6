//! A library for C on Linux, with neither `std` nor an allocator.
#![no_std]

#[unsafe(no_mangle)]
extern "C" fn exchange(secret: &[u8; 32], peer: &[u8; 32], shared: &mut [u8; 32]) {
    let secret = x25519_dalek::StaticSecret::from(*secret);
    *shared = secret.diffie_hellman(&(*peer).into()).to_bytes();
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
