//! The token, the field and the curves that the library's loops are given. They compute nothing, and
//! only make terms.

use std::any::TypeId;
use std::array::from_fn;
use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{
    self, Cpu, FloatWord, Limb, Mask, Quad, TableColumn, Word, Word52,
};
use ladderdh::__internals::curve::*;
use ladderdh::__internals::field::{Carried, FieldElement, Fields, Lanes, Loose, Prime};

use super::session;
use super::term::{Id, Op, Term, hole, int, make, op};

/// A lane holds a term as this plus its [`Id`], or else a literal.
const TAG: u64 = 0x5eed_1e55 << 32;

fn tagged(id: Id) -> u64 {
    TAG | u64::from(id)
}

fn is_tagged(lane: u64) -> bool {
    lane >> 32 == TAG >> 32
}

pub fn term_in(lane: u64) -> Id {
    if is_tagged(lane) { lane as Id } else { make(Term::Literal(lane)) }
}

#[inline(never)]
fn apply<W: Word>(operation: Op, operands: &[W]) -> W {
    let in_lane = |i| Vec::from_iter(operands.iter().map(|word| term_in(word.lane(i))));
    operands[0].cpu().word(|i| tagged(make(Term::Op(operation, in_lane(i)))))
}

#[derive(Clone, Copy, Default)]
pub struct Token<const LANES: usize>;

#[derive(Clone, Copy)]
pub struct Terms<const LANES: usize>([u64; LANES]);

impl<const LANES: usize> Cpu for Token<LANES> {
    type Word = Terms<LANES>;

    fn splat(self, value: u64) -> Terms<LANES> {
        Terms([value; LANES])
    }

    fn word(self, value: impl Fn(usize) -> u64) -> Terms<LANES> {
        Terms(each_lane(&value))
    }

    #[inline(never)]
    fn bits<const N: usize>(self, scalar: &[u64; N], position: usize, count: usize) -> u64 {
        let key = session::with(|session| session.run.scalars.get(&scalar[..]).copied());
        let key = key.expect("the loop reads an integer that is no key's scalar");
        tagged(make(Term::Bits { key, position, count }))
    }

    fn picker(self, index: Terms<LANES>) -> impl Fn(&TableColumn) -> Terms<LANES> {
        move |column| {
            apply(Op::Pick, &[self.splat(tagged(make(Term::Column(entries(column))))), index])
        }
    }
}

#[inline(never)]
fn each_lane<const LANES: usize>(value: &dyn Fn(usize) -> u64) -> [u64; LANES] {
    from_fn(value)
}

/// Each 32 bytes hold the low halves of four entries, and then their high halves.
#[inline(never)]
pub fn entries(column: &TableColumn) -> Vec<u64> {
    let half = |i: usize| column.0[i / 2] >> (i % 2 * 32) & 0xffff_ffff;
    (0..16).map(|entry| entry / 4 * 8 + entry % 4).map(|i| half(i) | half(i + 4) << 32).collect()
}

macro_rules! operators {
    ($($name:ident::$method:ident is $op:ident),*) => {$(
        impl<const LANES: usize> $name for Terms<LANES> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                apply(Op::$op, &[self, other])
            }
        }
    )*};
}

operators!(Sub::sub is Minus, BitAnd::bitand is And, BitOr::bitor is Or, BitXor::bitxor is Xor);

impl<const LANES: usize> Add for Terms<LANES> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self - (Token.splat(0) - other)
    }
}

/// Methods that only a real field calls.
macro_rules! refused {
    ($($method:ident($operand:ty))*) => {$(
        fn $method(self, _: $operand) -> Self {
            panic!(concat!("a loop calls `", stringify!($method), "`, which the prover has no term for"))
        }
    )*};
}

impl<const LANES: usize> Word for Terms<LANES> {
    type Cpu = Token<LANES>;
    const LANES: usize = LANES;

