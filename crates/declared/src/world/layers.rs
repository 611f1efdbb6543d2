//! All that the mover remembers, as the digits of one number: its layer.

use puzzle_core::grid::Direction;

use super::board::Board;
use crate::rules::{Domain, Rules, Variable};

/// The most cells times layers that a test may have.
pub const MAX_STATES: u64 = 1 << 26;
/// The heading's digit until a move sets it.
const NO_HEADING: usize = 4;

pub struct Layers {
    /// By variable, and then the heading's.
    digits: Vec<Digit>,
    pub count: usize,
    /// Where every route begins.
    pub first: usize,
}

#[derive(Default)]
struct Digit {
    unit: usize,
    size: usize,
    /// What a counter's 0 stands for.
    least: i64,
    /// What a set's bits stand for, sorted.
    members: Vec<i64>,
}

impl Layers {
    /// Refuses more states than the limit, and a counter that begins outside its range.
    pub fn new(rules: &Rules, board: &Board, heading: Option<Direction>) -> Result<Self, String> {
        let mechanics = &rules.mechanics;
        let mut sizes = Vec::new();
        for variable in &mechanics.variables {
            sizes.push(size_and_start(variable, rules, board)?);
        }
        sizes.push(match heading.or(mechanics.start_heading) {
            _ if !mechanics.has_heading => (1, 0),
            Some(heading) => (4, heading as usize),
            None => (5, NO_HEADING),
        });
        require_room(board.cell_count() as u64, sizes.iter().map(|&(size, _)| size))?;

        let mut layers = Self { digits: Vec::new(), count: 1, first: 0 };
        for (index, (size, start)) in sizes.into_iter().enumerate() {
            let mut digit = Digit { unit: layers.count, size: size as usize, ..Digit::default() };
            match mechanics.variables.get(index).map(|variable| &variable.domain) {
                Some(Domain::Counter { least, .. }) => digit.least = least.value(board),
                Some(domain) => digit.members = members(domain, rules, board),
                None => {}
            }
            layers.first += start * digit.unit;
            layers.count *= digit.size;
            layers.digits.push(digit);
        }
        Ok(layers)
    }

    #[inline]
    fn digit(&self, layer: usize, variable: usize) -> usize {
        let Digit { unit, size, .. } = self.digits[variable];
        layer / unit % size
    }

    #[inline]
    fn with_digit(&self, layer: usize, variable: usize, digit: usize) -> usize {
        let unit = self.digits[variable].unit;
        layer - self.digit(layer, variable) * unit + digit * unit
    }

    /// The layer with a variable left out. The heading comes after the last.
    pub fn without(&self, layer: usize, variable: usize) -> usize {
        self.with_digit(layer, variable, 0)
    }

    /// Of a counter or a flag.
    #[inline]
    pub fn value(&self, layer: usize, variable: usize) -> i64 {
        self.digits[variable].least + self.digit(layer, variable) as i64
    }

    /// The least and the most of a counter.
    pub fn range(&self, variable: usize) -> [i64; 2] {
        let Digit { least, size, .. } = self.digits[variable];
        [least, least + (size - 1) as i64]
    }

    /// `None` if the value is outside the variable's range.
    #[inline]
    pub fn assigned(&self, layer: usize, variable: usize, value: i64) -> Option<usize> {
        let Digit { least, size, .. } = self.digits[variable];
        let digit = usize::try_from(value.checked_sub(least)?).ok().filter(|&it| it < size)?;
        Some(self.with_digit(layer, variable, digit))
    }

    /// 0 for what the set can never hold.
    #[inline]
    fn bit(&self, variable: usize, member: i64) -> usize {
        self.digits[variable].members.binary_search(&member).map_or(0, |index| 1 << index)
    }

    pub fn holds(&self, layer: usize, variable: usize, member: i64) -> bool {
        self.digit(layer, variable) & self.bit(variable, member) != 0
    }

    pub fn holding(&self, layer: usize, variable: usize, member: i64, is_held: bool) -> usize {
        let (bits, bit) = (self.digit(layer, variable), self.bit(variable, member));
        self.with_digit(layer, variable, if is_held { bits | bit } else { bits & !bit })
    }

    /// The members that a set holds.
    pub fn held(&self, layer: usize, variable: usize) -> impl Iterator<Item = i64> {
        let members = self.digits[variable].members.iter().copied();
        members.filter(move |&member| self.holds(layer, variable, member))
    }

    pub fn held_count(&self, layer: usize, variable: usize) -> u32 {
        self.digit(layer, variable).count_ones()
    }

    pub fn holds_all(&self, layer: usize, variable: usize) -> bool {
        self.digit(layer, variable) == self.digits[variable].size - 1
    }

    #[inline]
    pub fn heading(&self, layer: usize) -> Option<Direction> {
        let last = self.digits.len() - 1;
        (self.digits[last].size > 1).then(|| Direction::FOUR.get(self.digit(layer, last)))?.copied()
    }

    #[inline]
    pub fn facing(&self, layer: usize, heading: Direction) -> usize {
        let last = self.digits.len() - 1;
        if self.digits[last].size > 1 {
            self.with_digit(layer, last, heading as usize)
        } else {
            layer
        }
    }
}

fn size_and_start(
    Variable { name, domain, .. }: &Variable,
    rules: &Rules,
    board: &Board,
) -> Result<(u128, usize), String> {
    let subsets = |members: u64| (2_u128.saturating_pow(members.min(200) as u32), 0);
    Ok(match domain {
        Domain::Counter { least, most, start } => {
            let [least, most, start] = [least, most, start].map(|expr| expr.value(board));
            if !(least..=most).contains(&start) {
                return Err(format!("`{name}` starts at {start}, outside {least} to {most}"));
            }
            (u128::from(most.abs_diff(least)) + 1, start.abs_diff(least) as usize)
        }
        Domain::Flag { start } => (2, usize::from(*start)),
        Domain::Marks(_) => subsets(members(domain, rules, board).len() as u64),
        Domain::Cells(kinds) => subsets(board.count(*kinds)),
    })
}

/// Only what the maze has, so that a key which is not there costs no states.
fn members(domain: &Domain, rules: &Rules, board: &Board) -> Vec<i64> {
    let mut members = Vec::new();
    match *domain {
        Domain::Marks(kinds) => {
            let present = kinds.iter().map(usize::from).filter(|&kind| board.tally[kind] > 0);
            members.extend(present.map(|kind| rules.symbols()[kind].value));
        }
        Domain::Cells(kinds) => members.extend(board.find(kinds).iter().map(|&spot| spot as i64)),
        Domain::Counter { .. } | Domain::Flag { .. } => {}
    }
    members.sort_unstable();
    members.dedup();
    members
}

/// Refuses `cells` with variables of these `sizes`, if that is over the limit.
pub fn require_room(cells: u64, sizes: impl Iterator<Item = u128>) -> Result<(), String> {
    let states = sizes.fold(u128::from(cells), u128::saturating_mul);
    if states <= MAX_STATES.into() {
        return Ok(());
    }
    let count = if states == u128::MAX { "over 2^127".to_owned() } else { states.to_string() };
    Err(format!("this maze would need {count} states, and the limit is {MAX_STATES}"))
}
