//! No command destroys what it did not make, or lets a control code through.

use crate::support::{Desk, PROGRAM, Run, SMALL};

fn desk() -> Desk {
    Desk::with(&[("a.txt", &format!("{SMALL}\n"))])
}

#[test]
fn a_page_replaces_only_a_page() {
    let desk = desk();
    desk.write("b.txt", SMALL);
    desk.write("mine.html", "<!doctype html>\n<title>Mine</title>");
    desk.shell("ln -s b.txt link.html; $ninefold trace --html link.html a.txt")
        .gives(2, "link.html: it exists and is not");
    desk.shell("$ninefold trace --html b.txt a.txt").gives(2, "b.txt: it exists and is not a replay page");
    desk.shell("$ninefold trace --html mine.html a.txt").gives(2, "mine.html: it exists");
    desk.shell("$ninefold trace --html b.txt <b.txt").gives(2, "this is the input");
    desk.shell("ln b.txt twin.txt; $ninefold trace --html b.txt twin.txt").gives(2, "this is the input");
    desk.shell("$ninefold trace --html . a.txt").gives(2, "is a directory");
    desk.shell("$ninefold trace --html missing/page.html a.txt").gives(2, "missing/page.html");
    assert_eq!([desk.read("b.txt"), desk.read("mine.html")], [SMALL, "<!doctype html>\n<title>Mine</title>"]);

    desk.shell(": >page.html; ln -s page.html way.html; $ninefold trace --html page.html a.txt").gives(0, "wrote");
    desk.shell("$ninefold trace -s min-box --html way.html a.txt && test -L way.html").gives(0, "wrote");
    assert!(desk.read("page.html").contains("min-box"));
    desk.shell("$ninefold trace --html /dev/stdout a.txt | cat").gives(0, "<title>Replay of");
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[test]
fn a_failed_write_leaves_the_older_file_and_no_litter() {
    let desk = desk();
    desk.shell("$ninefold trace --html page.html a.txt").gives(0, "wrote");
    let page = desk.read("page.html");
    let full = "trap '' XFSZ; ulimit -f 1; $ninefold";
    desk.shell(&format!("{full} trace -s dlx --html page.html a.txt")).gives(2, "page.html");
    desk.shell(&format!("{full} convert --format dimacs --output-dir . {}", ".".repeat(81))).gives(2, "000001.cnf");
    desk.shell(&format!("{full} study init")).gives(2, "study.toml");
    assert_eq!((desk.read("page.html"), desk.names()), (page, vec!["a.txt".into(), "page.html".into()]));
}

#[test]
fn no_verb_reads_its_own_output() {
    let desk = desk();
    desk.write("b.txt", SMALL);
    for verb in ["solve", "solve --format csv", "count", "validate", "convert --format csv", "trace", "compare"] {
        for input in ["a.txt", "- <a.txt", "./a.txt b.txt"] {
            desk.shell(&format!("ulimit -f 100; $ninefold {verb} {input} >>a.txt")).gives(2, "is also the output");
            assert_eq!(desk.read("a.txt"), format!("{SMALL}\n"), "{verb} {input}");
        }
    }
    desk.shell("$ninefold solve b.txt a.txt >>a.txt").gives(2, "a.txt: this input is also the output");
    assert_eq!(desk.read("a.txt"), format!("{SMALL}\n"));
    desk.shell("$ninefold solve a.txt >>b.txt").gives(0, "");
}

#[test]
fn control_codes_in_arguments_are_made_visible() {
    let desk = desk();
    let nasty = "x\u{1b}[2J\u{9b}\u{202e}\r";
    for (arguments, status) in [
        ("convert --format dimacs a.txt --output-dir", 0),
        ("solve a.txt --layout", 2),
        ("solve a.txt --alphabet", 2),
        ("solve a.txt --format", 2),
        ("solve a.txt --timeout", 2),
        ("solve a.txt -s", 2),
        ("generate --layout", 2),
        ("solve", 2),
        ("", 2),
    ] {
        let run = desk.shell(&format!("CLICOLOR_FORCE=1 $ninefold {arguments} '{nasty}'")).gives(status, "x\\u{1b}[2J");
        let said = run.out + &run.err;
        assert!(!said.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']), "{arguments}: {said:?}");
    }
}

#[test]
fn a_newline_in_a_name_makes_no_line_of_its_own() {
    let (desk, name) = (desk(), "x\nforged.txt");
    desk.write(name, desk.read("a.txt") + "\n44..............\n");
    for verb in ["compare -s dlx", "solve", "validate", "rate", "dedup"] {
        let run = Run::of(desk.command(PROGRAM).args(verb.split(' ')).arg(name));
        let all = run.out + &run.err;
        assert!(all.contains("forged.txt") && !all.contains("\nforged"), "{all}");
    }
}
