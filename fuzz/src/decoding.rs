//! Raw keys against the model. Key files must not panic, and a key that was read must survive
//! every format.

use ladderdh::{AnyPublicKey, AnySecretKey, Curve, Error, FormatError, PublicKey, SecretKey};

use crate::oracle::Oracle;

type Reader<K> = fn(&str) -> Result<K, Error>;

/// The readers and writers, which both kinds of key have under the same names.
trait Key: Sized {
    const READERS: [Reader<Self>; 2];

    fn read(file: &[u8]) -> Result<Self, Error>;
    /// The first key that `from_der`, `from_pem` or `from_jwk` gives.
    fn read_strictly(file: &[u8]) -> Option<Self>;
    /// Through the `Any…` twin, which finds the curve in the file.
    fn read_as_any(file: &[u8]) -> Result<Self, Error>;
    fn bytes(&self) -> &[u8];
    /// DER, PEM and JWK.
    fn files(&self) -> [Result<Vec<u8>, Error>; 3];
    /// Hex and base64, in the order of `READERS`.
    fn texts(&self) -> [String; 2];
}

macro_rules! key {
    ($key:ident, $any:ident) => {
        impl<C: Curve> Key for $key<C> {
            const READERS: [Reader<Self>; 2] = [Self::from_hex, Self::from_base64];

            fn read(file: &[u8]) -> Result<Self, Error> {
                Self::parse(file)
            }

            fn read_strictly(file: &[u8]) -> Option<Self> {
                let text = str::from_utf8(file).unwrap_or_default();
                Self::from_der(file).or(Self::from_pem(text)).or(Self::from_jwk(text)).ok()
            }

            fn read_as_any(file: &[u8]) -> Result<Self, Error> {
                $any::parse(file)?.try_into()
            }

            fn bytes(&self) -> &[u8] {
                self.as_bytes()
            }

            fn files(&self) -> [Result<Vec<u8>, Error>; 3] {
                [self.to_der().map(copy), self.to_pem().map(copy), self.to_jwk().map(copy)]
            }

            fn texts(&self) -> [String; 2] {
                [self.to_hex().as_str().into(), self.to_base64().as_str().into()]
            }
        }
    };
}

key!(SecretKey, AnySecretKey);
key!(PublicKey, AnyPublicKey);

fn copy(written: impl AsRef<[u8]>) -> Vec<u8> {
    written.as_ref().to_vec()
}

pub fn check<C: Curve, O: Oracle>(data: &[u8]) {
    let oracle = O::of::<C>();
    let secret = |bytes: &[u8]| oracle.is_secret(bytes).then(|| bytes.to_vec());
    check_key(data, SecretKey::<C>::from_bytes(data), secret);
    check_key(data, PublicKey::<C>::from_bytes(data), |bytes| oracle.decode_public(bytes));
}

/// `raw` is what `from_bytes` made of `data`, and `decode` is the model's version of that.
fn check_key<K: Key>(
    data: &[u8],
    raw: Result<K, Error>,
    decode: impl Fn(&[u8]) -> Option<Vec<u8>>,
) {
    let expected = decode(data);
    assert_eq!(raw.as_ref().ok().map(K::bytes), expected.as_deref(), "from_bytes");
    let from_hex = K::READERS[0](&hex::encode(data));
    assert_eq!(from_hex.as_ref().ok().map(K::bytes), expected.as_deref(), "from_hex");

    for key in K::read_strictly(data).into_iter().chain(K::read_as_any(data)) {
        assert_eq!(K::read(data).unwrap().bytes(), key.bytes(), "the readers disagree");
    }

    let from_text =
        str::from_utf8(data).into_iter().flat_map(|text| K::READERS.map(|read| read(text)));
    for result in from_text.chain([raw, K::read(data)]) {
        match result {
            Ok(key) => {
                assert_eq!(decode(key.bytes()).as_deref(), Some(key.bytes()), "a bad key was read");
                round_trips(&key);
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}

fn round_trips<K: Key>(key: &K) {
    for file in key.files() {
        match file {
            Ok(file) => {
                for read in
                    [K::read(&file).ok(), K::read_strictly(&file), K::read_as_any(&file).ok()]
                {
                    assert_eq!(read.unwrap().bytes(), key.bytes());
                }
            }
            Err(error) => assert!(matches!(error, Error::Format(FormatError::NoIdentifier { .. }))),
        }
    }
    let texts = key.texts();
    for (text, read) in texts.iter().zip(K::READERS) {
        assert_eq!(read(text).unwrap().bytes(), key.bytes());
        // To `parse`, base64 that has only hex digits is hex, and a SEQUENCE may be a key file.
        let is_hex = text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_sequence = key.bytes()[..2] == [0x30, key.bytes().len() as u8 - 2];
        if (*text == texts[0] || !is_hex) && !is_sequence {
            assert_eq!(K::read(text.as_bytes()).unwrap().bytes(), key.bytes());
        }
    }
}

pub fn check_uncompressed<C: Curve>(
    data: &[u8],
    from_uncompressed: fn(&[u8]) -> Result<PublicKey<C>, Error>,
) {
    let expected = PublicKey::from_bytes(data).ok().filter(|_| data.len() == C::PUBLIC_LEN);
    assert_eq!(from_uncompressed(data).ok(), expected);
}

/// A secret or a public key, in one of the forms that the library writes.
pub fn written_key<C: Curve>(seed: u32) -> Vec<u8> {
    fn forms(key: &impl Key) -> impl Iterator<Item = Vec<u8>> {
        let files = key.files().into_iter().flatten();
        files.chain(key.texts().map(String::into_bytes)).chain([key.bytes().to_vec()])
    }

    let mut stream = (1..).map(|i: u32| (seed | 1).wrapping_pow(i).to_be_bytes()[0] ^ i as u8);
    let fill = |bytes: &mut [u8]| bytes.fill_with(|| stream.next().unwrap());
    let secret = SecretKey::<C>::generate_with(fill).unwrap();
    let public = secret.public_key();
    let mut all = Vec::from_iter(forms(&secret).chain(forms(&public)));
    if C::PUBLIC_LEN > C::SHARED_LEN {
        // Mutation hardly ever finds a compressed point.
        let (x, y) = public.as_bytes()[1..].split_at(C::SHARED_LEN);
        all.push([&[2 + y[y.len() - 1] % 2], x].concat());
    }
    all.swap_remove(seed as usize % all.len())
}
