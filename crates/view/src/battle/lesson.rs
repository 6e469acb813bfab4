//! Lessons: small battles in which a script plays the enemy, and says what to try next.

use serde::Deserialize;
use skedaddle_files::{Players, Record, ScenarioFile, Source, read_orders, write_order};
use skedaddle_rules::{Hex, Order};

use super::Battle;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    pub summary: String,
    pub pages: Vec<Page>,
    #[serde(skip)]
    pub number: usize,
    #[serde(skip)]
    pub page: usize,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// Orders carried out as the page opens.
    #[serde(default)]
    script: Vec<String>,
    /// The faces that the dice show from here on.
    #[serde(default)]
    dice: Vec<u8>,
    pub say: String,
    /// What to do, in a line.
    pub task: Option<String>,
    /// The order that turns the page. Without one, the player reads on when ready.
    pub order: Option<String>,
    /// A hex to point at.
    pub look: Option<Hex>,
}

impl Lesson {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..skedaddle_assets::LESSONS.len()).filter_map(|number| Self::script(number).ok())
    }

    fn script(number: usize) -> Result<Self, String> {
        let (script, _) =
            skedaddle_assets::LESSONS.get(number).ok_or("There is no such lesson.")?;
        toml::from_str(script)
            .map(|lesson| Self { number, ..lesson })
            .map_err(|error| error.to_string())
    }

    pub fn scenario(&self) -> Result<ScenarioFile, String> {
        ScenarioFile::read(Source::new(&self.title, skedaddle_assets::LESSONS[self.number].1), &[])
            .map_err(|problems| problems.to_string())
    }

    /// A lesson and its game. The player is the Union.
    pub fn open(number: usize) -> Result<(Self, Record), String> {
        let lesson = Self::script(number)?;
        let record = Record::begin(
            &lesson.scenario()?,
            1,
            Players { union: None, confederate: Some("the lesson".into()) },
        );
        Ok((lesson, record))
    }

    pub fn open_page(&self) -> &Page {
        &self.pages[self.page]
    }

    pub fn is_last_page(&self) -> bool {
        self.page + 1 == self.pages.len()
    }

    pub fn is_reading(&self) -> bool {
        self.open_page().order.is_none() && !self.is_last_page()
    }
}

impl Battle {
    pub(super) fn lesson_allows(&self, order: &Order) -> Result<(), String> {
        let Some(page) = self.lesson.as_ref().map(Lesson::open_page) else { return Ok(()) };
        let given = write_order(order, self.record.scenario());
        // A page may leave the end of its order to the player.
        if page
            .order
            .as_ref()
            .is_some_and(|wanted| format!("{given} ").starts_with(&format!("{wanted} ")))
        {
            return Ok(());
        }
        if self.lesson.as_ref().is_some_and(Lesson::is_last_page) {
            return Err("This lesson is over.".into());
        }
        Err(format!("Not yet. {}", page.task.as_deref().unwrap_or("Read on first.")))
    }

    pub(super) fn turn_page(&mut self) {
        if self.lesson.as_ref().is_some_and(Lesson::is_reading) {
            self.lesson_done();
        }
    }

    /// Goes on from a page whose order has been given.
    pub(super) fn lesson_done(&mut self) {
        if let Some(lesson) = self.lesson.as_mut().filter(|lesson| !lesson.is_last_page()) {
            lesson.page += 1;
            self.select(Vec::new());
            self.play_script();
        }
    }

    pub(super) fn play_script(&mut self) {
        let Some(page) = self.lesson.as_ref().map(|lesson| lesson.open_page().clone()) else {
            return;
        };
        if !page.dice.is_empty() {
            self.game.give_dice(&page.dice);
        }
        for line in page.script {
            let orders = read_orders(&Source::new("the lesson", &line), self.record.scenario())
                .unwrap_or_default();
            let order = orders
                .first()
                .map_or_else(|| self.position().default_order(), |line| line.order.clone());
            if let Err(refusal) = self.give(&order, Vec::new()) {
                self.unsaved =
                    Some(format!("The lesson's script is at fault in `{line}`. {refusal}"));
            }
        }
    }
}
