//! One seat's knowledge of a match, built from his news alone.

use std::collections::VecDeque;

use skedaddle_files::dots;
use skedaddle_referee::{Client, Opening};

use crate::protocol::{BattleNews, MapNews};
use crate::{Message, News, Proposal, Status};

/// What a front end draws from.
#[derive(Debug, Clone)]
pub struct Guest {
    told: usize,
    status: Status,
    messages: Vec<Message>,
    map: Option<dots::Record>,
    /// How many of the map's entries he has been shown.
    pub watched: usize,
    battles: VecDeque<Engagement>,
}

/// A battle that he has not yet done with.
#[derive(Debug, Clone)]
pub struct Engagement {
    /// Its place among the game's battles, from 0.
    pub number: usize,
    /// How many of the map's entries come before it.
    pub after: usize,
    /// How many of its own he had been shown before this visit.
    pub watched: usize,
    /// What he knows of it.
    pub client: Client,
}

impl Guest {
    /// From the first news.
    pub fn new(news: News) -> Self {
        let (told, messages, map, watched, battles) = Default::default();
        let mut guest = Self { told, status: news.status.clone(), messages, map, watched, battles };
        guest.take_in(news);
        guest
    }

    /// Takes in the next news. It says whether that began all over again, as it does from a server
    /// that has been put back to a backup.
    pub fn apply(&mut self, news: News) -> bool {
        let is_first = news.is_first;
        if is_first {
            *self = Self::new(news);
        } else {
            self.take_in(news);
        }
        is_first
    }

    fn take_in(&mut self, News { told, status, messages, map, battles, .. }: News) {
        (self.told, self.status) = (told, status);
        self.messages.extend(messages);
        if let Some(MapNews { opening, kept, entries, formations }) = map {
            if let Some((start, watched)) = opening {
                self.map = Some(dots::Record::told_from(&start.widened(Proposal::MOST_UNITS)));
                self.watched = watched;
            }
            if let Some(record) = &mut self.map {
                record.learn(formations);
                record.truncate(kept);
                record.extend(entries);
                self.watched = self.watched.min(record.entries().len());
            }
        }
        for BattleNews { number, after, opening, update } in battles {
            self.battles.extend(opening.map(|(opening, watched)| {
                let view = opening.view.widened(Proposal::MOST_UNITS);
                Engagement {
                    number,
                    after,
                    watched,
                    client: Client::new(Opening { view, ..opening }),
                }
            }));
            if let Some(battle) = self.battles.iter_mut().find(|battle| battle.number == number) {
                battle.client.apply(update);
            }
        }
    }

    /// What he is to ask for news after.
    pub fn told(&self) -> usize {
        self.told
    }

    /// How the game stands.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// All that has been said to him.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// The campaign on dots, if it is one.
    pub fn map(&self) -> Option<&dots::Record> {
        self.map.as_ref()
    }

    /// The first battle that he has not done with.
    pub fn battle(&self) -> Option<&Engagement> {
        self.battles.front()
    }

    /// The same, to take its notices from.
    pub fn battle_mut(&mut self) -> Option<&mut Engagement> {
        self.battles.front_mut()
    }

    /// Whether that one is over, and something comes after it.
    pub fn can_go_on(&self) -> bool {
        self.battle().is_some_and(|battle| battle.client.to_act().is_none())
            && (self.map.is_some() || self.battles.len() > 1)
    }

    /// He has done with it, if he [can](Self::can_go_on).
    pub fn go_on(&mut self) {
        if self.can_go_on() {
            self.watched = self.battles.pop_front().map_or(self.watched, |battle| battle.after);
        }
    }
}
