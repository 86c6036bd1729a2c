//! Replays a transcript: `$ ARGUMENTS`, then the standard output, then `? STATUS` unless that is 0.

use serde_json::Value;

use crate::support::Desk;

pub fn replay(folder: &str, transcript: &str) {
    let desk = Desk::copy_of(folder);
    let commands: Vec<&str> = transcript.split("$ ").skip(1).collect();
    assert!(!commands.is_empty());
    for command in commands {
        let mut lines: Vec<&str> = command.trim_end().lines().collect();
        let arguments = lines.remove(0);
        let status = lines.pop_if(|line| line.starts_with("? ")).map_or(0, |line| line[2..].parse().unwrap());
        let run = desk.run(arguments);
        assert_eq!(run.status, status, "{arguments}");
        assert_keeps(run.out.trim_end(), &lines.join("\n"), arguments.contains("--format csv"));
    }
}

/// Later releases may add members to JSON objects, and columns at the end of CSV rows.
pub fn assert_keeps(actual: &str, promised: &str, is_csv: bool) {
    assert_eq!(actual.lines().count(), promised.lines().count(), "\n{actual}\nshould be\n{promised}");
    for (actual, promised) in actual.lines().zip(promised.lines()) {
        let kept = if promised.starts_with('{') {
            includes(&actual.parse().unwrap(), &promised.parse().unwrap())
        } else {
            actual == promised || is_csv && actual.starts_with(&format!("{promised},"))
        };
        assert!(kept, "\n{actual}\nshould be\n{promised}");
    }
}

fn includes(actual: &Value, promised: &Value) -> bool {
    match promised {
        Value::Object(members) => {
            members.iter().all(|(key, value)| actual.get(key).is_some_and(|has| includes(has, value)))
        }
        _ => actual == promised,
    }
}
