//! __NAME__: for now, measuring water with two jugs. Rewrite it as your own puzzle.
//!
//! `3 5 4` asks for 4 litres in either of jug A (3 litres) and jug B (5 litres), in the fewest
//! moves.

use std::io::{self, Write};

use puzzle_core::search::{Move, cheapest_path};
use puzzle_core::{Check, Claim, NoOptions, ParseError, Problem, Reader, Rejection};
use puzzle_core::{Scanner, SolveError, Source, Variant};

/// In the order that breaks ties.
const MOVES: [&str; 6] = ["fill A", "fill B", "empty A", "empty B", "pour A", "pour B"];

/// The variant, with all its abilities.
pub fn variant() -> Variant {
    Variant::of::<Jugs>().with_check().build()
}

struct Jugs {
    sizes: [usize; 2],
    target: usize,
}

impl Jugs {
    /// The litres in each jug after one of [`MOVES`].
    fn after(&self, mut litres: [usize; 2], name: &str) -> [usize; 2] {
        let (jug, other) = if name.ends_with('A') { (0, 1) } else { (1, 0) };
        let poured = litres[jug].min(self.sizes[other] - litres[other]);
        match name {
            "fill A" | "fill B" => litres[jug] = self.sizes[jug],
            "empty A" | "empty B" => litres[jug] = 0,
            _ => (litres[jug], litres[other]) = (litres[jug] - poured, litres[other] + poured),
        }
        litres
    }
}

impl Problem for Jugs {
    const NAME: &str = "__NAME__";
    const SUMMARY: &str = "The fewest moves that measure some water with two jugs";
    const SAMPLE: &str = "3 5 4\n";
    type Options = NoOptions;
    type Instance = Self;
    type Answer = Option<Vec<&'static str>>;

    fn parse(source: &mut Source, _: &NoOptions) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(source);
        let mut litres = |meaning| scanner.number(meaning)?.within(1..=1000);
        let sizes = [litres("the size of jug A")?, litres("the size of jug B")?];
        let target = litres("the litres to measure")?;
        scanner.finish()?;
        Ok(Self { sizes, target })
    }

    fn solve(jugs: &Self) -> Result<Self::Answer, SolveError> {
        let moves =
            |&now: &_| MOVES.map(|label| Move { label, to: jugs.after(now, label), cost: 1 });
        let path = cheapest_path([0, 0], moves, |litres| litres.contains(&jugs.target))?;
        Ok(path.map(|path| path.labels))
    }

    fn format(_: &Self, moves: &Self::Answer, out: &mut dyn Write) -> io::Result<()> {
        match moves {
            Some(moves) => writeln!(out, "{}", moves.join(", ")),
            None => writeln!(out, "Impossible"),
        }
    }
}

impl Check for Jugs {
    type Cost = usize;

    fn check(jugs: &Self, output: &str) -> Result<Claim<usize>, Rejection> {
        let mut reader = Reader::new(output);
        if reader.take("Impossible") {
            return reader.finish(Claim::NoRoute);
        }
        let (mut litres, mut count) = ([0, 0], 0);
        while count == 0 || reader.take(",") {
            let name = MOVES.into_iter().find(|name| reader.take(name));
            litres = jugs.after(litres, name.ok_or_else(|| reader.expected("a move"))?);
            count += 1;
        }
        if !litres.contains(&jugs.target) {
            return Err(Rejection::illegal(format!("ends with {litres:?} litres in the jugs")));
        }
        reader.finish(Claim::Route(count))
    }
}
