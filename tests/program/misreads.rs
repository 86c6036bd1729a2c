//! Input that is easy to get wrong is read right, or refused with its real cause.

use std::path::Path;

use crate::support::{Desk, OTHER, PROGRAM, PUZZLE, Run, SMALL, SMALL_SOLUTION, SOLUTION, run, shared};

const EMPTY: &str = "................";

/// Whether a run gave no answer, a message, and a status other than 0.
fn is_refusal(run: &Run) -> bool {
    let is_no_answer = |word: &&str| ["unsupported", "unreadable", "missing"].contains(word);
    run.status != 0 && !run.err.is_empty() && run.words().iter().all(is_no_answer)
}

#[test]
#[cfg(unix)]
fn each_known_case_is_right_or_refused() {
    let desk = Desk::copy_of("tests/data/wrong");
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let cases = desk.read("cases.tsv");
    assert!(cases.lines().count() > 30);
    for case in cases.lines().skip(1) {
        let [command, right, _] = Vec::from_iter(case.split('\t'))[..] else { panic!("{case}") };
        let run = Run::of(desk.command("sh").args(["-c", command]).env("PATH", &path));
        let is_right = |right| match right {
            "refuse" => is_refusal(&run),
            _ => run.status == 0 && Vec::from_iter(run.out.split_whitespace()).join(" ") == right,
        };
        assert!(right.split(" or ").any(is_right), "{case}\n{run:#?}");
    }
}

#[test]
fn ordinary_files_are_read_and_others_are_named() {
    let desk = Desk::copy_of("tests/data/refused");
    let names = desk.names();
    let expected = Vec::from_iter(names.iter().filter_map(|name| name.strip_suffix(".expected")));
    assert_eq!(expected.len(), 9);
    for name in expected {
        desk.run(&format!("convert {name}")).is(0, &desk.read(&format!("{name}.expected")), "");
    }
    for (name, layout) in [
        ("jigsaw-grid-then-regions.txt", "@jigsaw:AAABBCCCCAAABB"),
        ("jigsaw-regions-first.txt", "@jigsaw:AAABBCCCCAAABB"),
        ("keyed-7x7-jigsaw.json", "@jigsaw:AAAAAAABBBBBBC"),
        ("killer-cage-lines.txt", "@3x3+cage:r1c1,r1c2,r2c2=20+cage:r1c3,r1c4,r1c5=14+"),
    ] {
        assert_eq!(desk.run(&format!("convert {name}")).gives(0, layout).out.lines().count(), 1);
    }
    desk.run("solve samurai.txt").is(2, "unreadable\n", "samurai");
    desk.run("solve solo-killer-id.txt").is(2, "unreadable\n", "a game's id");
    run("solve", "111222333111222333111222333444555666444555666444555666777888999777888999777888999\n").is(
        2,
        "unreadable\n",
        "a map of regions",
    );
}

#[test]
fn every_verb_refuses_what_words_could_change_unless_told_to_ignore_them() {
    let object = |puzzle: &str| {
        format!("{{\"puzzle\":\"{puzzle}\",\"prediction\":\"{SMALL_SOLUTION}\",\"rules\":\"Lesen Sie das.\"}}\n")
    };
    let desk = Desk::with(&[("open.jsonl", &object(".4.3............")), ("proper.jsonl", &object(SMALL))]);
    for verb in ["solve", "count", "validate", "convert", "analyse", "dedup", "check", "trace", "compare -s dlx"] {
        let refusal = desk.run(&format!("{verb} open.jsonl"));
        assert!(refusal.status != 0 && refusal.err.contains("not read: 'rules'"), "{verb}: {refusal:#?}");
        desk.run(&format!("{verb} open.jsonl --ignore-unread")).succeeds();
        desk.run(&format!("{verb} proper.jsonl")).succeeds();
    }
    for verb in ["rate", "explain"] {
        desk.run(&format!("{verb} open.jsonl")).gives(1, "unsupported");
        desk.run(&format!("{verb} proper.jsonl")).succeeds();
    }
    let stored = format!("{{\"puzzle\":\"{SMALL}\",\"solution\":\"1234341221434321\",\"variant\":\"odd one\"}}");
    run("count", &stored).is(1, "unsupported\n", "another solution than the stored one");
    run("count", &format!("title,comment,puzzle\nKiller thermo,knight's move,{EMPTY}\n")).is(0, "288\n", "");
}

