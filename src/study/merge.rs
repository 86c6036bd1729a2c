//! Joining the shards of a study.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::{Result, fail};
use super::folder::RECORDS;
use super::record::{self, RECORDS_FILE};
use super::{Folder, Machine, Manifest, Results, Trials, report};

/// Writes the whole study and its report into `out`, unless a shard is missing, unfinished, doubled or foreign.
///
/// Shards that ran different code are refused too, unless `mixes_code`.
pub(crate) fn merge(dirs: &[PathBuf], out: &Path, mixes_code: bool) -> Result<Results> {
    report::check(out)?;
    let shards = in_order(dirs)?;
    let (first_dir, first) = &shards[0];
    let mut trials = Trials::new(Manifest { shard: None, machines: Vec::new(), ..first.clone() });
    join_code(&shards, mixes_code, &mut trials.manifest)?;
    let mut lengths = Vec::new();
    for (dir, manifest) in &shards {
        // Each shard is held to its own puzzles while it is read.
        trials.manifest.shard = manifest.shard;
        let before = trials.recorded;
        lengths.push(record::read(dir, |record| trials.add(&record).map(drop))?);
        if let missing @ 1.. = manifest.trials() - (trials.recorded - before) {
            fail!(Folder, "{}: the shard is unfinished, with {missing} records missing; run it again", dir.display());
        }
        for machine in &manifest.machines {
            if !trials.manifest.machines.iter().map(Machine::summary).any(|known| known == machine.summary()) {
                trials.manifest.machines.push(machine.clone());
            }
        }
    }
    trials.manifest.shard = None;

    let folder = Folder::lock(out)?;
    // Shards may have been copied here without their inputs.
    trials.manifest.base = folder.way_to(&first_dir.join(&first.base)).unwrap_or_else(|_| first.base.clone());
    let size = fs::metadata(out.join(RECORDS_FILE)).map_or(0, |file| file.len());
    let is_this_merge = |found: Manifest| found == trials.manifest && size == lengths.iter().sum::<u64>();
    if !folder.earlier_run(&trials.manifest)?.is_none_or(is_this_merge) && size > 0 {
        fail!(Folder, "{}: holds another run of this study; choose another folder", out.display());
    }
    folder.write_manifest(&trials.manifest)?;
    folder.replace(RECORDS_FILE, RECORDS, |file| {
        shards.iter().zip(&lengths).try_for_each(|((dir, _), &length)| {
            io::copy(&mut File::open(dir.join(RECORDS_FILE))?.take(length), file).map(drop)
        })
    })?;
    let results = Results::of(&trials, Some(out));
    report::write(&results, out).map(|()| results)
}

/// Gives the whole study the shards' code, and all doubts about it.
fn join_code(shards: &[(&Path, Manifest)], mixes_code: bool, whole: &mut Manifest) -> Result<()> {
    shards.iter().flat_map(|(_, shard)| &shard.doubts).for_each(|doubt| whole.doubt(doubt.clone()));
    let Some((first_dir, first)) = shards.first() else { return Ok(()) };
    whole.code.clone_from(&first.code);
    for (dir, shard) in shards {
        match first.code.change(&shard.code) {
            None => {}
            Some(change) if mixes_code => whole.doubt(format!("{change} between shards.")),
            Some(change) => fail!(
                Folder,
                "{}: ran other code than {}. {change} between them. Remove the outdated shards and run them again; \
                 or pass --mix-code, if these are builds of the same source",
                dir.display(),
                first_dir.display()
            ),
        }
    }
    Ok(())
}

/// Every shard of one study, once each.
fn in_order(dirs: &[PathBuf]) -> Result<Vec<(&Path, Manifest)>> {
    let mut shards: BTreeMap<usize, (&Path, Manifest)> = BTreeMap::new();
    let mut count = 1;
    for dir in dirs {
        let (manifest, name) = (Manifest::load(dir)?, dir.display());
        let Some(shard) = manifest.shard else { fail!(Folder, "{name}: holds a whole study, not a shard") };
        if let Some((other_dir, other)) = shards.values().next() {
            let other_dir = other_dir.display();
            if other.fingerprint() != manifest.fingerprint() {
                fail!(Folder, "{name}: is of another study than {other_dir}, with {}", other.difference(&manifest));
            }
            if shard.count != count {
                fail!(Folder, "{name}: is shard {shard}, but {other_dir} is one of {count}");
            }
        }
        count = shard.count;
        if let Some((twin, _)) = shards.insert(shard.index, (dir, manifest)) {
            fail!(Folder, "shard {shard} is given twice: in {} and in {name}", twin.display());
        }
    }
    if let Some(index) = (1..=count).find(|index| !shards.contains_key(index)) {
        fail!(Folder, "shard {index}/{count} is missing: only {} of {count} are given", shards.len());
    }
    Ok(shards.into_values().collect())
}