    refused!(sar(usize) mul_u32(Self) mul_i32(Self));

    fn cpu(self) -> Token<LANES> {
        Token
    }

    fn lane(self, index: usize) -> u64 {
        self.0[index]
    }

    fn shl(self, count: usize) -> Self {
        apply(Op::Shl, &[self, Token.splat(count as u64)])
    }

    fn shr(self, count: usize) -> Self {
        apply(Op::Shr, &[self, Token.splat(count as u64)])
    }

    fn equal(self, other: Self) -> Self {
        apply(Op::Equal, &[self, other])
    }

    fn opaque(self) -> Self {
        self
    }

    fn blend(self, if_set: Self, if_clear: Self) -> Self {
        apply(Op::Blend, &[self, if_set, if_clear])
    }
}

impl<const LANES: usize> Quad for Terms<LANES> {
    #[inline(never)]
    fn shuffle(self, order: [usize; 4]) -> Self {
        Token.word(|i| self.0[i - i % 4 + order[i % 4]])
    }

    #[inline(never)]
    fn merge(self, other: Self, from_other: [bool; 4]) -> Self {
        Token.word(|i| if from_other[i % 4] { other.0[i] } else { self.0[i] })
    }
}

/// A term in each lane. `load`, `splat`, `zero`, `one` and `to_uint` are the library's own.
#[derive(Clone, Copy)]
pub struct Recording<P, C: Cpu>(C::Word, C, PhantomData<P>);

/// The field on which patterns are made.
pub type Four<P> = Recording<P, Token<4>>;

impl<P: Prime, C: Cpu> Recording<P, C> {
    fn of(&self, operation: Op, operands: &[C::Word]) -> Self {
        Self(apply(operation, operands), self.1, PhantomData)
    }

    pub fn lane(&self, lane: usize) -> Id {
        term_in(self.0.lane(lane))
    }
}

impl<P: Prime> Four<P> {
    pub fn new(lanes: [Id; 4]) -> Self {
        Self(Terms(lanes.map(tagged)), Token, PhantomData)
    }

    pub fn all(id: Id) -> Self {
        Self::new([id; 4])
    }

    pub fn hole(number: usize) -> Self {
        Self::all(hole(number))
    }

    pub fn lanes(&self) -> [Id; 4] {
        from_fn(|lane| self.lane(lane))
    }
}

/// The mask of the lowest bit of that hole.
pub fn mask_of_hole(number: usize) -> Mask<Terms<4>> {
    Mask::from_bit(Token.splat(tagged(hole(number))))
}

#[inline(never)]
fn read<W: Word>(how: Op, words: &[W]) -> W {
    assert_eq!(
        words.len(),
        session::with(|session| session.words),
        "an element has the wrong length"
    );
    words[0].cpu().word(|i| {
        let words = Vec::from_iter(words.iter().map(|word| word.lane(i)));
        tagged(match words.iter().copied().any(is_tagged) {
            true => op(how, &Vec::from_iter(words.into_iter().map(term_in))),
            false => session::read(how, &words),
        })
    })
}

impl<P: Prime, C: Cpu> Lanes for Recording<P, C> {
    type Word = C::Word;

    fn zip(&self, other: &Self, combine: impl Fn(C::Word, C::Word) -> C::Word) -> Self {
        Self(combine(self.0, other.0), self.1, PhantomData)
    }
}

impl<P: Prime, C: Cpu> FieldElement for Recording<P, C> {
    type Prime = P;
    type Cpu = C;
    type Loose = Self;
    type Summand = Carried<Self>;
    type Inlined = Self;

    fn cpu(&self) -> C {
        self.1
    }

    fn from_words(cpu: C, words: &[C::Word]) -> Self {
        Self(read(Op::FromWords, words), cpu, PhantomData)
    }

    fn from_table(cpu: C, words: &[C::Word]) -> Self {
        Self(read(Op::FromTable, words), cpu, PhantomData)
    }

