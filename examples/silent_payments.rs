//! Finds a wallet's silent payments (BIP 352) among a block's transactions.
//!
//! `cargo run --release --example silent_payments --features secp256k1`. A copy needs that feature,
//! and hex 0.4, secp256k1 0.33 and sha2 0.11. The secp256k1 crate adds the points.
//!
//! Whoever learns a hash or a tweak can link a payment to the wallet. They are yours to wipe.

use std::error::Error;

use hex::FromHex;
use ladderdh::{Secp256k1, SecretKey, batch};
use secp256k1::PublicKey as Point;
use sha2::{Digest, Sha256};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The label of the wallet's own change, which every scan must look for.
const CHANGE: u32 = 0;
/// The most outputs that one transaction may pay to one scan key.
const K_MAX: u32 = 2323;

/// As an index serves it.
struct Transaction {
    /// The sum of its input keys, times its input hash: 33 bytes, if the index is right.
    input_point: Vec<u8>,
    /// The x of each taproot output, spent or not: a missing one would hide those after it.
    outputs: Vec<[u8; 32]>,
}

/// The key that spends it is the sum of the spend key, `tweak`, and the `label_tweak` of any label.
struct Payment {
    transaction: usize,
    output: usize,
    tweak: SecretKey<Secp256k1>,
    label: Option<u32>,
}

struct Wallet {
    scan: SecretKey<Secp256k1>,
    /// The spend key, alone and with each label added.
    addresses: Vec<(Option<u32>, Point)>,
}

impl Wallet {
    /// Each label adds a point addition to every transaction's cost.
    fn new(scan: SecretKey<Secp256k1>, spend: Point, labels: &[u32]) -> Result<Self> {
        let mut addresses = vec![(None, spend)];
        for &label in [CHANGE].iter().chain(labels) {
            let offset = label_tweak(&scan, label)?.public_key();
            addresses.push((Some(label), spend.combine(&Point::from_slice(offset.as_bytes())?)?));
        }
        Ok(Self { scan, addresses })
    }

    /// Round k looks for output k of each transaction that had an output k - 1, in one batch.
    fn scan(&self, block: &[Transaction]) -> Vec<Payment> {
        let pairs = block.iter().map(|it| (&self.scan, batch::Encoded(&it.input_point)));
        // A bad entry gets an error in its own place, and is skipped.
        let shared = batch::diffie_hellman(pairs).enumerate();
        let mut open: Vec<_> = shared.filter_map(|(at, shared)| Some((at, shared.ok()?))).collect();

        let mut payments = Vec::new();
        for k in 0..K_MAX {
            let tweaked = open.into_iter().filter_map(|(at, shared)| {
                let tweak = tagged_hash("BIP0352/SharedSecret", shared.as_compressed_point(), k);
                Some((tweak.ok()?, (at, shared)))
            });
            let (tweaks, tried): (Vec<_>, Vec<_>) = tweaked.unzip();
            open = Vec::new();
            let offsets = batch::public_keys(&tweaks);
            for ((offset, tweak), (transaction, shared)) in offsets.zip(&tweaks).zip(tried) {
                if let Some((output, label)) = self.find(offset.as_bytes(), &block[transaction]) {
                    payments.push(Payment { transaction, output, tweak: tweak.clone(), label });
                    open.push((transaction, shared));
                }
            }
            if open.is_empty() {
                break;
            }
        }
        payments
    }

    /// The first output that is one of the addresses plus `offset`, and that address's label.
    fn find(&self, offset: &[u8], transaction: &Transaction) -> Option<(usize, Option<u32>)> {
        let offset = Point::from_slice(offset).ok()?;
        let matches = self.addresses.iter().filter_map(|(label, address)| {
            let point = address.combine(&offset).ok()?.serialize();
            Some((transaction.outputs.iter().position(|x| x[..] == point[1..])?, *label))
        });
        matches.min()
    }
}

fn label_tweak(scan: &SecretKey<Secp256k1>, label: u32) -> Result<SecretKey<Secp256k1>> {
    tagged_hash("BIP0352/Label", scan.as_bytes(), label)
}

fn tagged_hash(tag: &str, bytes: &[u8], number: u32) -> Result<SecretKey<Secp256k1>> {
    let tag = Sha256::digest(tag);
    let hash = Sha256::new().chain_update(tag).chain_update(tag).chain_update(bytes);
    Ok(SecretKey::from_bytes(&hash.chain_update(number.to_be_bytes()).finalize())?)
}

