//! The Rust names that the manual, the variant template and `examples/sudoku` show, with their
//! signatures. A break is a compile error. Add lines; edit one only with a step in the changelog.

#![allow(clippy::type_complexity, reason = "the types are the point")]
#![expect(dead_code, reason = "it only has to compile")]

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use puzzle_core::grid::{Cell, Direction, Edit, Grid, Moves, Notation, Route, mazes};
use puzzle_core::search::{Exits, Move, NumberedSearch, cheapest_path};
use puzzle_core::space::mistakes::{Features, MistakeList, Program};
use puzzle_core::space::{Budget, Replay, Space, State, Terrain, Workload};
use puzzle_core::*;

type Parsed<T> = Result<T, ParseError>;
type Checked<T> = Result<T, Rejection>;
type Text = &'static str;

fn problem<P: Problem<Options = NoOptions>>() {
    let _: [Text; 4] = [P::NAME, P::SUMMARY, P::SAMPLE, P::ANSWER_NAME];
    let _: [&[OptionInfo]; 2] = [P::OPTIONS, &[OptionInfo::new("", "", &[]).part_of_input()]];
    let _: fn(&mut Source, &P::Options) -> Parsed<P::Instance> = P::parse;
    let _: fn(&P::Instance) -> Result<P::Answer, SolveError> = P::solve;
    let _: fn(&P::Instance, &P::Answer, &mut dyn Write) -> io::Result<()> = P::format;
    let _: SolveError = SolveError::new("");
    let variant: Variant = Variant::of::<P>().build();
    let _: Option<String> = variant.answer("").ok();
    let _: bool = conformance::check(&variant).is_ok();
}

fn input(source: &mut Source) -> Parsed<Grid> {
    if let Some(line) = source.next_line()? {
        let _: (&str, ParseError) = (line.text(), line.place(0..1).error(""));
    }
    Scanner::new(source).finish()?;
    let mut scanner = Scanner::new(source);
    let side: Number = scanner.number("")?;
    let _: (u64, usize, ParseError) = (side.value(), side.within(0..=1)?, side.place().error(""));
    let _: char = scanner.symbol("", "")?;
    let _: Grid = scanner.next_maze(&side, &side, OpenDigit::Zero)?;
    scanner.maze(&side, &side, OpenDigit::One)
}

fn searches(grid: &Grid, Cell { row, col }: Cell) -> Result<(), SolveError> {
    let exits_of = |state: usize, exits: &mut Exits<u32>| exits.add(state, 1);
    let mut search = NumberedSearch::new(1)?;
    let _: Option<u32> = search.cheapest(0, exits_of, |_| true).map(|found| found.cost());
    let found = search.cheapest_with_estimate(0, exits_of, |_| true, |_| 0);
    let _: Option<Vec<usize>> = found.map(|found| found.states());

    let path = cheapest_path(0, |_| [Move { label: "", to: 1, cost: 1 }], |&state| state == 1)?;
    let _: Option<(Vec<Text>, u8)> = path.map(|path| (path.labels, path.cost));

    use Direction::{Down, Left, Right, Up};
    const MOVES: Moves = Moves::new([(Down, 1), (Left, 1), (Up, 1), (Right, 1)]);
    if let Some(route) = grid.cheapest_route(Cell::new(row, col), Cell::new(0, 0), &MOVES, 9) {
        let _: (u64, &[Direction]) = (route.cost(), route.moves());
    }
    Ok(())
}

fn spaces<S: Space<Move = Direction, Refusal = Text> + 'static>(
    space: &S,
    cell: Cell,
) -> Checked<()> {
    let (state, way) = (State { cell: cell.step(Direction::FOUR[0]), layer: 0 }, Direction::Up);
    let _: (&Grid, usize, &[Direction]) = (space.grid(), space.layers(), space.moves());
    let _: Vec<Cell> = space.starts().into_iter().chain(space.goals()).collect();
    let _: (Cell, Result<(State, u64), Text>) = (space.target(state, way), space.step(state, way));
    let _: (Option<Budget>, Option<(State, u64)>) = (space.budget(), space.begin(cell));
    let _: (bool, Vec<Cell>) = (space.is_goal(state), space.cells(cell, [way]).collect());
    let _: (Scene, String) = (space.scene(Numbering::FromZero), space.why_no_route());
    let _: Result<Option<Route>, SolveError> = space.best_route();

    let mut replay = Replay::new(space, cell, |_| String::new())?;
    replay.take(way)?;
    let route: Route = replay.finish()?;
    const CELLS: Notation = Notation::new(["(", ",", ")"], " ", 0);
    let _: (Cell, io::Result<()>) = (route.start(), CELLS.write(route.cells(), &mut io::sink()));
    let _: (Claim<u64>, Vec<Cell>) = (CELLS.check(space, "", "")?, CELLS.trace("").collect());

    let list = MistakeList::<S>::usual(&[way]).of_state().of_costs().of_budget("");
    let list = list.add(["", "", ""], |space| Program::new(space).search());
    let _: Vec<Mistake<S>> = list.on(|space| space, |_, walk| CELLS.join(&walk.unwrap().cells));
    let _: MistakeList<Terrain> = MistakeList::of_terrain(&Moves::new([]), Features::default());

    let grid = mazes::random(&mut Rng::new(0), 1, 1, 0);
    let _: Vec<Grid> = Edit::cuts(&grid).map(|cut| cut.grid(&grid)).collect();
    let _: io::Result<()> = grid.write_digits(OpenDigit::Zero, &mut io::sink());
    Ok(())
}

