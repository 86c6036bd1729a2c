//! Corpora of many files, and generated ones.

use crate::support::Desk;

const BOARDS: [&str; 4] = [".4.3.....3..2...", "14.3.....3..2...", ".423.....3..2...", "1423.....3..2..."];
const FILES: [&str; 4] = ["set/p2.txt", "set/p10.txt", "set/sub/a.txt", "other.sdk"];

/// A file for each puzzle, in a folder whose name looks like a pattern.
fn desk_with(corpus: &str) -> Desk {
    let desk = Desk::with_study();
    FILES.iter().zip(BOARDS).rev().for_each(|(file, board)| desk.write(&format!("a[1]/{file}"), board));
    desk.write("a[1]/set/.hidden", "not a puzzle");
    desk.write("a[1]/study.toml", format!("repeats = 1\ntimeout = '60s'\nstrategies = ['dlx']\n[[corpus]]\n{corpus}"));
    desk
}

/// One field of each puzzle's record, in the corpus's order.
fn in_order(desk: &Desk, dir: &str, field: &str) -> Vec<String> {
    let mut records = desk.records(dir);
    records.sort_by_key(|record| record["puzzle"].as_u64());
    records.iter().map(|record| record[field].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_path_may_be_a_pattern_a_folder_or_a_list() {
    for (path, order) in [
        ("'set/*.txt'", &[0, 1][..]),
        ("'set/**/*.txt'", &[0, 1, 2]),
        ("'set'", &[0, 1, 2]),
        ("'*'", &[3, 0, 1, 2]),
        ("['other.sdk', 'set/p1?.txt', 'set']", &[3, 1, 0, 2]),
    ] {
        let desk = desk_with(&format!("path = {path}"));
        // The results lie among the puzzles, and must not join them on the second run.
        let command = "study run a[1]/study.toml --out a[1]/set/out";
        desk.run(command).succeeds();
        assert_eq!(in_order(&desk, "a[1]/set/out", "file"), Vec::from_iter(order.iter().map(|&index| FILES[index])));
        assert_eq!(in_order(&desk, "a[1]/set/out", "board"), Vec::from_iter(order.iter().map(|&index| BOARDS[index])));
        desk.run(command).gives(0, "Resuming");
        desk.run("study verify a[1]/set/out").gives(0, "Verified");
        desk.write("a[1]/set/p10.txt", BOARDS[0]);
        desk.run("study verify a[1]/set/out").gives(1, "has been changed");
    }
}

#[test]
fn a_bad_file_of_a_pool_is_named_and_the_rest_are_run() {
    let desk = desk_with("path = 'set'");
    desk.write("a[1]/set/clash.txt", "44..............");
    desk.write("a[1]/set/empty.txt", "");
    let run = desk.run("study run a[1]/study.toml --out out");
    run.gives(2, "set/clash.txt:1").gives(2, "set/empty.txt").gives(2, "3/3");
    assert!(desk.read("out/report.html").contains("set, set/p10.txt, line 1"));
}

#[test]
fn compare_pools_files_on_request_and_a_folder_always() {
    let desk = Desk::with_study();
    FILES.iter().zip(BOARDS).for_each(|(file, board)| desk.write(file, board));
    let sizes = |files: &str| {
        let rows = desk.run(&format!("compare -s dlx --format jsonl {files}")).succeeds().rows();
        Vec::from_iter(rows.iter().map(|row| row["cases"].as_u64().unwrap()))
    };
    assert_eq!(sizes("set/p2.txt other.sdk"), [1, 1]);
    assert_eq!(sizes("set set/p*.txt"), [3, 2]);
    assert_eq!(sizes("--pool set other.sdk --sample 3 --timeout 60s --out saved"), [3]);
    desk.run("study verify saved").gives(0, "Verified");
    desk.run("study run saved/study.toml --out again").succeeds();
    desk.run("study diff saved again --same-counters").gives(0, "No counter moved");
    desk.run("compare --pool set -").gives(2, "only files, folders and patterns can be pooled");
}

#[test]
fn a_generated_corpus_holds_what_generate_prints() {
    for (options, arguments) in [
        ("", "--seed 1"),
        (", clues = 36, rating = '..1.5'", "--seed 1 --clues 36 --rating ..1.5"),
        (
            ", seed = 7, layout = '4x4', kind = 'blanked', clues = '45%'",
            "--seed 7 --layout 4x4 --kind blanked --clues 45%",
        ),
        (
            ", clues = 32, symmetry = 'rotational', difficulty = 'easy'",
            "--seed 1 --clues 32 --symmetry rotate180 --difficulty easy",
        ),
        (
            ", layout = '2x3+x', kind = 'unsolvable', timeout = '10m'",
            "--seed 1 --layout 2x3+x --kind unsolvable --timeout 10m",
        ),
    ] {
        let desk = desk_with(&format!("generate = {{ count = 3{options} }}"));
        desk.edit("a[1]/study.toml", "repeats", "max_guesses = 100\nrepeats");
        desk.run("study run a[1]/study.toml --out out").succeeds();
        let printed = desk.run(&format!("generate -n 3 {arguments}")).out;
        assert_eq!(
            in_order(&desk, "out", "board"),
            Vec::from_iter(printed.lines().flat_map(|line| line.split('@').next()))
        );
        assert!(desk.read("out/manifest.json").contains(&format!("\"ninefold generate -n 3 {arguments}\"")));
        desk.run("study verify out").gives(0, "3 records replayed");
    }
}

/// The names are listed twice, here and in the verb. This fails if the verb gains one.
#[test]
fn a_study_file_knows_every_value_that_generate_does() {
    for option in ["kind", "symmetry", "difficulty"] {
        let desk = desk_with(&format!("generate = {{ count = 1, {option} = 'what' }}"));
        let (verb, study) =
            (desk.run(&format!("generate --{option} what")).err, desk.run("study run a[1]/study.toml --out out").err);
        let values = verb.split_once("possible values: ").unwrap().1.split_once(']').unwrap().0;
        let known = Vec::from_iter(study.trim().split_once("the choices are ").unwrap().1.split(", "));
        assert!(values.split(", ").all(|value| known.contains(&value)), "{verb}{study}");
    }
}

#[test]
fn a_bad_corpus_names_its_line_and_cause() {
    for (corpus, message) in [
        ("path = 'set/*.csv'", "study.toml:4: set/*.csv: no file matches this pattern"),
        ("path = 'set/[.txt'", "study.toml:4: set/[.txt: invalid range pattern"),
        ("path = ['set', 'absent.txt']", "study.toml:4: absent.txt: "),
        ("path = []", "study.toml:4: the list of paths is empty"),
        ("path = 3", "study.toml:5: expected a text in quotes, or a list of them"),
        ("generate = { count = 1, clues = 10 }", "study.toml:5: no 9x9 puzzle with 10 clues has a unique solution"),
        ("generate = { count = 1, clues = '101%' }", "study.toml:5: `clues` is '101%'"),
        ("generate = { count = 1, clues = [30, 40] }", "list the values in `x` and write \"{x}%\" here"),
        ("generate = { count = 1, clue = 30 }", "study.toml:5: unknown key `clue`: did you mean `clues`?"),
        ("generate = { layout = '3x3' }", "study.toml:5: missing field `count`"),
        ("generate = { count = 9000000000000 }", "study.toml:4: the study has more than"),
        ("generate = { count = 1 }\nlayout = '4x4'", "`generate` has its own `layout`"),
        ("generate = { count = 1 }\npath = 'set'", "and only one"),
    ] {
        let desk = desk_with(corpus);
        desk.run("study run a[1]/study.toml --out out").gives(2, message);
        assert!(!desk.path("out").exists());
    }
}