    #[inline(never)]
    fn store(&self, values: &mut [Uint]) {
        let divides = TypeId::of::<C>() == TypeId::of::<arch::Portable>();
        let store = if divides { session::store_while_dividing } else { session::store };
        session::with(|session| {
            session.run.vectors.push((0..Self::LANES).map(|i| self.lane(i)).collect())
        });
        values.iter_mut().zip(0..Self::LANES).for_each(|(value, i)| *value = store(self.lane(i)));
    }

    fn is_zero(&self) -> Mask<C::Word> {
        Mask::from_bit(apply(Op::IsZero, &[self.0]))
    }

    fn add(&self, other: &Self) -> Self {
        self.of(Op::Add, &[self.0, other.0])
    }

    fn sub(&self, other: &Self) -> Self {
        self.of(Op::Sub, &[self.0, other.0])
    }

    fn loose(&self) -> Self {
        *self
    }

    fn half(&self) -> Self {
        self.of(Op::Half, &[self.0])
    }
}

impl<P: Prime, C: Cpu> Loose for Recording<P, C> {
    type Element = Self;

    fn mul(&self, other: &Self) -> Self {
        self.of(Op::Mul, &[self.0, other.0])
    }

    fn square(&self) -> Self {
        self.mul(self)
    }

    fn mul_small_add(&self, factor: C::Word, addend: &Self) -> Self {
        let factor = self.cpu().word(|i| tagged(int(&Uint::small(factor.lane(i)))));
        self.mul(&Self(factor, self.1, PhantomData)).add(addend)
    }

    fn tight(&self) -> Self {
        *self
    }
}

/// A prime or a curve of the library's, whose every field records.
#[derive(Clone, Copy)]
pub struct Recorded<T>(PhantomData<T>);

macro_rules! forward {
    ($from:ident: $($name:ident: $type:ty),*) => { $(const $name: $type = $from::$name;)* };
}

impl<P: Prime> Prime for Recorded<P> {
    forward!(P: P: Uint, TABLE_SHIFT: usize, BITS: usize, WORDS: usize, BYTES: usize);
}

impl<P: Prime> Fields for Recorded<P> {
    type Portable = Recording<Self, arch::Portable>;
    type Saturated<C> = ();
    #[cfg(target_arch = "x86_64")]
    const HAS_X86_KERNELS: bool = false;
    #[cfg(target_arch = "x86_64")]
    type Mulx = Recording<Self, arch::Mulx>;
    #[cfg(target_arch = "x86_64")]
    type Adx = Recording<Self, arch::Adx>;
    #[cfg(target_arch = "aarch64")]
    type Arm64 = Recording<Self, arch::Arm64>;
    type Narrow<L: Limb> = Recording<Self, <L::Word as Word>::Cpu>;
    type Doubles<W: FloatWord> = Recording<Self, W::Cpu>;
    type Ifma<W: Word52> = Recording<Self, W::Cpu>;
}

impl<C: CombCurve> CombCurve for Recorded<C> {
    forward!(C: COMB: Comb, TABLE: &'static [TableColumn]);
}

impl<C: MontgomeryCurve> MontgomeryCurve for Recorded<C> {
    type Prime = Recorded<C::Prime>;

    forward!(C: DOUBLING: Doubling, A24: Uint, BASE: Uint, ORDER: Uint, SCALAR_BITS: usize);
    forward!(C: COFACTOR_BITS: usize, EDWARDS: EdwardsForm, MU: MuTable);
}

impl<C: WeierstrassCurve> WeierstrassCurve for Recorded<C> {
    type Prime = Recorded<C::Prime>;

    forward!(C: A: i64, B: Uint, BASE_X: Uint, BASE_Y: Uint, ORDER: Uint);
    forward!(C: ENDOMORPHISM: Endomorphism, ISOMORPHISM: Uint, SHARES_POINT: bool);
}
