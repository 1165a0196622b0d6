//! The representations of 2^255 − 19 that are compared.

mod baseline;
mod grouped;
mod limbs;

pub use baseline::Baseline;
pub use grouped::{Grouped, OneKey};

use ladderdh::__internals::arch::{Portable, U64};
use ladderdh::__internals::field::limbs::Element;
use ladderdh::__internals::field::widening::{SolinasWidening, Unsigned32, Unsigned64, Wrapped};
use ladderdh::__internals::field::{self, Fields, Prime25519};

use crate::backends::{Visitor, visit_on_x86};
use crate::count::{Counted, Counting, Counting64};

pub type Grouped17<W> = Grouped<W, 15, 4>;
pub type Grouped25<W> = Grouped<W, 10, 3>;
/// The library's unsaturated field: `N` limbs on the multiplier `M`, whose sums are not carried.
pub type Lazy<M, const N: usize> = Element<SolinasWidening<Prime25519, Wrapped<M, 19>, N, 255>, N>;
type Fe25519<C> = <Prime25519 as Fields>::Saturated<C>;
type Narrow<W> = <Prime25519 as Fields>::Narrow<W>;
#[cfg(target_arch = "x86_64")]
type Floats<W> = field::FmaField<Prime25519, W>;
type Wide<W> = field::IfmaField<Prime25519, W>;

/// The one list behind the tests, the benchmarks and the report. "x4" is four keys in four lanes.
pub fn each_radix(v: &mut impl Visitor<Prime25519>) {
    v.visit::<Baseline<Unsigned32<U64>, 15>>("2^17 baseline", Portable);
    v.count::<Baseline<Unsigned32<Counted<1>>, 15>>("2^17 baseline", Counting);
    visit_on_x86!(v, "2^17 optimised", Avx2::detect().map(OneKey), Grouped17<Ymm<Avx2>>);
    v.count::<Grouped17<Counted<4>>>("2^17 optimised", OneKey(Counting));

    v.visit::<Baseline<Unsigned32<U64>, 10>>("2^25.5 baseline", Portable);
    v.count::<Baseline<Unsigned32<Counted<1>>, 10>>("2^25.5 baseline", Counting);
    visit_on_x86!(v, "2^25.5 optimised", Avx2::detect().map(OneKey), Grouped25<Ymm<Avx2>>);
    v.count::<Grouped25<Counted<4>>>("2^25.5 optimised", OneKey(Counting));

    v.visit::<Baseline<Unsigned64, 5>>("2^51 baseline", Portable);
    v.count::<Baseline<Counting64, 5>>("2^51 baseline", Counting);
    v.visit::<Lazy<Unsigned64, 5>>("2^51 optimised", Portable);
    v.count::<Lazy<Counting64, 5>>("2^51 optimised", Counting);

    v.visit::<Fe25519<Portable>>("2^64 Rust", Portable);
    visit_on_x86!(v, "2^64 MULX", Mulx::detect(), Fe25519<Mulx>);
    visit_on_x86!(v, "2^64 ADX", Adx::detect(), Fe25519<Adx>);

    visit_on_x86!(v, "2^25.5 AVX2 x4", Avx2::detect(), Narrow<Ymm<Avx2>>);
    v.count::<Narrow<Counted<4>>>("2^25.5 AVX2 x4", Counting);
    visit_on_x86!(v, "2^25.5 AVX-512 x8", Avx512::detect(), Narrow<Zmm<Avx512>>);
    visit_on_x86!(v, "2^51 FMA x4", Avx2::detect(), Floats<Ymm<Avx2>>);
    visit_on_x86!(v, "2^51 FMA x8", Avx512::detect(), Floats<Zmm<Avx512>>);
    visit_on_x86!(v, "2^51 IFMA x8", Ifma::detect(), Wide<Zmm<Ifma>>);
    v.count::<Wide<Counted<8>>>("2^51 IFMA x8", Counting);
}
