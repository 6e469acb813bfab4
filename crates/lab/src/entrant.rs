//! Who commands a side: a built-in commander, one written in Rust, or another program.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;
use std::sync::Arc;

use skedaddle_ai::{Commander, Gambit, Judgment, Skill, Veteran, own_seed};
use skedaddle_campaign::dots;
use skedaddle_referee::Referee;
use skedaddle_rules::dots::Theatre;
use skedaddle_rules::{Order, Scenario, Side};

use crate::bot::{Bot, Patience, Program};

/// What the name of a veteran with a set opening begins with.
pub const OPENING: &str = "opening:";

/// A way to get a commander, afresh for each game.
///
/// It parses from a built-in commander's name, from `opening:` and a [`Gambit`], or from `run:` and a command line.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    BuiltIn(Skill),
    /// A veteran with a judgment that was fitted to the battle.
    Fitted(Arc<Judgment>),
    /// A veteran with a gambit, which is in the name.
    Opening,
    Custom(Arc<dyn Fn() -> Box<dyn Commander> + Send + Sync>),
    Program(Vec<String>),
}

impl Entrant {
    /// A commander of your own.
    pub fn custom<C: Commander + 'static>(
        name: &str,
        make: impl Fn() -> C + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), kind: Kind::Custom(Arc::new(move || Box::new(make()))) }
    }

    /// The words of its command line, any of which may be a file that it reads.
    pub(crate) fn words(&self) -> &[String] {
        if let Kind::Program(words) = &self.kind { words } else { &[] }
    }

    /// Its name in a record. Both sides are told that, so it does not give an opening away.
    pub(crate) fn public_name(&self) -> String {
        if matches!(self.kind, Kind::Opening) {
            Skill::Veteran.to_string()
        } else {
            self.name.clone()
        }
    }

    pub(crate) fn skill(&self) -> Option<Skill> {
        if let Kind::BuiltIn(skill) = self.kind { Some(skill) } else { None }
    }

    /// The same with another judgment, if it is the veteran.
    pub(crate) fn fitted(&self, judgment: &Arc<Judgment>) -> Self {
        match self.kind {
            Kind::BuiltIn(Skill::Veteran) => {
                Self { name: self.name.clone(), kind: Kind::Fitted(judgment.clone()) }
            }
            _ => self.clone(),
        }
    }

    /// Its gambit for a battle, if it has one. That is for a campaign's first battle alone.
    pub(crate) fn gambit(&self, scenario: &Scenario, side: Side) -> Result<Gambit, String> {
        let text = self.name.strip_prefix(OPENING).filter(|_| matches!(self.kind, Kind::Opening));
        Gambit::read(text.unwrap_or_default(), scenario, side)
    }

    /// It as the commander of a campaign on dots.
    pub(crate) fn on_dots(
        &self,
        theatre: &Theatre,
        side: Side,
        seed: u64,
    ) -> Result<dots::Commander, String> {
        let commander = |skill| dots::Commander::new(skill, own_seed(seed, side));
        match self.kind {
            Kind::BuiltIn(skill) => Ok(commander(skill)),
            Kind::Opening => {
                let gambit = dots::Gambit::read(&self.name[OPENING.len()..], theatre, side)?;
                Ok(commander(Skill::Veteran).with(gambit))
            }
            _ => Err("a bot plays single and linked battles, and not a campaign on dots".into()),
        }
    }

    /// `kept` is its program, if that has stayed on from an earlier game.
    pub(crate) fn sit(
        &self,
        referee: &mut Referee,
        side: Side,
        seed: u64,
        gambit: &Gambit,
        kept: Option<Bot>,
    ) -> Result<Player, String> {
        Ok(match &self.kind {
            Kind::BuiltIn(skill) => Player::Commander(skill.commander(own_seed(seed, side))),
            Kind::Fitted(judgment) => Player::Commander(Box::new(Veteran::judging(
                judgment.clone(),
                own_seed(seed, side),
            ))),
            Kind::Opening => {
                let veteran = Veteran::new(own_seed(seed, side));
                Player::Commander(Box::new(veteran.with(gambit.clone())))
            }
            Kind::Custom(make) => Player::Commander(make()),
            Kind::Program(words) => {
                let bot = kept.map_or_else(|| Bot::start(words), Ok)?;
                Player::Program(Box::new(Program::new(
                    bot,
                    referee.sit(side),
                    own_seed(seed, side),
                )))
            }
        })
    }
}

impl From<Skill> for Entrant {
    fn from(skill: Skill) -> Self {
        Self { name: skill.to_string(), kind: Kind::BuiltIn(skill) }
    }
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.starts_with(OPENING) {
            return Ok(Self { name: text.into(), kind: Kind::Opening });
        }
        let Some(line) = text.strip_prefix("run:") else {
            return text
                .parse::<Skill>()
                .map(Self::from)
                .map_err(|cause| format!("{cause}, opening:IDEAS or run:COMMAND"));
        };
        // On Windows a backslash is part of a path.
        let line = if cfg!(windows) { line.replace('\\', "/") } else { line.into() };
        let words = shlex::split(&line).ok_or("the command after `run:` has an unclosed quote")?;
        if words.is_empty() {
            return Err("`run:` needs a command, such as \"run:python3 bot.py\"".into());
        }
        Ok(Self { name: text.into(), kind: Kind::Program(words) })
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A side's commander for one battle.
pub(crate) enum Player {
    Commander(Box<dyn Commander>),
    Program(Box<Program>),
}

impl Player {
    /// Its next order, or why it forfeits.
    pub fn order(&mut self, referee: &mut Referee, patience: Patience) -> Result<Order, String> {
        match self {
            Self::Commander(commander) => {
                let order =
                    catch_unwind(AssertUnwindSafe(|| commander.order(referee.game().view())));
                let order = order.map_err(|_| "it panicked")?;
                referee.note_roles(|| commander.new_roles());
                Ok(order)
            }
            Self::Program(program) => program.order(referee.update(program.side()), patience),
        }
    }

    /// Gives back a program that has asked to stay.
    pub fn dismiss(self, referee: &mut Referee) -> Option<Bot> {
        let Self::Program(program) = self else { return None };
        let end = referee.update(program.side());
        program.dismiss(end)
    }
}
