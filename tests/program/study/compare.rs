use ninefold::Registry;
use ninefold::generate::Corpus;

use super::PUZZLES;
use crate::support::Desk;

#[test]
fn with_no_file_it_ranks_every_strategy_that_suits_the_task_on_every_built_in_corpus() {
    for task in ["unique", "first"] {
        let command = format!("compare --task {task} --sample 2 --repeats 1 --max-guesses 300 --format jsonl");
        let rows = Desk::with_study().run(&command).succeeds().rows();
        for corpus in Corpus::all() {
            for entry in Registry::builtin().entries() {
                let own = rows.iter().filter(|row| row["corpus"] == corpus.name() && row["entrant"] == entry.name());
                let is_entered = task == "first" || !(entry.is_incomplete() || entry.is_random());
                assert_eq!(Vec::from_iter(own.map(|row| &row["wrong"])), vec![0; usize::from(is_entered)]);
            }
        }
    }
}

#[test]
fn a_large_file_is_sampled_and_says_so() {
    let desk = Desk::with_study();
    desk.write("many.txt", PUZZLES.repeat(100));
    desk.run("compare -s dlx many.txt").gives(0, "a seeded sample of 200 of 300 puzzles").gives(0, "--all");
    desk.run("compare -s dlx many.txt --all").gives(0, "many.txt: 300 puzzles");
    let lines = |out: &str, seed: u32| {
        desk.run(&format!("compare -s dlx many.txt --sample 9 --repeats 1 --seed {seed} --out {out}")).succeeds();
        let mut lines: Vec<u64> = desk.records(out).iter().map(|record| record["line"].as_u64().unwrap()).collect();
        lines.sort_unstable();
        lines
    };
    assert_eq!(lines("a", 1), lines("b", 1));
    assert_ne!(lines("a", 1), lines("c", 2));
}

#[test]
fn a_stopped_strategy_is_a_result_and_its_ratio_a_bound() {
    let run =
        Desk::with_study().run("compare -s naive -s dlx --corpus minimal --sample 5 --max-guesses 100 --format jsonl");
    let naive = run.succeeds().rows().remove(1);
    assert_eq!((&naive["entrant"], &naive["bound"]), (&"naive".into(), &"at_least".into()));
    assert!(naive["stopped"].as_u64() > Some(0));
}

#[test]
fn bad_puzzles_are_named_and_the_rest_are_run() {
    let desk = Desk::with_study();
    desk.write("clash.txt", format!("{PUZZLES}44..............\n{PUZZLES}"));
    desk.run("compare -s dlx clash.txt").gives(1, "clash.txt:4").gives(1, "two 4s in row 1").gives(1, "6/6");
    desk.write("short.txt", format!("{PUZZLES}.4.3.....3..2....\n{PUZZLES}"));
    desk.run("compare -s dlx short.txt").gives(2, "short.txt:4").gives(2, "6/6");
}

#[test]
fn bad_usage_names_its_cause() {
    let desk = Desk::with_study();
    desk.run("compare absent.txt").gives(2, "absent.txt");
    desk.run("compare -s dlz").gives(2, "did you mean 'dlx'");
    desk.run("compare --corpus hrad").gives(2, "did you mean 'hard'");
    desk.run("compare --limit 5").gives(2, "--task count");
    desk.run("compare --timeout 0s").gives(2, "above zero");
    desk.run("compare --repeats 99999999999").gives(2, "trials");
}

#[test]
fn a_saved_comparison_is_a_study_that_verifies_and_runs_again() {
    let desk = Desk::with_study();
    let arguments = "compare -s dlx -s dlx - puzzles.txt --task count --limit 4 --timeout 9s --out saved";
    desk.pipe(arguments, PUZZLES).gives(0, "dlx #2");
    desk.run("study verify saved").gives(0, "36 records replayed");
    desk.run("study run saved/study.toml --out again").succeeds();
    assert_eq!(desk.untimed("saved"), desk.untimed("again"));
}

#[test]
fn a_layout_without_a_file_is_refused_and_not_ignored() {
    for option in ["--layout=3x3+x", "--alphabet=0-8"] {
        Desk::with_study().run(&format!("compare --corpus easy {option}")).gives(2, "describe a file");
    }
}

#[test]
fn a_strategy_that_was_stopped_early_is_not_called_faster() {
    let desk = Desk::with_study();
    let run = desk.run("compare --corpus hard --sample 8 -s dlx -s naive --max-guesses 1000 --timeout 60s --out out");
    let run = run.gives(0, "solved none, 8 stopped");
    assert!(desk.read("out/summary.md").contains("Next is naive, which did not finish 8 of 8"));
    for text in [run.out, desk.read("out/summary.md"), desk.read("out/summary.csv"), desk.read("out/ranking.tex")] {
        assert!(!text.contains("faster"), "{text}");
    }
}
