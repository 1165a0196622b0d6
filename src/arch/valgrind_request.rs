//! Valgrind's client requests: instructions that do nothing on a CPU, and that it takes for a call.

/// Takes the request's number and its five arguments. Outside valgrind the answer is 0.
#[inline(always)]
#[allow(unused_mut, unused_variables, reason = "other architectures ask nothing")]
pub fn request(words: [usize; 6]) -> usize {
    let mut answer = 0;
    // SAFETY: the rotations add up to two full turns, so a CPU changes only its flags. Valgrind
    // writes only to memory that the request hands it.
    #[cfg(x86_kernels)]
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &words, inout("rdx") answer, options(nostack),
        );
    }
    // SAFETY: as on x86-64.
    #[cfg(arm_kernels)]
    unsafe {
        core::arch::asm!(
            "ror x12, x12, #3", "ror x12, x12, #13", "ror x12, x12, #51", "ror x12, x12, #61",
            "orr x10, x10, x10",
            in("x4") &words, inout("x3") answer, options(nostack),
        );
    }
    answer
}
