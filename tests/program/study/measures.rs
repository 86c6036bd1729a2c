//! Counters, memory and the other figures beside the times.

use super::files::write_known_study;
use crate::support::{Desk, SMALL_SOLUTION};

#[test]
fn the_shares_and_rates_are_those_worked_out_by_hand() {
    let desk = Desk::new();
    write_known_study(&desk, "known", [200, 1600, 800, 6400]);
    let run = desk.run("study report known --format csv").succeeds();
    assert_eq!(run.column("no_guess"), ["0.250000"; 2]);
    // Four puzzles in 1,500 ns, and three in 9,000.
    assert_eq!(run.column("per_second"), ["2666666.666667", "333333.333333"]);
    desk.run("study report known --measure per_second,no_guess")
        .gives(0, "  per_second  no_guess  ")
        .gives(0, "2,666,667       25%");
    desk.run("study report known --measure memory,nodse")
        .gives(0, "No entrant has the measure memory or nodse. This study has guesses,");
}

#[test]
fn a_chosen_measure_has_a_column_and_a_box_plot() {
    let desk = Desk::with_study();
    desk.run("compare -s csp -s dlx --corpus minimal --sample 9 --timeout 60s --measure nodes,memory --out out")
        .gives(0, "  nodes  ");
    let summary = desk.run("study report out --format csv").succeeds();
    for (row, name) in summary.column("entrant").iter().enumerate() {
        let records = desk.records("out");
        let own = || records.iter().filter(|record| record["entrant"] == **name && record["repeat"] == 0);
        let nodes: u64 = own().map(|record| record["counters"]["nodes"].as_u64().unwrap()).sum();
        assert_eq!(summary.column("mean_nodes")[row], format!("{:.6}", nodes as f64 / 9.0));
        assert_eq!(
            summary.column("peak_bytes")[row].parse().ok(),
            own().map(|record| record["peak_bytes"].as_u64().unwrap()).max()
        );
    }
    assert!(desk.read("out/box-1-minimal-nodes.svg").contains("nodes for a puzzle (log scale)"));
    assert!(
        desk.read("out/box-1-minimal-memory.svg").contains(" kB<")
            && desk.read("out/summary.md").contains("| nodes | memory |")
    );
    desk.run("study verify out").succeeds();
    desk.run("study run out/study.toml --out out").gives(0, "Resuming: 54 of 54");
}

#[cfg(unix)]
#[test]
fn a_program_reports_counters_by_name() {
    let reply = |fields: &str| super::speaker(&format!("echo solved 900 2 1 {SMALL_SOLUTION} {fields}"));
    let desk = Desk::with_script(&reply("nodes=40 ns=7"), 2, "measures = ['nodes']", "protocol = true");
    let run = desk.run("study run study.toml --out out --format csv").succeeds();
    let means = ["mean_guesses", "mean_nodes", "mean_counter_ns"].map(|name| run.column(name).remove(0));
    assert_eq!(means, ["2.000000", "40.000000", "7.000000"]);
    for (out, fields) in ["nodes=-1", "=3", "'<b>=3'"].into_iter().enumerate() {
        desk.write("solver.sh", reply(fields));
        desk.run(&format!("study run study.toml --out {out}")).gives(0, "it broke the protocol");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_of_a_program_takes_in_its_children() {
    let hoard = "dd if=/dev/zero of=/dev/null bs=40M count=20 2>/dev/null";
    for (script, options) in [
        (format!("{hoard}; echo {SMALL_SOLUTION}"), ""),
        (super::speaker(&format!("{hoard}; echo solved 900 - 1 {SMALL_SOLUTION}")), "protocol = true"),
    ] {
        let desk = Desk::with_script(&script, 1, "repeats = 1\nmeasures = ['memory']", options);
        let peak: u64 =
            desk.run("study run study.toml --out out --format csv").succeeds().column("peak_bytes")[0].parse().unwrap();
        assert!((40 << 20..50 << 20).contains(&peak), "{peak}");
    }
}
