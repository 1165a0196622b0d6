//! `cargo xtask layout`: few files are included by their path, and no modules import in a circle.
//!
//! A use counts between the two sibling modules that hold its ends. A module and its parent may use
//! each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::programs::{command, output};
use crate::{Result, ensure, root};

/// Outside `src/`.
const MOST_INCLUDES: usize = 8;

/// Names from a crate's root down.
type Names = Vec<String>;

pub fn run() -> Result {
    let files = output(&mut command("git", root(), "ls-files -co --exclude-standard *.rs"))?;
    let (mut crates, mut includes) = (BTreeMap::<PathBuf, Crate>::new(), Vec::new());
    for file in files.lines().map(Path::new).filter(|file| root().join(file).exists()) {
        let source = fs::read_to_string(root().join(file))?;
        if !file.starts_with("src") {
            let found = source.lines().filter(|line| line.trim_start().starts_with("#[path"));
            includes.extend(found.map(|_| file));
        }
        let is_top = |folder: &&Path| {
            ["lib.rs", "main.rs"].iter().any(|top| root().join(folder).join(top).exists())
        };
        let Some(top) = file.ancestors().find(is_top) else { continue };
        let path = file.strip_prefix(top)?.with_extension("");
        let names = path.iter().map(|name| name.display().to_string());
        let module: Names =
            names.filter(|name| !["mod", "lib", "main"].contains(&&**name)).collect();
        crates.entry(top.into()).or_default().read(&module, source.parse()?);
    }

    println!("{} includes by path, and {} crates", includes.len(), crates.len());
    let circles = crates.iter().flat_map(|(top, modules)| {
        modules.circles().into_iter().map(|circle| format!("{}: {circle}", top.display()))
    });
    let circles = Vec::from_iter(circles);
    ensure(circles.is_empty(), format!("import circles\n  {}", circles.join("\n  ")))?;
    ensure(includes.len() <= MOST_INCLUDES, format!("too many includes by path: {includes:#?}"))
}

#[derive(Default)]
struct Crate {
    /// Each path that a module names, made to start at the root. That of another crate leads nowhere.
    paths: BTreeMap<Names, BTreeSet<Names>>,
}

impl Crate {
    fn read(&mut self, module: &[String], source: TokenStream) {
        self.paths.entry(module.into()).or_default();
        let tokens = Vec::from_iter(source);
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = match (first, after) {
                (TokenTree::Ident(word), [name, TokenTree::Group(body), after @ ..])
                    if word == "mod" =>
                {
                    self.read(&[module, &[name.to_string()]].concat(), body.stream());
                    after
                }
                (TokenTree::Ident(_), _) if after_colons(after).is_some() => {
                    self.read_path(module, module.into(), rest)
                }
                (TokenTree::Group(group), _) => {
                    self.read(module, group.stream());
                    after
                }
                _ => after,
            };
        }
    }

    /// Reads a path or a tree of them that goes on from `path`, and returns what follows it.
    fn read_path<'a>(
        &mut self,
        module: &[String],
        mut path: Names,
        tokens: &'a [TokenTree],
    ) -> &'a [TokenTree] {
        match tokens {
            [TokenTree::Ident(name), after @ ..] => {
                match name.to_string().as_str() {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    name => path.push(name.into()),
                }
                if let Some(onward) = after_colons(after) {
                    return self.read_path(module, path, onward);
                }
            }
            [TokenTree::Group(tree), ..] if tree.delimiter() == Delimiter::Brace => {
                for branch in Vec::from_iter(tree.stream()).split(|token| token.to_string() == ",")
                {
                    self.read_path(module, path.clone(), branch);
                }
            }
            _ => {}
        }
        self.paths.entry(module.into()).or_default().insert(path);
        tokens.get(1..).unwrap_or_default()
    }

    /// The module that `path` leads to, through the imports of those on its way.
    fn home<'a>(&'a self, path: &'a [String]) -> &'a [String] {
        let nearest = |path: &'a [String]| {
            let mut starts = (0..=path.len()).rev().map(|len| &path[..len]);
            starts.find(|start| self.paths.contains_key(*start)).unwrap_or_default()
        };
        let module = nearest(path);
        let mut imports = self.paths.get(module).into_iter().flatten();
        let import = imports.find(|import| {
            import.last() == path.get(module.len()) && nearest(import).len() > module.len()
        });
        import.map_or(module, |import| self.home(import))
    }

    /// Each use of a sibling that leads back to its user.
    fn circles(&self) -> Vec<String> {
        let mut uses = BTreeSet::new();
        for (user, paths) in &self.paths {
            for used in paths.iter().map(|path| self.home(path)) {
                let parting = user.iter().zip(used).position(|(a, b)| a != b);
                uses.extend(parting.map(|at| (&user[..=at], &used[..=at])));
            }
        }
        let leads_to = |start, goal| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
            while let Some(module) = open.pop() {
                let onward =
                    uses.iter().filter(|(user, used)| *user == module && seen.insert(*used));
                open.extend(onward.map(|(_, used)| *used));
            }
            seen.contains(goal)
        };
        let circular = uses.iter().filter(|(user, used)| leads_to(*used, *user));
        circular
            .map(|(user, used)| format!("{} uses {}", user.join("::"), used.join("::")))
            .collect()
    }
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let (colons, after) = tokens.split_at_checked(2)?;
    colons
        .iter()
        .all(|token| matches!(token, TokenTree::Punct(it) if it.as_char() == ':'))
        .then_some(after)
}

#[test]
fn a_circle_is_found_through_trees_and_imports() {
    let circles = |in_c: &str| {
        let source = format!(
            "use b::inner::B; mod a {{ use super::{{B, Result}}; }}
            mod b {{ mod inner {{ fn f() {{ crate::c::g() }} }} }} mod c {{ {in_c} }}"
        );
        let mut modules = Crate::default();
        modules.read(&[], source.parse().unwrap());
        modules.circles()
    };
    assert_eq!(circles("use crate::Result; use other::a;"), [""; 0]);
    assert_eq!(circles("use crate::{a::{self}};"), ["a uses b", "b uses c", "c uses a"]);
}
