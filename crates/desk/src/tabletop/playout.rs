//! The table that a roster is played on: a game with its own ground, and the umpire's dice.

use std::sync::Arc;

use skedaddle_rules::{
    Event, Game, Hex, Men, Order, Position, Refusal, Scenario, Snapshot, Status,
};

use skedaddle_files::Problem;

/// A unit that waits off the table is due in this turn.
pub const NEVER: u16 = u16::MAX;

pub fn hex(column: i32, row: i32) -> Hex {
    Hex::new(column, row).expect("a table is small")
}

pub struct Playout {
    game: Game,
    pub events: Vec<Event>,
    /// Whether the seed decided any roll.
    pub seeded: bool,
    wrong_face: Option<Problem>,
}

impl Playout {
    /// One hex has to hold a whole army, so it holds as many as the rules can allow.
    pub fn new(mut scenario: Scenario, dice: &[u8], seed: u64) -> Self {
        scenario.rules.stacking.brigades = u8::MAX;
        for unit in scenario.formations.iter_mut().filter(|unit| unit.men == Men::NONE) {
            unit.arrives = NEVER;
        }
        let mut opening = Snapshot::opening(&scenario);
        for unit in opening.units.iter_mut().filter(|unit| unit.men() == Men::NONE) {
            unit.place.status = Status::Destroyed;
        }
        let mut game = Game::from_position(Position::new(Arc::new(scenario), opening), seed);
        game.set_umpired(true);
        game.give_dice(dice);
        Self { game, events: Vec::new(), seeded: false, wrong_face: None }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        let real = self.game.dice_left().len();
        self.game.apply(order)?;
        self.seeded |= self.game.rolls() > real;
        self.events.extend_from_slice(self.game.events());
        if let Some(wrong) = self.game.take_wrong_face() {
            self.wrong_face.get_or_insert(Problem::with_file("--dice", wrong));
        }
        Ok(())
    }

    /// The given dice that were not rolled, unless one showed a face that its die does not have.
    pub fn dice_left(&self) -> Result<Vec<u8>, Problem> {
        self.wrong_face.clone().map_or_else(|| Ok(self.game.dice_left()), Err)
    }
}
