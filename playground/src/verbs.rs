//! The three requests: generate an input, explain it, and check an answer.

use std::ops::RangeInclusive;

use dwindle_kit::Diagnostic;
use dwindle_kit::cases::{Recipe, Rejection, Solved};
use dwindle_kit::problem::Unsolvable;
use dwindle_kit::problem::contest::{Bounds, Contest};
use dwindle_kit::problem::explanation::{Options, Page, prose};
use dwindle_kit::problems::CONTESTS;
use dwindle_kit::read::spelling::{Whole, could_be_grouped};
use dwindle_kit::read::{self, CountLimit, Expected, Values, folded};
use dwindle_kit::wording::Phrase;
use serde::Deserialize;

use crate::reply::{Message, Reply, TextBox, Tone};
use crate::sample::pasted_output;
use crate::words::Words;

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "camelCase")]
pub enum Verb {
    Generate { recipe: RecipeText },
    Explain { method: String, input: String },
    Mark { input: String, attempt: String },
}

impl Verb {
    pub fn reply(&self, contest: &'static Contest, say: Words) -> Reply {
        let mut session = Session { contest, say, reply: Reply::default() };
        let outcome = match self {
            Self::Generate { recipe } => session.generate(recipe),
            Self::Explain { method, input } => session.explain(method, input),
            Self::Mark { input, attempt } => session.mark(input, attempt),
        };
        session.reply.messages.splice(..0, outcome.err());
        session.reply
    }
}

/// A recipe as it was typed.
#[derive(Deserialize)]
pub struct RecipeText {
    shape: String,
    n: String,
    seed: String,
    /// Only a problem whose values are free has it.
    #[serde(default)]
    max: String,
}

/// One request's problem and language, and its reply so far.
struct Session {
    contest: &'static Contest,
    say: Words,
    reply: Reply,
}

impl Session {
    fn generate(&mut self, typed: &RecipeText) -> Result<(), Message> {
        let (contest, say) = (self.contest, self.say);
        let shape = contest.shapes.iter().find(|shape| shape.name == typed.shape);
        let len = self.number(say.length(), &typed.n, 1..=greatest_len() as u64)? as usize;
        let seed = self.number(say.seed(), &typed.seed, 0..=u64::MAX)?;
        let Bounds { least, mut most } = contest.limits.values;
        if contest.has_free_values {
            most = self.number(say.max(), &typed.max, least..=contest.problem.values.most)?;
        }
        let shape = shape.expect("the catalog has the shape");
        let recipe = Recipe { shape, len, values: Bounds { least, most }, seed };
        self.reply.input = Some(input_text(recipe.draw()));
        Ok(())
    }

    fn explain(&mut self, method: &str, input: &str) -> Result<(), Message> {
        let problem = self.contest.problem;
        let method = problem.methods.iter().find(|each| each.name == method);
        let steps = method.expect("the catalog has the method").explainer.steps;

        let instance = self.read(input)?;
        self.reply.messages.extend(self.compare_with_sample(input, &instance));
        let options = Options { limit: Page::USUAL_LIMIT, language: self.say.0 };
        let explanation = steps(&instance, options).map_err(|why| self.refuse(input, why))?;
        let note = explanation.omission();
        self.reply.page = Some(explanation.page().html(problem.name, note.as_deref()));
        if let Some(why) = explanation.unsolvable() {
            return Err(self.refuse(input, why));
        }
        // Every method has the same answer, and only the default is sure to be quick.
        let answer = problem.solve(&instance).map_err(|why| self.refuse(input, why))?;
        self.reply.answer = Some(prose::answer(&answer, answer.len()));
        Ok(())
    }

