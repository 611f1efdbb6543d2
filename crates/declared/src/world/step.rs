//! What a step does, or why it is refused.
//!
//! A step enters cells one by one. For each, the conditions come first and then the effects. Those of
//! the move and of `rules` see the state before the step, and their effects are made once, before
//! the first cell's. Deadlines come last, since they need the step's cost.

use super::board::{OUTSIDE, Spot};
use super::moment::Moment;
use super::whole::World;
use crate::rules::{Change, Condition, End, Move, Offset, Portal, Reach, Rule, Way};

/// A route through every state then costs less than 2^63.
pub const MAX_STEP_COST: u64 = 30_000_000_000;

/// A state, by its spot on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    pub spot: Spot,
    pub layer: usize,
}

/// A move as a route has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub way: u32,
    /// A jump's or a stride's length, or the spot that a portal leads to. Else 1.
    pub choice: u32,
}

pub enum Refusal<'w> {
    Outside,
    Wall {
        is_passed: bool,
    },
    Corner,
    /// It is not the way that the move goes from this heading.
    Heading,
    Endless,
    Broken(&'w Condition, Moment<'w>),
    /// It would give this variable this value.
    OutOfRange(usize, i64, Moment<'w>),
}

/// A step that is under way.
#[derive(Clone, Copy)]
struct Stepping<'w> {
    way: &'w Way,
    of_move: &'w Move,
    /// With the state before the step.
    moment: Moment<'w>,
    /// The state as the effects so far have left it.
    layer: usize,
    has_begun: bool,
    knows_time: bool,
}

impl Step {
    pub fn by(way: usize) -> Self {
        Self { way: way as u32, choice: 1 }
    }
}

impl World {
    /// Where a route begins, and what that costs. A start that counts is entered.
    pub(super) fn begin_at(&self, spot: Spot) -> Option<(Node, u64)> {
        let (cost, mut node) = (self.entry_cost(spot)?, Node { spot, layer: self.layers.first });
        if !self.rules.counts_start {
            return Some((node, 0));
        }
        if let Some(rule) = self.rule_of(spot) {
            test(rule, self.at(node), false).ok()?;
            node.layer = apply(rule, self.at(node)).ok()?;
        }
        Some((node, cost.into()))
    }

    #[inline]
    fn rule_of(&self, spot: Spot) -> Option<&Rule> {
        Some(&self.rules.mechanics.cell_rules[self.symbol(spot)?.rule?])
    }

    /// Each step that `way` may make from `from`, allowed or not.
    #[inline]
    pub(super) fn steps_by(&self, from: Node, way: usize) -> impl Iterator<Item = Step> {
        let mechanics = &self.rules.mechanics;
        let (mut lengths, mut twins) = (0..0, &[][..]);
        match &mechanics.moves[mechanics.ways[way].of_move].reach {
            _ if from.layer == self.outside_layer() => {}
            Reach::One | Reach::Slide(_) => lengths = 1..2,
            Reach::Jump(range) | Reach::Stride(range) => {
                // Any longer step leaves the map, as this one does.
                let longest = self.board.levels.max(self.board.rows).max(self.board.cols) as i64;
                let [least, most] = range.each_ref().map(|expr| expr.value(&self.at(from)));
                if least.max(1) <= most {
                    let least = least.clamp(1, u32::MAX as i64 - 1);
                    lengths = least as u32..most.min(longest.max(least)) as u32 + 1;
                }
            }
            Reach::Portal => twins = self.optional_twins(from.spot),
        }
        let mut others = twins.iter().copied().filter(move |&twin| twin as usize != from.spot);
        let choices = std::iter::from_fn(move || lengths.next().or_else(|| others.next()));
        choices.map(move |choice| Step { way: way as u32, choice })
    }

    /// With `spot` itself, if it is an optional portal.
    #[inline]
    pub(super) fn optional_twins(&self, spot: Spot) -> &[u32] {
        match self.symbol(spot) {
            Some(symbol) if symbol.portal == Some(Portal::Optional) => {
                &self.portals[usize::from(self.board.kinds[spot])]
            }
            _ => &[],
        }
    }

