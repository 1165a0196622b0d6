//! The Curve41417 paper's 16 limbs in radix 2^25.875, by levels of Karatsuba.

use ladderdh::__internals::field::limbs::Element;
use ladderdh::__internals::field::widening::*;
use ladderdh::__internals::field::{Fields, Prime41417};

pub type Karatsuba0<W> = Field<Wrapped<Unsigned32<W>, 17>>;
pub type Karatsuba1<W> = Reduced<Schoolbook<Unsigned32<W>, 8>>;
/// The library's.
pub type Karatsuba2<W> = <Prime41417 as Fields>::Narrow<W>;
pub type Karatsuba3<W> = Reduced<Karatsuba<Karatsuba<Schoolbook<Unsigned32<W>, 2>, 2>, 4>>;

type Field<X> = Element<SolinasWidening<Prime41417, X, 16, 414>, 16>;
type Reduced<X> = Field<ReducedKaratsuba<X, 8, 17>>;
