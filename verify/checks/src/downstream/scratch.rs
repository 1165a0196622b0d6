//! Crates outside the checkout, and the forms in which they get this one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::Result;
use crate::programs::{command, output, run};

/// Sources go to a temporary folder. Builds go to `target/downstream`, so that they can be reused.
pub struct Scratch {
    sources: TempDir,
    pub builds: PathBuf,
    pub checkout: PathBuf,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let checkout = crate::root().to_owned();
        let builds = checkout.join("target/downstream");
        Ok(Self { sources: TempDir::new()?, builds, checkout })
    }

    pub fn cargo(&self, folder: &Path, arguments: &str) -> Command {
        // By its name, so that `arguments` may start with a toolchain.
        let mut cargo = command("cargo", folder, arguments);
        cargo.env("CARGO_TARGET_DIR", &self.builds);
        // A `-D warnings` meant for this project would stop other people's code.
        cargo.env_remove("RUSTFLAGS");
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
        cargo
    }

    /// Makes a program with the source `main`. `manifest` starts inside `[dependencies]`.
    pub fn new_crate(&self, name: &str, manifest: &str, main: &str) -> Result<PathBuf> {
        let folder = self.sources.path().join(name);
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("src/main.rs"), main)?;
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]");
        fs::write(folder.join("Cargo.toml"), format!("{package}\n[dependencies]\n{manifest}\n"))?;
        Ok(folder)
    }

    /// The version of `ladderdh`, and the output of `cargo package` unpacked in a new folder.
    pub fn unpacked_package(&self, name: &str) -> Result<(String, PathBuf)> {
        let id = output(&mut self.cargo(&self.checkout, "pkgid"))?;
        let version = id.trim().rsplit(['#', '@']).next().unwrap_or_default();
        run(&mut self.cargo(&self.checkout, "package -q -p ladderdh --allow-dirty --no-verify"))?;
        let folder = self.sources.path().join(name);
        fs::create_dir(&folder)?;
        let archive = self.builds.join(format!("package/ladderdh-{version}.crate"));
        run(command("tar", &folder, "--strip-components=1 -xzf").arg(archive))?;
        Ok((version.to_owned(), folder))
    }

    /// The URL of a repository that holds the checkout as it is now, committed or not.
    pub fn git_url(&self) -> Result<String> {
        self.git_url_of(&self.checkout, "ladderdh.git")
    }

    /// The URL of the repository `name`, which holds `folder`.
    pub fn git_url_of(&self, folder: &Path, name: &str) -> Result<String> {
        let repository = self.builds.join(name);
        fs::create_dir_all(&repository)?;
        let git = |arguments| {
            let mut git = command("git", folder, arguments);
            git.env("GIT_DIR", &repository).env("GIT_WORK_TREE", folder);
            git.env_remove("GIT_INDEX_FILE");
            // The same files then make the same commit, whose build Cargo can reuse.
            for role in ["AUTHOR", "COMMITTER"] {
                for (key, value) in [("NAME", "xtask"), ("EMAIL", ""), ("DATE", "@0 +0000")] {
                    git.env(format!("GIT_{role}_{key}"), value);
                }
            }
            git
        };
        run(&mut git("init -q"))?;
        run(&mut git("add --all"))?;
        let tree = output(&mut git("write-tree"))?;
        let commit = output(git("commit-tree --no-gpg-sign -m snapshot").arg(tree.trim()))?;
        run(git("update-ref HEAD").arg(commit.trim()))?;
        Ok(format!("file://{}", repository.display()))
    }

    /// A copy of a published crate's source.
    pub fn published(&self, name: &str, version: &str) -> Result<PathBuf> {
        let fetcher = self.new_crate("fetcher", &format!("{name} = \"={version}\""), "")?;
        let metadata = output(&mut self.cargo(&fetcher, "metadata -q --format-version=1"))?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let mut packages = metadata["packages"].as_array().into_iter().flatten();
        let manifest = packages
            .find(|package| package["name"] == name)
            .and_then(|package| package["manifest_path"].as_str())
            .ok_or("cargo metadata does not list the crate")?;
        let folder = self.sources.path().join(name);
        copy_folder(&Path::new(manifest).with_file_name(""), &folder)?;
        Ok(folder)
    }
}

fn copy_folder(from: &Path, to: &Path) -> Result {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
