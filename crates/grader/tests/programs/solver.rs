//! `solver VARIANT APPROACH`: a solution to mouse or frog that is right, or wrong in one common
//! way.

use std::collections::VecDeque;

type Point = (i64, i64);

struct Maze {
    open: Vec<Vec<bool>>,
    goal: Point,
    /// Row step, column step and cost, in an order that is not the grader's.
    moves: Vec<(i64, i64, u64)>,
    stamina: u64,
}

impl Maze {
    fn is_open(&self, (row, col): Point) -> bool {
        self.open.get(row as usize).and_then(|cells| cells.get(col as usize)) == Some(&true)
    }

    /// Relaxes until nothing improves, by cost or by steps.
    fn relax(&self, start: Point, by_steps: bool) -> Option<(u64, Vec<Point>)> {
        let mut best = vec![vec![None::<(u64, u64, Point)>; self.open[0].len()]; self.open.len()];
        let mut queue = VecDeque::from([(start, start, 0, 0)]);
        while let Some((here, from, rank, cost)) = queue.pop_front() {
            if !self.is_open(here) {
                continue;
            }
            let slot = &mut best[here.0 as usize][here.1 as usize];
            if slot.is_none_or(|(known, ..)| rank < known) {
                *slot = Some((rank, cost, from));
                for &(down, right, price) in &self.moves {
                    let rank = rank + if by_steps { 1 } else { price };
                    queue.push_back(((here.0 + down, here.1 + right), here, rank, cost + price));
                }
            }
        }
        let at = |(row, col): Point| best[row as usize][col as usize];
        let mut route = vec![self.goal];
        while route[0] != start {
            route.insert(0, at(route[0])?.2);
        }
        Some((at(self.goal)?.1, route))
    }

    fn explore(
        &mut self,
        approach: &str,
        route: &mut Vec<Point>,
        here: Point,
        cost: u64,
        best: &mut Option<(u64, Vec<Point>)>,
    ) {
        let is_done = best.is_some() && matches!(approach, "first-route" | "keeps-dead-ends");
        if is_done || !self.is_open(here) || cost > self.stamina {
            return;
        }
        route.push(here);
        if here != self.goal {
            self.open[here.0 as usize][here.1 as usize] = false;
            for (down, right, price) in self.moves.clone() {
                self.explore(approach, route, (here.0 + down, here.1 + right), cost + price, best);
            }
            self.open[here.0 as usize][here.1 as usize] = approach == "exponential";
        } else if best.as_ref().is_none_or(|(known, _)| cost < *known) {
            *best = Some((cost, route.clone()));
        }
        if approach != "keeps-dead-ends" {
            route.pop();
        }
    }
}

fn main() {
    let args: Vec<_> = std::env::args().collect();
    let (is_frog, approach) = (args[1] == "frog", args[2].as_str());
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let mut next = || numbers.next().unwrap();

    let (mut rows, mut cols, stamina, start, goal);
    if is_frog {
        (rows, cols, stamina) = (next(), next(), next());
        if approach == "swaps-sides" {
            (rows, cols) = (cols, rows);
        }
        (start, goal) = ((0, 0), (0, cols as i64 - 1));
    } else {
        (rows, stamina) = (next(), u64::MAX);
        cols = rows;
        [start, goal] = [(); 2].map(|()| (next() as i64 - 1, next() as i64 - 1));
    }
    let open = (0..rows).map(|_| (0..cols).map(|_| (next() == 1) == is_frog).collect()).collect();
    let [up, down] = if is_frog { [3, 0] } else { [1, 1] };
    let moves = [
        ("no-right", (0, 1, 1)),
        ("no-up", (-1, 0, up)),
        ("no-down", (1, 0, down)),
        ("no-left", (0, -1, 1)),
    ];
    let moves =
        moves.into_iter().filter(|(name, _)| *name != approach).map(|(_, step)| step).collect();
    let mut maze = Maze { open, goal, moves, stamina };
    if approach == "ignores-start-wall" {
        maze.open[start.0 as usize][start.1 as usize] = true;
    }

    let mut best = None;
    match approach {
        "first-route" | "never-unmarks" | "keeps-dead-ends" | "exponential" => {
            maze.explore(approach, &mut Vec::new(), start, 0, &mut best);
        }
        _ => best = maze.relax(start, approach == "fewest-steps"),
    }
    let best = best.filter(|&(cost, _)| match approach {
        "refuses-exact-stamina" => cost < stamina,
        "allows-one-too-many" => cost <= stamina.saturating_add(1),
        "ignores-stamina" => true,
        _ => cost <= stamina,
    });
    let cells =
        |route: &[Point], name: fn(&Point) -> String| route.iter().map(name).collect::<Vec<_>>();
    match best {
        None if approach == "silent" => {}
        None => println!("{}", if is_frog { "Can not escape!" } else { "No path" }),
        Some((_, route)) if is_frog => {
            println!("{}", cells(&route, |(r, c)| format!("[{r},{c}]")).join(","))
        }
        Some((_, route)) => {
            let text = cells(&route, |(r, c)| format!("({},{})", r + 1, c + 1)).join("->");
            println!("{text}\n{}", route.len());
        }
    }
}
