//! RFC 9180's vectors, by Barnes, Bhargavan, Lipp and Wood: its appendix A, and for X448 the file
//! `test-vectors.json` that it cites. Of each we keep the first ciphertext.

use hpke::aead::{Aead, AesGcm128, AesGcm256};
use hpke::kdf::{HkdfSha256, HkdfSha512, Kdf};
use hpke::{Deserializable, Serializable};
use ladderdh_hpke::*;

use crate::common::{AAD, INFO, Mode, PLAINTEXT, Replay};

struct Vector {
    mode: Mode,
    ikm_e: &'static str,
    ikm_r: &'static str,
    ikm_s: &'static str,
    sk_r: &'static str,
    enc: &'static str,
    ct: &'static str,
}

fn check<A: Aead, F: Kdf, K: DhKem>(vector: Vector) {
    let Vector { mode, ikm_e, ikm_r, ikm_s, sk_r, enc, ct } = vector;
    let [ikm_e, ikm_r, ikm_s, sk_r, enc, ct] =
        [ikm_e, ikm_r, ikm_s, sk_r, enc, ct].map(|digits| hex::decode(digits).unwrap());
    let ((private, public), sender) = (K::derive_keypair(&ikm_r), K::derive_keypair(&ikm_s));
    assert_eq!(PrivateKey::from_bytes(&sk_r).as_ref(), Ok(&private));

    for public in [public.prepared(), public] {
        let (mode, mut random) = (mode.sending::<K>(&sender), Replay(&ikm_e));
        let sealed = hpke::single_shot_seal_with_rng::<A, F, K>(
            &mode,
            &public,
            INFO,
            PLAINTEXT,
            AAD,
            &mut random,
        );
        let (sent, ciphertext) = sealed.unwrap();
        assert_eq!((&sent.to_bytes()[..], &ciphertext), (&enc[..], &ct));
    }

    let (mode, sent) = (mode.receiving::<K>(&sender.1), EncappedKey::from_bytes(&enc).unwrap());
    let opened = hpke::single_shot_open::<A, F, K>(&mode, &private, &sent, INFO, &ct, AAD);
    assert_eq!(opened.unwrap(), PLAINTEXT);
    let messages = [Message { encapped_key: &enc, info: INFO, ciphertext: &ct, aad: AAD }];
    assert!(open_batch::<A, F, K>(&mode, &private, &messages).eq([Ok(PLAINTEXT.to_vec())]));
}

#[test]
fn x25519_base() {
    check::<AesGcm128, HkdfSha256, X25519HkdfSha256>(Vector {
        mode: Mode::Base,
        ikm_e: "7268600d403fce431561aef583ee1613527cff655c1343f29812e66706df3234",
        ikm_r: "6db9df30aa07dd42ee5e8181afdb977e538f5e1fec8a06223f33f7013e525037",
        ikm_s: "",
        sk_r: "4612c550263fc8ad58375df3f557aac531d26850903e55a9f23f21d8534e8ac8",
        enc: "37fda3567bdbd628e88668c3c8d7e97d1d1253b6d4ea6d44c150f741f1bf4431",
        ct: "f938558b5d72f1a23810b4be2ab4f84331acc02fc97babc53a52ae8218a355a96d8770ac83d07bea\
               87e13c512a",
    });
}

#[test]
fn x25519_auth_psk() {
    check::<AesGcm128, HkdfSha256, X25519HkdfSha256>(Vector {
        mode: Mode::AuthPsk,
        ikm_e: "4303619085a20ebcf18edd22782952b8a7161e1dbae6e46e143a52a96127cf84",
        ikm_r: "4b16221f3b269a88e207270b5e1de28cb01f847841b344b8314d6a622fe5ee90",
        ikm_s: "62f77dcf5df0dd7eac54eac9f654f426d4161ec850cc65c54f8b65d2e0b4e345",
        sk_r: "cb29a95649dc5656c2d054c1aa0d3df0493155e9d5da6d7e344ed8b6a64a9423",
        enc: "820818d3c23993492cc5623ab437a48a0a7ca3e9639c140fe1e33811eb844b7c",
        ct: "a84c64df1e11d8fd11450039d4fe64ff0c8a99fca0bd72c2d4c3e0400bc14a40f27e45e141a24001\
               697737533e",
    });
}

#[test]
fn p256_psk() {
    check::<AesGcm128, HkdfSha256, DhP256HkdfSha256>(Vector {
        mode: Mode::Psk,
        ikm_e: "2afa611d8b1a7b321c761b483b6a053579afa4f767450d3ad0f84a39fda587a6",
        ikm_r: "d42ef874c1913d9568c9405407c805baddaffd0898a00f1e84e154fa787b2429",
        ikm_s: "",
        sk_r: "438d8bcef33b89e0e9ae5eb0957c353c25a94584b0dd59c991372a75b43cb661",
        enc: "04305d35563527bce037773d79a13deabed0e8e7cde61eecee403496959e89e4d0ca701726696d14\
               85137ccb5341b3c1c7aaee90a4a02449725e744b1193b53b5f",
        ct: "90c4deb5b75318530194e4bb62f890b019b1397bbf9d0d6eb918890e1fb2be1ac2603193b60a49c2\
               126b75d0eb",
    });
}

