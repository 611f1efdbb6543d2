//! Every registered variant passes the conformance suite.

#[test]
fn every_variant_conforms() {
    for variant in puzzle_registry::variants() {
        puzzle_core::conformance::check(&variant).unwrap();
    }
}
