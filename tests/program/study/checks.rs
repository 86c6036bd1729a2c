//! What people put in CI must be able to fail.

use serde_json::{Value, json};

use crate::support::{Desk, SMALL_SOLUTION};

impl Desk {
    /// Copies a study's folder, with each record changed, or dropped where `change` says `false`.
    pub(super) fn alter(&self, from: &str, to: &str, mut change: impl FnMut(&mut Value) -> bool) {
        let mut records = self.records(from);
        records.retain_mut(|record| {
            record.as_object_mut().unwrap().remove("cpu_percent");
            change(record)
        });
        self.write(&format!("{to}/manifest.json"), self.read(&format!("{from}/manifest.json")));
        self.write(
            &format!("{to}/records.jsonl"),
            String::from_iter(records.iter().map(|record| format!("{record}\n"))),
        );
    }

    /// A desk with the folder `old`: 80 trials of two strategies, as on a quiet machine.
    fn with_results() -> Self {
        let desk = Self::new();
        desk.run("compare -s dlx -s auto --corpus easy --sample 20 --repeats 2 --timeout 60s --out ran").succeeds();
        desk.alter("ran", "old", |_| true);
        desk
    }
}

/// Gives the trials of `dlx` another ending.
fn ending(status: &str, ns: u64) -> impl Fn(&mut Value) -> bool {
    move |record| {
        if record["entrant"] == "dlx" {
            (record["status"], record["ns"]) = (status.into(), ns.into());
            let kept =
                |key: &String, _: &mut Value| !["solutions", "solution", "counters", "reference"].contains(&&**key);
            record.as_object_mut().unwrap().retain(kept);
        }
        true
    }
}

#[test]
fn a_diff_fails_on_what_newly_goes_wrong_with_or_without_a_gate() {
    let desk = Desk::with_results();
    for gate in ["", "--same-counters", "--threshold 10%"] {
        desk.run(&format!("study diff old old {gate}")).succeeds();
        for (status, cause) in
            [("wrong", "a wrong answer in 20"), ("crashed", "fails in 20"), ("unsupported", "fails in 20")]
        {
            desk.alter("old", "new", ending(status, 1000));
            desk.run(&format!("study diff old new {gate}")).gives(1, cause);
        }
        desk.alter("old", "new", |record| record["puzzle"] != 3);
        desk.run(&format!("study diff old new {gate}")).gives(1, "in the new study: 4 of 80 trials have no record");
    }
}

#[test]
fn a_gate_that_compared_nothing_has_not_passed() {
    let desk = Desk::with_results();
    desk.alter("old", "crashed", ending("crashed", 1000));
    desk.alter("old", "late", ending("timeout", 60_000_000_000));
    desk.run("compare -s auto --corpus easy --sample 20 --repeats 2 --timeout 60s --out fewer").succeeds();
    for gate in ["--same-counters", "--threshold 1000%"] {
        desk.run(&format!("study diff crashed crashed {gate}")).gives(1, "dlx on easy crashes in 20 runs");
        desk.run(&format!("study diff old late {gate}")).gives(1, "failed: dlx on easy");
        desk.run(&format!("study diff old fewer {gate}")).gives(1, "the new study did not run dlx");
    }
    desk.run("study diff old fewer").succeeds();
}

#[test]
fn verify_runs_a_timeout_again() {
    let desk = Desk::with_results();
    desk.run("study verify old").gives(0, "Verified");
    desk.alter("old", "new", ending("timeout", 60_000_000_000));
    desk.run("study verify new")
        .gives(1, "it ran out of its 60.0 s in the record, and ends after")
        .gives(1, "20 differences");
    desk.alter("old", "new", |_| false);
    desk.run("study verify new").gives(1, "NOT verified");
}

#[cfg(unix)]
#[test]
fn verify_runs_no_command_unasked() {
    let desk =
        Desk::with_script(&format!("touch ran; echo {SMALL_SOLUTION}"), 1, "repeats = 1", "code = ['solver.sh']");
    desk.run("study run study.toml --out out").succeeds();
    std::fs::remove_file(desk.path("ran")).unwrap();
    desk.run("study verify out").gives(2, ": sh solver.sh\n").gives(2, "--allow-commands");
    for arguments in ["report out", "diff out out"] {
        desk.run(&format!("study {arguments}")).succeeds();
    }
    assert!(!desk.path("ran").exists());
    desk.run("study verify out --allow-commands").gives(0, "Verified");
    assert!(desk.path("ran").exists());
}

#[test]
fn an_unfinished_study_has_no_ranking() {
    let desk = Desk::with_results();
    let mut kept = 0..30;
    desk.alter("old", "new", |_| kept.next().is_some());
    let run = desk.run("study report new --format csv").gives(1, "50 of 80 trials have no record");
    assert_eq!((run.column("rank"), run.column("ratio")), (vec![String::new(); 2], vec![String::new(); 2]));
    assert!(run.column("caveat").iter().all(|caveat| caveat.starts_with("the study is unfinished")));
    assert!(desk.read("new/report.html").contains("<h1>There is no ranking, as the study is unfinished</h1>"));
}

