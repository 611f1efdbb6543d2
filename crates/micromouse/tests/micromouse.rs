//! All three formats against a search that tries every route, and the files that people really
//! have.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzle_core::host::{Options, Puzzle};
use puzzle_core::{ParseError, Source};

/// Each side's letter, and its step east and north. A side is an index here.
const STEPS: [(char, i32, i32); 4] = [('N', 0, 1), ('E', 1, 0), ('S', 0, -1), ('W', -1, 0)];
const NORTH: usize = 0;
const EAST: usize = 1;
const SOUTH: usize = 2;

/// A maze written from the rules alone.
#[derive(Debug)]
struct Model {
    width: i32,
    height: i32,
    /// Walls to the north and to the east, two for each cell. It repeats if it is too short.
    walls: Vec<bool>,
}

impl Model {
    fn open(side: i32) -> Self {
        Self { width: side, height: side, walls: vec![false] }
    }

    fn has_wall(&self, x: i32, y: i32, side: usize) -> bool {
        let (_, east, north) = STEPS[side];
        let (to_x, to_y) = (x + east, y + north);
        // A wall belongs to the cell to its south or west, so both neighbours find the same one.
        let slot = 2 * (x.min(to_x) * self.height + y.min(to_y)) + side as i32 % 2;
        !(0..self.width).contains(&to_x)
            || !(0..self.height).contains(&to_y)
            || self.walls[slot as usize % self.walls.len()]
    }

    fn cells(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.width).flat_map(|x| (0..self.height).map(move |y| (x, y)))
    }

    fn drawing(&self, mark: impl Fn(i32, i32) -> char) -> String {
        let mut text = format!("o{}\n", "---o".repeat(self.width as usize));
        for y in (0..self.height).rev() {
            let mut cells = String::new();
            let mut posts = String::new();
            for x in 0..self.width {
                let wall = if self.has_wall(x, y, EAST) { '|' } else { ' ' };
                cells += &format!(" {} {wall}", mark(x, y));
                posts += if self.has_wall(x, y, SOUTH) { "---o" } else { "   o" };
            }
            text += &format!("|{cells}\no{posts}\n");
        }
        text
    }

    fn listing(&self) -> String {
        let mut text = String::new();
        for (x, y) in self.cells() {
            let [n, e, s, w] = self.wall_bits(x, y);
            text += &format!("{x} {y} {n} {e} {s} {w}\n");
        }
        text
    }

    fn binary(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (x, y) in self.cells() {
            let [n, e, s, w] = self.wall_bits(x, y);
            bytes.push(n + 2 * e + 4 * s + 8 * w);
        }
        bytes
    }

    fn wall_bits(&self, x: i32, y: i32) -> [u8; 4] {
        [0, 1, 2, 3].map(|side| self.has_wall(x, y, side).into())
    }

    /// From the corner to the centre.
    fn best_by_trying_all(&self) -> String {
        let mut finished = Vec::new();
        let mut unfinished = vec![(vec![(0, 0)], Vec::<usize>::new())];
        while let Some((cells, sides)) = unfinished.pop() {
            let (x, y) = cells[cells.len() - 1];
            if is_middle(x, self.width) && is_middle(y, self.height) {
                finished.push((sides.len(), count_turns(&sides), sides));
                continue;
            }
            for (side, (_, east, north)) in STEPS.into_iter().enumerate() {
                let next = (x + east, y + north);
                if !self.has_wall(x, y, side) && !cells.contains(&next) {
                    unfinished
                        .push(([&cells[..], &[next]].concat(), [&sides[..], &[side]].concat()));
                }
            }
        }
        let Some((moves, turns, sides)) = finished.into_iter().min() else {
            return "No path\n".to_owned();
        };
        let letters: String = sides.iter().map(|&side| STEPS[side].0).collect();
        format!("{letters}\nmoves: {moves}, turns: {turns}\n")
    }
}

fn is_middle(at: i32, length: i32) -> bool {
    (2 * at + 1 - length).abs() <= 1
}

fn count_turns(sides: &[usize]) -> usize {
    let mut facing = NORTH;
    let mut turns = 0;
    for &side in sides {
        let one_way_round = facing.abs_diff(side);
        turns += one_way_round.min(4 - one_way_round);
        facing = side;
    }
    turns
}

/// The answer, or the error.
fn answer(input: impl AsRef<[u8]>) -> String {
    puzzle_micromouse::variant().answer(input).unwrap_or_else(|error| error.to_string())
}

fn unmarked(_: i32, _: i32) -> char {
    ' '
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_route_is_the_first_of_the_best(width in 1..=5, height in 1..=5, walls in vec(prop::bool::weighted(0.3), 50)) {
        let model = Model { width, height, walls };
        let expected = model.best_by_trying_all();
        prop_assert_eq!(&answer(model.drawing(unmarked)), &expected);
        prop_assert_eq!(&answer(model.listing()), &expected);
    }
}

