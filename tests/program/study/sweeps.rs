//! Corpora with an x value.

use std::fs;

use crate::support::Desk;

const RUN: &str = "study run study.toml --out out";

fn desk_with(corpora: &str) -> Desk {
    let desk = Desk::with_study();
    let settings = "task = 'first'\nrepeats = 1\ntimeout = '60s'\nmax_guesses = 3\nx_label = 'givens (%)'";
    desk.write("study.toml", format!("{settings}\nstrategies = ['naive', 'dlx']\n[[corpus]]\n{corpora}"));
    desk
}

fn charts(desk: &Desk) -> Vec<String> {
    let names = fs::read_dir(desk.path("out")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names = Vec::from_iter(names.filter(|name| name.ends_with(".svg")));
    names.sort();
    names
}

#[test]
fn one_table_expands_over_its_values_and_the_report_draws_them_together() {
    let generate = "generate = { count = 3, layout = '{series}', kind = 'blanked', clues = '{x}%' }";
    let desk = desk_with(&format!("series = ['2x3', '3x3']\nx = {{ from = 0, to = 100, step = 50 }}\n{generate}"));
    desk.run(RUN)
        .gives(0, "On 3x3: no strategy solved everything; naive solves none where givens (%) is 50 or less; dlx");
    let rows = desk.run("study report out --format jsonl").rows();
    let dlx = rows.iter().filter(|row| row["entrant"] == "dlx");
    let points = Vec::from_iter(dlx.map(|row| format!("{} {}", row["series"].as_str().unwrap(), row["x"])));
    assert_eq!(points, ["2x3 0", "2x3 50", "2x3 100", "3x3 0", "3x3 50", "3x3 100"]);
    assert_eq!([&rows[6]["success"], &rows[10]["success"]], [0.0, 1.0]);
    for record in desk.records("out").iter().filter(|record| record["corpus"] == "2x3, x = 50") {
        assert_eq!(record["board"].as_str().unwrap().matches('.').count(), 18);
    }

    assert_eq!(charts(&desk), ["sweep-1-2x3.svg", "sweep-2-3x3.svg", "sweep.svg"]);
    let page = desk.read("out/report.html");
    assert!(page.contains("<h1>Success rate and time against givens (%)</h1>") && !page.contains("id=\"corpus-"));
    desk.run("study verify out").gives(0, "36 records replayed");

    // Labels are no part of what was measured.
    desk.edit("study.toml", "givens (%)", "clues");
    desk.run(RUN).gives(0, "Resuming: 36 of 36");
    assert!(desk.read("out/sweep.svg").contains(">clues<"));
}

#[test]
fn points_may_be_files_and_stand_beside_other_corpora() {
    let desk = desk_with(
        "x = { from = 0.1, to = 0.3, step = 0.1 }\npath = 'at-{x}-*.txt'\nname = 'share {x}'\n\
         [[corpus]]\nx = -1\npath = 'puzzles.txt'\n[[corpus]]\npath = 'puzzles.txt'",
    );
    ["0.1-a", "0.2-a", "0.3-a", "0.3-b"].iter().for_each(|name| desk.write(&format!("at-{name}.txt"), super::PUZZLES));
    let rows = desk.run(&format!("{RUN} --format jsonl")).succeeds().rows();
    let corpora =
        Vec::from_iter(rows.iter().step_by(2).map(|row| format!("{} {} {}", row["corpus"], row["x"], row["cases"])));
    let expected = [
        r#""share 0.1" 0.1 3"#,
        r#""share 0.2" 0.2 3"#,
        r#""share 0.3" 0.3 6"#,
        r#""x = -1" -1 3"#,
        r#""puzzles.txt" null 3"#,
    ];
    assert_eq!(corpora, expected);
    let charts = charts(&desk);
    assert!(
        ["sweep.svg", "ranking.svg", "cactus-5-puzzles-txt.svg"].iter().all(|name| charts.contains(&name.to_string()))
    );
    assert_eq!(charts.iter().filter(|name| name.starts_with("cactus")).count(), 1);
}

#[test]
fn a_sweep_that_would_mislead_is_refused() {
    for (corpus, message) in [
        ("x = [1, 2]\nbuiltin = 'easy'", "study.toml:8: there are 2 values, but no {x} in"),
        ("x = 1\nseries = ['a', 'b']\nbuiltin = 'easy'", "study.toml:9: there are 2 values, but no {series} in"),
        ("x = 1\nbuiltin = 'easy'\n[[corpus]]\nx = 1.0\nbuiltin = 'hard'", "study.toml:10: a second corpus at x = 1"),
        ("series = 'a'\nbuiltin = 'easy'", "study.toml:8: a corpus in a `series` needs an `x` value"),
        ("x = []\nbuiltin = 'easy'", "study.toml:8: `x` needs at least one value"),
        ("x = nan\nbuiltin = 'easy'", "each must be finite"),
        ("x = ['a']\nbuiltin = 'easy'", "study.toml:8: expected a number, a list of numbers"),
        ("x = { from = 0, to = 1, step = 0 }\npath = '{x}'", "study.toml:8: a range must rise"),
        ("x = { from = 0, to = 1e15 }\npath = '{x}'", "study.toml:8: a range must rise"),
    ] {
        desk_with(corpus).run(RUN).gives(2, message);
    }
}

#[test]
fn the_kept_study_of_givens_is_short_and_draws_its_figure() {
    let text = include_str!("../../../docs/study/givens.toml");
    assert!(text.lines().count() < 40);
    let desk = Desk::with_study();
    let small = text.replace("from = 0", "from = 95").replace("count = 10", "count = 1");
    desk.write("study.toml", format!("max_guesses = 100\n{small}"));
    desk.run(RUN).succeeds();
    let figure = desk.read("out/sweep.svg");
    for label in ["9x9", "16x16", "25x25", "dlx", "sat", "anneal", "walk", "auto", "givens (%)", "success rate"] {
        assert!(figure.contains(&format!(">{label}<")), "{label}");
    }
}

#[test]
fn a_size_that_is_refused_is_not_called_a_failure() {
    let desk =
        desk_with("x = [4, 5, 7]\ngenerate = { count = 2, layout = 'latin:{x}', kind = 'blanked', clues = '100%' }");
    desk.edit("study.toml", "'naive'", "'simd'");
    desk.run(RUN).gives(0, "dlx solved everything; simd cannot take the puzzles throughout.");
}
