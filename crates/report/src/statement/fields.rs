//! What the variant and the set say, as the fields of a template.

use std::ops::RangeInclusive;

use puzzle_base::diagnostic::Result;
use puzzle_base::encoding::decode_lossy;
use puzzle_base::guard::guarded;
use puzzle_base::text::mebibytes;
use puzzle_core::Description;
use puzzle_core::host::Promise;
use puzzle_core::host::markdown::{code, escaped, sentence};
use puzzle_course::Marking;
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
    pub fn of(problem: &Problem, settings: &Settings, marking: &Marking) -> Result<Self> {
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
            limits: limits(problem, &Languages::new(settings)?) + &policy(marking),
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
    format!("{time}\n{memory}")
}

/// More items for the list of limits.
fn policy(marking: &Marking) -> String {
    let [input, output] =
        [(&marking.input_name, "input"), (&marking.output_name, "output")].map(|(name, stream)| {
            match name {
                Some(name) => {
                    format!("the file {} in your program's current folder", code(&name.0))
                }
                None => format!("standard {stream}"),
            }
        });
    let mut items = vec![format!("Read from {input}, and write to {output}.")];
    items.push(match marking.ignore_extra_text {
        Some(true) => {
            "Prompts may come before the answer, which should be the last thing printed. End each with a colon.".to_owned()
        }
        _ => "Print nothing but the answer: no prompts.".to_owned(),
    });
    items.extend(
        marking
            .entry
            .as_ref()
            .map(|it| format!("Your program starts in a file called {}.", code(it))),
    );
    items.extend(marking.due.map(|due| format!("It is due on {}.", due.0)));
    items.extend(marking.late_penalty.map(|penalty| format!("Late work loses {penalty}.")));
    items.iter().flat_map(|item| ["\n- ", item]).collect()
}
