//! What a report may claim, and what it must not leave out.

use super::folder::{Report, Trial};
use super::{assert_sound, headline, solved};

/// `a` solves all of 20 puzzles, and `rival` says how `b` does on each.
fn against_a(rival: impl Fn(usize) -> Trial) -> Report {
    Report::of(
        &["a", "b"],
        &["set"],
        20,
        |_, entrant, puzzle| if entrant == 0 { solved(puzzle, 10) } else { rival(puzzle) },
    )
}

#[test]
fn a_bound_that_points_the_wrong_way_supports_no_claim() {
    for (factor, finished, verdict) in [
        (1, 0, "solved none"),
        (1, 15, "undecided within the limit; did not finish 5 of 20"),
        (10, 15, "undecided within the limit; did not finish 5 of 20"),
        (50, 15, "at least 5.00× slower"),
    ] {
        let report =
            against_a(|puzzle| (if puzzle < finished { "solved" } else { "stopped" }, solved(puzzle, factor).1));
        assert_eq!((report.column("verdict")[1].as_str(), headline(&report).as_str()), (verdict, "a ranks first"));
        for text in
            [report.read("summary.md"), report.read("ranking.svg"), report.read("ranking.tex"), report.printed("table")]
        {
            assert!(!text.contains("× faster") && !text.contains("≥0.10"), "{text}");
        }
    }
}

#[test]
fn stopped_puzzles_on_both_sides_support_no_claim() {
    let report = Report::of(&["a", "b"], &["set"], 20, |_, entrant, puzzle| match puzzle == entrant {
        true => ("stopped", 5000),
        false => solved(puzzle, [1, 9][entrant]),
    });
    assert_eq!(report.column("bound")[1], "rough");
    assert!(report.column("verdict")[1].starts_with("undecided") && !report.read("summary.md").contains("slower"));
    assert!(report.read("summary.md").contains("share the lead, as the limit leaves it undecided"));
}

#[test]
fn a_sentence_about_speed_says_what_was_left_unsolved() {
    for (status, shortfall) in [("unsupported", "could not take 5 of 20"), ("crashed", "did not finish 5 of 20")] {
        let report = against_a(|puzzle| if puzzle < 5 { (status, 10) } else { solved(puzzle, 5) });
        assert_eq!(report.column("verdict")[1], format!("2.00× faster; {shortfall}"));
        let summary = report.read("summary.md");
        assert!(summary.contains(&format!("Next is b, which {shortfall}: 2.00× faster on a typical")), "{summary}");
        assert!(summary.split("##").next().unwrap().contains(&format!("b {shortfall}")));
        assert!(report.printed("table").contains(&format!("2.00× faster, 5 {status}")));
    }
}

#[test]
fn a_lead_that_many_share_is_counted_and_not_listed() {
    let names = Vec::from_iter((0..16).map(|index| format!("propagate:infer=level{index},branch=rule")));
    let names = Vec::from_iter(names.iter().map(String::as_str));
    let report = Report::of(&names, &["set"], 20, |_, entrant, puzzle| solved(puzzle, 1 + entrant as u64 / 12));
    assert_eq!(headline(&report), "12 of the 16 strategies share the lead");
    assert!(report.read("summary.md").contains("and 10 others"));
    assert!(names.iter().all(|name| report.read("ranking.svg").contains(&format!(">{name}<"))));
}

#[test]
fn the_latex_table_has_the_figures_and_keeps_names_as_text() {
    let names = [r"\input{x} & 50% #1 $_^~", "[b]<c>|--"];
    let report =
        Report::of(&names, &["a_b"], 100, |_, entrant, puzzle| ("solved", (puzzle as u64 + 1) * [1000, 3000][entrant]));
    let latex = report.read("ranking.tex");
    for line in [
        r"\textbackslash{}input\{x\} \& 50\% \#1 \$\_\textasciicircum{}\textasciitilde{} & 100/100 & 100\% (95--100) & 50.0 $\mu$s & 50.5 $\mu$s & best \\",
        r"{[}b{]}\textless{}c\textgreater{}\textbar{}-{}- & 100/100 & 100\% (95--100) & 150 $\mu$s & 152 $\mu$s & 3.00 (3.00--3.00) \\",
        r"\caption{a\_b: ",
    ] {
        assert!(latex.contains(line), "{latex}");
    }
    assert_eq!(report.printed("latex"), latex);
    assert_sound(&report);
}
