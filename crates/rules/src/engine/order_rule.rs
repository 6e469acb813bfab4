//! What a section of the rulebook has to say about each of its orders.

use crate::spelling::{fold, whole_number};
use crate::{Hex, Order, Position, Refusal, Scenario, UnitId};

/// Who gives an order, and when.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Giver {
    /// A side, in its own half.
    Side,
    /// Whoever has a decision to make, and at no other time.
    Decider,
    Umpire,
    /// Whoever has the decision to make, or else the umpire.
    DeciderOrUmpire,
}

/// How an order is known.
pub(crate) struct Form {
    /// Its first word in an orders file.
    pub word: &'static str,
    /// What follows that, for messages.
    pub shape: &'static str,
    /// What its button says.
    pub title: &'static str,
    pub giver: Giver,
    /// Whether its units may be off the map, which its own check then looks to.
    pub anywhere: bool,
}

impl Form {
    pub const fn new(word: &'static str, shape: &'static str, title: &'static str) -> Self {
        Self { word, shape, title, giver: Giver::Side, anywhere: false }
    }

    pub const fn anywhere(self) -> Self {
        Self { anywhere: true, ..self }
    }

    pub const fn given_by(self, giver: Giver) -> Self {
        Self { giver, ..self }
    }
}

/// The units that an order or a step is about.
pub(crate) trait Actors {
    fn actors(&self) -> &[UnitId];
}

/// One kind of order: how it is written, when it is on offer, and when it is legal.
pub(crate) trait OrderRule: Sized + Into<Order> {
    const FORM: Form;
    /// What its systems are given. Most orders are their own step.
    type Step: Send + Sync + 'static;

    fn read(line: &Line) -> Result<Self, String>;

    /// The words that follow its units.
    fn write(&self, scenario: &Scenario) -> Vec<String>;

    /// Those that bear on a unit as it stands. They need not be legal.
    fn options(position: &Position, unit: UnitId) -> Vec<Self>;

    /// Its units are known to be on the map, and the right side's.
    fn check(self, position: &Position) -> Result<Self::Step, Refusal>;

    /// The units that it tells to press on, and whose leaders may therefore be late with it.
    #[inline]
    fn presses_on(&self, _position: &Position) -> &[UnitId] {
        &[]
    }

    /// Under fog the check is made on the side's view. This is what comes of its step in truth.
    fn meet_truth(plan: Self::Step, _view: &Position, _truth: &Position) -> Self::Step {
        plan
    }
}

/// An order that names one unit and nothing else, which needs less said about it.
pub(crate) trait UnitOrderRule:
    From<UnitId> + Actors + Into<Order> + Send + Sync + 'static
{
    const WORD: &str;
    const TITLE: &str;

    /// Whether it is worth offering a unit, legal or not.
    fn bears_on(position: &Position, unit: UnitId) -> bool;

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal>;
}

impl<V: UnitOrderRule> OrderRule for V {
    const FORM: Form = Form::new(V::WORD, "UNIT", V::TITLE);
    type Step = Self;

    fn read(line: &Line) -> Result<Self, String> {
        let [who] = line.words[..] else { return Err(line.misshapen()) };
        line.unit(who).map(Self::from)
    }

    fn write(&self, _: &Scenario) -> Vec<String> {
        Vec::new()
    }

    fn options(position: &Position, unit: UnitId) -> Vec<Self> {
        V::bears_on(position, unit).then(|| unit.into()).into_iter().collect()
    }

    #[inline]
    fn check(self, position: &Position) -> Result<Self, Refusal> {
        <V as UnitOrderRule>::check(position, self.actors()[0]).map(|()| self)
    }
}

/// What follows the first word of a written order. Each way of reading it says what is wrong.
pub(crate) struct Line<'a> {
    pub text: &'a str,
    /// The same, split at spaces and commas.
    pub words: Vec<&'a str>,
    pub scenario: &'a Scenario,
    form: &'a Form,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, form: &'a Form, scenario: &'a Scenario) -> Self {
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        Self { text, words: words.filter(|word| !word.is_empty()).collect(), scenario, form }
    }

    pub fn misshapen(&self) -> String {
        let Form { word, shape, .. } = self.form;
        format!("write this order as `{}`", format!("{word} {shape}").trim())
    }

    pub fn unit(&self, word: &str) -> Result<UnitId, String> {
        self.scenario.unit_with_id(word)
    }

    pub fn hex(word: &str) -> Result<Hex, String> {
        word.parse::<Hex>().map_err(|error| error.to_string())
    }

    pub fn number(&self, word: &str) -> Result<u32, String> {
        let number = whole_number(word).and_then(|number| u32::try_from(number).ok());
        number.ok_or_else(|| self.misshapen())
    }

    /// The value that goes with a keyword.
    pub fn keyword<T: Copy>(&self, word: &str, choices: &[(&str, T)]) -> Result<T, String> {
        let found = choices.iter().find(|(keyword, _)| fold(keyword) == fold(word));
        found.map(|&(_, value)| value).ok_or_else(|| self.misshapen())
    }
}
