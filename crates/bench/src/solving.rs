//! One large maze: the search alone, and the whole process.

use std::fs;
use std::time::Duration;

use puzzle_core::host::Options;
use puzzle_core::{Claim, Source};

use crate::Result;
use crate::lab::{Lab, cpu_time, mebibytes, milliseconds, race, times, variant};
use crate::mazes::{Family, Maze, Puzzle};
use crate::rivals::{self, Flat};

pub fn run(lab: &Lab, side: usize, quick: bool) -> Result<()> {
    println!("\n{side}×{side}, CPU time; how many times faster than each rival\n");
    println!(
        "| maze | solve only | vs textbook | vs `pathfinding` | `grader solve` | vs C++ | peak memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for puzzle in [Puzzle::Mouse, Puzzle::Frog] {
        for family in Family::ALL {
            let maze = Maze::new(puzzle, family, side);
            let mut input = Vec::new();
            maze.write(&mut input)?;
            let (search, process) =
                (search_alone(&maze, &input, quick)?, whole_process(lab, puzzle, &input)?);
            println!("| {}, {} | {search} | {process} |", puzzle.name(), family.name());
        }
    }
    Ok(())
}

fn search_alone(maze: &Maze, input: &[u8], quick: bool) -> Result<String> {
    let parser = variant(maze.puzzle.name())?.plugin().configure(&Options::new())?;
    let puzzle = parser.parse(&mut Source::from_bytes(input))?;
    let our_cost = match puzzle.check(&puzzle.solve()?.into_string()?).transpose()? {
        Some(Claim::Route(cost)) => Some(cost.to_string().parse::<u32>()?),
        _ => None,
    };

    let flat = Flat::of(maze);
    let rival = |search: fn(&Flat) -> Option<u32>| match cpu_time(|| search(&flat))? {
        (time, cost) if cost == our_cost => Ok(time),
        (_, cost) => Err(format!("a rival finds {cost:?} where we find {our_cost:?}").into()),
    };
    let unless_quick = |search| if quick { Ok(Duration::MAX) } else { rival(search) };
    let [ours, textbook, uninformed, a_star] = race([
        &|| Ok(cpu_time(|| puzzle.solve())?.0),
        &|| rival(rivals::textbook),
        &|| unless_quick(rivals::crate_uninformed),
        &|| unless_quick(rivals::crate_a_star),
    ])?;
    let against_crate =
        if quick { "not run".to_owned() } else { times(uninformed.min(a_star), ours) };
    Ok(format!("{} | {} | {against_crate}", milliseconds(ours), times(textbook, ours)))
}

/// The answers go to files once, to be compared, and to /dev/null while they are timed.
fn whole_process(lab: &Lab, puzzle: Puzzle, input: &[u8]) -> Result<String> {
    fs::write(lab.path("maze.in"), input)?;
    let name = puzzle.name();
    let (ours, theirs) =
        (format!(r#""$1" solve {name} maze.in"#), format!(r#""$2" {name} < maze.in"#));
    let usage = lab.run(&format!("{ours} > ours.out"))?;
    lab.run(&format!("{theirs} > theirs.out"))?;
    if fs::read(lab.path("ours.out"))? != fs::read(lab.path("theirs.out"))? {
        return Err("the C++ program prints another answer".into());
    }
    let time = |line: &str| Ok(lab.run(&format!("{line} > /dev/null"))?.cpu);
    let [ours, theirs] = race([&|| time(&ours), &|| time(&theirs)])?;
    Ok(format!("{} | {} | {}", milliseconds(ours), times(theirs, ours), mebibytes(usage)))
}
