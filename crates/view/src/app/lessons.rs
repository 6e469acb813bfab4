//! Lessons: small battles in which a script plays the enemy, and says what to try next.

use bevy::prelude::Resource;
use serde::Deserialize;
use skedaddle_files::{Playable, Players, Recorded, Source};
use skedaddle_rules::{Hex, Order, Scenario, Side};

#[derive(Resource, Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    pub summary: String,
    /// With one, the player has a free hand, and there is no script.
    pub opponent: Option<String>,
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
    pub script: Vec<String>,
    /// The faces that the dice show from here on.
    #[serde(default)]
    pub dice: Vec<u8>,
    pub say: String,
    /// What to do, in a line.
    pub task: Option<String>,
    /// The order that turns the page. Without one, the player reads on when ready.
    pub order: Option<String>,
    /// What turns it where the player has a free hand.
    pub until: Option<Milestone>,
    /// A hex to point at.
    pub look: Option<Hex>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Milestone {
    SelectCorps,
    GiveStandingOrders,
    ReachTurn(u16),
    /// On a map of dots: posting a rearguard, and a battle that is over.
    Post,
    Fight,
    Finish,
}

impl Lesson {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..skedaddle_assets::LESSONS.len()).map(Self::number)
    }

    pub fn number(number: usize) -> Self {
        let (script, _) = skedaddle_assets::LESSONS[number];
        Self { number, ..toml::from_str(script).expect("the built-in lessons are valid") }
    }

    pub fn map(&self) -> Playable {
        let (_, map) = skedaddle_assets::LESSONS[self.number];
        Playable::alone(Source::new(&self.title, map), &[]).expect("the built-in lessons are valid")
    }

    /// Its game. The player is the Union.
    pub fn record(&self) -> Recorded {
        let opponent = self.opponent.clone().unwrap_or("the lesson".into());
        self.map().begin(1, Players::solo(Side::Union, opponent))
    }

    /// Refuses any order but the open page's, since the pages after it tell what came of just that.
    pub fn allows(&self, order: &Order, scenario: &Scenario) -> Result<(), String> {
        let page = self.open_page();
        // The staff names the site at hand, which the page has no need to.
        let order = match *order {
            Order::Embark { unit, mode, .. } => Order::Embark { unit, mode, hex: None },
            ref other => other.clone(),
        };
        match &page.order {
            Some(wanted) if order.write(scenario) == *wanted => Ok(()),
            _ if self.is_last_page() => Err("This lesson is over.".into()),
            Some(wanted) if order.write(scenario) == format!("{wanted} forced") => {
                Err("Turn Forced march off, and try again.".into())
            }
            _ => Err(format!("Not yet. {}", page.task.as_deref().unwrap_or("Read on first."))),
        }
    }

    pub fn open_page(&self) -> &Page {
        &self.pages[self.page]
    }

    pub fn is_last_page(&self) -> bool {
        self.page + 1 == self.pages.len()
    }

    pub fn is_reading(&self) -> bool {
        self.open_page().task.is_none() && !self.is_last_page()
    }
}
