//! Each module uses only those that `src/lib.rs` declares before it, so there is no cycle.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').filter(|word| !word.is_empty())
}

/// Without comments and unit tests, which may use anything.
fn code_of(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).map(|line| line.to_owned() + "\n").collect()
}

fn files_of(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_of(entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") => vec![path],
        Err(_) => Vec::new(),
    }
}

/// The first name of each path from the crate's root.
fn roots(code: &str) -> Vec<&str> {
    fn of_use(rest: &str) -> Vec<&str> {
        match rest.strip_prefix('{').and_then(|list| list.split_once(';')) {
            Some((list, _)) => list.split(',').filter_map(|path| words(path).next()).collect(),
            None => words(rest).take(1).collect(),
        }
    }
    code.split("crate::").skip(1).flat_map(of_use).collect()
}

#[test]
fn no_module_uses_a_later_one() {
    let root = code_of(Path::new("src/lib.rs"));
    let declared =
        root.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let modules = Vec::from_iter(declared);
    let mut layers: HashMap<&str, usize> = modules.iter().copied().zip(0..).collect();
    for export in root.split("pub use ").skip(1).map(|rest| rest.split_once(';').unwrap().0) {
        let layer = layers[words(export).next().unwrap()];
        layers.extend(words(export).skip(1).map(|name| (name, layer)));
    }
    assert!(layers["Board"] < layers["Solver"] && layers["Solver"] < layers["cli"]);

    let mut faults = Vec::new();
    for (layer, module) in modules.iter().enumerate() {
        let files = [format!("src/{module}"), format!("src/{module}.rs")].map(PathBuf::from);
        for file in files.into_iter().filter(|path| path.exists()).flat_map(files_of) {
            let (code, depth) = (code_of(&file), file.components().count() - 1 - usize::from(file.ends_with("mod.rs")));
            let is_later = |name: &&str| layers.get(name).is_some_and(|&used| used > layer);
            faults.extend(
                roots(&code).into_iter().filter(is_later).map(|name| format!("{} uses {name}", file.display())),
            );
            if code.contains(&"super::".repeat(depth)) {
                faults.push(format!("{} leaves its module by `super`", file.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
