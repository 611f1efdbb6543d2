//! `[state]` and `[distances]`.

use super::fault::Fault;
use super::keys::{DistanceKeys, Keys, VariableKeys, VariableShort};
use super::names::{Place, require_new};
use super::rule::saying;
use super::scope::Scope;
use super::shapes::{At, Or};
use super::{cells, ends, ways};
use crate::expression::{Expr, Operator};
use crate::rules::{Distance, Domain, End, InputField, Rules, Variable};

/// Each distance's name, and where it is from.
pub fn sources(
    keys: &Keys,
) -> impl Iterator<Item = (&At<String>, At<String>, Option<&DistanceKeys>)> {
    keys.distances.iter().flatten().map(|(name, value)| match &**value {
        Or::Short(from) => (name, value.with(from.clone()), None),
        Or::Long(long) => (name, long.from.with(long.from.to_string()), Some(long)),
    })
}

pub fn add_distances(keys: &Keys, rules: &mut Rules) -> Result<(), Fault> {
    for (name, from, long) in sources(keys) {
        require_new(name, rules)?;
        let source = ends::place(rules, &from)?;
        if source == End::Outside {
            return Err(Fault::at(&from, r#"nothing spreads from outside; try "border""#));
        }
        let usual = from.with(ways::usual(rules).to_owned());
        let by = long.and_then(|it| it.by.as_ref()).unwrap_or(&usual);
        let ways =
            ways::named(by, rules.has(InputField::Levels)).map_err(|it| Fault::at(by, it))?;
        if ways.iter().any(|way| way.facing.is_some() || way.is_portal || way.stays()) {
            return Err(Fault::at(
                by,
                r#"it spreads only by fixed steps, such as "sides" or "king""#,
            ));
        }
        let blocked_by = match long.and_then(|it| it.blocked_by.as_ref()) {
            Some(key) if key.is_empty() => Some(Default::default()),
            key => key.map(|key| cells::kinds_at(rules, key)).transpose()?,
        };
        let offsets = ways.iter().map(|way| way.offset).collect();
        rules.mechanics.distances.push(Distance {
            name: name.to_string(),
            from: source,
            offsets,
            blocked_by,
        });
    }
    Ok(())
}

pub fn add_variables(file: &str, keys: &Keys, rules: &mut Rules) -> Result<(), Fault> {
    for (name, value) in keys.state.iter().flatten() {
        require_new(name, rules)?;
        let unbounded = |example: &str| {
            Fault::at(
                value,
                format!("`{name}` is unbounded; give it a limit, as in `{{ {example} }}`"),
            )
        };
        let domain = match &**value {
            Or::Short(VariableShort::Flag(start)) => Domain::Flag { start: *start },
            Or::Short(VariableShort::Number(start)) => {
                return Err(unbounded(&format!("start = {start}, most = {}", start.max(&9))));
            }
            Or::Long(long) => {
                let domain = domain(long, Scope { file, rules, place: Place::Input })?;
                domain.ok_or_else(|| unbounded("most = 9"))?
            }
        };
        rules.mechanics.variables.push(Variable { name: name.to_string(), domain, says: None });
    }
    Ok(())
}

/// Once the moves have names, since a saying may use them.
pub fn add_sayings(file: &str, keys: &Keys, rules: &mut Rules) -> Result<(), Fault> {
    for (index, value) in keys.state.iter().flat_map(|table| table.values()).enumerate() {
        if let Or::Long(VariableKeys { says: Some(key), .. }) = &**value {
            let says = saying(Scope { file, rules, place: Place::Step }, key)?;
            rules.mechanics.variables[index].says = Some(says);
        }
    }
    Ok(())
}

/// `None` for a counter with no limit.
fn domain(keys: &VariableKeys, scope: Scope) -> Result<Option<Domain>, Fault> {
    let VariableKeys { most, least, start, says, marks, cells } = keys;
    if let Some(key) = marks.as_ref().or(cells.as_ref()) {
        let is_counter = most.is_some() || least.is_some() || start.is_some() || says.is_some();
        if is_counter || (marks.is_some() && cells.is_some()) {
            return Err(Fault::at(key, "a set has one of `marks` and `cells`, and no other key"));
        }
        let kinds = cells::kinds_at(scope.rules, key)?;
        if marks.is_some() {
            return Ok(Some(Domain::Marks(kinds)));
        }
        let mut symbols = kinds.iter().map(|kind| &scope.rules.symbols()[usize::from(kind)]);
        return match symbols.find(|symbol| symbol.count.most() == u64::MAX) {
            Some(symbol) => Err(Fault::at(
                key,
                format!(
                    "this set is unbounded; give `{}` a `count` in `cells`, such as [0, 10]",
                    symbol.mark
                ),
            )),
            None => Ok(Some(Domain::Cells(kinds))),
        };
    }
    let Some(most) = most else { return Ok(None) };
    let most = scope.amount(most)?;
    let least = least.as_ref().map_or(Ok(Expr::Number(0)), |key| scope.amount(key))?;
    let start = match start {
        Some(key) => scope.amount(key)?,
        None => {
            let at_most_zero = Expr::binary(Operator::Min, Expr::Number(0), most.clone());
            Expr::binary(Operator::Max, least.clone(), at_most_zero)
        }
    };
    Ok(Some(Domain::Counter { least, most, start }))
}