#[test]
fn contest_sizes_read_the_same_in_every_format() {
    let mut rng = puzzle_core::Rng::new(3);
    for side in [16, 21, 32] {
        let model =
            Model { walls: (0..2048).map(|_| rng.chance(20)).collect(), ..Model::open(side) };
        let expected = answer(model.drawing(unmarked));
        assert!(expected.contains("moves: "), "{side}: {expected}");
        assert_eq!(answer(model.listing()), expected);
        if side != 21 {
            assert_eq!(answer(model.binary()), expected);
        }
    }
    assert_eq!(answer(Model::open(21).listing()), "NNNNNNNNNNEEEEEEEEEE\nmoves: 20, turns: 1\n");
}

#[test]
fn untidy_files() {
    let (model, expected) = (Model::open(3), "NE\nmoves: 2, turns: 1\n");
    let drawing = model.drawing(unmarked);
    for text in [drawing.clone(), model.listing()] {
        assert_eq!(answer(text.replace('\n', "\r\n")), expected);
        assert_eq!(answer(format!("{text}\n  \n\n")), expected);
        assert_eq!(answer(format!("\u{feff}2007 final\noutgo\n\n{}", text.trim_end())), expected);
        let utf16: Vec<_> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(answer(utf16), expected);
        assert_eq!(answer(format!("{text:<255}\n")), expected, "256 bytes of text are not binary");
    }
    assert_eq!(answer(format!("  {}Some notes\nGo!", drawing.replace('\n', "\n  "))), expected);
    let wide = Model::open(6).drawing(unmarked);
    assert_eq!(answer(format!("  0   1   2   3   4   5\n{wide}| = wall\n")), answer(wide));
    // The outer edge is a wall even where none is drawn, and any mark in an edge is a wall.
    assert_eq!(
        answer("+   +   +\n      G\n+ . +   +\n  S\n+   +   +\n"),
        "EN\nmoves: 2, turns: 2\n"
    );
}

#[test]
fn the_nearest_of_twelve_goals_is_taken() {
    let drawing = Model::open(9).drawing(|x, y| match (x, y) {
        (8, 8) => 'S',
        (2..=5, 3..=5) => 'G',
        _ => ' ',
    });
    assert_eq!(answer(drawing), "WWWSSS\nmoves: 6, turns: 2\n");
}

#[test]
fn a_mark_may_be_lower_case_in_any_column_of_its_cell() {
    for start in ["s  ", " s ", "  s", " S "] {
        for goal in ["g  ", " g ", "  g", " G "] {
            let drawing = format!("+---+---+---+\n|{goal}     {start}|\n+---+---+---+\n");
            assert_eq!(answer(&drawing), "WW\nmoves: 2, turns: 1\n", "{drawing}");
        }
    }
    assert_eq!(answer("+---+---+---+\n|         sg|\n+---+---+---+\n"), "\nmoves: 0, turns: 0\n");
}

/// Without its outer walls, only the marks show that a line is a row and no title or note.
#[test]
fn a_row_with_lower_case_marks_is_never_skipped_as_text() {
    for (drawing, expected) in [
        ("      g\n+   +   +\n  s\n+---+---+", "1:1: expected a whole line of posts above"),
        ("+---+---+\n      g\n+   +   +\n  s", "5:1: expected a line of posts"),
        ("+---+---+\n  s\n+   +   +\n      g\nnotes", "5:1: expected a post"),
    ] {
        let error = answer(drawing);
        assert!(error.starts_with(expected), "expected {expected:?}, found {error:?}");
    }
}

