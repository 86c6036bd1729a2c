//! The manifest, for people to read.

use crate::study::{CorpusInfo, EntrantInfo, EntrantKind, Machine, Manifest, Provenance, format_time};
use crate::text::{counted, grouped};

/// Enough of a program's hash to tell two apart. The manifest has all of it.
const HASH_CHARS: usize = 12;

/// A label and its value.
pub(super) type Fact = (String, String);

/// All that someone needs to judge or repeat the study, under headings.
pub(super) fn facts(manifest: &Manifest) -> Vec<(&'static str, Vec<Fact>)> {
    let settings = &manifest.settings;
    let study = [
        ("task", settings.task.description().to_owned()),
        ("solutions sought", grouped(settings.limit)),
        ("seed", settings.seed.to_string()),
        ("repeats", settings.repeats.to_string()),
        ("seeds", settings.seeds.to_string()),
        ("shuffles", settings.shuffles.to_string()),
        ("guess limit", settings.max_guesses.map_or("none".to_owned(), grouped)),
        ("started", manifest.started.clone()),
        ("ninefold", manifest.version.clone()),
        ("study id", manifest.id.clone()),
    ];
    let mut groups = vec![("Settings", labelled(study))];
    groups.extend(manifest.machines.iter().map(|info| ("Machine", machine(info))));
    groups.push(("Strategies", manifest.entrants.iter().map(|info| entrant(manifest, info)).collect()));
    groups.push(("Corpora", manifest.corpora.iter().map(corpus).collect()));
    groups
}

fn labelled(facts: impl IntoIterator<Item = (&'static str, String)>) -> Vec<Fact> {
    facts.into_iter().map(|(label, value)| (label.to_owned(), value)).collect()
}

fn machine(machine: &Machine) -> Vec<Fact> {
    let Machine { clock_cost_ns: cost, clock_tick_ns: tick, .. } = machine;
    labelled([
        ("CPU", machine.cpu.clone()),
        ("instructions", machine.instruction_set.clone()),
        ("system", machine.os.clone()),
        ("compiler", machine.compiler.clone()),
        ("build", machine.profile.clone()),
        ("clock", format!("steps of {tick} ns; a reading costs {cost} ns, which is taken off")),
    ])
}

fn entrant(manifest: &Manifest, entrant: &EntrantInfo) -> Fact {
    let mut how = match &entrant.kind {
        EntrantKind::Strategy { spec } => spec.clone(),
        EntrantKind::Protocol { command } => format!("the program {command:?}, which reports its own times"),
        EntrantKind::Process { command } => format!("the program {command:?}, timed as a whole process"),
    };
    how.extend(entrant.random.then_some("; random"));
    how.extend(entrant.rules.then_some("; takes rules"));
    how.extend(
        manifest.code.files_of(&entrant.name).map(|(file, hash)| format!("; {file} has SHA-256 {hash:.HASH_CHARS$}…")),
    );
    (entrant.name.clone(), how)
}

fn corpus(corpus: &CorpusInfo) -> Fact {
    let source = match &corpus.source {
        Provenance::Builtin { generator, .. } => format!("built in ({generator})"),
        Provenance::File { path, .. } => format!("from {}", path.display()),
        Provenance::Files { files, .. } => {
            format!("from {} ({})", corpus.source.default_name(), counted(files.len() as u64, "file", "files"))
        }
        Provenance::Generated { generator, .. } => format!("generated ({generator})"),
    };
    let (run, available) = (grouped(corpus.puzzles as u64), grouped(corpus.available as u64));
    let (timeout, hash) = (format_time(corpus.timeout_ns as f64), &corpus.sha256);
    let set_up = match corpus.own_layouts as u64 {
        0 => String::new(),
        own => format!("; set-up is timed for the {} with a layout of their own", grouped(own)),
    };
    (corpus.name.clone(), format!("{run} of {available} puzzles, {source}{set_up}; timeout {timeout}; SHA-256 {hash}"))
}
