//! A random problem, and its declaration, inputs and answers as text.

use puzzle_core::Rng;
use puzzle_core::grid::Direction;

use crate::oracle::Route;

pub type Point = (i64, i64);
/// A character, and its cost unless it is a wall.
type Symbol = (char, Option<u64>);

const ANSWERS: &[&str] = &[
    "{cost}",
    "{steps}",
    "{length} {cost}",
    "Case #{test}: {cost}",
    "{route}",
    "[{route}]",
    "{route}\n{length}",
    "{route} {cost} {steps}",
    "NOT FAR: {cost}\n{route}",
    "{letters}",
    "{steps}\n{letters}",
    "{letters} DONE {cost}",
    "Case #{test}: {route}\n{letters}",
];
const NO_ROUTES: &[Option<&str>] =
    &[None, Some("NO"), Some("-1"), Some("0"), Some("Dead end"), Some("Case #{test}: none")];
const LEGENDS: &[&[Symbol]] = &[
    &[('.', Some(1)), ('#', None)],
    &[('1', Some(3)), ('0', None)],
    &[('.', Some(1)), ('~', Some(4)), ('x', Some(300)), ('#', None)],
    &[('.', Some(2)), ('o', Some(0)), ('#', None)],
    DIGITS,
];
const DIGITS: &[Symbol] = &[('0', Some(0)), ('1', Some(1)), ('2', Some(2)), ('9', Some(9))];
const CORNERS: [&str; 4] = ["top-left", "top-right", "bottom-left", "bottom-right"];

pub struct Step {
    name: &'static str,
    pub offset: Point,
    pub cost: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Ends {
    Marked,
    Given,
    Corners(usize, usize),
}

pub struct Problem {
    pub legend: &'static [Symbol],
    pub moves: Vec<Step>,
    pub cuts_corners: bool,
    pub counts_start: bool,
    pub only_first: bool,
    pub no_route: Option<&'static str>,
    size: &'static str,
    has_budget: bool,
    is_spaced: bool,
    ends: Ends,
    count_from: i64,
    answer: &'static str,
    cell: &'static str,
    between: &'static str,
    tests: &'static str,
}

pub struct Maze {
    pub cells: Vec<Vec<Symbol>>,
    pub start: Point,
    pub goal: Point,
    pub budget: u64,
}

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.below(options.len())]
}

fn toss(rng: &mut Rng) -> bool {
    rng.below(2) == 0
}

impl Problem {
    pub fn draw(rng: &mut Rng) -> Self {
        let (answer, legend, no_route) =
            (pick(rng, ANSWERS), pick(rng, LEGENDS), pick(rng, NO_ROUTES));
        let has_diagonals = !answer.contains("{letters}") && toss(rng);
        let costs = pick(rng, &[&[1][..], &[2], &[1, 2, 70], &[0, 1, 3]]);
        let mut moves = Vec::new();
        for heading in Direction::EIGHT.into_iter().filter(|it| has_diagonals || !it.is_diagonal())
        {
            let (down, right) = heading.offset();
            let step = Step {
                name: heading.name(),
                offset: (down as i64, right as i64),
                cost: pick(rng, costs),
            };
            moves.insert(rng.below(moves.len() + 1), step);
        }
        if rng.below(4) == 0 {
            moves.truncate(1 + rng.below(moves.len()));
        }
        let corner = rng.below(4);
        let corners = Ends::Corners(corner, (corner + 1 + rng.below(3)) % 4);
        let marked = if legend == DIGITS { corners } else { Ends::Marked };
        let size = pick(rng, &["{rows} {cols}", "{cols} {rows}", "{size}", ""]);
        let several = pick(rng, &["one", "one", "counted", "until-zero", "until-end"]);
        Self {
            legend,
            moves,
            cuts_corners: toss(rng),
            counts_start: toss(rng),
            only_first: (answer.contains("{route}") || answer.contains("{letters}")) && toss(rng),
            no_route,
            size,
            has_budget: no_route.is_some() && rng.below(3) == 0,
            is_spaced: toss(rng),
            ends: pick(rng, &[marked, Ends::Given, corners]),
            count_from: rng.below(2) as i64,
            answer,
            cell: pick(rng, &["({row},{col})", "{row} {col}", "{col}-{row}", "r{row}c{col}"]),
            between: pick(rng, &[" ", "\n", "->", ", "]),
            tests: if size.is_empty() { "one" } else { several },
        }
    }

    pub fn has_letters(&self) -> bool {
        self.answer.contains("{letters}")
    }

    pub fn shows_route(&self) -> bool {
        self.has_letters() || self.answer.contains("{route}")
    }

    pub fn draw_mazes(&self, rng: &mut Rng) -> Vec<Maze> {
        let count = if self.tests == "one" { 1 } else { 1 + rng.below(3) };
        (0..count).map(|_| self.draw_maze(rng)).collect()
    }

