//! The names of moves, and the ways that each stands for.

use puzzle_core::grid::Direction::{self, Down, Left, Right, Up};
use puzzle_core::host;

use crate::rules::{InputField, Mechanics, Offset, Rules, Way};

const SIDES: [Direction; 4] = [Down, Left, Right, Up];
const KNIGHT: [[isize; 2]; 8] =
    [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];
/// Those that go by the heading. Each has the quarter turns to the right from the heading to its
/// step, if it makes one, and to the heading after it.
const RELATIVE: [(&str, Option<usize>, usize); 7] = [
    ("ahead", Some(0), 0),
    ("back", Some(2), 0),
    ("veer-left", Some(3), 3),
    ("veer-right", Some(1), 1),
    ("turn-left", None, 3),
    ("turn-right", None, 1),
    ("turn-around", None, 2),
];
const OTHERS: [&str; 8] =
    ["sides", "diagonals", "king", "knight", "level-up", "level-down", "wait", "portal"];

/// The moves of a declaration that names none.
pub fn usual(rules: &Rules) -> &'static str {
    if rules.has(InputField::Levels) { "sides level-up level-down" } else { "sides" }
}

/// Of names with spaces between them. Each is still of move 0.
pub fn named(names: &str, has_levels: bool) -> Result<Vec<Way>, String> {
    let mut ways = Vec::new();
    for name in names.split_whitespace() {
        let still = Way { name: name.to_owned(), ..of_offset(Offset::default()) };
        let direction = Direction::EIGHT.into_iter().find(|direction| direction.name() == name);
        match (name, direction, RELATIVE.iter().find(|(known, ..)| *known == name)) {
            (_, Some(direction), _) => ways.push(Way::towards(direction)),
            (_, _, Some(&(_, to_step, to_heading))) => ways.extend(Direction::FOUR.map(|facing| {
                let turned = |quarters| Direction::FOUR[(facing as usize + quarters) % 4];
                let offset = to_step.map(turned).map(Offset::of).unwrap_or_default();
                Way {
                    offset,
                    facing: Some(facing),
                    faces: Some(turned(to_heading)),
                    ..still.clone()
                }
            })),
            ("sides", ..) => ways.extend(SIDES.map(Way::towards)),
            ("diagonals", ..) => ways.extend(Direction::DIAGONALS.map(Way::towards)),
            ("king", ..) => {
                ways.extend(SIDES.into_iter().chain(Direction::DIAGONALS).map(Way::towards))
            }
            ("knight", ..) => {
                ways.extend(KNIGHT.map(|[rows, cols]| of_offset(Offset { levels: 0, rows, cols })))
            }
            ("level-up" | "level-down", ..) if has_levels => {
                let levels = if name == "level-up" { 1 } else { -1 };
                ways.push(Way { offset: Offset { levels, ..still.offset }, ..still });
            }
            ("level-up" | "level-down", ..) => {
                return Err(format!("`{name}` needs {{levels}} in `input`"));
            }
            ("wait", ..) => ways.push(still),
            ("portal", ..) => ways.push(Way { is_portal: true, ..still }),
            _ => return Err(host::unknown("move", name, &names_of_moves())),
        }
    }
    if ways.is_empty() { Err("expected the name of a move".to_owned()) } else { Ok(ways) }
}

pub fn names_of_moves() -> Vec<&'static str> {
    Direction::EIGHT
        .map(Direction::name)
        .into_iter()
        .chain(OTHERS)
        .chain(RELATIVE.map(|it| it.0))
        .collect()
}

/// It passes over anything, and has a name such as `2-up-1-left`.
pub fn of_offset(offset: Offset) -> Way {
    if let Some(side) = SIDES.into_iter().find(|&side| Offset::of(side) == offset) {
        return Way::towards(side);
    }
    let mut words = Vec::new();
    let Offset { levels, rows, cols } = offset;
    for (by, less, more) in
        [(levels, "level-down", "level-up"), (rows, "up", "down"), (cols, "left", "right")]
    {
        if by != 0 {
            words.push(format!("{}-{}", by.abs(), if by < 0 { less } else { more }));
        }
    }
    let name = if words.is_empty() { "wait".to_owned() } else { words.join("-") };
    Way {
        of_move: 0,
        name,
        offset,
        facing: None,
        faces: None,
        has_corners: false,
        is_portal: false,
    }
}

/// The ways that go by these names, their own or their move's.
pub fn called(mechanics: &Mechanics, names: &str) -> Result<Vec<usize>, String> {
    let names_of = |index: usize| {
        let way = &mechanics.ways[index];
        [way.name.as_str(), &mechanics.moves[way.of_move].name]
    };
    let (all, mut found) = (0..mechanics.ways.len(), Vec::new());
    for name in names.split_whitespace() {
        let mut known = Vec::from_iter(all.clone().flat_map(names_of));
        if !known.contains(&name) {
            known.sort_unstable();
            known.dedup();
            return Err(host::unknown("move", name, &known));
        }
        found.extend(all.clone().filter(|&index| names_of(index).contains(&name)));
    }
    Ok(found)
}

pub fn heading(name: &str) -> Result<Direction, String> {
    let found = Direction::FOUR.into_iter().find(|direction| direction.name() == name);
    found.ok_or_else(|| host::unknown("heading", name, &Direction::FOUR.map(Direction::name)))
}
