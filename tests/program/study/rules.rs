//! Studies of puzzles that have rules.

use serde_json::Value;

use crate::support::Desk;

fn manifest(desk: &Desk) -> Value {
    desk.read("out/manifest.json").parse().unwrap()
}

#[test]
fn killers_and_their_shuffles_are_solved_refused_and_replayed() {
    let desk = Desk::with_study();
    let corpus = "[[corpus]]\ngenerate = { count = 4, layout = '2x2', kind = 'killer' }";
    let settings = "strategies = ['auto', 'min-box', 'dlx']\nrepeats = 2\nshuffles = 2\ntimeout = '60s'";
    desk.write("study.toml", format!("{settings}\n{corpus}"));
    desk.run("study run study.toml --out out").gives(0, "set-up included");
    let records = desk.records("out");
    assert_eq!(records.len(), 3 * 4 * 3 * 2);
    for record in &records {
        let expected = if record["entrant"] == "dlx" { ("unsupported", None) } else { ("solved", Some(1)) };
        assert_eq!((record["status"].as_str().unwrap(), record["solutions"].as_u64()), expected);
    }
    assert!(desk.read("out/report.html").contains("ninefold solve --unique -s auto --layout 2x2+cage:"));
    desk.run("study verify out").succeeds();
}

#[test]
fn a_layout_is_a_puzzles_own_if_it_is_drawn_for_it_and_no_other_has_it() {
    let (one, other, cage) = ("1...............", ".1..............", "2x2+cage:r4c3,r4c4=5");
    for (puzzles, own) in [
        (vec![(one, cage), (one, "2x2+cage:r4c3,r4c4=6"), (one, "2x2")], 2),
        (vec![(one, cage), (one, cage)], 2),
        (vec![(one, cage), (other, cage)], 0),
        (vec![(one, "jigsaw:AAABCABBCCDBCDDD"), (one, "2x2+x")], 1),
    ] {
        let desk = Desk::with_study();
        let row = |(puzzle, layout): &(&str, &str)| format!("{puzzle},\"{layout}\"\n");
        desk.write("set.csv", format!("puzzle,layout\n{}", String::from_iter(puzzles.iter().map(row))));
        desk.run("compare -s min-box --repeats 1 set.csv --out out").succeeds();
        assert_eq!(manifest(&desk)["corpora"][0]["own_layouts"].as_u64().unwrap_or(0), own, "{puzzles:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_program_sees_rules_only_if_it_takes_them_and_is_held_to_them() {
    let process = format!("echo $NINEFOLD_LAYOUT >>seen; echo {}", crate::support::SMALL_SOLUTION);
    let speaker = super::speaker(&format!("echo $layout >>seen; echo solved 1 0 1 {}", crate::support::SMALL_SOLUTION));
    // That solution breaks the second rule.
    let layouts = ["2x2", "2x2+odd:r1c1", "2x2", "2x2+even:r1c1"];
    let rows = layouts.map(|layout| format!(".4.3.....3..2...,{layout}\n")).concat();
    for (script, protocol) in [(process, false), (speaker, true)] {
        for (rules, status, obeyed, broken) in [(false, 0, "unsupported", "unsupported"), (true, 1, "solved", "wrong")]
        {
            let options = format!("protocol = {protocol}\nrules = {rules}");
            let desk = Desk::with_script(&script, 1, "task = 'first'\nrepeats = 1", &options);
            desk.write("puzzles.txt", format!("puzzle,layout\n{}", rows.repeat(10)));
            desk.run("study run study.toml --out out").gives(status, "");
            for record in desk.records("out") {
                let expected = ["solved", obeyed, "solved", broken][record["puzzle"].as_u64().unwrap() as usize % 4];
                assert_eq!(record["status"], expected, "{record}");
            }
            assert_eq!(desk.read("seen").contains('+'), rules);
        }
    }
}

#[cfg(unix)]
#[test]
fn memory_follows_the_sample_and_large_rules_are_defined_within_the_timeout() {
    let line = |side: usize, clue: &str, first: usize| {
        let clues = String::from_iter((1..=side).map(|row| format!("+{clue}:r{row}c1-r{row}c{side}={}", first + row)));
        format!(
            "{}@{1}x{1}{clues}\n",
            ".".repeat(side * side).replace('.', if side > 35 { ". " } else { "." }),
            side.isqrt()
        )
    };
    let desk = Desk::new();
    desk.write("sandwiches.txt", String::from_iter((0..24).map(|puzzle| line(36, "sandwich", 200 + puzzle))));
    desk.write("x-sums.txt", String::from_iter((0..30).map(|puzzle| line(16, "x-sum", 40 + puzzle))));
    for file in ["sandwiches.txt", "x-sums.txt"] {
        let study =
            format!("compare -s propagate --task first --sample 2 --repeats 1 --timeout 20ms {file} --format csv");
        let run = desk.shell(&format!("ulimit -d 200000; exec $ninefold {study}")).succeeds();
        assert_eq!(run.column("crashed"), ["0"]);
    }
}