    fn mark(&mut self, input: &str, attempt: &str) -> Result<(), Message> {
        let (contest, say) = (self.contest, self.say);
        let instance = self.read(input)?;
        let answer = contest.problem.solve(&instance).map_err(|why| self.refuse(input, why))?;
        // No program prints full-width digits or no-break spaces, but keyboards and web pages do.
        let attempt = folded(attempt);
        let solved = Solved { instance, answer };
        let verdict = match solved.mark(say.0, contest, &mut attempt.as_bytes()) {
            Ok(None) => Message::new(Tone::Success, say.accepted()),
            Ok(Some(Rejection::WrongAnswer(why))) => {
                Message::new(Tone::Error, format!("{}\n{why}", say.wrong_answer()))
            }
            Ok(Some(Rejection::WrongFormat(error))) | Err(error) => {
                self.message(TextBox::Attempt, Tone::Error, say.wrong_format(), error)
            }
        };
        // Notes on the input were made when it was explained.
        self.reply.messages = vec![verdict];
        Ok(())
    }

    fn expected(&self) -> Expected {
        let of = Phrase("inputs to the playground", "演练场输入");
        let count_limit = CountLimit { most: greatest_len(), of };
        Expected {
            values: Values { count_limit, ..self.contest.problem.values },
            has_count: true,
            without_count: Some(Phrase("put the list in square brackets", "用方括号把列表括起来")),
        }
    }

    fn read(&mut self, input: &str) -> Result<Vec<u64>, Message> {
        let (say, mut notes) = (self.say, Vec::new());
        let values = read::list(&mut input.as_bytes(), self.expected(), 0, &mut notes);
        for note in notes {
            let note = self.message(TextBox::Input, Tone::Note, say.read_note(), note);
            self.reply.messages.push(note);
        }
        values.map_err(|error| self.message(TextBox::Input, Tone::Error, say.unreadable(), error))
    }

    /// A warning if an output was pasted below the input, and is not its answer.
    fn compare_with_sample(&self, input: &str, instance: &[u64]) -> Option<Message> {
        let last =
            read::find(&mut input.as_bytes(), self.expected(), instance.len().checked_sub(1)?)?;
        let output = pasted_output(input.lines().skip(last.line as usize));
        let gives_it = |contest: &Contest| {
            let answer = contest.problem.solve(instance);
            answer.is_ok_and(|answer| answer.one_based().eq(output.iter().copied()))
        };
        if output.is_empty() || gives_it(self.contest) {
            return None;
        }
        let advice = match CONTESTS.iter().find(|other| gives_it(other)) {
            Some(other) => self.say.other_problem(other.problem.name),
            // With no answer, the fault is in the input, and that has its own message.
            None if self.contest.problem.solve(instance).is_err() => return None,
            None => self.say.check_sample(),
        };
        let heading = self.say.output_differs(self.contest.problem.name);
        Some(Message::new(Tone::Warning, format!("{heading}\n{advice}")))
    }

    fn refuse(&self, input: &str, Unsolvable { diagnostic, index }: Unsolvable) -> Message {
        let spot = index.and_then(|at| read::find(&mut input.as_bytes(), self.expected(), at));
        self.message(TextBox::Input, Tone::Error, self.say.no_answer(), diagnostic.at(spot))
    }

    fn message(&self, within: TextBox, tone: Tone, heading: String, what: Diagnostic) -> Message {
        Message::about(within, tone, heading, &what.in_language(self.say.0))
    }

    fn number(&self, name: String, text: &str, range: RangeInclusive<u64>) -> Result<u64, Message> {
        let mut text = folded(text.trim());
        // A field holds one number, so here `200,000` is not ambiguous.
        if could_be_grouped(&text) {
            text.retain(|mark| mark != ',');
        }
        let number = Whole::parse(&text).ok().and_then(|whole| whole.to_u64());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let mut lines = vec![self.say.out_of_range(name, range.start(), range.end())];
            let has_marks = number.is_none() && text.contains([',', '.', ' ']);
            lines.extend(has_marks.then(|| self.say.digits_alone()));
            Message::new(Tone::Error, lines.join("\n"))
        })
    }
}

/// The longest input of any contest, which is the limit for every problem.
fn greatest_len() -> usize {
    CONTESTS.iter().map(|contest| contest.limits.len).max().unwrap_or(0)
}

/// An instance in the judge's form.
pub fn input_text(values: impl ExactSizeIterator<Item = u64>) -> String {
    format!("{}\n{}\n", values.len(), prose::joined(values, " "))
}