#[test]
fn puzzles_that_were_left_out_stay_in_the_report() {
    let desk = Desk::with(&[("mixed.txt", ".4.3.....3..2...\n44..............\n.4.3.....3..2...\n")]);
    desk.run("compare -s dlx mixed.txt --out out").gives(1, "mixed.txt:2");
    let run = desk.run("study report out --format csv").gives(1, "1 puzzle was left out of mixed.txt as invalid");
    assert!(run.column("caveat")[0].starts_with("invalid puzzles were left out"));
    assert!(desk.read("out/report.html").contains("The first is mixed.txt:2"));
}

#[test]
fn disturbed_times_support_no_claim() {
    let desk = Desk::with_results();
    let disturb = |puzzles: u64| {
        desk.alter("old", "new", |record| {
            record["ns"] = json!(1000);
            if record["puzzle"].as_u64() < Some(puzzles) {
                record["cpu_percent"] = json!(12);
            }
            true
        });
        desk.run("study report new --format csv").succeeds()
    };
    assert_eq!(disturb(1).column("rank"), ["1", "2"]);
    let run = disturb(10).gives(0, "got only 12% of a processor");
    assert_eq!((run.column("rank"), run.column("ratio")), (vec![String::new(); 2], vec![String::new(); 2]));
    assert!(desk.read("new/report.html").contains("There is no ranking, as the machine was busy"));
    desk.run("study diff old new --threshold 10%").gives(1, "the machine was busy");
    desk.run("study diff old new --same-counters").succeeds();
}

/// To be stopped and continued is to be starved of a processor, on a machine of any size.
#[cfg(unix)]
#[test]
fn a_starved_run_is_seen_to_be() {
    let desk = Desk::with(&[("empty.txt", &".".repeat(81))]);
    let study = "compare -s dlx -s naive empty.txt --task count --limit 20000 --repeats 2 --timeout 60s --out out";
    let starve = "while kill -s STOP $! 2>/dev/null; do sleep 0.02; kill -s CONT $!; sleep 0.005; done; wait $!";
    desk.shell(&format!("$ninefold {study} & {starve}")).gives(0, "The machine was busy").gives(0, "not ranked");
    assert!(desk.records("out").iter().all(|record| record["cpu_percent"].as_u64().is_some_and(|share| share < 90)));
}

#[cfg(unix)]
#[test]
fn a_turn_that_was_held_up_is_taken_again() {
    let desk = Desk::with(&[("empty.txt", &".".repeat(81))]);
    let study = "compare -s dlx empty.txt --task count --limit 30000 --repeats 4 --timeout 1s --out out";
    let hold_up = "until [ -s out/records.jsonl ]; do sleep 0.01; done; kill -s STOP $!; sleep 1.1; kill -s CONT $!";
    desk.shell(&format!("$ninefold {study} & {hold_up}; wait $!")).succeeds();
    // Other tests may disturb it again, but never for a second.
    assert!(desk.records("out").iter().all(|record| record["status"] == "solved"), "{:?}", desk.records("out"));
}

#[test]
fn a_diff_sees_faults_that_have_nothing_to_be_compared_with() {
    let desk = Desk::with_results();
    desk.run("compare -s auto --corpus easy --sample 20 --repeats 2 --timeout 60s --out fewer").succeeds();
    desk.alter("old", "new", ending("wrong", 1000));
    desk.run("study diff fewer new").gives(1, "dlx on easy gives a wrong answer in 20 runs");
    desk.run("study run ran/study.toml --shard 1/2 --out half").succeeds();
    desk.run("study diff old half").gives(1, "only shard 1/2");
    desk.run("study verify half").gives(0, "shard 1/2 alone");
}

#[test]
fn a_gate_fails_on_a_lost_puzzle_unless_it_was_near_the_limit() {
    let desk = Desk::with_results();
    let two_at = |to: &str, status: &'static str, seconds: u64| {
        desk.alter("old", to, |record| {
            record["ns"] = 59_000_000_000_u64.into();
            match status {
                _ if record["puzzle"].as_u64() >= Some(2) => {}
                "solved" => record["ns"] = (seconds * 1_000_000_000).into(),
                _ => _ = ending(status, seconds * 1_000_000_000)(record),
            }
            true
        });
    };
    two_at("late", "timeout", 60);
    for (seconds, status) in [(20, 1), (50, 0)] {
        two_at("slow", "solved", seconds);
        desk.run("study diff slow late --threshold 900%")
            .gives(status, ["", "no longer finishes 2 runs"][status as usize]);
    }
}

#[test]
fn an_edited_manifest_is_no_study() {
    let desk = Desk::with_results();
    desk.alter("old", "new", |_| true);
    desk.edit("new/manifest.json", "\"timeout_ns\": 60000000000", "\"timeout_ns\": 10000");
    for (arguments, status) in [("report new", 1), ("diff old new", 1), ("run ran/study.toml --out new", 2)] {
        desk.run(&format!("study {arguments}")).gives(status, "manifest.json has been changed");
    }
}