/// The receiver of the BIP's test vectors, and two of its transactions, with a bad entry between.
fn sample() -> Result<(Wallet, [Transaction; 3])> {
    let scan = hex::decode("0f694e068028a717f8af6b9411f9a133dd3565258714cc226594b34db90c1f2c")?;
    let spend = "025cc9856d6f8375350e123978daac200c260cb5b5ae83106cab90484dcd8fcf36".parse()?;
    let transaction = |input_point, output| -> Result<_> {
        let outputs = vec![FromHex::from_hex(output)?];
        Ok(Transaction { input_point: hex::decode(input_point)?, outputs })
    };
    let block = [
        transaction(
            "024ac253c216532e961988e2a8ce266a447c894c781e52ef6cee902361db960004",
            "3e9fce73d4e77a4809908e3c3a2e54ee147b9312dc5044a193d1fc85de46e3c1",
        )?,
        Transaction { input_point: vec![0; 33], outputs: vec![[1; 32]] },
        transaction(
            "0314bec14463d6c0181083d607fecfba67bb83f95915f6f247975ec566d5642ee8",
            "d014d4860f67d607d60b1af70e0ee236b99658b61bb769832acbbe87c374439a",
        )?,
    ];
    Ok((Wallet::new(SecretKey::from_bytes(&scan)?, spend, &[2])?, block))
}

fn main() -> Result<()> {
    let (wallet, block) = sample()?;
    for Payment { transaction, output, tweak, label } in wallet.scan(&block) {
        println!("Output {output} of transaction {transaction}: label {label:?}, tweak {tweak:?}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use secp256k1::Scalar;

    use super::*;

    fn places(payments: &[Payment]) -> Vec<(usize, usize, Option<u32>)> {
        payments.iter().map(|it| (it.transaction, it.output, it.label)).collect()
    }

    fn key(seed: u8) -> secp256k1::SecretKey {
        secp256k1::SecretKey::from_secret_bytes([seed; 32]).unwrap()
    }

    fn scalar(key: &SecretKey<Secp256k1>) -> Scalar {
        Scalar::from_be_bytes(*key.as_array()).unwrap()
    }

    fn wallet(labels: &[u32]) -> Result<Wallet> {
        Wallet::new(SecretKey::from_bytes(&[1; 32])?, Point::from_secret_key(&key(2)), labels)
    }

    /// The sender's side, on libsecp256k1. The outputs come last k first, after one to a stranger.
    fn pay(wallet: &Wallet, input: u8, labels: &[Option<u32>]) -> Result<Transaction> {
        let shared = Point::from_secret_key(&key(1)).mul_tweak(&key(input).into())?.serialize();
        let mut outputs = vec![[9; 32]];
        for (k, label) in labels.iter().enumerate().rev() {
            let tweak = tagged_hash("BIP0352/SharedSecret", &shared, k as u32)?;
            let mut point = Point::from_secret_key(&key(2)).add_exp_tweak(&scalar(&tweak))?;
            if let Some(label) = *label {
                point = point.add_exp_tweak(&scalar(&label_tweak(&wallet.scan, label)?))?;
            }
            outputs.push(point.serialize()[1..].try_into()?);
        }
        let input_point = Point::from_secret_key(&key(input)).serialize().into();
        Ok(Transaction { input_point, outputs })
    }

    #[test]
    fn it_finds_the_outputs_of_the_bip() -> Result<()> {
        let (wallet, block) = sample()?;
        assert_eq!(places(&wallet.scan(&block)), [(0, 0, None), (2, 0, Some(2))]);
        Ok(())
    }

    #[test]
    fn it_finds_every_output_and_the_change_past_bad_entries() -> Result<()> {
        let wallet = wallet(&[7])?;
        let block = [
            Transaction { input_point: vec![], outputs: vec![[1; 32]] },
            pay(&wallet, 3, &[None, Some(CHANGE), Some(7), None])?,
            Transaction { input_point: vec![0xff; 33], outputs: vec![] },
            pay(&wallet, 4, &[])?,
            pay(&wallet, 5, &[Some(CHANGE)])?,
        ];
        let payments = wallet.scan(&block);
        assert_eq!(
            places(&payments),
            [(1, 4, None), (4, 1, Some(0)), (1, 3, Some(0)), (1, 2, Some(7)), (1, 1, None)]
        );
        for Payment { transaction, output, tweak, label } in payments {
            let mut spender = key(2).add_tweak(&scalar(&tweak))?;
            if let Some(label) = label {
                spender = spender.add_tweak(&scalar(&label_tweak(&wallet.scan, label)?))?;
            }
            let x = &Point::from_secret_key(&spender).serialize()[1..];
            assert_eq!(x, block[transaction].outputs[output]);
        }
        Ok(())
    }

    #[test]
    fn it_stops_at_the_limit() -> Result<()> {
        let wallet = wallet(&[])?;
        assert_eq!(wallet.scan(&[pay(&wallet, 3, &[None; 2324])?]).len(), 2323);
        Ok(())
    }
}
