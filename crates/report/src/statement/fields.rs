//! What the variant and the set say, as the fields of a template.

use std::ops::RangeInclusive;

use puzzle_base::diagnostic::Result;
use puzzle_base::encoding::decode_lossy;
use puzzle_base::guard::guarded;
use puzzle_base::text::mebibytes;
use puzzle_core::Description;
use puzzle_core::host::Promise;
use puzzle_core::host::markdown::{escaped, sentence};
use puzzle_exchange::package::{Problem, ProblemCase};
use puzzle_submissions::{Languages, Settings};

use crate::explain::picture::Picture;

/// All but the samples are Markdown.
pub struct Fields {
    pub rules: String,
    pub input: String,
    pub output: String,
    pub bounds: String,
    pub limits: String,
    pub samples: Vec<Sample>,
}

pub struct Sample {
    pub input: String,
    pub answer: String,
    pub picture: Option<Picture>,
}

impl Fields {
    pub fn of(problem: &Problem, settings: &Settings) -> Result<Self> {
        let (mut cases, mut descriptions) = (Vec::from_iter(&problem.cases), Vec::new());
        cases.sort_by_key(|case| !case.is_sample);
        for case in cases {
            descriptions.extend(guarded(|| Ok(case.test.reference.puzzle().describe()))?);
        }
        let mut layouts = Vec::new();
        for Description { input, .. } in &descriptions {
            if !layouts.contains(&input.as_str()) {
                layouts.push(input.as_str());
            }
        }
        let mut input = layouts.join("\n\n**Or:** ");
        if layouts.len() > 1 {
            input.insert_str(
                0,
                "The tests differ in their layout, and your program must read each.\n\n",
            );
        }
        // The cases are of one style, so what is right for one is right for all.
        let description = descriptions.first().cloned().unwrap_or_default();
        let samples = problem.cases.iter().filter(|case| case.is_sample).map(Sample::of);
        Ok(Self {
            bounds: bounds(problem, &description),
            limits: limits(problem, &Languages::new(settings)?),
            rules: description.rules,
            input,
            output: description.output,
            samples: samples.collect::<Result<_>>()?,
        })
    }
}

impl Sample {
    fn of(ProblemCase { test, .. }: &ProblemCase) -> Result<Self> {
        let (puzzle, answer) = (test.reference.puzzle(), test.reference.text());
        Ok(Self {
            input: decode_lossy(&test.input).into_owned(),
            answer: answer.to_owned(),
            picture: guarded(|| Ok(Picture::of_answer(puzzle, answer, Picture::IN_REPORTS)))?,
        })
    }
}

fn bounds(problem: &Problem, description: &Description) -> String {
    let (mut ranges, mut promises) = (Vec::<(String, RangeInclusive<u64>)>::new(), Vec::new());
    for bound in &problem.setup.variant.info().bounds {
        let own = description.bounds.iter().find(|(name, _)| *name == bound.name);
        let words = own.map_or_else(|| escaped(&bound.help), |(_, words)| words.clone());
        match problem.bounds.iter().find(|(name, _)| *name == bound.name) {
            Some((_, Promise::Flag(true))) => promises.push(format!("- {}", sentence(&words))),
            // The rows and the columns of a square are one term.
            Some((_, Promise::Range { least, most })) => {
                match ranges.iter_mut().find(|(term, _)| *term == words) {
                    Some((_, range)) => *range = least.max(*range.start())..=most.min(*range.end()),
                    None => ranges.push((words, least..=most)),
                }
            }
            _ => {}
        }
    }
    let ranges = ranges.into_iter().map(|(term, range)| match range.into_inner() {
        (least, most) if least == most => format!("- {term} = {most}"),
        (least, most) => format!("- {least} ≤ {term} ≤ {most}"),
    });
    Vec::from_iter(ranges.chain(promises)).join("\n")
}

fn limits(problem: &Problem, languages: &Languages) -> String {
    let span = |measure: fn(&ProblemCase) -> f64, unit: &str| {
        let all = problem.cases.iter().map(measure);
        match (all.clone().fold(f64::MAX, f64::min), all.fold(0.0, f64::max)) {
            (least, most) if least == most => format!("{most} {unit}"),
            (least, most) => format!("from {least} to {most} {unit}, depending on the input"),
        }
    };
    let mut time =
        format!("- CPU time for each input: {}.", span(|it| it.test.limits.cpu.as_secs_f64(), "s"));
    for (language, factor) in languages.time_factors() {
        time += &format!(" {} gets {factor} times that.", escaped(language));
    }
    let memory = format!("- Memory: {}.", span(|it| mebibytes(it.test.limits.memory_bytes), "MiB"));
    let streams = "- Read from standard input, and write to standard output. Print nothing but the \
                   answer: no prompts.";
    [time, memory, streams.to_owned()].join("\n")
}
