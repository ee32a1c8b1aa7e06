//! A line's story as a page. `story.d.ts` describes the same data to the scripts.

use serde::{Serialize, Serializer};

use super::story::Story;
use crate::problem::explanation::{Exact, Explanation, Page, PageFiles, prose};

static FILES: PageFiles = PageFiles {
    title: "Who leaves the line when?",
    panels: include_str!("../../../web/queue/panels.html"),
    style: include_str!("../../../web/queue/panels.css"),
    scripts: &[
        include_str!("../../../web/queue/standings.js"),
        include_str!("../../../web/queue/line.js"),
        include_str!("../../../web/queue/timeline.js"),
        include_str!("../../../web/queue/curve.js"),
        include_str!("../../../web/queue/main.js"),
    ],
};

#[derive(Serialize)]
struct Data<'a> {
    length: usize,
    people: Vec<Person>,
    #[serde(serialize_with = "stream_steps")]
    steps: &'a Story<'a>,
    answer: String,
    omission: Option<String>,
}

#[derive(Serialize)]
struct Person {
    patience: Exact,
    round: Exact,
    rank: u32,
    curve: Vec<Corner>,
}

#[derive(Serialize)]
struct Corner {
    round: Exact,
    loss: Exact,
}

pub fn of(story: &Story) -> Page {
    let corner = |(round, loss)| Corner { round: Exact(round), loss: Exact(loss) };
    let people = story.schedule.departures().iter().enumerate().map(|(person, departure)| Person {
        patience: Exact(story.patience[person]),
        round: Exact(departure.round),
        rank: departure.rank,
        curve: story.schedule.loss_curve(person).into_iter().map(corner).collect(),
    });
    let data = Data {
        length: story.answer.len(),
        people: people.collect(),
        steps: story,
        answer: prose::answer(&story.answer, story.patience.len()),
        omission: story.omission(),
    };
    Page::new(&FILES, &data)
}

/// One at a time, since each holds a whole line, and together they would be cubic in size.
fn stream_steps<S: Serializer>(story: &Story, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(story.steps())
}
