//! Steps and refusals in the problem's own words.

use puzzle_core::grid::{Cell, Route};
use puzzle_core::host::Leg;

use super::board::{OUTSIDE, Spot};
use super::moment::Moment;
use super::step::{Node, Refusal, Step};
use super::whole::World;
use crate::rules::{Condition, Domain, Piece, Reach, Saying};

const MANY_CHANGES: usize = 3;

impl World {
    /// Completes "step 3 ...".
    pub(super) fn explain(&self, refusal: &Refusal) -> String {
        match *refusal {
            Refusal::Outside => "leaves the maze".to_owned(),
            Refusal::Wall { is_passed: false } => "enters a wall".to_owned(),
            Refusal::Wall { is_passed: true } => "goes through a wall".to_owned(),
            Refusal::Corner => "cuts the corner of a wall".to_owned(),
            Refusal::Heading => "is not a move from this heading".to_owned(),
            Refusal::Endless => "never comes to rest".to_owned(),
            Refusal::Broken(Condition { says: Some(saying), .. }, moment) => {
                self.say(saying, moment)
            }
            Refusal::Broken(condition, _) => {
                format!("breaks the rule `{}`", condition.formula.text)
            }
            Refusal::OutOfRange(index, value, moment) => {
                let variable = &self.rules.mechanics.variables[index];
                let [least, most] = self.layers.range(index);
                match &variable.says {
                    Some(saying) => self.say(saying, moment),
                    None => {
                        format!("takes `{}` to {value}, outside {least} to {most}", variable.name)
                    }
                }
            }
        }
    }

    /// Completes "ends at (2,2), ...".
    pub(super) fn explain_no_goal(&self, node: Node) -> String {
        match (&self.rules.mechanics.goal_rule.condition, self.goal_heading) {
            (_, Some(heading)) if !self.has_goal_heading(node) => {
                format!("but not facing {heading}")
            }
            (Some(Condition { says: Some(saying), .. }), _) => {
                format!("but {}", self.say(saying, self.at(node)))
            }
            (Some(condition), _) => format!("but `{}` does not hold", condition.formula.text),
            (None, _) => "but in a state that is no goal".to_owned(),
        }
    }

    fn say(&self, saying: &Saying, moment: Moment) -> String {
        let mut words = String::new();
        for piece in saying {
            match piece {
                Piece::Text(text) => words += text,
                Piece::Field(formula) => {
                    let symbol = match formula.text.as_str() {
                        "cell" => self.symbol(moment.cell),
                        "from" => self.symbol(moment.from),
                        _ => None,
                    };
                    let number = || formula.expr.value(&moment).to_string();
                    words += &symbol.map_or_else(number, |symbol| symbol.mark.clone());
                }
            }
        }
        words
    }

    /// The steps of a legal route that do more than go to a neighbour.
    pub fn legs(&self, route: &Route<Step>) -> Vec<Leg> {
        let begun = self.begin_at(self.board.spot(route.start()));
        let Some((mut here, _)) = begun else { return Vec::new() };
        let mut made = Vec::new();
        for &step in route.moves() {
            let mut spots = Vec::new();
            let Ok((there, _)) = self.make(here, step, None, &mut |spot| spots.push(spot)) else {
                break;
            };
            made.push((step, spots, [here.layer, there.layer]));
            here = there;
        }
        // What changes at most steps would bury the rest.
        let is_rare = |&variable: &usize| {
            let changes =
                made.iter().filter(|(.., layers)| self.changes(variable, *layers)).count();
            changes <= MANY_CHANGES || 2 * changes <= made.len()
        };
        let rare = Vec::from_iter((0..self.rules.mechanics.variables.len()).filter(is_rare));

        let mut legs = Vec::new();
        for (number, (step, mut spots, layers)) in (1..).zip(made) {
            let changed = rare.iter().filter(|&&variable| self.changes(variable, layers));
            let changes = Vec::from_iter(changed.map(|&variable| self.change(variable, layers[1])));
            let changes_state = !changes.is_empty();
            let words = Vec::from_iter(self.doing(step, &spots).into_iter().chain(changes));
            spots.pop();
            let passes: Vec<Cell> = spots.iter().map(|&spot| self.board.cell(spot)).collect();
            if !words.is_empty() || !passes.is_empty() {
                legs.push(Leg { step: number, passes, words: words.join("; "), changes_state });
            }
        }
        legs
    }

    /// What a step does that its line in a picture would not show.
    fn doing(&self, step: Step, spots: &[Spot]) -> Option<String> {
        let way = &self.rules.mechanics.ways[step.way as usize];
        let reach = &self.rules.mechanics.moves[way.of_move].reach;
        let portal =
            spots.iter().filter_map(|&spot| self.symbol(spot)).find(|it| it.portal.is_some());
        Some(match (portal, way.faces) {
            _ if spots.last() == Some(&OUTSIDE) => "leaves the map".to_owned(),
            (Some(portal), _) if *reach == Reach::Portal || spots.len() > 1 => {
                format!("goes through the portal {}", portal.mark)
            }
            (_, Some(heading)) if way.stays() => format!("turns to face {heading}"),
            _ if way.stays() => "waits".to_owned(),
            _ if way.offset.levels != 0 => format!("goes {}", way.name.replace('-', " ")),
            _ => return None,
        })
    }

    fn changes(&self, variable: usize, [before, after]: [usize; 2]) -> bool {
        after != self.outside_layer()
            && self.layers.value(before, variable) != self.layers.value(after, variable)
    }

    /// By its new value.
    fn change(&self, index: usize, layer: usize) -> String {
        let (variable, value) =
            (&self.rules.mechanics.variables[index], self.layers.value(layer, index));
        let value = match variable.domain {
            Domain::Counter { .. } => value.to_string(),
            Domain::Flag { .. } => (value == 1).to_string(),
            Domain::Cells(kinds) => {
                format!("{} of {}", self.layers.held_count(layer, index), self.board.count(kinds))
            }
            Domain::Marks(kinds) => {
                let held = Vec::from_iter(self.layers.held(layer, index));
                let symbols = kinds.iter().map(|kind| &self.rules.symbols()[usize::from(kind)]);
                let marks = symbols.filter(|it| held.contains(&it.value)).map(|it| &*it.mark);
                format!("{{{}}}", Vec::from_iter(marks).join(" "))
            }
        };
        format!("makes {} {value}", variable.name)
    }
}