#[test]
fn data_beside_the_cells_is_obeyed_in_any_format() {
    for (input, count) in [
        (format!("{EMPTY} 2x2+x"), 48),
        (format!("{EMPTY},latin:4"), 576),
        (format!("@2x2+x\n{}", ". . . .\n".repeat(4)), 48),
        (format!("{}@2x2+x\n", ". . . .\n".repeat(4)), 48),
        (format!("{EMPTY} AAABCABBCCDBCDDD"), 96),
        (format!("clues,shape\n{EMPTY},AAABCABBCCDBCDDD"), 96),
        (format!("puzzle,is_diagonal\n{EMPTY},TRUE"), 48),
        (format!("puzzle,anti_knight\n{EMPTY},0"), 288),
        (format!("{{\"puzzle\":\"{EMPTY}\",\"meta\":{{\"antiKnight\":true}}}}"), 24),
        (format!("{{\"puzzles\":[\"{EMPTY}\"],\"layout\":\"2x2+x\"}}"), 48),
        (format!("{{\"puzzle\":\"{EMPTY}\",\"regions\":[[0,0,0,1],[2,0,1,1],[2,2,3,1],[2,3,3,3]]}}"), 96),
        (format!("<opensudoku><game data='{EMPTY}' diagonal='true'/></opensudoku>"), 48),
    ] {
        run("count", &input).is(0, &format!("{count}\n"), "");
    }
    for (input, cause) in [
        (format!("{{\"puzzle\":\"{EMPTY}\",\"toroidal\":true}}"), "the switch 'toroidal'"),
        (format!("puzzle,is_x\n{EMPTY},1"), "the switch 'is_x'"),
        (format!("{{\"puzzle\":\"{SMALL}\",\"thermometers\":[[0,1,2]]}}"), "'thermometers'"),
        (format!("{{\"diagonal\":[\"{EMPTY}\"]}}"), "'variant' ('diagonal')"),
        (format!("{PUZZLE} {OTHER}"), "the second puzzle"),
        (format!("puzzle,url\n{EMPTY},https://sudokupad.app/abcdefghij"), "the link in 'url'"),
        (format!("https://www.sudokuwiki.org/ColourSudoku.htm?bd={}", PUZZLE.replace('.', "0")), "'ColourSudoku'"),
    ] {
        run("count", &input).is(1, "unsupported\n", cause);
    }
    run("count --layout latin:4", &format!("{EMPTY}@2x2")).is(
        2,
        "unreadable\n",
        "is on 2x2, but the layout given is latin:4",
    );
}

#[test]
fn a_long_object_loses_no_solution_and_no_late_layout() {
    let list = |text: &str| vec![format!("\"{text}\""); 13_000].join(",");
    let object =
        format!("{{\"puzzles\":[{}],\"solutions\":[{}],\"layout\":\"latin:9\"}}", list(PUZZLE), list(SOLUTION));
    let table = run("convert --format csv", &object).succeeds();
    assert_eq!(
        (table.column("layout"), table.column("solution")),
        (vec!["latin:9".into(); 13_000], vec![SOLUTION.into(); 13_000])
    );
}

#[test]
fn a_last_line_that_is_cut_short_is_no_smaller_board() {
    for end in ["", "\n"] {
        run("count", &format!("{PUZZLE}\n..3......1......{end}")).is(2, "1\nunreadable\n", "cut short");
    }
    run("count", &format!("{PUZZLE}\n{SMALL}\n")).is(0, "1\n1\n", "");
    let written = run("convert", &format!("{PUZZLE}\n{EMPTY}@2x2\n")).succeeds().out;
    run("count", &written).is(0, "1\n288\n", "");
}

#[test]
fn a_link_keeps_what_came_in_and_means_the_same_everywhere() {
    let grid = r##"[[{"c":"#A8A8A8"},{"value":4,"given":true},{},{"value":3,"given":true}],[{},{},{},{}],[{},{"value":3,"given":true},{},{}],[{"value":2,"given":true},{},{},{}]]"##;
    let data = format!(
        r#"{{"size":4,"title":"T","author":"A","ruleset":"R","grid":{grid},"text":[{{"cells":["R1C1"],"value":"?"}}]}}"#
    );
    let link = run("convert --format fpuzzles", &data).succeeds().out;
    // Under other houses the puzzle has no solution, and so the reader lists what it has.
    run("solve --layout 2x2+x+anti-knight+anti-king", &link)
        .says("the rules text, the coloured cells, the drawings under 'text'");
    assert_eq!(run("convert --format fpuzzles", &link).out, link);
    assert_ne!(run("convert --format fpuzzles", &data.replace("\"A\"", "\"B\"")).out, link);

    for (layout, cause) in [
        ("3x3+whisper:r1c1-r1c3=4", "no gap but 5"),
        ("3x3+region-sum:r1c3,r1c4,r2c4,r2c3,r1c3", "no closed region-sum"),
        ("3x3+arrow:r1c2,r1c1/r2c1-r6c1", "not in reading order"),
        ("4x4+arrow:r1c1,r1c2/r2c1-r6c1", "a digit of 10 or more"),
    ] {
        let cells = ".".repeat(if layout.starts_with('3') { 81 } else { 256 });
        run("convert --format fpuzzles", &format!("{cells}@{layout}")).is(1, "unsupported\n", cause);
    }
}

