//! No file of the workspace imports one that imports it, and each crate's layers keep their order.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;
use syn::{ItemMod, ItemUse, UseTree};

/// A module's path from its crate's root.
type Module = Vec<String>;

/// Every path that a file names, outside its tests.
#[derive(Default)]
struct Mentions(Vec<Vec<String>>);

impl Mentions {
    fn add_tree(&mut self, mut path: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add_tree(path, &step.tree);
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_tree(path.clone(), item);
                }
            }
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.push(ident.to_string());
                self.0.push(path);
            }
            UseTree::Glob(_) => self.0.push(path),
        }
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.0.push(
                path.segments
                    .iter()
                    .map(|step| step.ident.to_string())
                    .collect(),
            );
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_mod(&mut self, _: &ItemMod) {}
}

fn read_modules(folder: &Path, parent: &Module, found: &mut BTreeMap<Module, Mentions>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut module = parent.clone();
        if !matches!(name, "mod" | "lib" | "main") {
            module.push(name.to_owned());
        }
        if path.is_dir() {
            read_modules(&path, &module, found);
        } else if path.extension().unwrap() == "rs" && name != "tests" {
            let mut mentions = Mentions::default();
            mentions.visit_file(&syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap());
            found.insert(module, mentions);
        }
    }
}

/// For each file of a crate, the other files that it imports from.
fn imports(name: &str) -> BTreeMap<Module, BTreeSet<Module>> {
    let mut modules = BTreeMap::new();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{name}/src"));
    read_modules(&source, &Module::new(), &mut modules);
    let mut imports = BTreeMap::new();
    for (module, Mentions(paths)) in &modules {
        let mut targets = BTreeSet::new();
        for path in paths {
            // Rust exports a macro at the root, wherever it is defined.
            if path == &["crate", "message"] {
                continue;
            }
            let mut target = module.clone();
            for step in path {
                match step.as_str() {
                    "crate" => target.clear(),
                    "super" => _ = target.pop(),
                    _ => target.push(step.clone()),
                }
            }
            while !modules.contains_key(&target) {
                target.pop();
            }
            targets.insert(target);
        }
        targets.remove(module);
        imports.insert(module.clone(), targets);
    }
    imports
}

#[test]
fn no_file_imports_one_that_imports_it() {
    for name in [
        "lastmove",
        "lastmove-app",
        "lastmove-check",
        "lastmove-host",
        "lastmove-cli",
        "lastmove-bench",
    ] {
        let mut left = imports(name);
        assert!(left.values().filter(|targets| !targets.is_empty()).count() > 3);
        // Takes away files that import none of the rest, or that none of the rest imports.
        loop {
            let before = left.clone();
            left.retain(|module, targets| {
                let is_imported = before.values().any(|others| others.contains(module));
                is_imported && targets.iter().any(|target| before.contains_key(target))
            });
            if left.len() == before.len() {
                break;
            }
        }
        let names: Vec<_> = left.keys().map(|module| module.join("::")).collect();
        assert!(names.is_empty(), "{name} has a cycle among {names:?}");
    }
}

/// The library's folders, the lowest first. Those of one layer know nothing of each other.
const LAYERS: [&[&str]; 11] = [
    &["machine"],
    &["collections"],
    &["answer"],
    &["question"],
    &["rules"],
    &["saved"],
    &["input", "solve"],
    &["prove"],
    &["arena"],
    &["solver"],
    &["games", "verbs"],
];

fn layer_of(folder: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&folder));
    layer.unwrap_or_else(|| panic!("{folder} has no layer"))
}

#[test]
fn each_folder_of_the_library_imports_only_from_lower_layers() {
    for (module, targets) in imports("lastmove") {
        let Some(folder) = module.first() else {
            continue;
        };
        for target in targets {
            let other = target.first().expect("nothing is imported from the root");
            let is_allowed = other == folder || layer_of(other) < layer_of(folder);
            assert!(is_allowed, "{module:?} imports {target:?}");
        }
    }
}

#[test]
fn the_checker_depends_on_no_other_crate_of_ours() {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("../lastmove-check/Cargo.toml");
    let manifest = fs::read_to_string(manifest).unwrap();
    let (_, dependencies) = manifest.split_once("[dependencies]").unwrap();
    assert!(!dependencies.contains("lastmove") && !dependencies.contains("path"));
}
