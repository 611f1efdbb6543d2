//! A random problem with state, and its declaration and input as text.

use puzzle_core::Rng;

/// A level, a row and a column.
pub type Point = [i64; 3];

#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    Walks,
    /// A step costs one more for each quarter turn.
    PaysForTurns,
    /// It turns on the spot, or goes one or two cells ahead.
    Drives,
    Slides,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Marked,
    Border,
    Outside,
    AllStars,
}

pub struct Problem {
    pub gait: Gait,
    pub goal: Goal,
    pub has_night: bool,
    pub has_fire: bool,
    pub has_knight: bool,
    pub has_vault: bool,
    pub can_wait: bool,
    pub time_limit: Option<u64>,
    /// What breaking a wall and a knight's jump use up.
    pub charges: i64,
    /// By level, row and column.
    pub cells: Vec<Vec<Vec<char>>>,
    has_marsh: bool,
}

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.below(options.len())]
}

impl Problem {
    pub fn draw(rng: &mut Rng) -> Self {
        let [levels, rows, cols] = [pick(rng, &[1, 1, 1, 2]), rng.within(2..=5), rng.within(3..=5)];
        let mut marks = Vec::from_iter("......#".chars());
        for feature in ["abAB", "xx", "n", "oo", "~", "F"] {
            let is_used = rng.chance(40);
            marks.extend(feature.chars().filter(|_| is_used));
        }
        let mut flat = Vec::from_iter((0..levels * rows * cols).map(|_| pick(rng, &marks)));
        let mut free = Vec::from_iter(0..flat.len());
        for mark in pick(rng, &["SG*", "SGG**", "SG*PP", "SG"]).chars() {
            flat[free.swap_remove(rng.below(free.len()))] = mark;
        }
        let rows_of = |level: &[char]| level.chunks(cols).map(<[char]>::to_vec).collect();
        Self {
            gait: pick(
                rng,
                &[Gait::Walks, Gait::Walks, Gait::PaysForTurns, Gait::Drives, Gait::Slides],
            ),
            goal: pick(
                rng,
                &[Goal::Marked, Goal::Marked, Goal::Border, Goal::Outside, Goal::AllStars],
            ),
            has_night: marks.contains(&'n'),
            has_fire: marks.contains(&'F'),
            has_marsh: marks.contains(&'~'),
            has_knight: rng.chance(25),
            has_vault: rng.chance(25),
            can_wait: rng.chance(30),
            time_limit: rng.chance(20).then(|| rng.below(12) as u64),
            charges: rng.below(3) as i64,
            cells: flat.chunks(rows * cols).map(rows_of).collect(),
        }
    }

    pub fn sides(&self) -> Point {
        [self.cells.len(), self.cells[0].len(), self.cells[0][0].len()].map(|side| side as i64)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let [levels, rows, cols] = self.sides();
        (0..levels * rows * cols).map(move |at| [at / cols / rows, at / cols % rows, at % cols])
    }

    pub fn mark(&self, point: Point) -> Option<char> {
        let [level, row, col] = point.map(|at| usize::try_from(at).ok());
        self.cells.get(level?)?.get(row?)?.get(col?).copied()
    }

    pub fn input(&self) -> String {
        let [levels, rows, cols] = self.sides();
        let lines = self.cells.iter().flatten().map(|row| String::from_iter(row) + "\n");
        format!("{levels} {rows} {cols} {}\n{}", self.charges, String::from_iter(lines))
    }

    /// `question` has the keys of the answer. Unless `has_goal`, it is about distances.
    pub fn declaration(&self, question: &str, has_goal: bool) -> String {
        let mut moves = vec![
            match self.gait {
                Gait::Walks => "'sides'",
                Gait::PaysForTurns => "{ by = 'sides', cost = '1 + turns' }",
                Gait::Drives => "'turn-left turn-right', { by = 'ahead', stride = [1, 2] }",
                Gait::Slides => "{ by = 'sides', slide = true }",
            },
            "'level-up level-down'",
        ];
        moves.extend(self.has_knight.then_some("{ by = 'knight', do = 'used += 1' }"));
        moves.extend(
            self.has_vault.then_some("{ by = [[0, 2], [-2, 0]], cost = 3, if = \"from != 'x'\" }"),
        );
        moves.extend(self.can_wait.then_some("'wait'"));
        let mut rules =
            Vec::from_iter(self.time_limit.map(|limit| format!("{{ if = '{limit} >= time' }}")));
        rules.extend(self.has_fire.then(|| "{ if = 'time < fire' }".to_owned()));
        rules.extend(self.has_night.then(|| "{ do = 'night = not night' }".to_owned()));
        let goal = match self.goal {
            _ if !has_goal => "",
            Goal::Marked => "goal = 'G'",
            Goal::Border => "goal = 'border'",
            Goal::Outside => "goal = 'outside'",
            Goal::AllStars => "goal = { at = 'G', if = 'all(stars)' }",
        };
        let heading = if self.gait == Gait::Drives { "start_heading = 'right'" } else { "" };
        format!(
            r#"summary = 'Drawn'
            input = "{{levels}} {{rows}} {{cols}} {{K}}\n{{grid}}"
            sample = {sample:?}
            start = 'S'
            {goal}
            {heading}
            moves = [{moves}]
            rules = [{rules}]
            distances.fire = 'F'
            state = {{ keys.marks = 'a b', used.most = 'K', night = false, stars.cells = '*' }}
            bounds.K = [0, 2]
            {question}
            [cells]
            '.' = 1
            '#' = 'wall'
            '~' = {marsh}
            G.count = 'some'
            '*' = {{ count = [0, 2], do = 'stars += cell' }}
            a-b.do = 'keys += cell'
            A-B.if = 'cell in keys'
            x.do = 'used += 1'
            n.if = 'not night'
            o.portal = 'optional'
            P.portal = 'forced'
            "#,
            sample = self.input(),
            moves = moves.join(", "),
            rules = rules.join(", "),
            marsh = if self.has_marsh { 4 } else { 1 },
        )
    }
}
