//! A line's story as a page. `story.d.ts` describes the same data to the scripts.

use serde::{Serialize, Serializer};

use super::story::Story;
use crate::problem::explanation::{Exact, Page, PageFiles};
use crate::problems::queue::words::Words;

static FILES: PageFiles = PageFiles {
    words: |language| Words(language).templates(),
    panels: include_str!("../../../../web/queue/panels.html"),
    styles: &[
        include_str!("../../../../web/queue/panels.css"),
        include_str!("../../../../web/queue/curve.css"),
        include_str!("../../../../web/queue/timeline.css"),
    ],
    scripts: &[
        include_str!("../../../../web/queue/standings.js"),
        include_str!("../../../../web/queue/line.js"),
        include_str!("../../../../web/queue/timeline.js"),
        include_str!("../../../../web/queue/labels.js"),
        include_str!("../../../../web/queue/curve.js"),
        include_str!("../../../../web/queue/notes.js"),
        include_str!("../../../../web/queue/main.js"),
    ],
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    length: usize,
    people: Vec<Person>,
    #[serde(serialize_with = "stream_steps")]
    steps: &'a Story<'a>,
    answer_heading: String,
    answer: String,
}

#[derive(Serialize)]
struct Person {
    patience: Exact,
    round: Exact,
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
        curve: story.schedule.loss_curve(person).into_iter().map(corner).collect(),
    });
    let data = Data {
        length: story.answer.len(),
        people: people.collect(),
        steps: story,
        answer_heading: story.answer_heading(),
        answer: story.shown_answer(),
    };
    Page::new(&FILES, story.say.0, &data)
}

/// One at a time, since each holds a whole line, and together they would be cubic in size.
fn stream_steps<S: Serializer>(story: &Story, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(story.steps())
}
