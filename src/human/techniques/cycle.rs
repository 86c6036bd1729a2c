//! If a chain from a true candidate comes back to it, the loop runs the other way too: either all the candidates that
//! it takes as true are true, or all the others are. So a cell that sees a digit of each kind does not hold it.

use smallvec::SmallVec;

use crate::human::chains::{Branch, Fact, Links, Web, Workshop, conclusion};
use crate::human::finding::{Finding, Form};
use crate::human::grid::Grid;
use crate::human::hunt::{Flow, Hunt};
use crate::human::words::Words;

pub(super) fn on_one_digit(grid: &Grid, workshop: &mut Workshop, hunt: &mut Hunt<'_>) -> Flow {
    find(grid, workshop, Links::ONE_DIGIT, hunt)
}

pub(super) fn on_pairs(grid: &Grid, workshop: &mut Workshop, hunt: &mut Hunt<'_>) -> Flow {
    find(grid, workshop, Links::PAIRS, hunt)
}

pub(super) fn mixed(grid: &Grid, workshop: &mut Workshop, hunt: &mut Hunt<'_>) -> Flow {
    find(grid, workshop, Links::ALL, hunt)
}

fn find(grid: &Grid, workshop: &mut Workshop, links: Links, hunt: &mut Hunt<'_>) -> Flow {
    let Workshop { web, survey, spare: branch, .. } = workshop;
    // Whatever a cycle removes also rules itself out, along a part of that cycle.
    let longest = hunt.most_nodes(Form::Basic).saturating_add(2);
    if survey.refuted(web, links, longest).iter().all(|&(_, nodes)| nodes > longest) {
        return Ok(());
    }
    for source in (0..web.len()).filter(|&source| web.partners(source, links).next().is_some()) {
        hunt.poll()?;
        branch.spread(web, Fact::on(source), links, hunt.most_nodes(Form::Basic).saturating_sub(1), None);
        // The loop closes where a true candidate rules out the source's only alternative.
        for partner in web.partners(source, links) {
            for last in web.rivals(partner, links).iter().map(|&rival| Fact::on(rival.into())) {
                let Some(nodes) = branch.depth(last).map(|depth| depth + 1) else { continue };
                if last.candidate() != source && nodes <= hunt.most_nodes(Form::Basic) {
                    close(grid, web, branch, last, Fact::off(partner), hunt);
                }
            }
        }
    }
    Ok(())
}

fn close(grid: &Grid, web: &Web, branch: &Branch, last: Fact, closing: Fact, hunt: &mut Hunt<'_>) {
    let mut facts = SmallVec::<[Fact; 32]>::new();
    for fact in branch.path(web, last) {
        if fact == closing {
            return;
        }
        facts.push(fact);
    }
    facts.push(closing);
    let mut removals = SmallVec::new();
    for on in facts.iter().filter(|fact| fact.holds()) {
        for &rival in web.rivals(on.candidate(), Links::ONE_DIGIT) {
            let (cell, digit) = web.candidate(rival.into());
            let sees_off = |fact: &Fact| {
                let (other, its_digit) = web.candidate(fact.candidate());
                !fact.holds() && its_digit == digit && grid.geometry.sees(cell, other)
            };
            let is_outside = || facts.iter().all(|fact| web.candidate(fact.candidate()).0 != cell);
            if facts.iter().any(sees_off) && is_outside() && !removals.contains(&(cell as u16, digit as u8)) {
                removals.push((cell as u16, digit as u8));
            }
        }
    }
    if !removals.is_empty() {
        let mut finding = conclusion(web, closing, Form::Basic, facts.len(), [(branch, last)], hunt.wants_proofs);
        finding.chains.iter_mut().for_each(|chain| chain.push(web.link_after(chain.len() - 1, closing)));
        hunt.offer(Finding { removals, ..finding });
    }
}

pub(super) fn say(words: &Words<'_>) -> String {
    let both_ways = "Either all of that holds or the opposite of each does";
    format!("{}, which leads back to the start. {both_ways}", words.chain(0))
}
