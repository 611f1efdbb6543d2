//! Names imported cases so that no two ids collide, not even where letter case is ignored.

use std::collections::HashMap;

use super::pairing::Pair;
use super::test_file::TestFile;

#[derive(Clone, Default)]
pub struct CaseName {
    /// Of the case file, which lies in the same folder below the set as its input below the source.
    pub stem: String,
    /// Whether the name was taken, and so has got a number.
    pub is_numbered: bool,
}

/// One for each of `pairs`.
pub fn case_names(pairs: &[Pair]) -> Vec<CaseName> {
    let mut claims: HashMap<String, usize> = HashMap::new();
    for Pair { input, .. } in pairs {
        *claims.entry(folded_id(input, &input.short_name())).or_default() += 1;
    }

    // An `.in` file is called by its stem whatever else is there, so those choose first.
    let mut order: Vec<usize> = (0..pairs.len()).collect();
    order.sort_by_key(|&index| !pairs[index].input.is_dot_in());

    let mut names = vec![CaseName::default(); pairs.len()];
    let mut taken = HashMap::new();
    let mut displaced = Vec::new();
    for index in order {
        let input = &pairs[index].input;
        let mut stem = input.short_name();
        let is_contested = claims[&folded_id(input, &stem)] > 1 || stem.eq_ignore_ascii_case("set");
        if is_contested && !input.is_dot_in() {
            input.name().clone_into(&mut stem);
        }
        let owner = *taken.entry(folded_id(input, &stem)).or_insert(index);
        // `a.in` and `a.IN` are one case, and writing it shows whether they differ.
        let is_twin = input.is_dot_in()
            && pairs[owner].input.path.with_extension("") == input.path.with_extension("");
        if owner != index && !is_twin {
            displaced.push(index);
        }
        names[index].stem = stem;
    }

    for index in displaced {
        for number in 2.. {
            let stem = format!("{}-{number}", names[index].stem);
            if *taken.entry(folded_id(&pairs[index].input, &stem)).or_insert(index) == index {
                names[index] = CaseName { stem, is_numbered: true };
                break;
            }
        }
    }
    names
}

fn folded_id(input: &TestFile, stem: &str) -> String {
    format!("{}{stem}", input.folder()).to_lowercase()
}
