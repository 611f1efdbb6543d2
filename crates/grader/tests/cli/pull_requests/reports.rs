//! One pull request that mixes everything, in every report.

use std::collections::BTreeSet;

use super::{ROUTE_WALLED, assert_says};
use crate::temp_root::{FROG, FROG_ANSWER, FROG_SHORTCUT, TempRoot};

fn mixed() -> TempRoot {
    let root = TempRoot::graded(&["bare", "broken", "walled"]);
    root.frog("tight", &FROG.replace("10", "9"));
    root.frog_with("worth", FROG, "description = \"<b>@bold</b>\\u001b[31m\"");
    root.begin();
    root.shell("rm expected/bare.snap problems/tight.toml expected/tight.snap").exits(0);
    root.frog_with("broken", FROG, "pionts = 2");
    root.frog("walled", ROUTE_WALLED);
    root.frog("dear", FROG_SHORTCUT);
    root.snapshot("dear", FROG_ANSWER);
    root.edit("problems/worth.toml", "description", "points = 5\ndescription");
    root
}

#[test]
fn the_terminal_gives_the_refusals_first() {
    insta::assert_snapshot!(mixed().run("diff --base HEAD").exits(1).stdout);
}

#[test]
fn every_report_has_every_finding_with_its_next_step() {
    let root = mixed();
    for kind in ["json", "junit", "markdown", "html", "github"] {
        let report = root.run(&format!("diff --base HEAD --report {kind}")).exits(1).stdout;
        assert_says(&report, &["unknown key", "where 6 is possible", "enters a wall", "unguarded"]);
        assert_says(&report, &["needs-spare-stamina", "points 1 → 5", "grade --accept walled"]);
        assert!(!report.contains('\x1b'), "{kind}");
        match kind {
            "junit" => assert_says(&report, &["<failure"]),
            "github" => assert_says(&report, &["::error file=problems/broken.toml,line=9,col=1"]),
            "markdown" | "html" => {
                let place = |words| report.find(words).expect(words);
                assert!(place("Reasons to refuse") < place("needs-spare-stamina"));
                assert!(place("needs-spare-stamina") < place("Other changes"));
                assert!(place("Other changes") < place("points 1 → 5"));
                assert!(!report.contains("passed") && !report.contains("<b>@"), "{report}");
            }
            _ => {}
        }
    }
}

#[test]
fn markdown_tells_apart_the_pictures_of_one_case() {
    let root = TempRoot::graded(&["sample"]);
    root.frog("short", &FROG.replace("10", "8"));
    root.begin();
    root.shell("rm problems/short.toml expected/short.snap").exits(0);
    let report = root.run("diff --base HEAD --report markdown").stdout;
    let captions: Vec<_> = report.lines().filter(|line| line.contains("<summary>")).collect();
    assert!(captions.len() > 1, "{report}");
    assert_eq!(BTreeSet::from_iter(&captions).len(), captions.len(), "{report}");
}
