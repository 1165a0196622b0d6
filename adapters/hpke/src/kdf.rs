//! A KEM's own use of HKDF: RFC 9180, section 4. It leaves its state on the stack, for the caller
//! to wipe.

use hkdf::{Hkdf, HkdfExtract};

use crate::parameters::Parameters;

const VERSION: &[u8] = b"HPKE-v1";
const SUITE: &[u8] = b"KEM";

/// The result of `LabeledExtract`, with an empty salt.
pub struct Extracted<K: Parameters>(Hkdf<K::Hash>);

impl<K: Parameters> Extracted<K> {
    /// The keying material is the two parts of `ikm`, joined.
    pub fn new(label: &[u8], ikm: [&[u8]; 2]) -> Self {
        let mut extract = HkdfExtract::<K::Hash>::new(None);
        for part in [VERSION, SUITE, &K::ID.to_be_bytes(), label, ikm[0], ikm[1]] {
            extract.input_ikm(part);
        }
        Self(extract.finalize().1)
    }

    /// `LabeledExpand`, with the three parts of `info` joined.
    pub fn expand(&self, label: &[u8], info: [&[u8]; 3], output: &mut [u8]) {
        let (len, id) = ((output.len() as u16).to_be_bytes(), K::ID.to_be_bytes());
        let parts = [&len, VERSION, SUITE, &id, label, info[0], info[1], info[2]];
        self.0.expand_multi_info(&parts, output).expect("a key is far below HKDF's limit");
    }
}
