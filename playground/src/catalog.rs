//! All that the form offers, in one language.

use dwindle_kit::problem::contest::Contest;
use dwindle_kit::problem::explanation::CommonWords;
use dwindle_kit::problems::CONTESTS;
use dwindle_kit::wording::{Language, Templates};
use serde::Serialize;

use crate::verbs::input_text;
use crate::words::{Words, translation};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalog {
    language: &'static str,
    html_tag: &'static str,
    words: Templates,
    problems: Vec<Offer>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Offer {
    #[serde(flatten)]
    problem: Choice,
    methods: Vec<Choice>,
    shapes: Vec<Choice>,
    has_free_values: bool,
    sample: String,
}

#[derive(Serialize)]
struct Choice {
    name: &'static str,
    about: String,
}

impl Catalog {
    pub fn of(language: Language) -> Self {
        let mut words = CommonWords(language).templates();
        words.extend(Words(language).templates());
        let problems = CONTESTS.iter().map(|contest| Offer::of(contest, language)).collect();
        Self { language: language.code(), html_tag: language.html_tag(), words, problems }
    }
}

impl Offer {
    fn of(contest: &Contest, language: Language) -> Self {
        let problem = contest.problem;
        let choice = |name, english| Choice {
            name,
            about: translation(language, problem.name, name).unwrap_or(english).to_owned(),
        };
        let methods = problem
            .methods
            .iter()
            .map(|method| Choice { name: method.name, about: (method.explainer.topic)(language) });
        let sample = contest.samples.iter().max_by_key(|it| it.len()).expect("there is a sample");
        Self {
            problem: choice(problem.name, problem.about),
            methods: methods.collect(),
            shapes: contest.shapes.iter().map(|shape| choice(shape.name, shape.about)).collect(),
            has_free_values: contest.has_free_values,
            sample: input_text(sample.iter().copied()).trim_end().into(),
        }
    }
}
