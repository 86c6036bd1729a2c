//! `ninefold trace`. The replay page's behaviour is tested in a browser, by `.ci/browser`.

use std::io::Read;

use ninefold::{Board, Registry};
use serde_json::{Value, json};

use crate::support::{Desk, OTHER, PUZZLE, Run, SMALL, run};

fn trace(arguments: &str) -> Run {
    run(&format!("trace {arguments}"), "")
}

fn objects(arguments: &str) -> Vec<Value> {
    trace(&format!("{arguments} --format jsonl")).rows()
}

#[test]
fn replaying_the_steps_gives_the_solution_and_the_counters_of_an_unobserved_search() {
    let registry = Registry::builtin();
    let runs = registry.entries().iter().flat_map(|entry| [(entry.name(), OTHER), (entry.name(), SMALL)]);
    // The baselines take millions of steps there, and logic alone gives up.
    for (name, puzzle) in
        runs.filter(|run| run.1 == SMALL || !["anneal", "min-conflicts", "genetic", "human"].contains(&run.0))
    {
        let (board, mut solver) = (puzzle.parse::<Board>().unwrap(), registry.build(name).unwrap());
        let solution = solver.solve(&board).unwrap().unwrap().to_string();

        let mut steps = objects(&format!("{puzzle} -s {name}"));
        let end = steps.pop().unwrap();
        let mut grid = puzzle.as_bytes().to_vec();
        for step in steps.iter().filter(|step| step.get("row").is_some()) {
            let [row, column] = ["row", "column"].map(|key| step[key].as_u64().unwrap() as usize - 1);
            grid[row * board.layout().side() + column] = step["digit"].as_u64().map_or(b'.', |d| b'0' + d as u8);
        }
        assert_eq!(String::from_utf8(grid).unwrap(), solution, "{name}");
        assert_eq!(steps.last().unwrap()["event"], "solution", "{name}");
        assert_eq!((&end["status"], &end["steps"]), (&json!("solved"), &json!(steps.len())), "{name}");
        let stats = solver.stats();
        let counters = [("guesses", stats.guesses()), ("dead_ends", stats.dead_ends())].into_iter();
        assert_eq!(end["stats"], counters.chain(stats.counters()).collect::<Value>(), "{name}");
    }
}

#[test]
fn the_documented_output_is_real() {
    let page = include_str!("../../docs/trace.md");
    let runs: Vec<_> = page.split("```console\n$ ninefold trace ").skip(1).collect();
    assert_eq!(runs.len(), 2);
    for run in runs {
        let (args, output) = run.split_once("```").unwrap().0.split_once('\n').unwrap();
        trace(args).is(0, output, "");
    }
}

#[test]
fn csv_has_a_row_for_each_step_and_tells_of_a_cut() {
    let Run { status, out: rows, err: note } = trace(&format!("{SMALL} -s naive --format csv --max-steps 1"));
    assert_eq!((status, rows.as_str()), (0, "strategy,step,event,row,column,digit,depth\nnaive,1,place,1,1,1,0\n"));
    assert!(note.contains("cut at step 1"), "{note}");
}

#[test]
fn the_status_says_how_the_search_ended() {
    let unsolvable = PUZZLE.replacen("53.", "531", 1);
    for (args, word) in
        [(&format!("{unsolvable} -s dlx"), "unsolvable"), (&format!("{OTHER} --max-guesses 3"), "stopped")]
    {
        assert_eq!(trace(args).status, 1);
        assert_eq!(objects(args).last().unwrap()["status"], word);
    }
    assert!(trace(&format!("{PUZZLE} --limit 2")).out.contains("proved the solution unique"));
    let Run { status, err: reason, .. } = trace(&PUZZLE.replacen("53.", "535", 1));
    assert!(status == 1 && reason.contains("r1c3"), "{reason}");
    assert_eq!(trace(&format!("{PUZZLE} -s nave")).status, 2);
}

#[test]
fn one_puzzle_is_picked_from_a_file_which_is_never_overwritten() {
    let puzzles = format!("{PUZZLE}\n{OTHER}\n");
    let desk = Desk::with(&[("two.txt", &puzzles)]);
    desk.run("trace two.txt").is(0, &trace(PUZZLE).out, "--puzzle");
    assert_eq!(desk.run("trace two.txt --puzzle 2"), trace(OTHER));
    desk.run("trace two.txt --puzzle 3").is(2, "", "has 2 puzzles");
    assert_eq!(desk.run("trace two.txt --html two.txt").status, 2);
    assert_eq!(desk.read("two.txt"), puzzles);
}

#[test]
fn a_search_of_millions_of_steps_makes_a_small_page_that_says_it_is_cut() {
    let desk = Desk::new();
    let slow = "6.2.5.........3.4..........43...8....1....2........7..5..27...........81...6.....";
    let run = desk.run(&format!("trace {slow} -s naive --max-guesses 1000000 --html replay.html"));
    assert!(run.status == 1 && run.out.contains("cut at step 200,000"), "{run:?}");
    let page = desk.read("replay.html");
    assert!(page.len() < 1_200_000 && page.contains("holds the first 200,000 of"));
}

#[test]
fn a_closed_pipe_ends_an_endless_search_quietly() {
    let desk = Desk::new();
    let mut child = desk.spawn(&format!("trace {} -s dlx --limit {}", ".".repeat(81), u64::MAX));
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_search_that_is_stopped_after_a_solution_says_that_it_found_one() {
    let desk = Desk::new();
    let run = desk.run(&format!("trace {} -s dlx --limit 9 --max-guesses 7 --html page.html", ".".repeat(16)));
    let page = desk.read("page.html");
    assert!(run.out.contains("dlx: found 3 solutions, and then stopped after"), "{run:?}");
    assert!(page.contains("Solutions are at steps") && !page.contains("without an answer"));
}
