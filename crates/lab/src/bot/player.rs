//! A bot in one game: what it is told, and what it may ask for.

use serde::Deserialize;
use serde_json::Value;
use skedaddle_ai::{Commander, Skill};
use skedaddle_files::{ScenarioFile, event_json, read_reply};
use skedaddle_rules::{Clock, Game, Order, Position, Side, Witness};

use super::{Bot, Patience, messages};

pub struct Player {
    bot: Bot,
    side: Side,
    par_is_reckoned: bool,
    briefed: bool,
    /// Under fog, what sifts the events for it.
    witness: Option<Witness>,
    /// All that it has seen since its last message.
    events: Vec<Value>,
    /// Who takes over when it asks, and the half that he has.
    veteran: Box<dyn Commander>,
    handed_over: Option<Clock>,
}

/// What a reply may have beside its order.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Requests {
    stay: bool,
    veteran: bool,
}

impl Player {
    pub fn new(bot: Bot, file: &ScenarioFile, side: Side, own_seed: u64) -> Self {
        Self {
            bot,
            side,
            par_is_reckoned: file.par_is_reckoned(),
            briefed: false,
            witness: file
                .scenario
                .fog
                .then(|| Witness::new(&Position::opening(file.scenario.clone()), side)),
            events: Vec::new(),
            veteran: Skill::Veteran.commander(own_seed),
            handed_over: None,
        }
    }

    pub fn order(&mut self, position: &Position, patience: Patience) -> Result<Order, String> {
        if self.handed_over == Some(position.clock()) {
            return Ok(self.veteran.order(position));
        }
        if !std::mem::replace(&mut self.briefed, true) {
            self.bot.tell(&messages::start(position.scenario(), self.side, self.par_is_reckoned));
        }
        self.tell(messages::position(position));
        // One that fails is not worth waiting for.
        let stayed = std::mem::take(&mut self.bot.stays);
        let line = self.bot.listen(patience)?;
        let requests: Requests = serde_json::from_slice(&line).unwrap_or_default();
        self.bot.stays = stayed || requests.stay;
        if requests.veteran {
            self.handed_over = Some(position.clock());
            return Ok(self.veteran.order(position));
        }
        read_reply(&line, position.scenario())
    }

    /// Takes in what the last order caused.
    pub fn watch(&mut self, game: &Game) {
        let truth = game.position();
        let seen =
            self.witness.as_mut().map(|witness| witness.follow(truth.snapshot(), game.events()));
        let scenario = self.witness.as_ref().map_or(truth, Witness::view).scenario();
        self.events.extend(
            seen.as_deref()
                .unwrap_or(game.events())
                .iter()
                .map(|event| event_json(event, scenario)),
        );
    }

    /// Tells it the end, and gives it back if it has asked to stay.
    pub fn dismiss(mut self, end: &Position) -> Option<Bot> {
        if self.briefed {
            self.tell(messages::end(&end.seen_by(self.side)));
            if !self.bot.stays {
                self.bot.dismiss();
            }
        }
        self.bot.stays.then_some(self.bot)
    }

    fn tell(&mut self, mut message: Value) {
        message["events"] = std::mem::take(&mut self.events).into();
        self.bot.tell(&message);
    }
}
