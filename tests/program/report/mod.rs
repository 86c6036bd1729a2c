//! A study's report, through `ninefold study report`. How it looks is tested in a browser, by `.ci/browser`.

mod folder;
mod wording;

use folder::{Report, Trial};
use quick_xml::events::Event;

/// Times from 1 µs to 1 ms in no order, multiplied by `factor`.
fn solved(puzzle: usize, factor: u64) -> Trial {
    ("solved", (1000.0 * 1000_f64.powf((puzzle * 7919 % 10_007) as f64 / 10_007.0)) as u64 * factor)
}

fn headline(report: &Report) -> String {
    report.read("report.html").split_once("<h1>").unwrap().1.split_once("</h1>").unwrap().0.to_owned()
}

/// Checks that each chart is well-formed XML of the expected elements, with no coordinate that is not a number.
fn assert_sound(report: &Report) {
    for name in report.charts() {
        let svg = report.read(&name);
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{name}");
        assert!(!svg.contains(|c: char| c.is_control() && c != '\n' || c == '\u{ffff}'), "{name}");
        let mut reader = quick_xml::Reader::from_str(&svg);
        loop {
            match reader.read_event().unwrap() {
                Event::Start(tag) | Event::Empty(tag) => {
                    let known = ["svg", "title", "rect", "text", "path", "polyline", "polygon"];
                    assert!(known.iter().any(|known| tag.name().as_ref() == *known), "{name}: {tag:?}");
                }
                Event::Eof => break,
                _ => {}
            }
        }
    }
}

#[test]
fn every_file_has_the_known_figures_and_is_rebuilt_the_same() {
    let mut report = Report::of(&["slow", "quick"], &["set"], 100, |_, entrant, puzzle| {
        ("solved", (puzzle as u64 + 1) * [3000, 1000][entrant])
    });
    assert_eq!(report.column("entrant"), ["quick", "slow"]);
    assert_eq!(report.column("median_ns"), ["50000.0", "150000.0"]);
    assert_eq!(report.column("ratio_low"), ["", "3.000000"]);
    let row = "| 2 | slow | 3.00× slower | 3.00 (3.00–3.00) | 3.00 (1.86–4.84) | 100/100 | 150 µs | 270 µs | 297 µs | 300 µs |";
    assert!(report.read("summary.md").contains(row));
    assert_eq!(headline(&report), "quick ranks first");
    assert!(report.read("report.html").contains("set, line 100: 300 µs, 300 guesses"));
    assert!(report.read("ranking.svg").contains(">3.00 (3.00–3.00)<"));
    let charts = [
        "box-1-set.svg",
        "cactus-1-set.svg",
        "guesses-1-set.svg",
        "profile-1-set.svg",
        "ranking.svg",
        "times-1-set.svg",
    ];
    assert_eq!(report.charts(), charts);

    let page = report.read("report.html");
    report.rebuild();
    assert_eq!(report.read("report.html"), page);
}

#[test]
fn the_headline_claims_no_more_than_the_intervals_allow() {
    let of = |factors: [[u64; 2]; 2]| {
        headline(&Report::of(&["a", "b"], &["x", "y"], 20, |corpus, entrant, puzzle| {
            solved(puzzle, factors[corpus][entrant])
        }))
    };
    assert_eq!(of([[2, 1], [2, 1]]), "b ranks first on every corpus");
    assert_eq!(of([[1, 2], [2, 1]]), "Which strategy is best depends on the corpus");
    assert_eq!(of([[1, 2], [1, 1]]), "a has or shares the lead on every corpus");
    assert_eq!(of([[1, 1], [1, 1]]), "No strategy has a clear lead");
    let twins = Report::of(&["a", "b", "c"], &["x"], 20, |_, entrant, puzzle| solved(puzzle, [1, 2, 1][entrant]));
    assert_eq!(headline(&twins), "a and c share the lead");
}

#[test]
fn failures_are_listed_and_a_wrong_answer_is_not_drawn() {
    let names = ["sound", "liar", "fragile", "picky", "slow"];
    let report = Report::of(&names, &["set"], 20, |_, entrant, puzzle| match (entrant, puzzle) {
        (1, 3) => ("wrong", 10),
        (2, 0..5) => ("crashed", 10),
        (3, _) => ("unsupported", 10),
        (4, 0..15) => ("timeout", 1_000_000_000),
        _ => solved(puzzle, 1),
    });
    assert_eq!(report.status, 1);
    assert_sound(&report);
    let summary = report.read("summary.md");
    for note in [
        r"Wrong: liar on 1 of 20 (such as set, line 4: \<b\>why\</b\>).",
        "Crashed: fragile on 5 of 20",
        "Unsupported: picky on 20 of 20",
        "Stopped by the limit of 1s: slow on 15 of 20",
    ] {
        assert!(summary.contains(note), "{note}");
    }
    let cactus = report.read("cactus-1-set.svg");
    assert!(
        cactus.contains("liar was disqualified") && !cactus.contains(">liar<") && cactus.contains("timeout: 1.00 s")
    );
}

#[test]
fn the_smallest_studies_have_sound_charts() {
    for (trial, charts) in [(("solved", 0), 6), (("solved", u64::MAX), 1), (("timeout", 5), 1), (("crashed", 0), 1)] {
        for entrants in [&["a"][..], &["a", "b"]] {
            let report = Report::of(entrants, &["set"], 1, |_, _, _| trial);
            assert_eq!(report.charts().len(), charts, "{trial:?}");
            assert_sound(&report);
        }
    }
}

#[test]
fn names_stay_text() {
    let names = ["=1+1", "</text><script>&", "a|*b*\n# [c](http://d)", "\u{1b}[2J\0\u{ffff}\u{202e}"];
    let report =
        Report::of(&names, &["../<i>\n```", "../<I>"], 3, |_, entrant, puzzle| solved(puzzle, entrant as u64 + 1));
    assert_sound(&report);
    assert_eq!(report.charts()[..2], ["box-1-i.svg", "box-2-i.svg"]);
    assert_eq!(report.column("entrant")[..2], ["'=1+1", "</text><script>&"]);
    let (page, summary) = (report.read("report.html"), report.read("summary.md"));
    assert!(!["<script", "<i>", "\u{1b}", "\u{202e}"].iter().any(|active| page.contains(active)));
    for cell in [r"| \</text\>\<script\>\& |", r"| a\|\*b\*\\n\# \[c\](http\://d) |"] {
        assert!(summary.contains(cell), "{cell}");
    }
    assert!(summary.contains("\n    ninefold compare ../<i>\\n```\n"));
}

#[test]
fn a_chart_does_not_grow_with_the_corpus() {
    let report = Report::of(&["a", "b"], &["set"], 50_000, |_, entrant, puzzle| solved(puzzle * (entrant + 1), 1));
    assert!(report.read("report.html").len() < 120_000);
}

#[test]
fn a_page_of_many_corpora_stays_small_and_links_to_the_rest() {
    let names: Vec<String> = (0..50).map(|index| format!("n{index}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let report = Report::of(&names[..8], &names, 200, |_, entrant, puzzle| solved(puzzle * (entrant + 1), 1));
    let page = report.read("report.html");
    assert!(page.len() < 5_000_000 && page.contains(r#"<a href="cactus-50-n49.svg">"#));
    assert_eq!(report.charts().len(), 251);
}
