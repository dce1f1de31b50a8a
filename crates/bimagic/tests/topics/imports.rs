//! No module imports one beside it that leads back to it, at any depth.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module's path from the root of its crate.
type Module = Vec<String>;

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The code of each module, without its comments and its tests.
fn modules(root: &Path) -> BTreeMap<Module, String> {
    let mut modules = BTreeMap::new();
    for file in files(root) {
        let name = file.strip_prefix(root).unwrap().with_extension("");
        let mut module: Module = name.iter().map(|it| it.to_str().unwrap().into()).collect();
        module.pop_if(|last| ["mod", "lib"].contains(&last.as_str()));
        if !module.iter().any(|it| ["bin", "tests", "main"].contains(&it.as_str())) {
            let text = fs::read_to_string(&file).unwrap();
            let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: Vec<_> = lines.map(|line| line.split("//").next().unwrap()).collect();
            modules.insert(module, code.join(" "));
        }
    }
    modules
}

/// The paths in some code that begin with `start::`, without that. Each name in braces gives one.
fn paths<'a>(code: &'a str, start: &str) -> Vec<Vec<&'a str>> {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let mut paths = Vec::new();
    for (at, _) in code.match_indices(&format!("{start}::")) {
        if code[..at].ends_with(is_in_path) {
            continue;
        }
        let rest = &code[at + start.len() + 2..];
        let (stem, rest) = rest.split_at(rest.find(|it| !is_in_path(it)).unwrap());
        let names = rest.strip_prefix('{').map_or("", |it| it.split('}').next().unwrap());
        for name in names.split(',') {
            let words = stem.split("::").chain(name.trim().split("::"));
            paths.push(words.filter(|it| !it.is_empty()).collect());
        }
    }
    paths
}

/// The module that holds what a path names, even if its parent passes that name on.
fn resolve(modules: &BTreeMap<Module, String>, mut module: Module, path: &[&str]) -> Module {
    for &word in path {
        let named = [&module[..], &[word.into()]].concat();
        if word == "super" {
            module.pop();
        } else if modules.contains_key(&named) {
            module = named;
        } else {
            let mut children =
                modules.keys().filter(|it| it.split_last().is_some_and(|it| it.1 == module));
            let has_word = |child: &&Module| {
                paths(&modules[&module], child.last().unwrap()).contains(&vec![word])
            };
            return children
                .find(has_word)
                .map_or(module.clone(), |it| resolve(modules, it.clone(), &[word]));
        }
    }
    module
}

/// For each module, those beside it that it or its parts name.
fn imports(root: &Path) -> BTreeMap<Module, BTreeSet<Module>> {
    let (modules, mut imports) = (modules(root), BTreeMap::<_, BTreeSet<_>>::new());
    for (from, code) in &modules {
        let parent = from[..from.len().saturating_sub(1)].to_vec();
        for (start, module) in [("crate", Vec::new()), ("super", parent)] {
            for path in paths(code, start) {
                let to = resolve(&modules, module.clone(), &path);
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    imports.entry(from[..=fork].to_vec()).or_default().insert(to[..=fork].to_vec());
                }
            }
        }
    }
    imports
}

#[test]
fn no_crate_has_a_cycle_of_imports() {
    let ours = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = fs::read_dir(ours.join("..")).unwrap().map(|it| it.unwrap().path().join("src"));
    for root in crates.chain([ours.join("src/bin/bimagic")]) {
        let mut left = imports(&root);
        assert!(!left.is_empty(), "{}", root.display());
        // What imports nothing that is left cannot be in a cycle.
        while let Some(free) =
            left.keys().find(|it| !left[*it].iter().any(|to| left.contains_key(to)))
        {
            left.remove(&free.clone());
        }
        assert!(left.is_empty(), "{} has a cycle among {:?}", root.display(), left.keys());
    }
}
