//! How much a search that found nothing has shown.

use dwindle_judge::problems::Settings;
use dwindle_judge::search::{Coverage, Cut, Draw, Gap, Stage, Summary};
use dwindle_kit::wording::counted;
use dwindle_notation::Measure;

use super::stress::{Report, line};
use super::verdict::NO_LONG;

const BY_CHANCE: &str = "the program or the reference may depend on chance, the clock or its process id; \
    give it a fixed seed";

impl Report<'_> {
    pub fn passed(&self, summary: &Summary) -> String {
        line("ok", format!("passed {}", inputs(&summary.accepted))) + &self.coverage(summary)
    }

    pub fn unchecked(&self, summary: &Summary, gap: &Gap) -> String {
        let Summary { accepted, unanswered, dropped, .. } = summary;
        let only_stored = |why| format!("only stored tests were checked, since {why}");
        let (tried, mut failure) = (summary.tried(), String::new());
        let what = match gap {
            Gap::Unconfirmed(trial) => {
                failure = format!("\n{}", self.evidence(trial));
                "a screened run failed, but plain runs on the same input passed".into()
            }
            _ if tried.inputs == 0 => "no input was tried".into(),
            _ if accepted.inputs == 0 => {
                format!("{} ran within the limits, but no output was checked", inputs(&tried))
            }
            Gap::NoAnswer(origin, _) => {
                let first = self.origins.of(origin).map(|it| format!(", first on {it}"));
                let (passed, first) = (accepted.inputs, first.unwrap_or_default());
                format!(
                    "{passed} passed, but there was no answer for {}{first}",
                    inputs(unanswered)
                )
            }
            Gap::TooSlow => only_stored("the reference is too slow for the rest"),
            Gap::NoInput if dropped.inputs > 0 => only_stored("all other inputs were dropped"),
            Gap::NoInput => only_stored("no other input was made"),
            Gap::WiderLong => {
                format!("{} passed, but not with the judge's `long`", inputs(accepted))
            }
        };
        let help = self.help_for(gap, summary).unwrap_or_default();
        line("unchecked", what) + &failure + &help + &self.coverage(summary)
    }

    pub(super) fn help_for(&self, gap: &Gap, summary: &Summary) -> Option<String> {
        let Settings { checker, interactor, .. } = &self.task.settings;
        let help = match gap {
            Gap::Unconfirmed(_) => BY_CHANCE,
            Gap::NoAnswer(_, why) => why.help_with_interactor().unwrap_or(match (checker, interactor) {
                (Some(_), _) => "the checker reads the answer, so give a brute force with --reference",
                (_, Some(_)) => "the interactor reads the answer, so store a .ans file beside each test",
                _ => "give a brute force with --reference, or a .ans file beside each stored test",
            }),
            Gap::TooSlow => "give a faster reference, or allow it more with --reference-time",
            Gap::NoInput => summary.first_drop.as_ref().map(|_| Draw::REPAIR)?,
            Gap::WiderLong => NO_LONG,
        };
        Some(line("help", help))
    }

    fn coverage(&self, summary: &Summary) -> String {
        let mut text = String::new();
        text.extend(self.answers(summary).map(|answers| line("answers", answers)));
        if let Some(why) = &summary.first_drop {
            text +=
                &line("dropped", format!("{}, the first because {why}", inputs(&summary.dropped)));
            let untried = listed(summary.tried().passed_by(&summary.dropped), ">", " or ");
            text.extend(
                untried.map(|it| {
                    line("not tried", format!("{it}, since all such inputs were dropped"))
                }),
            );
        }
        if !summary.cuts.is_empty() {
            let cuts = summary.cuts.iter().map(cut).collect::<Vec<_>>().join(", ");
            text +=
                &line("cut short", format!("time ran out after {cuts}; --search-time allows more"));
        }
        text += &self.facts(summary);
        if !summary.warnings.is_empty() {
            text += "\nwarning: no test failed for this, but it may on a judge:\n";
            text += &self.causes(&summary.warnings);
        }
        text
    }

    fn answers(&self, summary: &Summary) -> Option<String> {
        let Summary { accepted, too_slow, unanswered, dropped, is_exhaustive, .. } = summary;
        let settings = &self.task.settings;
        let is_checker_alone = settings.interactor.is_some()
            || settings.checker.is_some() && settings.reference.is_none();
        let compared = if is_checker_alone { "checked" } else { "compared" };
        let mut others = too_slow.clone();
        others.add(unanswered.clone());
        let bounds = listed(accepted.bounds(&others), "≤", ", ");
        let bounds =
            bounds.map(|it| if settings.map.is_some() { it + " before the map" } else { it });
        if others.inputs == 0 && dropped.inputs == 0 && *is_exhaustive {
            return Some(format!("{compared} on every input that the description allows"));
        } else if others.inputs == 0 {
            let bounds = bounds.map(|it| format!(", with {it}")).unwrap_or_default();
            return Some(format!("{compared} on every input tried{bounds}"));
        }
        let gaps = if accepted.may_enclose(&others) { ", but not on every such input" } else { "" };
        let reach = bounds.map(|bounds| format!("{compared} for {bounds}{gaps}"));
        let larger = listed(too_slow.bounds(accepted), "≤", ", ").map(|it| format!(", with {it}"));
        let slow = (too_slow.inputs > 0).then(|| {
            let (inputs, larger) = (inputs(too_slow), larger.unwrap_or_default());
            format!("the reference is too slow for {inputs}{larger}, which ran unchecked")
        });
        reach.into_iter().chain(slow).reduce(|reach, slow| format!("{reach}; {slow}"))
    }
}

fn inputs(coverage: &Coverage) -> String {
    counted(coverage.inputs, "input", "inputs")
}

/// Such as `n ≤ 3000, q ≤ 10`.
fn listed<'a>(
    measures: impl Iterator<Item = &'a Measure>,
    sign: &str,
    between: &str,
) -> Option<String> {
    let bounds = measures.map(|Measure { name, greatest, .. }| match *greatest {
        Measure::HUGE => format!("{name} past 64 bits"),
        _ => format!("{name} {sign} {greatest}"),
    });
    bounds.reduce(|list, next| format!("{list}{between}{next}"))
}

fn cut(&Cut { stage, is_checked, after }: &Cut) -> String {
    let stage = match stage {
        Stage::Stored => "stored",
        Stage::Small => "small",
        Stage::Lopsided => "lopsided",
        Stage::Medium => "medium",
        Stage::Largest => "largest",
        Stage::Attack => "attacking",
    };
    format!("{after} of the {stage} inputs{}", if is_checked { " with sanitizers" } else { "" })
}
