//! Folders that are old, edited, read-only or not what they claim.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::files::write_known_study;
use crate::support::Desk;

/// A desk with the study that version 0.1.0 saved for the tests of compatibility.
fn saved_by_0_1() -> Desk {
    let (desk, saved) = (Desk::with_study(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compat/v0_1/study"));
    for name in ["study.toml", "puzzles.txt", "results/manifest.json", "results/records.jsonl"] {
        desk.write(name, fs::read_to_string(saved.join(name)).unwrap());
    }
    desk
}

#[test]
fn an_old_study_keeps_its_id_and_is_not_said_to_be_checked() {
    let desk = saved_by_0_1();
    let id = "2156d64de6622e1780c97997bd691bbc8ce0625c630d506c36fdcbf1dbfa6ec4";
    desk.run("study report results").gives(0, "20 claims of a count could not be checked: this study was run without");
    assert!(desk.read("results/summary.md").contains(id));
    desk.run("study verify results").gives(0, "Verified");
    desk.edit("results/records.jsonl", "\"guesses\":", "\"guesses\":1");
    desk.run("study verify results").gives(1, "Another build of ninefold ran this study");

    // The id holds the version, so give today's run the old one. All else must then hash as it did.
    desk.run("study run study.toml --out again").succeeds();
    let mut manifest: Value = desk.read("again/manifest.json").parse().unwrap();
    (manifest["version"], manifest["id"]) = ("0.1.0".into(), id.into());
    desk.write("again/manifest.json", manifest.to_string());
    desk.run("study verify again").gives(0, "Verified");
}

#[test]
fn a_folder_that_does_not_say_what_code_ran_is_not_resumed() {
    let desk = Desk::with_study();
    let run = || desk.run("study run study.toml --out out");
    run().succeeds();
    let mut manifest: Value = desk.read("out/manifest.json").parse().unwrap();
    manifest.as_object_mut().unwrap().remove("code").unwrap();
    desk.write("out/manifest.json", manifest.to_string());
    run().gives(2, "The record of which code ran went missing");
    saved_by_0_1().run("study run study.toml --out results").gives(2, "another version");
}

#[test]
fn blank_lines_among_the_records_are_passed_over() {
    let desk = Desk::with_study();
    desk.run("study run study.toml --out out --shard 1/1").succeeds();
    let (records, ranking) = (desk.read("out/records.jsonl"), desk.run("study report out --format csv").out);
    let spaced = records.replace('\n', "\r\n \r\n");
    for edited in [format!("{records}\n"), format!("\n{records}\n\n  "), format!("\u{feff}{spaced}")] {
        desk.write("out/records.jsonl", &edited);
        assert_eq!(desk.run("study report out --format csv").succeeds().out, ranking);
        desk.run("study verify out").gives(0, "120 records replayed");
        desk.run("study run study.toml --out out --shard 1/1").gives(0, "Resuming: 120 of 120");
        desk.run("study merge out --out merged").succeeds();
        desk.run("study diff out merged --same-counters").succeeds();
        fs::remove_dir_all(desk.path("merged")).unwrap();
    }
}

#[test]
fn a_manifest_that_claims_more_puzzles_than_its_source_has_is_refused() {
    let desk = Desk::with_study();
    write_known_study(&desk, "known", [200; 4]);
    desk.edit("known/manifest.json", "\"puzzles\":4", "\"puzzles\":19000000");
    desk.run("study report known").gives(2, "corpus four claims 19000000 puzzles, drawn from only 4");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_goes_by_the_records_and_not_by_what_the_manifest_claims() {
    let desk = Desk::with_study();
    for claims in [&["puzzles", "available"][..], &["puzzles", "available", "blocks"], &["repeats"]] {
        write_known_study(&desk, "known", [200; 4]);
        for claim in claims {
            let old = format!("\"{claim}\":{}", if *claim == "repeats" { 3 } else { 4 });
            desk.edit("known/manifest.json", &old, &format!("\"{claim}\":19000000"));
        }
        for (verb, outcome) in [("report known", "trials have no record"), ("diff known known", "lacks")] {
            let script = format!("ulimit -d 150000; exec \"$0\" study {verb}");
            crate::support::Run::of(desk.command("sh").args(["-c", &script, crate::support::PROGRAM]))
                .gives(1, outcome);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_gives_its_ranking_and_its_report_elsewhere() {
    use std::os::unix::fs::PermissionsExt;

    let desk = saved_by_0_1();
    let set_mode = |mode| fs::set_permissions(desk.path("results"), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    let runs = ["study report results", "study report results --out elsewhere"].map(|command| desk.run(command));
    set_mode(0o755);
    let [here, elsewhere] = runs;
    here.gives(0, "8/10").gives(0, "--out DIR writes the report elsewhere");
    elsewhere.gives(0, "elsewhere/report.html");
    assert_eq!(fs::read_dir(desk.path("results")).unwrap().count(), 2);
    desk.run("study report results").succeeds();
    assert_eq!(desk.read("elsewhere/report.html"), desk.read("results/report.html"));

    desk.run("compare -s dlx puzzles.txt --out other").succeeds();
    desk.run("study report results --out other").gives(2, "holds another study's results");
}
