//! Specs, and the messages for wrong ones.

use ninefold::strategies::Naive;
use ninefold::{Registry, StrategyEntry};

#[test]
fn a_resolved_spec_has_every_option() {
    let resolved = Registry::builtin().resolve("propagate:branch=min-any").unwrap();
    assert_eq!(resolved, "propagate:infer=locked,branch=min-any,order=rising,seed=0");
    assert_eq!(Registry::builtin().resolve(&resolved).unwrap(), resolved);
}

/// Studies store resolved specs, and their ids are made from them.
#[test]
fn an_option_added_since_a_release_shows_only_when_it_is_changed() {
    let resolve = |spec| Registry::builtin().resolve(spec).unwrap();
    assert_eq!(resolve("propagate:derive=true"), "propagate:infer=locked,branch=wdeg,order=rising,seed=0");
    assert_eq!(resolve("propagate:derive=false"), resolve("propagate") + ",derive=false");
}

#[test]
fn a_wrong_spec_names_the_fault_and_the_choices() {
    for (spec, cause) in [
        ("minbox", "unknown strategy 'minbox': did you mean 'min-box'?"),
        ("", "the choices are naive, min-box, csp, dlx, propagate, sat, simd, simd-rules, auto"),
        ("dlx:fast=true", "unknown option 'fast' for dlx: it has none"),
        ("propagate:infr=none", "did you mean 'infer'?"),
        ("propagate:infer=all", "unknown value 'all' for option infer of propagate"),
        ("propagate:seed=-1", "bad value '-1' for option seed of propagate"),
        ("propagate:seed=1,seed=2", "option seed of propagate is given twice"),
        ("min-box:original", "expected key=value for min-box, not 'original'"),
    ] {
        let message = Registry::builtin().build(spec).unwrap_err().to_string();
        assert!(message.contains(cause), "{spec}: {message}");
    }
}

#[test]
fn an_outside_strategy_needs_an_owner_and_a_free_name() {
    let add = |registry: Registry, name| registry.with(StrategyEntry::new(name, "", Naive::new));
    for name in ["mine", "dlx", "/x", "a/", "a/b/c", "a/b:c", "a/<b>"] {
        assert!(add(Registry::builtin(), name).unwrap_err().to_string().contains("owner/name"), "{name}");
    }
    let registry = add(Registry::builtin(), "ada/plain").unwrap();
    assert!(registry.build("ada/plain").is_ok());
    assert!(add(registry, "ada/plain").unwrap_err().to_string().contains("already registered"));
}