    /// The state after a step and its cost, for a route that has cost `spent`.
    #[inline]
    pub(super) fn take(
        &self,
        from: Node,
        step: Step,
        spent: u64,
    ) -> Result<(Node, u64), Refusal<'_>> {
        if let Some(taken) = self.take_plainly(from, step) {
            return taken;
        }
        let (to, cost) = self.make(from, step, None, &mut |_| {})?;
        if self.has_deadlines {
            self.make(from, step, Some(spent.saturating_add(cost)), &mut |_| {})?;
        }
        Ok((to, cost))
    }

    /// A shortcut for a step that meets no rule.
    #[inline]
    fn take_plainly(&self, from: Node, step: Step) -> Option<Result<(Node, u64), Refusal<'_>>> {
        let (delta, price) =
            self.plain_ways[step.way as usize].filter(|_| from.layer != self.outside_layer())?;
        let spot = from.spot.wrapping_add_signed(delta);
        let symbol = self
            .symbol(spot)
            .filter(|it| it.rule.is_none() && it.portal != Some(Portal::Forced))?;
        let to = Node { spot, ..from };
        Some(
            symbol
                .cost
                .map(|cost| (to, price * u64::from(cost)))
                .ok_or(Refusal::Wall { is_passed: false }),
        )
    }

    /// Without the `time` after the step, it passes over deadlines. `visit` gets each spot that the
    /// mover comes to.
    pub(super) fn make(
        &self,
        from: Node,
        step: Step,
        time: Option<u64>,
        visit: &mut dyn FnMut(Spot),
    ) -> Result<(Node, u64), Refusal<'_>> {
        let way = &self.rules.mechanics.ways[step.way as usize];
        if from.layer == self.outside_layer() {
            return Err(Refusal::Outside);
        }
        if way.facing.zip(self.layers.heading(from.layer)).is_some_and(|(one, other)| one != other)
        {
            return Err(Refusal::Heading);
        }
        let mut stepping = Stepping {
            way,
            of_move: &self.rules.mechanics.moves[way.of_move],
            moment: Moment { way: step.way as usize, time: time.unwrap_or(0), ..self.at(from) },
            layer: from.layer,
            has_begun: false,
            knows_time: time.is_some(),
        };
        stepping.go(step.choice as usize, visit)?;
        stepping.finish(from.spot)
    }
}

