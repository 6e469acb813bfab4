//! A bot in one game: what it is told, and what it may ask for.

use serde::Deserialize;
use serde_json::Value;
use skedaddle_ai::{Commander, Skill};
use skedaddle_files::{event_json, position_message, read_reply};
use skedaddle_referee::{Client, Opening, Update};
use skedaddle_rules::{Clock, Order, Side};

use super::{Bot, Patience, messages};

pub struct Program {
    bot: Bot,
    client: Client,
    briefed: bool,
    /// How many of its entries it has been told the events of.
    told: usize,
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

impl Program {
    pub fn new(bot: Bot, opening: Opening, own_seed: u64) -> Self {
        let (client, veteran) = (Client::new(opening), Skill::Veteran.commander(own_seed));
        Self { bot, client, briefed: false, told: 0, veteran, handed_over: None }
    }

    pub fn side(&self) -> Side {
        self.client.side()
    }

    pub fn order(&mut self, update: Update, patience: Patience) -> Result<Order, String> {
        self.client.apply(update);
        let view = self.client.view();
        if self.handed_over == Some(view.clock()) {
            return Ok(self.veteran.order(view));
        }
        if !std::mem::replace(&mut self.briefed, true) {
            self.bot.tell(&messages::start(view.scenario(), self.side()));
        }
        self.tell(position_message(view, true));

        let position = self.client.view();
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

    /// Tells it the end, and gives it back if it has asked to stay.
    pub fn dismiss(mut self, end: Update) -> Option<Bot> {
        self.client.apply(end);
        if self.briefed {
            self.tell(position_message(self.client.view(), false));
            if !self.bot.stays {
                self.bot.dismiss();
            }
        }
        self.bot.stays.then_some(self.bot)
    }

    fn tell(&mut self, mut message: Value) {
        let record = self.client.record();
        let news = &record.entries()[std::mem::replace(&mut self.told, record.entries().len())..];
        let events = news.iter().flat_map(|entry| &entry.events);
        message["events"] = events.map(|event| event_json(event, record.scenario())).collect();
        self.bot.tell(&message);
    }
}
