//! The kit behind the playground's page: a request comes in as JSON, and a reply goes out.
//!
//! Nothing is kept between requests. `web/protocol.d.ts` describes the same data to the scripts.

mod catalog;
mod exports;
mod reply;
mod sample;
#[cfg(test)]
mod tests;
mod verbs;
mod words;

use dwindle_kit::problems;
use dwindle_kit::wording::Language;
use serde::Deserialize;

use self::catalog::Catalog;
use self::verbs::{RecipeText, Session};
use self::words::Words;

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "camelCase")]
enum Request {
    Describe,
    Generate { language: String, problem: String, recipe: RecipeText },
    Explain { language: String, problem: String, method: String, input: String },
    Mark { language: String, problem: String, input: String, attempt: String },
}

/// Names in the request must come from the catalog. All else is the user's, and may be anything.
fn respond(request: &[u8]) -> serde_json::Result<Vec<u8>> {
    let reply = match serde_json::from_slice(request)? {
        Request::Describe => return serde_json::to_vec(&Language::ALL.map(Catalog::of)),
        Request::Generate { language, problem, recipe } => {
            session(&language, &problem).reply(|session| session.generate(&recipe))
        }
        Request::Explain { language, problem, method, input } => {
            session(&language, &problem).reply(|session| session.explain(&method, &input))
        }
        Request::Mark { language, problem, input, attempt } => {
            session(&language, &problem).reply(|session| session.mark(&input, &attempt))
        }
    };
    serde_json::to_vec(&reply)
}

fn session(language: &str, problem: &str) -> Session {
    Session::new(
        problems::named(problem).expect("the catalog has the problem"),
        Words(Language::of_code(language).expect("the catalog has the language")),
    )
}
