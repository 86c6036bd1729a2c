//! A layout with a rule on each line.

use ninefold::format::Reader;

fn read(text: &str) -> Vec<String> {
    let text_of = |record: Result<ninefold::format::Record, _>| {
        record.map_or_else(
            |error: ninefold::format::ReadError| error.to_string(),
            |record| record.board().to_string_with_layout(),
        )
    };
    Reader::new(text.as_bytes()).map(text_of).collect()
}

const RULES: &str = "+cage:r1c1,r1c2=3+thermo:r2c1,r2c2,r3c2+anti-king";

#[test]
fn a_draft_needs_no_cells_and_no_bends() {
    for text in [
        "# Monday\n2x2\ncage:r1c1,r1c2=3   # the start\n\nthermo:r2c1-r2c2-r3c2\nanti-king\n",
        "@2x2 + cage: R1C1, R1C2 = 3\r\n  +thermo:r2c1,\r\n r2c2,r3c2\r\n+anti-king",
        "2x2\n\"cage:r1c1,r1c2=3\"\nthermo:r2c1-r2c2-r3c2 +\nanti-king\n",
        &format!("2x2{RULES}"),
        &format!("@2x2{RULES}\n"),
    ] {
        assert_eq!(read(text), [format!("{}@2x2{RULES}", ".".repeat(16))], "{text}");
    }
    assert_eq!(read("anti-knight\nx\n"), [format!("{}@3x3+x+anti-knight", ".".repeat(81))]);
}

#[test]
fn its_givens_may_stand_before_or_after_the_rules() {
    let rules = "cage:r1c1,r1c2=3\nthermo:r2c1-r2c2-r3c2\nanti-king\n";
    let grid = "1 . | . .\n. . | . .\n----+----\n. . | . .\n. . | . 2\n";
    for text in [
        format!("{grid}{rules}"),
        format!("2x2\n{rules}\n{grid}"),
        format!("1..............2@2x2\n{rules}"),
        format!("{rules}1..............2"),
    ] {
        assert_eq!(read(&text), [format!("1..............2@2x2{RULES}")], "{text}");
    }
}

#[test]
fn a_choice_may_take_several_lines_and_a_layout_starts_the_next_draft() {
    let drafts =
        read("2x2\neither:\n  (odd:r1c1\n   even:r1c2)\n  /(regex:r1c1-r1c3=/(1|2)+3/)\n\nlatin:4\nodd:r1c1\n");
    let layouts = Vec::from_iter(drafts.iter().map(|draft| draft.trim_start_matches('.')));
    assert_eq!(layouts, ["@2x2+either:(odd:r1c1+even:r1c2)/(regex:r1c1,r1c2,r1c3=/(1|2)+3/)", "@latin:4+odd:r1c1"]);
    assert_eq!(read(&drafts.join("\n")), drafts);
}

#[test]
fn a_fault_names_its_line() {
    for (line, fault) in [
        ("thermmo:r1c1-r1c3", "did you mean +thermo?"),
        ("anti-knigt", "did you mean +anti-knight?"),
        ("cage:r1c1,r1c2=30", "cannot add up to 30"),
        ("thermo:r1c1-r2c3", "is not along a row"),
        ("my first try", "a comment starts with #"),
        ("digits:0-3", "cannot have other digits"),
        ("samurai", "cannot have overlapping grids"),
        ("chaos-construction", "cannot have regions that the solver must find"),
    ] {
        let found = read(&format!("2x2\nodd:r1c1\n{line}\neven:r4c4\n"));
        assert!(found.len() == 1 && found[0].starts_with("line 3: ") && found[0].contains(fault), "{found:?}");
    }
}