fn checking<P: Check>(output: &str) -> Checked<Claim<NoCost>> {
    let _: fn(&P::Instance, &str) -> Checked<Claim<P::Cost>> = P::check;
    let _: (bool, fn(&P::Cost, &P::Cost) -> bool) = (P::ACCEPTS_BARE_COST, P::is_near);
    let _: [Claim<u8>; 3] = [Claim::Route(0), Claim::CostOnly(0), Claim::NoRoute];
    let _: [Rejection; 2] = [Rejection::illegal("").at_step(1), Rejection::unreadable("")];
    let mut reader = Reader::new(output);
    let _: [bool; 3] = [reader.take(""), reader.take_exact(""), reader.at_end()];
    let _: ((), i64, f64) = (reader.expect("")?, reader.number("")?, reader.decimal("")?);
    let _: (char, &str) = (reader.symbol("", "")?, reader.rest_of_line());
    let _: (Rejection, Claim<NoCost>) = (reader.expected(""), Claim::UNSOLVABLE);
    reader.finish(Claim::SOLVED)
}

fn pictures<P: Draw>(instance: &P::Instance) -> [Scene; 3] {
    let _: Vec<Cell> = P::trace(instance, "").collect();
    let _: (Vec<(Cell, String)>, String) = (P::entries(instance, ""), P::why_no_route(instance));
    let grid = Grid::from_fn(1, 1, |_: Cell| true);
    let cells: Vec<Cell> = grid.cells().collect();
    [
        P::scene(instance),
        Scene::new(grid.clone(), cells[0], cells, Numbering::FromOne),
        Scene::board(1, 1, Numbering::FromZero)
            .with_text(|_: Cell| Some(String::new()))
            .with_passages(grid.clone(), grid),
    ]
}

fn inputs<P: Bounded>(instance: &P::Instance, make: fn(&mut Rng, usize) -> P::Instance) {
    let _: fn(&P::Instance, &mut dyn Write) -> io::Result<()> = P::write_plain;
    let _: ([&[Family<_>]; 2], usize) = ([P::FAMILIES, &[Family::new("", make)]], P::MAX_SIZE);
    let _: Option<P::Instance> = P::shrink(instance).next();
    let _: fn(&mut Rng) -> (usize, usize, bool) =
        |rng| (rng.below(1), rng.within(0..=1), rng.chance(1));
    let range: fn(&P::Instance) -> RangeInclusive<u64> = |_| 0..=1;
    let bounds = [
        Bound::range("", "", range).usually_within(0, 1),
        Bound::flag("", "", |_| true).usually_holds(),
    ];
    let _: [&[Bound<P::Instance>]; 2] = [P::BOUNDS, &bounds];
    let _: Bound<P::Instance> = Bound::number("", "", |_| 0);
    let _: fn(&Bounds, &str, u64) -> u64 = Bounds::nearest;
    let _: fn(&P::Instance, &Bounds, &mut Rng, usize) -> P::Instance = P::draw;
    let _: fn(&P::Instance, &Bounds, &mut Rng) -> P::Instance = P::mutate;
    let _: fn(&mut P::Instance, &P::Instance) = P::imitate;
}

fn mistakes<P: Mistakes>(options: &P::Options) -> Vec<Mistake<P::Instance>> {
    let _: fn(&P::Instance) -> Option<Workload> = P::workload;
    let _: fn(&Terrain) -> Option<Workload> = Workload::of;
    let mut mistakes = P::mistakes(options);
    mistakes.push(Mistake::new("", "", "", |_, _: usize| Attempt::Unknown).in_ways(2));
    mistakes.push(Mistake::new("", "", "", |_, _| Attempt::Answers(String::new())));
    mistakes
}

fn statements<P: Describe + GivenAnswer>() -> Variant {
    let _: fn(&P::Instance) -> Description = P::describe;
    let _: Description = Description::new("", "", "").with_bound("", "");
    let _: fn(&mut P::Instance, &str) = P::give;
    Variant::of::<P>().with_describe().with_given_answer().build()
}

fn shared_inputs<P: Prepare + Several + Scenarios>() {
    let _: fn(&mut Source) -> Parsed<P::Prepared> = P::prepare;
    let _: fn(&Arc<P::Prepared>, &P::Options) -> Parsed<P::Instance> = P::instance;
    let _: fn(&P::Prepared) -> usize = P::memory_bytes;
    let _: fn(&P::Instance, Text) -> Vec<(P::Instance, Text)> = P::split;
    let _: (Text, fn(&mut Source) -> Parsed<Vec<ListedCase>>) = (P::EXTENSION, P::read_scenario);
    let _: ListedCase = ListedCase::new("", "").with_option("", [0, 0]);
}

fn dialogues<P: Dialogue>(instance: &P::Instance, track: Track) {
    let mut session: P::Session = P::begin(instance);
    let _: [Reply; 4] =
        [P::reply(instance, &mut session, ""), Reply::line(""), Reply::none(), Reply::end()];
    let _: (String, bool) = (P::greeting(instance), P::is_solved(&session));
    let _: (Result<f64, String>, u64) = (P::best_score(instance), P::reply_limit(instance));
    let _: Tally = P::tally(instance, session);
    let _: Tally = Tally::new(0.0).with_shortfall("").with_stat("", 0.0).with_track(track);
}

fn abilities<P: Mistakes + Draw + Prepare + Several + Scenarios + Dialogue>() -> Variant {
    let variant = Variant::of::<P>().with_check().with_plain().with_generate().with_draw();
    let variant = variant.with_prepare().with_several().with_scenarios().with_bounds();
    variant.with_mistakes().with_dialogue().build()
}
