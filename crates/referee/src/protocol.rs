//! All that passes between the referee and those who play. It is plain data, so it can be sent.

use serde::{Deserialize, Serialize};
use skedaddle_ai::Setback;
use skedaddle_files::{Command, Entry, Players, Standing};
use skedaddle_rules::{Formation, Hex, Order, Position, Refusal, Scenario, Side, UnitId};

/// Who is speaking.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    /// Whoever commands a side.
    Side(Side),
    /// He speaks for either, and in an umpired game gives results of his own.
    Umpire,
}

/// What a seat can ask for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// An order, a standing order or a standing answer.
    Command(Command),
    /// Has the standing orders carried out now, and not as the half ends.
    CarryOn,
    /// Goes back to when the seat had been told so many entries.
    Undo(usize),
    /// Takes back the last undo.
    Redo,
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Order> for Request {
    fn from(order: Order) -> Self {
        Command::Order(order).into()
    }
}

/// Why a request changed nothing. It tells a side only what its own view does.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    /// The rules refuse it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// It is for the other side's units.
    #[error("that is for the other side to say")]
    OtherSides,
    /// Its units could never do it. Each is named, with its cause.
    #[error("{0}")]
    Impossible(String),
    /// An undo would take back a roll.
    #[error("undo goes back only as far as the last die roll")]
    Rolled,
    /// An undo would leave its player knowing too much.
    #[error("undo does not go back past a discovery or the end of a half")]
    Revealed,
    /// There is no such moment to go back to.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// Nothing has been undone since the last order.
    #[error("there is nothing to redo")]
    NothingToRedo,
}

impl Denial {
    /// That of an order which some units cannot obey. It names the first few, each with its cause.
    pub fn impossible<'a>(
        scenario: &Scenario,
        causes: impl Iterator<Item = (UnitId, &'a String)>,
    ) -> Self {
        const MOST_NAMED: usize = 4;
        let named = causes.map(|(unit, cause)| format!("{}: {cause}", scenario[unit].name));
        Self::Impossible(named.take(MOST_NAMED).collect::<Vec<_>>().join("; "))
    }
}

/// What a side is told as it sits down. Its first [`Update`] then has all that has happened.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Opening {
    /// Whose seat it is.
    pub side: Side,
    /// The start of the game, as it knows that.
    pub view: Position,
    /// Who commands each side.
    pub players: Players,
}

/// What a side has learnt since its last update.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Update {
    /// How many of its entries still stand. It is fewer than it has only after an undo.
    pub kept: usize,
    /// Those that follow them.
    pub entries: Vec<Entry>,
    /// The enemies that it knows better than it did.
    pub formations: Vec<(UnitId, Formation)>,
    /// Its own standing orders and answers.
    pub standing: Standing,
    /// Those of them that have not gone as ordered.
    pub notices: Vec<Notice>,
    /// The side that must speak next, unless the game is over.
    pub to_act: Option<Side>,
    /// How far it may go back.
    pub undo: Undo,
}

/// The limits of undo, each as the fewest entries that may be kept.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undo {
    /// Those up to the last roll.
    pub rolled: usize,
    /// Under fog, those up to the last that was learnt of the enemy.
    pub revealed: usize,
    /// Whether there is something to redo.
    pub can_redo: bool,
}

impl Undo {
    /// Whether a side may go back to so many entries.
    pub fn allows(self, entries: usize) -> Result<(), Denial> {
        if entries < self.rolled && self.rolled > self.revealed {
            Err(Denial::Rolled)
        } else if entries < self.revealed {
            Err(Denial::Revealed)
        } else {
            Ok(())
        }
    }
}

/// Word to a unit's owner that its standing order has not gone as it was given.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    /// The unit.
    pub unit: UnitId,
    /// Where it stood.
    pub hex: Hex,
    /// What has become of the order.
    pub setback: Setback,
    /// Why.
    pub cause: String,
}

impl Notice {
    /// It as a sentence.
    pub fn words(&self, scenario: &Scenario) -> String {
        let what = match self.setback {
            Setback::Lapses => "the order lapses, since ",
            Setback::Waits => "the order waits, since ",
            Setback::Differs => "",
        };
        let cause = self.cause.trim_end_matches('.');
        format!("{}: {what}{cause}.", scenario[self.unit].name)
    }
}
