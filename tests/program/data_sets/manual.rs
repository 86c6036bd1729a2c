//! The walk-through of the manual, run as it is written.

use std::path::Path;

use crate::support::{Desk, PROGRAM, Run};

/// In a `console` block, a line that starts with `$` is a command, and the lines after it are all that it prints.
#[test]
fn the_commands_print_what_the_page_shows() {
    let desk = Desk::new();
    let programs = Path::new(PROGRAM).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let blocks =
        include_str!("../../../docs/data-sets.md").split("```").filter_map(|block| block.strip_prefix("console"));
    let steps = Vec::from_iter(blocks.flat_map(|block| block.split("\n$ ").skip(1)));
    assert!(steps.len() >= 10);
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let printed = Run::of(desk.command("sh").args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", &path));
        assert_eq!(printed.out.trim_end(), shown.trim_end(), "{command}");
    }
}
