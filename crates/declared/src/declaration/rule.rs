//! `if`, `do` and `says`, wherever they stand.

use super::fault::Fault;
use super::scope::Scope;
use super::shapes::{At, Key};
use super::template::Template;
use crate::expression::Fact;
use crate::rules::{Condition, Rule, Saying};

/// From `if`, `do` and `says`.
pub fn rule(
    scope: Scope,
    [condition, effects, says]: [&Key<String>; 3],
    may_be_deadline: bool,
) -> Result<Rule, Fault> {
    let condition = match (condition, says) {
        (Some(key), _) => {
            let formula = scope.condition(key, may_be_deadline)?;
            let says = says.as_ref().map(|says| saying(scope, says)).transpose()?;
            Some(Condition { is_deadline: formula.expr.asks(&Fact::Time), formula, says })
        }
        (None, Some(says)) => {
            let message =
                "`says` words a broken `if`, and there is none; a counter has its own `says`";
            return Err(Fault::at(says, message));
        }
        (None, None) => None,
    };
    let effects = effects.as_ref().map(|key| scope.effects(key)).transpose()?;
    Ok(Rule { condition, effects: effects.unwrap_or_default() })
}

pub fn saying(scope: Scope, key: &At<String>) -> Result<Saying, Fault> {
    if key.trim().is_empty() || key.contains(char::is_control) {
        return Err(Fault::at(
            key,
            "`says` is one line, such as \"enters a door without its key\"",
        ));
    }
    let template = Template::new(scope.file, "says", key)?;
    Ok(template.resolve(|_, text| scope.formula(key, text))?.pieces)
}
