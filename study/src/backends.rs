//! Running one piece of generic code on each field of a list.

use ladderdh::__internals::field::{FieldElement, Fields};
use ladderdh::__internals::{Job, on_each_field};
use ladderdh::Backend;

pub trait Visitor<P> {
    /// Runs on a field that this CPU has.
    fn visit<F: FieldElement<Prime = P> + 'static>(&mut self, name: &str, cpu: F::Cpu);

    /// Hears of a field that this CPU or this build lacks.
    fn skip(&mut self, name: &str);

    /// Runs on a copy of the field `name` that is made of counting words.
    fn count<F: FieldElement<Prime = P>>(&mut self, _name: &str, _cpu: F::Cpu) {}
}

/// Visits `$field` if this is x86-64 and `$detect` gives its token, and else skips it.
macro_rules! visit_on_x86 {
    ($visitor:ident, $name:expr, $detect:expr, $field:ty) => {{
        #[cfg(target_arch = "x86_64")]
        {
            use ladderdh::__internals::arch::*;
            match $detect {
                Some(cpu) => $visitor.visit::<$field>($name, cpu),
                None => $visitor.skip($name),
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        $visitor.skip($name);
    }};
}

pub(crate) use visit_on_x86;

/// The fields that the library uses for `P`, with one key per lane.
pub fn each_backend<P: Fields>(visitor: &mut impl Visitor<P>) {
    /// Visits the field of so many lanes, and then holds no name.
    struct Visit<'a, V>(&'a mut V, Option<&'a str>, usize);

    impl<P, V: Visitor<P>> Job<P> for Visit<'_, V> {
        fn run<F: FieldElement<Prime = P>>(&mut self, cpu: F::Cpu) {
            if let Some(name) = self.1.take_if(|_| F::LANES == self.2) {
                self.0.visit::<F>(name, cpu);
            }
        }
    }

    for (backend, name, lanes) in every_backend!() {
        let name = match (backend, lanes) {
            (Backend::Portable, _) => name.to_owned(),
            (_, 1) => name.to_uppercase(),
            _ => format!("{} x{lanes}", name.to_uppercase().replace("512", "-512")),
        };
        let mut visit = Visit(visitor, Some(&name), lanes);
        if Backend::available().any(|available| available == backend) {
            on_each_field::<P>(backend, &mut visit);
        }
        if visit.1.is_some() {
            visitor.skip(&name);
        }
    }
}
