//! How a dialogue went.

use puzzle_judge::dialogue::Account;

/// To two decimals, without the zeros.
pub fn figure(score: f64) -> f64 {
    (score * 100.0).round() / 100.0
}

/// `ending` is how it ended badly after that, if it did.
pub fn solved(account: &Account, ending: Option<String>) -> String {
    let mut words = format!("scored {}", figure(account.score));
    if let Ok(best) = account.best_score {
        words += &format!(", where full knowledge allows {}", figure(best));
    }
    if let Some(ending) = ending {
        words += &format!("; afterwards it {ending}");
    }
    words + &stopped(account)
}

pub fn unsolved(account: &Account) -> String {
    if let Err(why) = &account.best_score {
        return format!("{why}, so the case is worth no points");
    }
    if account.replies == 0 {
        return format!("ended without a command that gets a reply{}", unanswered(account));
    }
    account.shortfall.as_deref().unwrap_or("did not solve it").to_owned() + &stopped(account)
}

/// What to add where a program has waited until it was stopped.
pub fn waiting(account: &Account) -> String {
    format!("{}; does it flush its output after each line?", unanswered(account))
}

/// It has run out of time in its sleep, which may have been a wait for a reply.
pub fn sleeping(account: &Account) -> String {
    let waiting = waiting(account);
    format!(
        "slept, or waited for a reply, for too long{waiting} If it sleeps on purpose, it needs a higher time limit"
    )
}

fn unanswered(account: &Account) -> String {
    match &account.unanswered {
        Some(line) => format!("; its last line, `{line}`, gets none"),
        None => String::new(),
    }
}

fn stopped(account: &Account) -> String {
    match account.replies {
        _ if !account.is_out_of_replies => String::new(),
        1 => "; it was stopped after 1 reply".to_owned(),
        replies => format!("; it was stopped after {replies} replies"),
    }
}
