//! The levels of Karatsuba, and the Edwards window beside the ladder, per element or key.

use ladderdh::__internals::arch::{self, MAX_LANES, Word};
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::__internals::field::*;
use ladderdh::__internals::ladder::affine::to_affine;
use ladderdh::__internals::ladder::montgomery_ladder::ladder;
use ladderdh::__internals::ladder::{PointBatch, Workspace};
use ladderdh::__internals::shape::{MontgomeryShape, Shape};
use ladderdh::X41417;

use super::radix::products;
use super::{Row, Suite, secrets};
use crate::backends::{Visitor, each_backend};
use crate::edwards_window::{self, Ran};
use crate::karatsuba::*;

type Format = MontgomeryShape<X41417>;

#[inline]
pub fn add_to(suite: &mut Suite) {
    #[cfg(target_arch = "x86_64")]
    {
        use ladderdh::__internals::arch::{Avx2, Avx512, Detect, Ymm, Zmm};
        karatsuba_levels::<Ymm<Avx2>>(suite, "AVX2 x4", Avx2::detect());
        karatsuba_levels::<Zmm<Avx512>>(suite, "AVX-512 x8", Avx512::detect());
    }
    #[cfg(target_arch = "aarch64")]
    karatsuba_levels::<arch::NeonLimb>(suite, "NEON x4", Some(arch::Neon));
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    karatsuba_levels::<arch::U64>(suite, "portable", Some(arch::Portable));
    each_backend::<Prime41417>(suite);
}

fn karatsuba_levels<L: arch::Limb>(
    suite: &mut Suite,
    backend: &str,
    cpu: Option<<L::Word as Word>::Cpu>,
) {
    fn level<F: FieldElement + 'static>(suite: &mut Suite, name: String, cpu: F::Cpu) {
        let factors = [X41417::BASE, X41417::ORDER].map(|value| F::splat(cpu, &value).loose());
        products::<F>(&mut suite.row("karatsuba", &name, F::LANES), cpu, factors);
    }
    let Some(cpu) = cpu else { return suite.lacks("karatsuba", backend) };
    level::<Karatsuba0<L>>(suite, format!("level 0, {backend}"), cpu);
    level::<Karatsuba1<L>>(suite, format!("level 1, {backend}"), cpu);
    level::<Karatsuba2<L>>(suite, format!("level 2, {backend}"), cpu);
    level::<Karatsuba3<L>>(suite, format!("level 3, {backend}"), cpu);
}

impl Visitor<Prime41417> for Suite {
    fn visit<F: FieldElement<Prime = Prime41417> + 'static>(&mut self, name: &str, cpu: F::Cpu) {
        let row = &mut self.row("X41417", name, F::LANES);
        exchange(row, "Montgomery", move |keys| ladder::<X41417, F>(cpu, keys));
        exchange(row, "Edwards window", move |keys| {
            assert_eq!(edwards_window::multiply::<F>(cpu, keys), Ran::Window);
        });
    }

    fn skip(&mut self, name: &str) {
        self.lacks("X41417", name);
    }
}

/// From honest peers' bytes to the shared secrets. Checks one against the library first.
fn exchange(row: &mut Row, column: &str, multiply: impl Fn(&mut PointBatch) + 'static) {
    let (lanes, mut workspace) = (row.units, Workspace::<MAX_LANES>::default());
    let mut run = move |secret: &[u8], peer: &[u8]| {
        let mut keys = workspace.keys(lanes);
        keys.scalars.fill(Format::scalar(secret));
        keys.x.fill(Format::point(peer).0);
        multiply(&mut keys);
        let room = &mut [<Prime41417 as Fields>::Portable::zero(arch::Portable); MAX_LANES]
            [..keys.count()];
        to_affine::<_, Divsteps>(arch::Portable, &mut keys, room, Format::scale);
        let mut shared = [[0; 52]; MAX_LANES];
        for (lane, shared) in shared[..lanes].iter_mut().enumerate() {
            Format::write_shared(&[], &keys.x[lane], &keys.y[lane], shared);
        }
        shared
    };
    let pairs = super::library::pairs(secrets::<X41417>());
    let (secret, peer) = &pairs[0];
    let expected = secret.diffie_hellman(peer).expect("the peer is honest");
    assert_eq!(run(secret.as_bytes(), peer.as_bytes())[0], expected.as_bytes(), "{column}");
    row.cycling(column, pairs, move |(secret, peer)| run(secret.as_bytes(), peer.as_bytes()));
}
