//! Writing a study file for a run that had none.

use std::path::Path;
use std::time::Duration;

use crate::study::{Manifest, Provenance, Reading, Settings, Task};
use crate::text::json_safe;

/// The study file that would make the strategies' run of `manifest` again, from the folder of its results.
pub(in crate::study) fn study_file(manifest: &Manifest) -> String {
    // JSON's strings are also TOML's, and in them control codes can be escaped.
    let quote = |text: &str| json_safe(&serde_json::Value::from(text).to_string()).into_owned();
    let Settings { name, seed, task, limit, repeats, shuffles, max_guesses, seeds, reference_guesses, memory: _ } =
        &manifest.settings;
    let mut lines = vec![
        format!("name = {}", quote(name)),
        format!("seed = {seed}"),
        format!("task = {}", quote(task.word())),
        format!("repeats = {repeats}"),
        format!("shuffles = {shuffles}"),
    ];
    lines.extend((*task == Task::Count).then(|| format!("limit = {limit}")));
    lines.extend(max_guesses.map(|guesses| format!("max_guesses = {guesses}")));
    lines.extend((*seeds > 1).then(|| format!("seeds = {seeds}")));
    lines.extend(reference_guesses.map(|guesses| format!("reference_guesses = {guesses}")));
    let measures = Vec::from_iter(manifest.measures.iter().map(|name| quote(name)));
    lines.extend((!measures.is_empty()).then(|| format!("measures = [{}]", measures.join(", "))));
    // A name is the spec as it was typed, and perhaps a number that tells it from its twin.
    let specs = manifest.entrants.iter().map(|entrant| quote(entrant.name.split(" #").next().unwrap_or_default()));
    lines.push(format!("strategies = [{}]", specs.collect::<Vec<_>>().join(", ")));
    for corpus in &manifest.corpora {
        lines.push(format!("\n[[corpus]]\nname = {}", quote(&corpus.name)));
        let from_here = |path: &Path| quote(&manifest.base.join(path).to_string_lossy());
        lines.push(match &corpus.source {
            Provenance::Builtin { builtin, .. } => format!("builtin = {}", quote(builtin)),
            Provenance::File { path, .. } => format!("path = {}", from_here(path)),
            Provenance::Files { files, .. } => {
                format!(
                    "path = [\n{}]",
                    String::from_iter(files.iter().map(|file| format!("    {},\n", from_here(file))))
                )
            }
            Provenance::Generated { generate, .. } => {
                let options =
                    String::from_iter(generate.options().map(|(name, text)| format!(", {name} = {}", quote(text))));
                format!(
                    "generate = {{ count = {}, seed = {}{options} }}",
                    generate.count,
                    generate.seed.unwrap_or(*seed)
                )
            }
        });
        let Reading { layout, alphabet, puzzle_column, ignore_unread } =
            corpus.source.reading().cloned().unwrap_or_default();
        lines.extend(layout.map(|layout| format!("layout = {}", quote(&layout))));
        lines.extend(alphabet.map(|alphabet| format!("alphabet = {}", quote(&alphabet))));
        lines.extend(puzzle_column.map(|name| format!("puzzle_column = {}", quote(&name))));
        lines.extend((ignore_unread == Some(true)).then(|| "ignore_unread = true".to_owned()));
        lines.extend((corpus.puzzles < corpus.available).then(|| format!("sample = {}", corpus.puzzles)));
        lines.push(format!("timeout = \"{}\"", humantime::format_duration(Duration::from_nanos(corpus.timeout_ns))));
    }
    lines.join("\n") + "\n"
}