    fn draw_maze(&self, rng: &mut Rng) -> Maze {
        let least = if self.ends == Ends::Marked { 2 } else { 1 };
        let cols = least + rng.below(4 - least);
        let most_rows = if self.moves.len() > 4 { 3 } else { 5 };
        let rows = if self.size == "{size}" { cols } else { 1 + rng.below(most_rows) };
        let mut cells = vec![vec![self.legend[0]; cols]; rows];
        for cell in cells.iter_mut().flatten() {
            if rng.below(3) > 0 {
                *cell = pick(rng, self.legend);
            }
        }
        let corner = |index: usize| [index / 2 * (rows - 1), index % 2 * (cols - 1)];
        let [mut start, mut goal] = [[0; 2]; 2].map(|_| [rng.below(rows), rng.below(cols)]);
        match self.ends {
            Ends::Corners(first, second) => [start, goal] = [corner(first), corner(second)],
            Ends::Marked => {
                goal[1] = if start == goal { (goal[1] + 1) % cols } else { goal[1] };
                cells[start[0]][start[1]] = ('S', Some(1));
                cells[goal[0]][goal[1]] = ('G', Some(1));
            }
            Ends::Given => {}
        }
        let [start, goal] = [start, goal].map(|[row, col]| (row as i64, col as i64));
        let budget = if self.has_budget { rng.below(15) as u64 } else { u64::MAX };
        Maze { cells, start, goal, budget }
    }

    fn layout(&self) -> String {
        let budget = if self.has_budget { " {budget}" } else { "" };
        let given = "{start_row} {start_col} {goal_row} {goal_col}";
        let ends = if self.ends == Ends::Given { given } else { "" };
        format!("{}{budget}\n{{grid}}\n{ends}", self.size).trim().to_owned()
    }

    pub fn declaration(&self, sample: &[Maze]) -> String {
        let Self { is_spaced, count_from, cuts_corners, counts_start, .. } = self;
        let Self { answer, cell, between, tests, .. } = self;
        let names: Vec<_> = self.moves.iter().map(|step| step.name).collect();
        let mut text = format!(
            "summary = 'Drawn'\ninput = {:?}\nsample = {:?}\nspaced = {is_spaced}\n\
             count_from = {count_from}\nmoves = {names:?}\ncut_corners = {cuts_corners}\n\
             count_start = {counts_start}\nanswer = {answer:?}\ncell = {cell:?}\n\
             between = {between:?}\ntests = {tests:?}\naccept = {:?}\n",
            self.layout(),
            self.input(sample),
            if self.only_first { "first" } else { "any" },
        );
        for step in &self.moves {
            text += &format!("move_costs.{} = {}\n", step.name, step.cost);
        }
        if let Some(no_route) = self.no_route {
            text += &format!("no_route = {no_route:?}\n");
        }
        match self.ends {
            Ends::Marked => text += "start = 'S'\ngoal = 'G'\n",
            Ends::Corners(start, goal) => {
                text += &format!("start = {:?}\ngoal = {:?}\n", CORNERS[start], CORNERS[goal]);
            }
            Ends::Given => {}
        }
        if self.legend == DIGITS {
            return text + "cells = 'costs'\n";
        }
        for (character, cost) in self.legend {
            let value = cost.map_or("'wall'".to_owned(), |cost| cost.to_string());
            text += &format!("cells.'{character}' = {value}\n");
        }
        text
    }

    pub fn input(&self, mazes: &[Maze]) -> String {
        let tests: String = mazes.iter().map(|maze| self.test(maze)).collect();
        match self.tests {
            "counted" => format!("{}\n{tests}", mazes.len()),
            "until-zero" => {
                let fields = self.size.split(' ').count() + usize::from(self.has_budget);
                tests + &vec!["0"; fields].join(" ") + "\n"
            }
            _ => tests,
        }
    }

    fn test(&self, maze: &Maze) -> String {
        let mut lines = Vec::new();
        for row in &maze.cells {
            let cells: Vec<_> = row.iter().map(|cell| cell.0.to_string()).collect();
            lines.push(cells.join(if self.is_spaced { " " } else { "" }));
        }
        let numbers = [
            ("{rows}", maze.cells.len() as i64),
            ("{size}", maze.cells.len() as i64),
            ("{cols}", maze.cells[0].len() as i64),
            ("{budget}", maze.budget as i64),
            ("{start_row}", maze.start.0 + self.count_from),
            ("{start_col}", maze.start.1 + self.count_from),
            ("{goal_row}", maze.goal.0 + self.count_from),
            ("{goal_col}", maze.goal.1 + self.count_from),
        ];
        fill(&self.layout(), &numbers).replace("{grid}", &lines.join("\n")) + "\n"
    }

    pub fn answer(&self, number: usize, route: Option<&Route>) -> String {
        let test = ("{test}", number as i64);
        let Some(Route { cells, cost, .. }) = route else {
            return fill(self.no_route.unwrap(), &[test]) + "\n";
        };
        let mut named = Vec::new();
        for (row, col) in cells {
            let numbers = [("{row}", row + self.count_from), ("{col}", col + self.count_from)];
            named.push(fill(self.cell, &numbers));
        }
        let mut letters = String::new();
        for pair in cells.windows(2) {
            letters.push(match (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1) {
                (-1, _) => 'U',
                (1, _) => 'D',
                (_, -1) => 'L',
                _ => 'R',
            });
        }
        let length = cells.len() as i64;
        let numbers =
            [test, ("{cost}", *cost as i64), ("{steps}", length - 1), ("{length}", length)];
        let answer = fill(self.answer, &numbers).replace("{letters}", &letters);
        answer.replace("{route}", &named.join(self.between)) + "\n"
    }
}

fn fill(template: &str, numbers: &[(&str, i64)]) -> String {
    let mut text = template.to_owned();
    for (field, number) in numbers {
        text = text.replace(field, &number.to_string());
    }
    text
}
