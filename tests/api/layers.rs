//! Each layer of the library uses only those below it.

use std::fs;
use std::path::{Path, PathBuf};

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn no_layer_names_one_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    // `lib.rs` lists them from the bottom up.
    let layers: Vec<_> =
        root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert!(layers.contains(&"arch") && layers.last() == Some(&"api"));

    for (height, layer) in layers.iter().enumerate() {
        for file in files(&source.join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let path = path.trim_start_matches('{');
                let is_allowed = |name: &&str| path.starts_with(name);
                let mut allowed = layers[..=height].iter();
                assert!(allowed.any(is_allowed), "{} uses crate::{path}", file.display());
            }
        }
    }
}
