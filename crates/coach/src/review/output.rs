//! A review in words, and as JSON.

use std::fmt;

use serde_json::{Value, json};
use skedaddle_rules::counted;

use super::{Half, Review};

impl Half {
    /// Its turn and its cost.
    pub fn heading(&self) -> String {
        format!("Turn {} cost {:.1} points", self.turn, self.cost)
    }

    /// What a better commander would have done, and what comes of it.
    pub fn sentences(&self) -> Vec<&str> {
        let mut sentences: Vec<&str> = self.advice.iter().map(|(_, words)| &**words).collect();
        if sentences.is_empty() {
            sentences.push("Give much the same orders, but in another sequence.");
        }
        sentences.into_iter().chain(self.reason.as_deref()).collect()
    }

    /// What the dice did in that turn.
    pub fn fortune(&self) -> String {
        match self.luck {
            luck @ 0.5.. => format!("Apart from that, the dice gave you {luck:.1}."),
            luck @ ..=-0.5 => format!("Apart from that, the dice cost you {:.1}.", -luck),
            _ => "The dice had little to do with it.".into(),
        }
    }
}

impl Review {
    /// Judgment and luck over the whole game.
    pub fn verdict(&self) -> String {
        let faults = match self.halves.iter().filter(|half| half.cost > 0.0).count() {
            _ if self.halves.is_empty() => return "There is no finished turn to review.".into(),
            0 => "The general finds no turn that he would clearly have played better.".into(),
            count => format!(
                "The general would have done better in {count} of your {}{}.",
                counted(self.halves.len() as u32, "turn"),
                if count > Self::LESSONS { ", and most of all in those below" } else { "" }
            ),
        };
        let luck: f64 = self.halves.iter().map(|half| half.luck).sum();
        let points = counted(luck.abs().round() as u32, "point");
        match luck {
            1.0.. => format!("{faults} The dice were kind, by about {points} in all."),
            ..=-1.0 => format!("{faults} The dice were against you, by about {points} in all."),
            _ => format!("{faults} The dice were about even."),
        }
    }

    /// For scripts.
    pub fn to_json(&self) -> Value {
        let half = |half: &Half| {
            json!({
                "turn": half.turn,
                "cost": half.cost,
                "luck": half.luck,
                "advice": if half.cost > 0.0 { half.sentences() } else { Vec::new() },
                "orders": half.orders,
            })
        };
        json!({ "side": self.side, "halves": self.halves.iter().map(half).collect::<Vec<_>>() })
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "To the {} commander. {}", self.side, self.verdict())?;
        for half in self.lessons() {
            writeln!(f, "\n{}. {}", half.heading(), half.fortune())?;
            half.sentences().iter().try_for_each(|sentence| writeln!(f, "  {sentence}"))?;
        }
        if !self.halves.is_empty() {
            writeln!(f, "\nTurn   Cost   Luck")?;
        }
        self.halves.iter().try_for_each(|Half { turn, cost, luck, .. }| {
            writeln!(f, "{turn:4} {cost:6.1} {luck:+6.1}")
        })
    }
}
