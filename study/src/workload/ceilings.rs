//! What this core can do at best: the clock, and the roofs of the roofline.

use std::hint::black_box;

#[cfg(target_arch = "x86_64")]
use ladderdh::__internals::arch::{Avx2, Detect};
use ladderdh::__internals::arch::{Cpu, Portable, Word};

use super::{Suite, Workload};

const TABLE: &str = "ceiling";
/// The operations of one chain between two branches of the loop.
const DEPTH: usize = 24;

/// Takes one cycle per unit: additions of registers, each of which waits for the one before.
#[inline]
pub fn clock() -> Workload {
    let mut suite = Suite::default();
    chains::<_, 1, 0>(&mut suite, "clock", Portable);
    suite.workloads.remove(0)
}

/// The time per integer operation on one lane, and per byte read from the first-level cache.
#[inline]
pub fn add_to(suite: &mut Suite) {
    chains::<_, 10, 0>(suite, "scalar", Portable);
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = Avx2::detect() {
        // Which mix fills the vector pipes depends on the CPU. The report takes the better one.
        chains::<_, 12, 0>(suite, "AVX2 additions", cpu);
        chains::<_, 12, 4>(suite, "AVX2 multiply-adds", cpu);
        return loads(suite, cpu);
    }
    suite.lacks(TABLE, "AVX2");
    loads(suite, Portable);
}

/// `CHAINS` independent sums, of which the first `MULTIPLYING` add a product.
#[inline(always)]
fn chains<C: Cpu + 'static, const CHAINS: usize, const MULTIPLYING: usize>(
    suite: &mut Suite,
    name: &str,
    cpu: C,
) {
    let operations = DEPTH * (CHAINS + MULTIPLYING) * C::Word::LANES;
    suite.row(TABLE, name, operations).repeats("operation", move |count| {
        cpu.enter(inlined!(|| {
            let mut term = cpu.splat(black_box(3));
            let mut sums: [_; CHAINS] = array!(i => cpu.splat(i as u64).opaque());
            for _ in 0..count {
                unroll!(_round in DEPTH => unroll!(i in CHAINS => {
                    if i < MULTIPLYING {
                        // Hidden anew, or the compiler would multiply only once.
                        term = term.opaque();
                        sums[i] = sums[i].mul_add_u32(term, term);
                    } else {
                        sums[i] = (sums[i] + term).opaque();
                    }
                }));
            }
            black_box(sums);
        }));
    });
}

fn loads<C: Cpu + 'static>(suite: &mut Suite, cpu: C) {
    const BYTES: usize = 16 << 10;
    let words = vec![[cpu.splat(1); 8]; BYTES / size_of::<[C::Word; 8]>()];
    suite.row(TABLE, "L1 cache", BYTES).throughput(
        "byte",
        cpu,
        words,
        inlined!(move |words: &Vec<[C::Word; 8]>| {
            let mut sums = [cpu.splat(0); 8];
            for chunk in words {
                sums = array!(i => (sums[i] + chunk[i]).opaque());
            }
            sums
        }),
    );
}
