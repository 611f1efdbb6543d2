use std::fs;

use puzzle_base::root::Root;
use puzzle_core::host::{Options, Promise};
use puzzle_core::{Attempt, Bounds};
use puzzle_course::{Catalog, Destination, LimitChoices, Registry, Selection, Setup};

use super::search::{Found, Search};
use super::wrong_solvers::{Solver, WrongProgram};
use super::*;
use crate::cases::JudgeCase;

const FROG: &str = "rows = [3, 10]\ncols = [3, 10]\nstamina = [1, 100]\nconnected = true";

/// Completes a set that has only the variant's sample. Gives the listed mistakes that it cannot show.
#[track_caller]
fn harmless_after_completing(variant: &str, bounds: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let problems = folder.path().join("problems");
    fs::create_dir(&problems).unwrap();
    fs::write(problems.join("set.toml"), format!("variant = '{variant}'\n[bounds]\n{bounds}"))
        .unwrap();
    let add = |number: usize, input: &str| {
        fs::write(problems.join(format!("{number}.toml")), format!("input = '''{input}'''"))
            .unwrap();
    };
    let (root, registry) =
        (Root::at(folder.path()).unwrap(), Registry::new(puzzle_registry::variants()));
    let plugin = registry.get(variant).unwrap();
    match bounds.contains("[60,") {
        true => add(0, &plugin.generate("perfect", 60, 0).unwrap().into_string().unwrap()),
        false => add(0, &plugin.info().sample),
    }

    let catalog = Catalog::read(&root, &registry);
    let sample = JudgeCase::select(&catalog, &Selection::default()).unwrap().remove(0);
    let case = sample.case.as_ref().unwrap();
    let destination = Destination::new(&catalog, None, &[case]).unwrap();
    let added = complete(&[case], &destination, &mut Searched::default()).unwrap();
    assert!(added.len() <= 20);
    for (index, new) in added.iter().enumerate() {
        add(index + 1, &new.input);
    }

    let catalog = Catalog::read(&root, &registry);
    let cases = JudgeCase::select(&catalog, &Selection::default()).unwrap();
    let cases: Vec<_> = cases.iter().map(|chosen| chosen.case.as_ref().unwrap()).collect();
    let audited = audit(&cases, &mut Searched::default()).unwrap();
    assert!(audited.broken.is_empty(), "{:?}", audited.broken);
    let mut harmless = Vec::new();
    for AuditedMistake { info, standing } in audited.mistakes {
        match standing {
            Standing::Caught { .. } => {}
            Standing::Harmless if scale::all().iter().any(|it| it.info.name == info.name) => {}
            Standing::Harmless => harmless.push(info.name),
            _ => panic!("{} is not caught", info.name),
        }
    }
    harmless
}

#[test]
fn the_published_bounds_excuse_only_what_they_rule_out() {
    let ruled_out =
        ["assumes-a-route", "starts-on-a-wall", "ends-on-a-wall", "start-is-never-goal"];
    assert_eq!(harmless_after_completing("frog", FROG), ruled_out);
}

#[test]
fn without_bounds_every_mistake_is_caught() {
    assert_eq!(harmless_after_completing("frog", ""), [""; 0]);
}

#[test]
fn a_square_set_stays_square() {
    assert_eq!(harmless_after_completing("mouse", "rows = [2, 20]"), ["swaps-rows-and-cols"]);
}

#[test]
fn large_lower_bounds_are_searched_by_enlarging_small_witnesses() {
    let bounds = "rows = [60, 70]\ncols = [60, 70]\nsquare = true\nopen_ends = true";
    let ruled_out = ["swaps-rows-and-cols", "starts-on-a-wall", "ends-on-a-wall"];
    assert_eq!(harmless_after_completing("mouse", bounds), ruled_out);
}

/// With no family to help, as for a variant whose author has built no trap for it.
#[test]
fn climbing_finds_what_random_mazes_do_not() {
    let registry = Registry::new(puzzle_registry::variants());
    let setup = Setup::new(registry.get("frog").unwrap(), Options::new()).unwrap();
    let sample = setup.parse_bytes(setup.variant.info().sample.as_bytes()).unwrap();
    for most in [10, 12, 1000] {
        let mut bounds = Bounds::default();
        bounds.insert("rows", Promise::Range { least: 3, most });
        bounds.insert("cols", Promise::Range { least: 3, most });
        let terms = Terms::new(&setup, &bounds, LimitChoices::default().cpu_time(), &[]).unwrap();
        let solver =
            terms.solvers.iter().find(|solver| solver.info().name == "fewest-steps").unwrap();
        let drawn = (0..3000).filter_map(|seed| terms.drawn(&sample, &bounds, seed, 2 + seed % 11));
        // In its first way, it takes the cheapest of the shortest routes.
        let found = Search::among(&terms, drawn.collect())
            .witnesses(&[WrongProgram { solver, way: 0 }], &mut Searched::default());
        let ([Found::Witness(found)], Solver::Listed(solver)) = (&found[..], solver) else {
            panic!("none with sides up to {most}")
        };
        let Attempt::Answers(shortest) = solver.attempt(found.puzzle(), 0) else { panic!() };
        let cheapest = found.reference.text();
        assert!(shortest.matches(',').count() < cheapest.matches(',').count(), "{most}");
    }
}
