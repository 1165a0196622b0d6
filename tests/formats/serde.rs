//! Public keys through a text format and a binary one.

use ladderdh::{Curve, PublicKey};

use crate::samples::*;

test_curves!(all: hex_in_text_and_bytes_in_binary, a_wrong_length_is_refused);
test_curves!(sec1: points_are_checked);

fn from_json<C: Curve>(bytes: &[u8]) -> Result<PublicKey<C>, String> {
    let digits = base16ct::upper::encode_string(bytes);
    serde_json::from_value(digits.into()).map_err(|error| error.to_string())
}

fn hex_in_text_and_bytes_in_binary<C: Curve>() {
    let key = public::<C>(0);
    let json = serde_json::to_string(&key).unwrap();
    assert_eq!(json, format!("\"{}\"", key.to_hex()));
    assert_eq!(serde_json::from_str::<PublicKey<C>>(&json).unwrap(), key);
    let not_hex = serde_json::from_value::<PublicKey<C>>(key.to_base64().into());
    assert!(not_hex.unwrap_err().to_string().contains("not hex"));

    let binary = postcard::to_stdvec(&key).unwrap();
    assert_eq!(binary, postcard::to_stdvec(key.as_bytes()).unwrap());
    assert_eq!(postcard::from_bytes(&binary), Ok(key));
}

fn a_wrong_length_is_refused<C: Curve>() {
    for len in [0, C::PUBLIC_LEN - 1, C::PUBLIC_LEN + 1, 1000] {
        let bytes = vec![4; len];
        let error = from_json::<C>(&bytes).unwrap_err();
        assert!(error.contains(C::NAME) && error.contains(&format!(" {len}")), "{error}");
        let binary = postcard::to_stdvec(&bytes).unwrap();
        assert!(postcard::from_bytes::<PublicKey<C>>(&binary).is_err());
    }
}

fn points_are_checked<C: Curve>() {
    let mut point = public::<C>(0).as_bytes().to_vec();
    assert_eq!(from_json(&compressed(&point)), Ok(public::<C>(0)));
    point[5] ^= 1;
    let cause = PublicKey::<C>::from_bytes(&point).unwrap_err().to_string();
    assert_eq!(from_json::<C>(&point), Err(cause));
}
