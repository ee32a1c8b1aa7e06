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
use self::verbs::Verb;
use self::words::Words;

#[derive(Deserialize)]
struct Request {
    language: String,
    problem: String,
    #[serde(flatten)]
    verb: Verb,
}

/// `null` asks for the catalogs. Names in any other request must come from them. All else is the
/// user's, and may be anything.
fn respond(request: &[u8]) -> serde_json::Result<Vec<u8>> {
    let Some(Request { language, problem, verb }) = serde_json::from_slice(request)? else {
        return serde_json::to_vec(&Language::ALL.map(Catalog::of));
    };
    let contest = problems::named(&problem).expect("the catalog has the problem");
    let say = Words(Language::of_code(&language).expect("the catalog has the language"));
    serde_json::to_vec(&verb.reply(contest, say))
}
