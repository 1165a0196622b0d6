//! A file as people really save it gives the same key.

use ladderdh::{Curve, PublicKey, SecretKey, X25519};

use crate::samples::*;

test_curves!(all: any_text, escaped_text, hex_and_base64);
test_curves!(der: pem_layouts);

fn texts<C: Curve>() -> impl Iterator<Item = (String, Sample)> {
    let texts = samples::<C>().into_iter().filter(|sample| sample.format != Format::Der);
    texts.map(|sample| (String::from_utf8(sample.bytes.clone()).unwrap(), sample))
}

fn wrap(text: &str, width: usize, separator: &str) -> String {
    let lines = text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
    lines.collect::<Vec<_>>().join(separator)
}

fn any_text<C: Curve>() {
    for (text, sample) in texts::<C>() {
        let text = format!("{}\n", text.trim_end());
        let each_line = |before: &str, after: &str| {
            text.lines().map(|line| format!("{before}{line}{after}")).collect::<String>()
        };
        for file in [
            text.trim_end().to_owned(),
            each_line("", "\r\n"),
            each_line("", "\r"),
            text.replacen('\n', "\r\n  \n", 1),
            each_line("", "\r\r\n"),
            each_line("    ", " \t\n"),
            each_line("\t", "\n\n"),
            each_line("\u{a0}", "\u{200b}\n"),
            format!("\n\n{text}\n\n"),
            format!("\u{feff}{text}"),
            format!("{text}\0"),
            format!("'{}' \r\n", text.trim_end()),
            format!("\"{}\" \r\n", text.trim_end()),
            format!("{text:\n<0$}", u16::MAX.into()) + "\n",
        ] {
            sample.assert_same_key::<C>(file);
        }
        sample.assert_same_key::<C>([b"\xa0", text.as_bytes(), b"\x85"].concat());
        for mark in ["\u{feff}", ""] {
            let text = mark.to_owned() + &each_line(" \u{a0}\u{2003}", "\r\n");
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                sample
                    .assert_same_key::<C>(text.encode_utf16().flat_map(order).collect::<Vec<_>>());
            }
        }
    }
}

fn escaped_text<C: Curve>() {
    let in_json = |text: &str| serde_json::to_string(text).unwrap();
    for (text, sample) in texts::<C>() {
        let text = match sample.format {
            Format::Pem => text,
            Format::Jwk => text.replace(',', ",\n\t") + "\n",
            _ => wrap(&text, 20, "\n") + "\n",
        };
        let once = in_json(&text);
        for file in [
            once.clone(),
            once.trim_matches('"').into(),
            in_json(&once),
            in_json(&in_json(&once)),
            in_json(&text.replace('\n', "\r\n")),
            once.replace('/', r"\/").replace('=', r"\u003d").replace('+', r"\u002B"),
            once.replace(r#"\""#, r"\u0022"),
            format!("'{}'", text.replace('\n', r"\\n")),
            text.replace('\n', "\\\n"),
            text.replace('\n', " \\\r\n"),
            text.replace('\n', "\\n\\\n"),
            // As a shell and Java's properties escape it.
            text.replace(' ', r"\ ").replace('=', r"\=").replace(':', r"\:"),
        ] {
            sample.assert_same_key::<C>(&file);
            if sample.is_typed() {
                sample.assert_same_key::<C>(base64url(file.as_bytes()));
            }
        }
    }
}

#[test]
fn a_name_in_another_script_or_encoding() {
    let jwk = public::<X25519>(0).to_jwk().unwrap();
    let named = |name: &[u8]| [br#"{"kid":""#, name, br#"","#, &jwk.as_bytes()[1..]].concat();
    assert_holds::<X25519>(false, named(b"cl\xe9"));
    let text = String::from_utf8(named("clé, ключ".as_bytes())).unwrap();
    for text in [format!("\u{feff}{text}"), text] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_holds::<X25519>(false, text.encode_utf16().flat_map(order).collect::<Vec<_>>());
        }
    }
}

fn pem_layouts<C: Curve>() {
    for (text, sample) in texts::<C>().filter(|(_, sample)| sample.format == Format::Pem) {
        let lines: Vec<&str> = text.lines().collect();
        let [begin, body @ .., end] = &lines[..] else { panic!("too few lines") };
        assert!(body.iter().all(|line| line.len() <= 64));
        let body = body.concat();
        for width in [1, 30, 76, usize::MAX] {
            sample.assert_same_key::<C>(format!("{begin}\n{}\n{end}", wrap(&body, width, "\n")));
        }
        for line_end in ["", " ", r"\n", r"\r\n"] {
            sample.assert_same_key::<C>(format!("KEY=\"{}\"", text.replace('\n', line_end)));
        }
        for note in [
            &b"Bag Attributes\n    localKeyID: 01 00\nKey Attributes: <No Attributes>\n"[..],
            "0. Schlüssel für Zoë\n-----\n".as_bytes(),
            b"Schl\xfcssel\n",
            b"{staging}\n",
        ] {
            sample.assert_same_key::<C>([note, text.as_bytes()].concat());
            sample.assert_same_key::<C>([text.as_bytes(), note].concat());
        }
    }
}

fn hex_and_base64<C: Curve>() {
    for (text, sample) in texts::<C>().filter(|(_, sample)| !sample.is_typed()) {
        let spellings = if sample.format == Format::Hex {
            vec![
                text.to_uppercase(),
                format!("0x{text}\n"),
                format!("0X{}", text.to_uppercase()),
                format!("0x{}", wrap(&text, 2, " 0x")),
                wrap(&text, 8, " "),
                // As .NET's `BitConverter` prints it.
                wrap(&text.to_uppercase(), 2, "-"),
                wrap(&text, 8, "-"),
                // As `openssl pkey -text` prints it.
                wrap(&wrap(&text, 2, ":"), 45, "\n    "),
            ]
        } else {
            let url_safe = text.replace('+', "-").replace('/', "_");
            assert!(!sample.is_secret || url_safe.contains("--__"));
            vec![
                text.replace('=', ""),
                url_safe.replace('=', ""),
                url_safe,
                wrap(&text, 20, " \r\n  "),
            ]
        };
        let key = sample.read::<C>(&text).unwrap();
        for text in spellings {
            sample.assert_same_key::<C>(&text);
            let direct = match (sample.is_secret, sample.format) {
                (true, Format::Hex) => SecretKey::<C>::from_hex(&text).unwrap().as_bytes().to_vec(),
                (true, _) => SecretKey::<C>::from_base64(&text).unwrap().as_bytes().to_vec(),
                (false, Format::Hex) => {
                    PublicKey::<C>::from_hex(&text).unwrap().as_bytes().to_vec()
                }
                (false, _) => PublicKey::<C>::from_base64(&text).unwrap().as_bytes().to_vec(),
            };
            assert_eq!(direct, key);
        }
    }
}