#[test]
fn an_unsolvable_maze_has_no_path() {
    assert_eq!(answer(Model { walls: vec![true], ..Model::open(16) }.binary()), "No path\n");
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let mut one_sided = Model::open(16).binary();
    one_sided[2 * 16 + 3] |= 1;
    let drawing = Model::open(2).drawing(unmarked);
    let too_wide = format!("+{}\n", "---+".repeat(1025));
    for (input, expected) in [
        (&b""[..], "1:1: expected a drawing"),
        (
            &one_sided,
            "1:37: cell (2, 4) has no wall to the south, but its neighbour (2, 3) has one",
        ),
        (&one_sided[1..], "1:1: expected a binary maze of 256 or 1024 bytes, found 255"),
        (b"0 0 1 0 1 1\n1 0 1 1 1 1", "2:1: cell (1, 0) has a wall to the west"),
        (b"0 0 1 1 1 1\n0 0 1 1 1 1", "2:1: cell (0, 0) is listed twice"),
        (b"0 0 1 1 1 1\n1 1 1 1 1 1", "3:1: expected every cell of a 2×2 maze, found no (0, 1)"),
        (b"0 0 1 1 1 1\n0 1 1 1 1", "2:1: expected the six numbers"),
        (b"0 0 1 1 2 1", "1:9: expected 0 or 1 for the south wall, found `2`"),
        (b"0 1024 1 1 1 1", "1:3: the maze is over the limit of 1024"),
        (too_wide.as_bytes(), "1:1: the maze is over the limit of 1024"),
        (b"+---+---+\n| S   S |\n+---+---+", "2:7: expected one start"),
        (b"+---+---+\n| S   s |\n+---+---+", "2:7: expected one start, found a second `s`"),
        (b"+---+---+\n|  |    |\n+---+---+", "2:4: expected this wall in line"),
        (b"+---+---+\n|       |\n+--- ---+", "3:5: expected a post"),
        (b"+---+---+\n|     G |\n+   +---+\n      S |\n+---+--+", "5:9: expected a post"),
        (b"+---+---+\n#     G #\n+   +---+\n# S     #", "5:1: expected a line of posts"),
        (b"+---+ top\n# G #\n+   +\n# S #\n+---+", "2:1: expected a whole line of posts above"),
        (b"+---+\n|       |\n+---+", "2:9: expected this line to be as wide"),
        (&drawing.as_bytes()[..35], "5:1: expected a line of posts"),
        (&drawing.as_bytes()[1..], "2:1: expected a whole line of posts above"),
        (
            format!("{drawing}\n{drawing}").as_bytes(),
            "6:1: expected a line of cells, found a blank",
        ),
        (format!("{drawing}\nnext:\n{drawing}").as_bytes(), "8:1: expected one unbroken drawing"),
    ] {
        let error = answer(input);
        assert!(error.starts_with(expected), "expected {expected:?}, found {error:?}");
    }
}

fn parse_with_goal(goal: [usize; 2]) -> Result<Puzzle, ParseError> {
    let options = Options::from_iter([("goal".to_owned(), goal.to_vec().into())]);
    let parser = puzzle_micromouse::variant().plugin().configure(&options).unwrap();
    parser.parse(&mut Source::from_bytes(b"o---o---o\n| S   G |\no---o---o\n"))
}

#[test]
fn the_goal_option_wins_and_reaches_the_plain_form() {
    let plain = parse_with_goal([0, 0]).unwrap().plain().unwrap().into_string().unwrap();
    assert_eq!(plain, "+---+---+\n| SG    |\n+---+---+\n");
    assert_eq!(answer(plain), "\nmoves: 0, turns: 0\n");
    assert!(parse_with_goal([0, 1]).err().unwrap().message().contains("outside this 2×1 maze"));
}

#[test]
fn the_checker_minds_the_walls_and_takes_any_goal() {
    let input = b"+---+---+---+---+\n| G       S | G |\n+---+---+---+---+\n";
    let parser = puzzle_micromouse::variant().plugin().configure(&Default::default()).unwrap();
    let puzzle = parser.parse(&mut Source::from_bytes(input)).unwrap();
    let fault = |output| puzzle.check(output).unwrap().err().map(|fault| fault.to_string());
    assert_eq!(fault("E moves: 1, turns: 1").unwrap(), "step 1, (2, 0) to (3, 0), hits a wall");
    assert_eq!(fault("W moves: 1, turns: 1").unwrap(), "ends at (1, 0), which is no goal");
    assert_eq!(fault("WW moves: 2, turns: 1"), None);
}

#[test]
fn the_checker_follows_the_moves() {
    let variant = puzzle_micromouse::variant();
    let input = Model::open(3).listing();
    let parser = variant.plugin().configure(&Default::default()).unwrap();
    let puzzle = parser.parse(&mut Source::from_bytes(input.as_bytes())).unwrap();
    for (output, expected) in [
        ("n e\r\nMoves:2,turns:1", "2 moves with 1 turn"),
        ("EN\nmoves: 2, turns: 2\n", "2 moves with 2 turns"),
        ("NNSE\nmoves: 4, turns: 3\n", "4 moves with 3 turns"),
        ("NO PATH", "no route"),
        ("-1", "no route"),
        ("NW\nmoves: 2, turns: 1\n", "step 2, (0, 1) to (-1, 1), leaves the maze"),
        ("N\nmoves: 1, turns: 0\n", "ends at (0, 1), not at the goal (1, 1)"),
        ("EN\nmoves: 2, turns: 1\n", "counts 2 and 1, but its route takes 2 moves with 2 turns"),
        ("NE\n", "expected `moves:`, found the end of the output"),
        ("Sorry", "expected moves like `NNEES` or `No path`, found `Sorry`"),
    ] {
        let found = match puzzle.check(output).unwrap() {
            Ok(puzzle_core::Claim::Route(effort)) => effort.to_string(),
            Ok(_) => "no route".to_owned(),
            Err(rejection) => rejection.to_string(),
        };
        assert_eq!(found, expected, "{output:?}");
    }
}