#[test]
fn a_shuffle_moves_every_grid_of_a_row_or_refuses_the_row() {
    let wrong = SOLUTION.replacen("46", "64", 1);
    let table = format!("puzzle,prediction\n{PUZZLE},{wrong}\n");
    let cells = |table: &str| run("check --format csv", table).column("cells_right");
    for option in ["--shuffle", "--canonical"] {
        assert_eq!(cells(&run(&format!("convert --keep-columns {option}"), &table).succeeds().out), ["79"]);
    }
    let prose = format!("puzzle,response\n{PUZZLE},It is {SOLUTION}\n");
    run("convert --keep-columns --shuffle --format jsonl", &prose).is(1, "", "'response' has a grid among other text");
}

#[test]
fn a_hint_starts_from_a_players_digits() {
    let data = |played: u8| {
        let cell = |(index, symbol): (usize, char)| match symbol {
            '.' if index == 0 => format!("{{\"value\":{played}}}"),
            '.' => "{}".to_owned(),
            _ => format!("{{\"value\":{symbol},\"given\":true}}"),
        };
        let cells = Vec::from_iter(SMALL.chars().enumerate().map(cell));
        format!("{{\"size\":4,\"grid\":[[{}]]}}", Vec::from_iter(cells.chunks(4).map(|row| row.join(","))).join("],["))
    };
    let steps = &run("explain --format jsonl", &data(1)).rows()[0]["steps"];
    let cells = Vec::from_iter(steps.as_array().unwrap().iter().filter_map(|step| step["placement"]["cell"].as_str()));
    assert!(cells.len() == 11 && !cells.contains(&"r1c1"), "{cells:?}");
    run("explain --next", &data(2)).gives(1, "mistake: two 2s in column 1");
}

#[test]
fn a_wrong_answer_to_a_board_that_no_search_finishes_is_called_wrong() {
    let puzzle = run("generate --seed 1 --layout 8x8 --kind blanked --clues 50%", "").succeeds().out;
    let table = format!("puzzle,prediction\n{},{}\n", puzzle.trim(), vec!["1"; 4096].join(" "));
    run("check", &table).gives(1, "its cells are not counted");
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn published_links_are_solved_or_refused() {
    let table = std::fs::read_to_string(shared("rules/links-with-text.tsv")).unwrap();
    assert_eq!(table.lines().count(), 76);
    for row in table.lines().skip(1) {
        let [name, _, _, right, link] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let run = run("solve", link);
        let is_right = if right == "refuse" { is_refusal(&run) } else { (run.status, run.out.trim()) == (0, right) };
        assert!(is_right, "{name}: {run:#?}");
    }
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn real_files_give_all_their_puzzles() {
    let desk = Desk::copy_of(shared("second/files").to_str().unwrap());
    for row in desk.read("index.tsv").lines().skip(1) {
        let [name, count, first, flags] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let run = desk.run(&format!("convert {name} {flags}")).succeeds();
        assert_eq!((run.out.lines().count(), run.out.lines().next()), (count.parse().unwrap(), Some(first)), "{name}");
    }
}

#[test]
fn check_never_grades_the_reference_in_place_of_an_answer() {
    let cut_off = format!("puzzle,solution,generation\n{PUZZLE},{SOLUTION},{}\n", &SOLUTION[..40]);
    run("check", &cut_off).is(2, "", "the answers could be 'generation' or 'solution'");
    let pair = format!("{SOLUTION},35{}\n", &SOLUTION[2..]);
    let run = Desk::with(&[("puzzles", PUZZLE)]).pipe("check puzzles -", &pair);
    assert!(is_refusal(&run) && run.err.contains("two answers"), "{run:?}");
}

#[test]
fn a_line_is_passed_on_with_all_that_stands_round_it() {
    let under_layout = run("dedup", &format!("@3x2\n{:.<36}\n", 1)).succeeds().out;
    run("convert", &under_layout).gives(0, "@3x2");
    run("convert --keep-columns --format csv", &format!("1,{PUZZLE},7.2,hard\n")).gives(0, "7.2,hard");
}
