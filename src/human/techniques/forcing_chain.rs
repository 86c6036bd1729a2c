//! A candidate is false if taking it as true leads, one link after another, to its being false.

use crate::human::chains::{Fact, Links, Workshop, conclusion};
use crate::human::finding::Form;
use crate::human::grid::Grid;
use crate::human::hunt::{Flow, Hunt};
use crate::human::words::Words;

pub(super) fn on_one_digit(grid: &Grid, workshop: &mut Workshop, hunt: &mut Hunt<'_>) -> Flow {
    find(grid, workshop, Links::ONE_DIGIT, hunt)
}

pub(super) fn mixed(grid: &Grid, workshop: &mut Workshop, hunt: &mut Hunt<'_>) -> Flow {
    find(grid, workshop, Links::ALL, hunt)
}

fn find(_: &Grid, workshop: &mut Workshop, links: Links, hunt: &mut Hunt<'_>) -> Flow {
    let Workshop { web, survey, spare: branch, .. } = workshop;
    // Cycles share the survey, and need it a little deeper.
    for &(candidate, nodes) in survey.refuted(web, links, hunt.most_nodes(Form::Basic).saturating_add(2)) {
        if nodes <= hunt.most_nodes(Form::Basic) {
            hunt.poll()?;
            let refuted = Fact::off(candidate);
            branch.spread(web, Fact::on(candidate), links, nodes, Some(refuted));
            hunt.offer(conclusion(web, refuted, Form::Basic, nodes, [(&*branch, refuted)], hunt.wants_proofs));
        }
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    format!("{}, a contradiction", words.chain(0))
}
