//! An audit, for programs.

use std::borrow::Cow;
use std::collections::BTreeMap;

use puzzle_base::encoding::decode_lossy;
use puzzle_course::CaseId;
use puzzle_judge::audit::{Audit, AuditedMistake, Standing};
use puzzle_judge::class_audit::{ClassAudit, Member, Outcome};
use puzzle_judge::solutions::CheckedSolution;
use puzzle_judge::{Findings, Judgement, Run, Test, Verdict};
use serde::Serialize;

use crate::explain::faults;
use crate::views::view::JSON_VERSION;

#[derive(Default, Serialize)]
pub struct Json<'a> {
    version: u32,
    mistakes: Vec<Mistake<'a>>,
    harmless: Vec<Harmless<'a>>,
    allowed: Vec<Harmless<'a>>,
    constants: Vec<ConstantScore<'a>>,
    worthless: Vec<&'a CaseId>,
    idle: Vec<&'a CaseId>,
    too_large: Vec<&'a CaseId>,
    broken: Vec<Broken<'a>>,
    skipped_variants: &'a [String],
    added: &'a [CaseId],
    class: Vec<Submission<'a>>,
    solutions: Vec<Solution<'a>>,
    unknown_folders: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    proposal: Option<Proposal<'a>>,
}

#[derive(Serialize)]
struct ConstantScore<'a> {
    variant: &'a str,
    output: &'a str,
    score: f64,
    max_score: f64,
}

#[derive(Serialize)]
struct Proposal<'a> {
    time_limit: f64,
    time_factors: &'a BTreeMap<String, f64>,
    too_close: Vec<[&'a str; 2]>,
}

#[derive(Serialize)]
struct Mistake<'a> {
    variant: &'a str,
    name: &'a str,
    summary: &'a str,
    caught_by: &'a [CaseId],
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<Witness<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<&'static str>,
}

#[derive(Serialize)]
struct Harmless<'a> {
    variant: &'a str,
    name: &'a str,
    summary: &'a str,
}

#[derive(Serialize)]
struct Witness<'a> {
    input: Cow<'a, str>,
    verdict: Verdict,
    message: Option<String>,
}

#[derive(Serialize)]
struct Broken<'a> {
    id: &'a CaseId,
    message: String,
}

#[derive(Serialize)]
struct Submission<'a> {
    name: &'a str,
    #[serde(flatten)]
    status: Status<'a>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
enum Status<'a> {
    Caught,
    NoFailureFound,
    GetsThrough { witness: Witness<'a> },
    NowCaught { witness: Witness<'a>, case: &'a CaseId },
    Error { message: Option<String> },
}

#[derive(Serialize)]
struct Solution<'a> {
    name: &'a str,
    expected: &'static str,
    as_expected: bool,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<&'a CaseId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slowest: Option<Slowest<'a>>,
}

#[derive(Serialize)]
struct Slowest<'a> {
    case: &'a CaseId,
    cpu_ms: u128,
    limit_ms: u128,
}

impl<'a> Json<'a> {
    pub fn new(findings: &'a Findings) -> Self {
        let mut json = Self {
            version: JSON_VERSION,
            skipped_variants: &findings.skipped,
            added: &findings.added,
            solutions: findings.solutions.iter().map(solution).collect(),
            unknown_folders: &findings.unknown_folders,
            proposal: findings.proposal.as_ref().map(|proposal| Proposal {
                time_limit: proposal.time_limit.as_secs_f64(),
                time_factors: &proposal.factors,
                too_close: proposal
                    .too_close
                    .iter()
                    .map(|pair| pair.each_ref().map(|it| it.name.as_str()))
                    .collect(),
            }),
            ..Self::default()
        };
        for audit in &findings.audits {
            json.add_audit(audit);
        }
        for (id, error) in &findings.broken {
            json.broken.push(Broken { id, message: error.to_string() });
        }
        if let Some(class) = &findings.class {
            for Member { name, outcome } in &class.members {
                let status = status(outcome, class, &findings.added_for_class);
                json.class.push(Submission { name, status });
            }
        }
        json
    }

    fn add_audit(&mut self, audit: &'a Audit) {
        self.idle.extend(&audit.idle);
        self.too_large.extend(&audit.too_large);
        self.worthless.extend(&audit.worthless);
        self.constants.extend(audit.constant.iter().map(|it| ConstantScore {
            variant: &audit.variant,
            output: &it.text,
            score: it.score,
            max_score: it.max_score,
        }));
        for AuditedMistake { info, standing } in &audit.mistakes {
            let (variant, name, summary) = (&audit.variant, &info.name, &info.summary);
            let (caught_by, witness) = match standing {
                Standing::Caught { by } => (&by[..], None),
                Standing::GetsThrough { witness: found, .. } => {
                    (&[][..], Some(witness(&found.test, &found.run, &found.judgement)))
                }
                Standing::Unknown(_) => (&[][..], None),
                Standing::Allowed => {
                    self.allowed.push(Harmless { variant, name, summary });
                    continue;
                }
                Standing::Harmless => {
                    self.harmless.push(Harmless { variant, name, summary });
                    continue;
                }
            };
            let unknown = if let Standing::Unknown(why) = *standing { Some(why) } else { None };
            self.mistakes.push(Mistake { variant, name, summary, caught_by, witness, unknown });
        }
    }
}

fn status<'a>(outcome: &Outcome, class: &'a ClassAudit, added: &'a [CaseId]) -> Status<'a> {
    match outcome {
        Outcome::FailsTheSet => Status::Caught,
        Outcome::NoFailureFound => Status::NoFailureFound,
        Outcome::Undecided(ours) => Status::Error { message: message(ours, &Run::default()) },
        Outcome::GetsThrough(failure) => {
            let witness = witness(&class.tests[failure.test], &failure.run, &failure.judgement);
            match added.get(failure.test) {
                Some(case) => Status::NowCaught { witness, case },
                None => Status::GetsThrough { witness },
            }
        }
    }
}

fn solution(checked: &CheckedSolution) -> Solution<'_> {
    Solution {
        name: &checked.name,
        expected: checked.expected.folder(),
        as_expected: checked.is_as_expected(),
        verdict: checked.judgement.verdict,
        case: checked.case.as_ref(),
        message: message(&checked.judgement, &checked.run),
        slowest: checked.slowest.as_ref().map(|timing| Slowest {
            case: &timing.case,
            cpu_ms: timing.used.as_millis(),
            limit_ms: timing.limit.as_millis(),
        }),
    }
}

fn witness<'a>(test: &'a Test, run: &Run, judgement: &Judgement) -> Witness<'a> {
    let input = decode_lossy(&test.input);
    Witness { input, verdict: judgement.verdict, message: message(judgement, run) }
}

fn message(judgement: &Judgement, run: &Run) -> Option<String> {
    faults::words(judgement, run).map(|words| words.to_string())
}