#[test]
fn p256_auth() {
    check::<AesGcm128, HkdfSha256, DhP256HkdfSha256>(Vector {
        mode: Mode::Auth,
        ikm_e: "798d82a8d9ea19dbc7f2c6dfa54e8a6706f7cdc119db0813dacf8440ab37c857",
        ikm_r: "7bc93bde8890d1fb55220e7f3b0c107ae7e6eda35ca4040bb6651284bf0747ee",
        ikm_s: "874baa0dcf93595a24a45a7f042e0d22d368747daaa7e19f80a802af19204ba8",
        sk_r: "d929ab4be2e59f6954d6bedd93e638f02d4046cef21115b00cdda2acb2a4440e",
        enc: "042224f3ea800f7ec55c03f29fc9865f6ee27004f818fcbdc6dc68932c1e52e15b79e264a98f2c53\
               5ef06745f3d308624414153b22c7332bc1e691cb4af4d53454",
        ct: "82ffc8c44760db691a07c5627e5fc2c08e7a86979ee79b494a17cc3405446ac2bdb8f265db4a099e\
               d3289ffe19",
    });
}

#[test]
fn p521_auth_psk() {
    check::<AesGcm256, HkdfSha512, DhP521HkdfSha512>(Vector {
        mode: Mode::AuthPsk,
        ikm_e: "54272797b1fbc128a6967ff1fd606e0c67868f7762ce1421439cbc9e90ce1b28d566e6c2acbce712\
               e48eebf236696eb680849d6873e9959395b2931975d61d38bd6c",
        ikm_r: "3db434a8bc25b27eb0c590dc64997ab1378a99f52b2cb5a5a5b2fa540888f6c0f09794c654f44685\
               24e040e6b4eca2c9dcf229f908b9d318f960cc9e9baa92c5eee6",
        ikm_s: "65d523d9b37e1273eb25ad0527d3a7bd33f67208dd1666d9904c6bc04969ae5831a8b849e7ff6425\
               81f2c3e56be84609600d3c6bbdaded3f6989c37d2892b1e978d5",
        sk_r: "0053c0bc8c1db4e9e5c3e3158bfdd7fc716aef12db13c8515adf821dd692ba3ca53041029128ee19\
               c8556e345c4bcb840bb7fd789f97fe10f17f0e2c6c2528072843",
        enc: "04000a5096a6e6e002c83517b494bfc2e36bfb8632fae8068362852b70d0ff71e560b15aff96741e\
               cffb63d8ac3090c3769679009ac59a99a1feb4713c5f090fc0dbed01ad73c45d29d369e36744e9ed\
               37d12f80700c16d816485655169a5dd66e4ddf27f2acffe0f56f7f77ea2b473b4bf0518b975d9527\
               009a3d14e5a4957e3e8a9074f8",
        ct: "942a2a92e0817cf032ce61abccf4f3a7c5d21b794ed943227e07b7df2d6dd92c9b8a9371949e65cc\
               a262448ab7",
    });
}

#[test]
fn x448_base() {
    check::<AesGcm256, HkdfSha512, X448HkdfSha512>(Vector {
        mode: Mode::Base,
        ikm_e: "39ed47496020ec7c2afc214425fc6a15fb6f1e16759c2b066265b6624c84ed50ee6c3129d9ed7131\
               8b19a96e5c5cc6b27aca5e1ae9cdc7e0",
        ikm_r: "93e714430d3cb00e8e8a03dd820dcbcc7f0141f93c63a7dede2dfb152b5b23982a1a55f2d86dd9e0\
               f5a0f53b9c21605257ec1349d7f89e53",
        ikm_s: "",
        sk_r: "c4e72a57af1640806c01617b947ee6d1bbe5eb1a5b4616fb705a5d2ed30b7f4317365c504249750e\
               090805d44a2ddc2970172414a90a09e5",
        enc: "390f2971ca97d513915a2bc5aac0cb81b832d9424d2264eaa9e868d80862edd7918276883a8d0434\
               309e049408fec2340ae5799702f948d7",
        ct: "6a5ef0f8c88a17c6d26bee63b4468cd43360eb69804fb392d8c9b8eba2f9bd806726c7d99cb90730\
               22000ce41a",
    });
}

#[test]
fn x448_auth() {
    check::<AesGcm256, HkdfSha512, X448HkdfSha512>(Vector {
        mode: Mode::Auth,
        ikm_e: "594f4608f2570cdf34c7d4e015d89770f18671c42845f8a154f30931bf3ff08fe65e0eb8db330056\
               761fd1c604d3b227ad61df504955430f",
        ikm_r: "8ce253179fdbc6a04ad80fb469ef659b1623d3109dd85f3e163e019eeb02c9bdf88ca11891fdcbed\
               524d23dd93e54453085be5c57b961d5b",
        ikm_s: "ebe7654af94e48cbb67b7916da7ba665c577f262aa866f52a322a8a5c8d72c91aee94b2b77efb02b\
               cf6739fa09fc8e973d1954be7a9d3705",
        sk_r: "f3cbc1c35a482ce6b2ca5b326411de4c6a3dba2ab872012c220f54a0893919e5c3110f91cf96eee6\
               67312620e20fa637970d9cd12e564f03",
        enc: "92edc3d24df7517ef897b3f139d4f200d1b640894637c20203390b4cb8b7a2098d8e22a46630d21e\
               a6413fc788c4c29469407240f7cab9a5",
        ct: "f4946f817008cde92398ed079cd9ad910e9d415f9cba3590f78cc24516211d7a5c66f285a6c6d5cf\
               aaa5c02f92",
    });
}
