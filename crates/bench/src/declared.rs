//! Declared variants: against the crates that they copy, and with costs or state against C++.

use std::fmt::{self, Display};
use std::fs;
use std::io::Write;
use std::time::Duration;

use puzzle_core::Rng;
use puzzle_runner::Usage;

use crate::Result;
use crate::figures::{mebibytes, milliseconds, ratio};
use crate::mazes::{Layout, Puzzle};
use crate::programs::{Programs, compile};
use crate::solving::choose_maze;
use crate::timing::least_times;

const DECLARATIONS: [(&str, &str); 3] = [
    ("rat", include_str!("../variants/rat.toml")),
    ("toad", include_str!("../variants/toad.toml")),
    ("tolls", include_str!("../variants/tolls.toml")),
];

pub fn run(programs: &Programs, side: usize) -> Result<()> {
    fs::create_dir_all(programs.path("variants"))?;
    for (name, text) in DECLARATIONS {
        fs::write(programs.path(&format!("variants/{name}.toml")), text)?;
    }
    println!("\n`grader solve`, CPU time; how many times as long the declared variant takes\n");
    println!("| maze | declared | against | its time | ratio | peak memory |");
    println!("|---|--:|---|--:|--:|--:|");
    for (name, puzzle) in [("rat", Puzzle::Mouse), ("toad", Puzzle::Frog)] {
        for layout in Layout::ALL {
            let mut input = Vec::new();
            choose_maze(puzzle, layout, side).write(&mut input)?;
            let rival = format!(r#""$1" solve {} maze.in"#, puzzle.name());
            let figures = compare(programs, &input, name, puzzle.name(), &rival)?;
            println!("| {name}, {} | {figures} |", layout.name());
        }
    }
    compile("dijkstra.cpp", &programs.path("dijkstra"))?;
    let side = side / 2;
    let figures = compare(programs, &random_costs(side)?, "tolls", "C++", "./dijkstra < maze.in")?;
    println!("| costs 1 to 9, {side}×{side} | {figures} |");
    with_state(programs)
}

/// Shipped examples at their largest sizes.
fn with_state(programs: &Programs) -> Result<()> {
    compile("with_state.cpp", &programs.path("with_state"))?;
    let mut ratios = Vec::new();
    for Drawn { name, about, header, side, marks, fixed } in WITH_STATE {
        let example =
            format!("{}/../../examples/declared/variants/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        fs::copy(example, programs.path(&format!("variants/{name}.toml")))?;
        let (rng, marks) = (&mut Rng::new(1), Vec::from_iter(marks.split(' ')));
        let mut cells = Vec::from_iter((0..side * side).map(|_| marks[rng.below(marks.len())]));
        for &([row, col], mark) in fixed {
            // The cells around it are open, so that no search ends at once.
            for near in [row * side + col.saturating_sub(1), row * side + (col + 1).min(side - 1)] {
                cells[near] = marks[0];
            }
            cells[row * side + col] = mark;
        }
        let between = if name == "boj-7576" { " " } else { "" };
        let rows = String::from_iter(cells.chunks(side).map(|row| row.join(between) + "\n"));
        let rival = format!("./with_state {name} < maze.in");
        let figures =
            compare(programs, format!("{header}\n{rows}").as_bytes(), name, "C++", &rival)?;
        println!("| {name}, {about} | {figures} |");
        ratios.push(figures.ours.div_duration_f64(figures.theirs));
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("| geometric mean of these {} | | | | {mean:.2}× | |", ratios.len());
    Ok(())
}

/// A square input whose cells are drawn from `marks`, but for those that are `fixed`.
struct Drawn {
    name: &'static str,
    about: &'static str,
    header: &'static str,
    side: usize,
    marks: &'static str,
    fixed: &'static [([usize; 2], &'static str)],
}

const WITH_STATE: [Drawn; 8] = [
    Drawn {
        name: "boj-14442",
        about: "10% walls",
        header: "1000 1000 10",
        side: 1000,
        marks: "0 0 0 0 0 0 0 0 0 1",
        fixed: &[([0, 0], "0"), ([999, 999], "0")],
    },
    Drawn {
        name: "boj-14442",
        about: "33% walls",
        header: "1000 1000 10",
        side: 1000,
        marks: "0 0 1",
        fixed: &[([0, 0], "0"), ([999, 999], "0")],
    },
    Drawn {
        name: "boj-4179",
        about: "open",
        header: "1000 1000",
        side: 1000,
        marks: ".",
        fixed: &[([500, 500], "J"), ([100, 100], "F")],
    },
    Drawn {
        name: "boj-4179",
        about: "25% walls",
        header: "1000 1000",
        side: 1000,
        marks: ". . . #",
        fixed: &[([500, 500], "J"), ([100, 100], "F")],
    },
    Drawn {
        name: "boj-7576",
        about: "one ripe",
        header: "1000 1000",
        side: 1000,
        marks: "0",
        fixed: &[([0, 0], "1")],
    },
    Drawn {
        name: "boj-7576",
        about: "20% empty",
        header: "1000 1000",
        side: 1000,
        marks: "0 0 0 0 -1",
        fixed: &[([500, 500], "1")],
    },
    Drawn {
        name: "abc184-e",
        about: "20% walls, two portals",
        header: "2000 2000",
        side: 2000,
        marks: ". . . . #",
        fixed: &[([0, 0], "S"), ([9, 9], "a"), ([1999, 9], "a"), ([1999, 1999], "G")],
    },
    Drawn {
        name: "abc184-e",
        about: "half portals",
        header: "2000 2000",
        side: 2000,
        marks: ". . # a b c",
        fixed: &[([0, 0], "S"), ([1999, 1999], "G")],
    },
];

/// As the last columns of a row.
struct Figures {
    ours: Duration,
    rival: &'static str,
    theirs: Duration,
    usage: Usage,
}

impl Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { ours, rival, theirs, usage } = *self;
        let times = format!("{} | {rival} | {}", milliseconds(ours), milliseconds(theirs));
        write!(f, "{times} | {} | {}", ratio(ours, theirs), mebibytes(usage))
    }
}

fn random_costs(side: usize) -> Result<Vec<u8>> {
    let rng = &mut Rng::new(1);
    let mut input = Vec::new();
    writeln!(input, "{side} {side}")?;
    for _ in 0..side {
        for col in 1..=side {
            write!(input, "{}{}", rng.within(1..=9), if col < side { ' ' } else { '\n' })?;
        }
    }
    Ok(input)
}

/// Fails unless the `rival` command prints just what the declared variant does.
fn compare(
    programs: &Programs,
    input: &[u8],
    declared: &str,
    rival_name: &'static str,
    rival: &str,
) -> Result<Figures> {
    fs::write(programs.path("maze.in"), input)?;
    let ours = format!(r#""$1" solve {declared} maze.in"#);
    let usage = programs.run(&format!("{ours} > ours.out"))?;
    programs.run(&format!("{rival} > theirs.out"))?;
    if fs::read(programs.path("ours.out"))? != fs::read(programs.path("theirs.out"))? {
        return Err(format!("{declared} and {rival_name} print different answers").into());
    }
    let [ours, theirs] = least_times([&|| Ok(programs.run_silently(&ours)?.cpu), &|| {
        Ok(programs.run_silently(rival)?.cpu)
    }])?;
    Ok(Figures { ours, rival: rival_name, theirs, usage })
}
