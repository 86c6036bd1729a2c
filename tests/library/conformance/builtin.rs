use ninefold::{Event, Layout, Registry, conformance, generate::Corpus};

fn passes(spec: &str) -> conformance::Coverage {
    let registry = Registry::builtin();
    let make = || registry.strategy(spec).unwrap();
    let is_incomplete = registry.entry(spec).unwrap().is_incomplete();
    let outcome = match spec {
        // They spend all of their guesses on most large boards, so a layout of each kind has to do.
        "anneal" | "min-conflicts" | "genetic" | "ants" => {
            let layouts = ["2x2+x", "jigsaw:AAABCABBCCDBCDDD", "latin:1", "latin:4", "2x3", "3x3", "8x8"];
            conformance::Kit::new().incomplete().layouts(&layouts.map(|layout| layout.parse().unwrap())).check(make)
        }
        _ if is_incomplete => conformance::Kit::new().incomplete().check(make),
        _ => conformance::check(make),
    };
    outcome.unwrap_or_else(|failure| panic!("{spec}: {failure}"))
}

#[test]
fn every_strategy_passes_and_refuses_only_what_it_declares() {
    for entry in Registry::builtin().entries() {
        let coverage = passes(entry.name());
        assert!(coverage.layouts().contains(&Layout::classic()), "{}", entry.name());
        let takes_rules = ninefold::Strategy::takes_rules(&Registry::builtin().strategy(entry.name()).unwrap());
        assert_eq!(coverage.layouts().iter().any(Layout::has_rules), takes_rules, "{}", entry.name());
        assert_eq!(coverage.refused_boards(), 0, "{}", entry.name());
        // The colony solves all of the few layouts that it gets here.
        assert_eq!(
            coverage.undecided_boards() > 0,
            entry.is_incomplete() && entry.name() != "ants",
            "{}",
            entry.name()
        );
        let takes_all = ["any", "any houses; no rules"].contains(&entry.layouts());
        assert_eq!(coverage.refused_layouts().is_empty(), takes_all, "{}", entry.name());
        assert_eq!(entry.layouts().ends_with("no rules"), !takes_rules, "{}", entry.name());
    }
}

#[test]
fn the_textbook_options_pass() {
    let layouts =
        ["2x2+x", "jigsaw:AAABCABBCCDBCDDD", "latin:1", "2x3+anti-knight"].map(|layout| layout.parse().unwrap());
    for spec in
        ["csp:infer=none,order=lcv", "csp:infer=fc,select=mrv-degree", "sat:encoding=minimal", "sat:encoding=extended"]
    {
        let make = || Registry::builtin().strategy(spec).unwrap();
        conformance::Kit::new().layouts(&layouts).check(make).unwrap_or_else(|failure| panic!("{spec}: {failure}"));
    }
}

#[test]
fn the_original_min_box_passes() {
    assert!(passes("min-box:original=true").boards() > 500);
}

/// The kit lets a strategy keep silent, so this makes sure that its replay has something to check.
#[test]
fn every_strategy_emits_placements() {
    let registry = Registry::builtin();
    let board = &Corpus::named("easy").unwrap().boards()[0];
    for entry in registry.entries() {
        let mut written = 0;
        let count_placements = |event| written += usize::from(matches!(event, Event::Place(..) | Event::Guess(..)));
        registry.build(entry.name()).unwrap().observe(board, 1, count_placements).unwrap();
        assert!(written >= 81 - board.givens().count(), "{} wrote {written} digits", entry.name());
    }
}
