//! Published test vectors.

use ladderdh::Curve;

use crate::cases::{self, Exchange, KeyPair};

struct Vector {
    curve: &'static str,
    source: &'static str,
    secret: &'static str,
    /// The secret's public key, or empty.
    public: &'static str,
    peer: &'static str,
    shared: &'static str,
}

pub fn published_vectors<C: Curve>() {
    let bytes = |digits| hex::decode(digits).unwrap();
    let (mut exchanges, mut key_pairs) = (Vec::new(), Vec::new());
    for vector in VECTORS.iter().filter(|vector| vector.curve == C::NAME) {
        let (kind, secret) = (vector.source, bytes(vector.secret));
        if !vector.public.is_empty() {
            key_pairs.push(KeyPair { kind, secret: secret.clone(), public: bytes(vector.public) });
        }
        let (peer, shared) = (bytes(vector.peer), Some(bytes(vector.shared)));
        exchanges.push(Exchange { kind, secret, peer, shared });
    }
    cases::check_exchanges::<C>(&exchanges);
    cases::check_key_pairs::<C>(&key_pairs);
}

const VECTORS: &[Vector] = &[
    Vector {
        curve: "X25519",
        source: "RFC 7748, 5.2",
        secret: "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
        public: "",
        peer: "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
        shared: "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
    },
    Vector {
        curve: "X25519",
        source: "RFC 7748, 5.2",
        secret: "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
        public: "",
        peer: "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
        shared: "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
    },
    Vector {
        curve: "X25519",
        source: "RFC 7748, 6.1",
        secret: "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a",
        public: "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a",
        peer: "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f",
        shared: "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
    },
    Vector {
        curve: "X448",
        source: "RFC 7748, 5.2",
        secret: "3d262fddf9ec8e88495266fea19a34d28882acef045104d0d1aae121\
                 700a779c984c24f8cdd78fbff44943eba368f54b29259a4f1c600ad3",
        public: "",
        peer: "06fce640fa3487bfda5f6cf2d5263f8aad88334cbd07437f020f08f9\
               814dc031ddbdc38c19c6da2583fa5429db94ada18aa7a7fb4ef8a086",
        shared: "ce3e4ff95a60dc6697da1db1d85e6afbdf79b50a2412d7546d5f239f\
                 e14fbaadeb445fc66a01b0779d98223961111e21766282f73dd96b6f",
    },
    Vector {
        curve: "X448",
        source: "RFC 7748, 5.2",
        secret: "203d494428b8399352665ddca42f9de8fef600908e0d461cb021f8c5\
                 38345dd77c3e4806e25f46d3315c44e0a5b4371282dd2c8d5be3095f",
        public: "",
        peer: "0fbcc2f993cd56d3305b0b7d9e55d4c1a8fb5dbb52f8e9a1e9b6201b\
               165d015894e56c4d3570bee52fe205e28a78b91cdfbde71ce8d157db",
        shared: "884a02576239ff7a2f2f63b2db6a9ff37047ac13568e1e30fe63c4a7\
                 ad1b3ee3a5700df34321d62077e63633c575c1c954514e99da7c179d",
    },
    Vector {
        curve: "X448",
        source: "RFC 7748, 6.2",
        secret: "9a8f4925d1519f5775cf46b04b5800d4ee9ee8bae8bc5565d498c28d\
                 d9c9baf574a9419744897391006382a6f127ab1d9ac2d8c0a598726b",
        public: "9b08f7cc31b7e3e67d22d5aea121074a273bd2b83de09c63faa73d2c\
                 22c5d9bbc836647241d953d40c5b12da88120d53177f80e532c41fa0",
        peer: "3eb7a829b0cd20f5bcfc0b599b6feccf6da4627107bdb0d4f345b430\
               27d8b972fc3e34fb4232a13ca706dcb57aec3dae07bdc1c67bf33609",
        shared: "07fff4181ac6cc95ec1c16a94a0f74d12da232ce40a77552281d282b\
                 b60c0b56fd2464c335543936521c24403085d59a449a5037514a879d",
    },
    Vector {
        curve: "X41417",
        source: "seb-m/curve41417.rs; the peer is the base point",
        secret: "75477721f3a25f894b1d9601f5cb7b16c9919533c62f549a4a8c\
                 4c1bd3efd32d5954cc76a24f0187413e97418d5b15f2714b7197",
        public: "ce7576439e5505276992c0474f305752361ad87520b220b956b6\
                 a104e71faa23c18cc14000186fdd79266718a907112184b8d71c",
        peer: "0e7cf0c1071f7cf0c1071f7cf0c1071f7cf0c1071f7cf0c1071f\
               7cf0c1071f7cf0c1071f7cf0c1071f7cf0c1071f7cf0c1071f3c",
        shared: "ce7576439e5505276992c0474f305752361ad87520b220b956b6\
                 a104e71faa23c18cc14000186fdd79266718a907112184b8d71c",
    },
    Vector {
        curve: "P-192",
        source: "RFC 5114, A.4",
        secret: "323fa3169d8e9c6593f59476bc142000ab5be0e249c43426",
        public: "04cd46489ecfd6c105e7b3d32566e2b122e249abaadd870612\
                 68887b4877df51dd4dc3d6fd11f0a26f8fd3844317916e9a",
        peer: "04519a121680e0045466ba21df2eee47f5973b500577ef13d5\
               ff613ab4d64cee3a20875bdb10f953f6b30ca072c60aa57f",
        shared: "ad420182633f8526bfe954acda376f05e5ff4f837f54febe",
    },
    Vector {
        curve: "P-192",
        source: "NIST CAVS 14.1, ECC CDH primitive, count 0",
        secret: "f17d3fea367b74d340851ca4270dcb24c271f445bed9d527",
        public: "",
        peer: "0442ea6dd9969dd2a61fea1aac7f8e98edcc896c6e55857cc0\
               dfbe5d7c61fac88b11811bde328e8a0d12bf01a9d204b523",
        shared: "803d8ab2e5b6e6fca715737c3a82f7ce3c783124f6d51cd0",
    },
    Vector {
        curve: "P-224",
        source: "RFC 5114, A.5",
        secret: "b558eb6c288da707bbb4f8fbae2ab9e9cb62e3bc5c7573e22e26d37f",
        public: "0449dfef309f81488c304cff5ab3ee5a2154367dc7833150e0a51f3eeb\
                 4f2b5ee45762c4f654c1a0c67f54cf88b016b51bce3d7c228d57adb4",
        peer: "046b3ac96a8d0cde6a5599be8032edf10c162d0a8ad219506dcd42a207\
               d491be99c213a7d1ca3706debfe305f361afcbb33e2609c8b1618ad5",
        shared: "52272f50f46f4edc9151569092f46df2d96ecc3b6dc1714a4ea949fa",
    },
    Vector {
        curve: "P-224",
        source: "NIST CAVS 14.1, ECC CDH primitive, count 0",
        secret: "8346a60fc6f293ca5a0d2af68ba71d1dd389e5e40837942df3e43cbd",
        public: "",
        peer: "04af33cd0629bc7e996320a3f40368f74de8704fa37b8fab69abaae280\
               882092ccbba7930f419a8a4f9bb16978bbc3838729992559a6f2e2d7",
        shared: "7d96f9a3bd3c05cf5cc37feb8b9d5209d5c2597464dec3e9983743e8",
    },
    Vector {
        curve: "P-256",
        source: "RFC 5114, A.6",
        secret: "814264145f2f56f2e96a8e337a1284993faf432a5abce59e867b7291d507a3af",
        public: "042af502f3be8952f2c9b5a8d4160d09e97165be50bc42ae4a5e8d3b4ba83aeb15\
                 eb0faf4ca986c4d38681a0f9872d79d56795bd4bff6e6de3c0f5015ece5efd85",
        peer: "04b120de4aa36492795346e8de6c2c8646ae06aaea279fa775b3ab0715f6ce51b0\
               9f1b7eece20d7b5ed8ec685fa3f071d83727027092a8411385c34dde5708b2b6",
        shared: "dd0f5396219d1ea393310412d19a08f1f5811e9dc8ec8eea7f80d21c820c2788",
    },
    Vector {
        curve: "P-256",
        source: "RFC 5903, 8.1",
        secret: "c88f01f510d9ac3f70a292daa2316de544e9aab8afe84049c62a9c57862d1433",
        public: "04dad0b65394221cf9b051e1feca5787d098dfe637fc90b9ef945d0c3772581180\
                 5271a0461cdb8252d61f1c456fa3e59ab1f45b33accf5f58389e0577b8990bb3",
        peer: "04d12dfb5289c8d4f81208b70270398c342296970a0bccb74c736fc7554494bf63\
               56fbf3ca366cc23e8157854c13c58d6aac23f046ada30f8353e74f33039872ab",
        shared: "d6840f6b42f6edafd13116e0e12565202fef8e9ece7dce03812464d04b9442de",
    },
    Vector {
        curve: "P-256",
        source: "NIST CAVS 14.1, ECC CDH primitive, count 0",
        secret: "7d7dc5f71eb29ddaf80d6214632eeae03d9058af1fb6d22ed80badb62bc1a534",
        public: "",
        peer: "04700c48f77f56584c5cc632ca65640db91b6bacce3a4df6b42ce7cc838833d287\
               db71e509e3fd9b060ddb20ba5c51dcc5948d46fbf640dfe0441782cab85fa4ac",
        shared: "46fc62106420ff012e54a434fbdd2d25ccc5852060561e68040dd7778997bd7b",
    },
    Vector {
        curve: "P-384",
        source: "RFC 5114, A.7",
        secret: "d27335ea71664af244dd14e9fd1260715dfd8a7965571c48\
                 d709ee7a7962a156d706a90cbcb5df2986f05feadb9376f1",
        public: "04793148f1787634d5da4c6d9074417d05e057ab62f82054d10ee6b0403d627954\
                 7e6a8ea9d1fd77427d016fe27a8b8c66c6c41294331d23e6f480f4fb4cd40504c9\
                 47392e94f4c3f06b8f398bb29e42368f7a685923de3b67baced214a1a1d128",
        peer: "045cd42ab9c41b5347f74b8d4efb708b3d5b36db65915359b44abc17647b6b9999\
               789d72a84865ae2f223f12b5a1abc120e171458feaa939aaa3a8bfac46b404bd8f\
               6d5b348c0fa4d80ceca16356ca933240bde8723415a8ece035b0edf36755de",
        shared: "5ea1fc4af7256d2055981b110575e0a8cae53160137d904c\
                 59d926eb1b8456e427aa8a4540884c37de159a58028abc0e",
    },
    Vector {
        curve: "P-384",
        source: "RFC 5903, 8.2",
        secret: "099f3c7034d4a2c699884d73a375a67f7624ef7c6b3c0f16\
                 0647b67414dce655e35b538041e649ee3faef896783ab194",
        public: "04667842d7d180ac2cde6f74f37551f55755c7645c20ef73e31634fe72b4c55ee6\
                 de3ac808acb4bdb4c88732aee95f41aa9482ed1fc0eeb9cafc4984625ccfc23f65\
                 032149e0e144ada024181535a0f38eeb9fcff3c2c947dae69b4c634573a81c",
        peer: "04e558dbef53eecde3d3fccfc1aea08a89a987475d12fd950d83cfa41732bc509d\
               0d1ac43a0336def96fda41d0774a3571dcfbec7aacf3196472169e838430367f66\
               eebe3c6e70c416dd5f0c68759dd1fff83fa40142209dff5eaad96db9e6386c",
        shared: "11187331c279962d93d604243fd592cb9d0a926f422e4718\
                 7521287e7156c5c4d603135569b9e9d09cf5d4a270f59746",
    },
    Vector {
        curve: "P-384",
        source: "NIST CAVS 14.1, ECC CDH primitive, count 0",
        secret: "3cc3122a68f0d95027ad38c067916ba0eb8c38894d22e1b1\
                 5618b6818a661774ad463b205da88cf699ab4d43c9cf98a1",
        public: "",
        peer: "04a7c76b970c3b5fe8b05d2838ae04ab47697b9eaf52e764592efda27fe7513272\
               734466b400091adbf2d68c58e0c50066ac68f19f2e1cb879aed43a9969b91a0839\
               c4c38a49749b661efedf243451915ed0905a32b060992b468c64766fc8437a",
        shared: "5f9d29dc5e31a163060356213669c8ce132e22f57c9a04f4\
                 0ba7fcead493b457e5621e766c40a2e3d4d6a04b25e533f1",
    },
    Vector {
        curve: "P-521",
        source: "RFC 5114, A.8",
        secret: "0113f82da825735e3d97276683b2b74277bad27335ea71664af2430cc4f33459b9\
                 669ee78b3ffb9b8683015d344dcbfef6fb9af4c6c470be254516cd3c1a1fb47362",
        public: "0401ebb34dd75721abf8adc9dbed17889cbb9765d90a7c60f2cef007bb0f2b26e148\
                 81fd4442e689d61cb2dd046ee30e3ffd20f9a45bbdf6413d583a2dbf59924fd35c00\
                 f6b632d194c0388e22d8437e558c552ae195adfd153f92d74908351b2f8c4eda94ed\
                 b0916d1b53c020b5eecaed1a5fc38a233e4830587bb2ee3489b3b42a5a86a4",
        peer: "04010ebfafc6e85e08d24bfffcc1a4511db0e634beeb1b6dec8c5939ae44766201af\
               6200430ba97c8ac6a0e9f08b33ce7e9feeb5ba4ee5e0d81510c24295b8a08d023500\
               a4a6ec300df9e257b0372b5e7abfef093436719a77887ebb0b18cf8099b9f4212b6e\
               30a1419c18e029d36863cc9d448f4dba4d2a0e60711be572915fbd4fef2695",
        shared: "00cdea89621cfa46b132f9e4cfe2261cde2d4368eb5656634c7cc98c7a00cde54e\
                 d1866a0dd3e6126c9d2f845daff82ceb1da08f5d87521bb0ebeca77911169c20cc",
    },
    Vector {
        curve: "P-521",
        source: "RFC 5903, 8.3",
        secret: "0037ade9319a89f4dabdb3ef411aaccca5123c61acab57b5393dce47608172a095\
                 aa85a30fe1c2952c6771d937ba9777f5957b2639bab072462f68c27a57382d4a52",
        public: "040015417e84dbf28c0ad3c278713349dc7df153c897a1891bd98bab4357c9ecbee1\
                 e3bf42e00b8e380aeae57c2d107564941885942af5a7f4601723c4195d176ced3e01\
                 7cae20b6641d2eeb695786d8c946146239d099e18e1d5a514c739d7cb4a10ad8a788\
                 015ac405d7799dc75e7b7d5b6cf2261a6a7f1507438bf01beb6ca3926f9582",
        peer: "0400d0b3975ac4b799f5bea16d5e13e9af971d5e9b984c9f39728b5e5739735a219b\
               97c356436adc6e95bb0352f6be64a6c2912d4ef2d0433ced2b6171640012d9460f01\
               5c68226383956e3bd066e797b623c27ce0eac2f551a10c2c724d9852077b87220b65\
               36c5c408a1d2aebb8e86d678ae49cb57091f4732296579ab44fcd17f0fc56a",
        shared: "01144c7d79ae6956bc8edb8e7c787c4521cb086fa64407f97894e5e6b2d79b04d1\
                 427e73ca4baa240a34786859810c06b3c715a3a8cc3151f2bee417996d19f3ddea",
    },
    Vector {
        curve: "P-521",
        source: "NIST CAVS 14.1, ECC CDH primitive, count 0",
        secret: "017eecc07ab4b329068fba65e56a1f8890aa935e57134ae0ffcce802735151f4ea\
                 c6564f6ee9974c5e6887a1fefee5743ae2241bfeb95d5ce31ddcb6f9edb4d6fc47",
        public: "",
        peer: "0400685a48e86c79f0f0875f7bc18d25eb5fc8c0b07e5da4f4370f3a949034085433\
               4b1e1b87fa395464c60626124a4e70d0f785601d37c09870ebf176666877a2046d01\
               ba52c56fc8776d9e8f5db4f0cc27636d0b741bbe05400697942e80b739884a83bde9\
               9e0f6716939e632bc8986fa18dccd443a348b6c3e522497955a4f3c302f676",
        shared: "005fc70477c3e63bc3954bd0df3ea0d1f41ee21746ed95fc5e1fdf90930d5e1366\
                 72d72cc770742d1711c3c3a4c334a0ad9759436a4d3c5bf6e74b9578fac148c831",
    },
    Vector {
        curve: "secp256k1",
        source: "NIP-44's example, whose keys are 1 and 2",
        secret: "0000000000000000000000000000000000000000000000000000000000000001",
        public: "0479be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798\
                 483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8",
        peer: "02c6047f9441ed7d6d3045406e95c07cd85c778e4b8cef3ca7abac09b95c709ee5",
        shared: "c6047f9441ed7d6d3045406e95c07cd85c778e4b8cef3ca7abac09b95c709ee5",
    },
    Vector {
        curve: "secp256k1",
        source: "BIP 352, the receiver of \"Simple send: two inputs\"",
        secret: "0f694e068028a717f8af6b9411f9a133dd3565258714cc226594b34db90c1f2c",
        public: "",
        peer: "024ac253c216532e961988e2a8ce266a447c894c781e52ef6cee902361db960004",
        shared: "8158aff7d61ea66b2fa7f555bc3c5937d1debbde16423d630f9aa7943e14d80d",
    },
];

#[test]
fn curves_have_their_names_and_lengths() {
    fn facts<C: Curve>() -> (&'static str, usize, usize, usize) {
        (C::NAME, C::SECRET_LEN, C::PUBLIC_LEN, C::SHARED_LEN)
    }
    // Not from the list of curves, which is what this checks.
    assert_eq!(
        each_curve!(C => facts::<C>()),
        [
            ("X25519", 32, 32, 32),
            ("X448", 56, 56, 56),
            ("X41417", 52, 52, 52),
            ("P-192", 24, 49, 24),
            ("P-224", 28, 57, 28),
            ("P-256", 32, 65, 32),
            ("P-384", 48, 97, 48),
            ("P-521", 66, 133, 66),
            ("secp256k1", 32, 65, 32),
        ]
    );
}
