//! What the literature calls our strategies, for someone who types that.

/// Some names, in small letters and with nothing between the words, and the spec that they mean.
const NAMES: &[(&[&str], &str)] = &[
    (&["backtracking", "backtrack", "bt", "dfs", "bruteforce"], "naive"),
    (&["forwardchecking", "fc"], "csp:infer=fc,select=first"),
    (&["ac3", "mac", "arcconsistency"], "csp:infer=mac,select=first"),
    (&["mrv", "minimumremainingvalues"], "csp:infer=fc,select=mrv"),
    (&["degree", "mrvdegree"], "csp:infer=fc,select=mrv-degree"),
    (&["lcv", "leastconstrainingvalue"], "csp:infer=fc,select=mrv,order=lcv"),
    (&["norvig", "constraintpropagation"], "propagate:infer=singles,branch=min-cell"),
    (&["dancinglinks", "algorithmx", "exactcover"], "dlx"),
    (&["cdcl"], "sat"),
    (&["simulatedannealing", "sa"], "anneal"),
    (&["geneticalgorithm", "ga"], "genetic"),
    (&["antcolony", "aco", "acs"], "ants"),
    (&["tabu", "tabusearch"], "walk"),
];

pub(super) fn spec_for(name: &str) -> Option<&'static str> {
    let bare = name.to_lowercase().replace([' ', '-', '_'], "");
    NAMES.iter().find(|(names, _)| names.contains(&bare.as_str())).map(|&(_, spec)| spec)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_spec_builds_and_is_in_the_guide() {
        for (_, spec) in super::NAMES {
            crate::Registry::builtin().build(spec).unwrap();
            assert!(include_str!("../../strategies.md").contains(&format!("| `{spec}` |")), "{spec}");
        }
    }
}