impl<'w> Stepping<'w> {
    fn go(&mut self, choice: usize, visit: &mut dyn FnMut(Spot)) -> Result<(), Refusal<'w>> {
        if self.way.stays() {
            self.test_own_rules()?;
            return self.begin();
        }
        match &self.of_move.reach {
            Reach::One => self.hop(1, visit),
            Reach::Jump(_) => self.hop(choice, visit),
            Reach::Portal => {
                self.moment.length = 1;
                self.enter(choice, visit)
            }
            Reach::Stride(_) => {
                while self.moment.length < choice && self.moment.cell != OUTSIDE {
                    self.hop(1, visit).map_err(|refusal| match refusal {
                        Refusal::Wall { .. } => {
                            Refusal::Wall { is_passed: self.moment.length < choice }
                        }
                        other => other,
                    })?;
                }
                Ok(())
            }
            Reach::Slide(goes_on) => {
                self.hop(1, visit)?;
                while self.moment.cell != OUTSIDE && goes_on.holds(&self.now()) {
                    if self.moment.length > self.moment.world.board.cell_count() {
                        return Err(Refusal::Endless);
                    }
                    // A deadline does not stop a slide, and does not matter where it never comes.
                    let mut further = Self { knows_time: false, ..*self };
                    match further.hop(1, visit) {
                        Err(_) => break,
                        Ok(()) if self.knows_time => self.hop(1, &mut |_| {})?,
                        Ok(()) => *self = further,
                    }
                }
                Ok(())
            }
        }
    }

    fn hop(&mut self, times: usize, visit: &mut dyn FnMut(Spot)) -> Result<(), Refusal<'w>> {
        let Moment { world, cell: here, .. } = self.moment;
        let (board, offset) = (&world.board, self.way.offset);
        let there = board.shifted(here, offset, times);
        self.moment.length += times;
        let is_wall = |spot| spot != OUTSIDE && world.entry_cost(spot).is_none();
        if self.way.has_corners
            && times == 1
            && !world.rules.mechanics.cuts_corners
            && !is_wall(there)
        {
            let beside = [Offset { rows: 0, ..offset }, Offset { cols: 0, ..offset }];
            if there != OUTSIDE && beside.iter().any(|&side| is_wall(board.shifted(here, side, 1)))
            {
                return Err(Refusal::Corner);
            }
        }
        self.enter(there, visit)
    }

    fn enter(&mut self, spot: Spot, visit: &mut dyn FnMut(Spot)) -> Result<(), Refusal<'w>> {
        let world = self.moment.world;
        if spot == OUTSIDE && world.rules.goal != End::Outside {
            return Err(Refusal::Outside);
        }
        if spot != OUTSIDE && world.entry_cost(spot).is_none() {
            return Err(Refusal::Wall { is_passed: false });
        }
        (self.moment.from, self.moment.cell) = (self.moment.cell, spot);
        let rule = world.rule_of(spot);
        if let Some(rule) = rule {
            test(rule, self.now(), false)?;
        }
        self.test_own_rules()?;
        self.begin()?;
        if let Some(rule) = rule {
            self.layer = apply(rule, self.now())?;
        }
        if let Some(twin) = self.forced_twin(spot) {
            self.moment.cell = twin;
            self.test_own_rules()?;
            visit(spot);
        }
        visit(self.moment.cell);
        Ok(())
    }

    fn forced_twin(&self, spot: Spot) -> Option<Spot> {
        let world = self.moment.world;
        world.symbol(spot).filter(|symbol| symbol.portal == Some(Portal::Forced))?;
        let pair = &world.portals[usize::from(world.board.kinds[spot])];
        pair.iter().map(|&twin| twin as usize).find(|&twin| twin != spot)
    }

    fn now(&self) -> Moment<'w> {
        Moment { layer: self.layer, ..self.moment }
    }

    fn own_rules(&self) -> impl Iterator<Item = &'w Rule> + use<'w> {
        [&self.of_move.rule].into_iter().chain(&self.moment.world.rules.mechanics.step_rules)
    }

    fn test_own_rules(&self) -> Result<(), Refusal<'w>> {
        self.own_rules().try_for_each(|rule| test(rule, self.moment, false)).and_then(|()| {
            match self.knows_time {
                true => self.own_rules().try_for_each(|rule| test(rule, self.moment, true)),
                false => Ok(()),
            }
        })
    }

    fn begin(&mut self) -> Result<(), Refusal<'w>> {
        if !std::mem::replace(&mut self.has_begun, true) {
            for rule in self.own_rules() {
                self.layer = apply(rule, self.now())?;
            }
        }
        Ok(())
    }

    fn finish(mut self, origin: Spot) -> Result<(Node, u64), Refusal<'w>> {
        let Moment { world, from, cell, .. } = self.moment;
        if let Some(heading) = self.way.faces {
            self.layer = world.layers.facing(self.layer, heading);
        }
        let price = self.of_move.cost.value(&Moment { from: origin, ..self.moment });
        let is_entered = cell != OUTSIDE && !self.way.stays();
        let entry = if is_entered { world.entry_cost(cell).unwrap_or(1) } else { 1 };
        let cost = price.saturating_mul(entry.into());
        if cost.cast_unsigned() > MAX_STEP_COST {
            world.bad_cost.get_or_init(|| cost);
        }
        let cost = cost.clamp(0, MAX_STEP_COST.cast_signed()).cast_unsigned();
        if cell != OUTSIDE {
            return Ok((Node { spot: cell, layer: self.layer }, cost));
        }
        let last = world.at(Node { spot: from, layer: self.layer });
        test(&world.rules.mechanics.goal_rule, last, false)?;
        Ok((Node { spot: from, layer: world.outside_layer() }, cost))
    }
}

/// Tests the rule's condition, if it is a deadline or is none as `of_deadlines` says.
#[inline]
fn test<'w>(rule: &'w Rule, moment: Moment<'w>, of_deadlines: bool) -> Result<(), Refusal<'w>> {
    match &rule.condition {
        Some(it) if it.is_deadline == of_deadlines && !it.formula.expr.holds(&moment) => {
            Err(Refusal::Broken(it, moment))
        }
        _ => Ok(()),
    }
}

/// The layer after the rule's effects.
fn apply<'w>(rule: &Rule, mut moment: Moment<'w>) -> Result<usize, Refusal<'w>> {
    let layers = &moment.world.layers;
    for effect in &rule.effects {
        let (variable, value) = (effect.variable, effect.value.value(&moment));
        moment.layer = match effect.change {
            Change::Assign => (layers.assigned(moment.layer, variable, value))
                .ok_or(Refusal::OutOfRange(variable, value, moment))?,
            Change::Toggle => layers.holding(
                moment.layer,
                variable,
                value,
                !layers.holds(moment.layer, variable, value),
            ),
            change => layers.holding(moment.layer, variable, value, change == Change::Insert),
        };
    }
    Ok(moment.layer)
}
