//! What the lines above lend to a sentence that leaves something understood.

use skedaddle_files::{Answer, Command, StandingAnswer};

use skedaddle_rules::{Scenario, UnitId};

use super::{Meant, Mentions, Reader, Setting, is_answer, subjects};
use crate::prose::Breadth;
use crate::prose::grammar::HOW_FAR;
use crate::prose::names::is_numeral;
use crate::prose::syntax::{Act, Condition, Name, Plight, Pronoun, Sentence};
use crate::prose::words::{Word, split};

/// A heading begins a new one.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact about the lines above")]
pub(crate) struct Context {
    /// Who a line such as `Kearny:` has named.
    address: Vec<Name>,
    /// Whether an order has been for them.
    pub is_used: bool,
    /// Whether an order that names its own units has come since.
    is_broken: bool,
    /// Whether the heading is for a part of the field.
    is_part: bool,
    /// Who the last sentence was for, and what else it named.
    last_named: Vec<Name>,
    mentions: Mentions,
    /// How many orders on this line, and in this sentence, have said who they are for.
    on_this_line: usize,
    in_last_sentence: usize,
    in_this_sentence: usize,
    after_condition: bool,
}

impl Context {
    pub fn addressed(address: Vec<Name>) -> Self {
        Self { address, ..Self::default() }
    }

    /// As if a line above had named some units.
    pub fn for_units(units: &[UnitId], scenario: &Scenario) -> Self {
        let name =
            |&unit: &UnitId| Name { unit: Some(unit), ..Name::new(&split(&scenario[unit].id)) };
        Self::addressed(units.iter().map(name).collect())
    }

    pub fn headed(is_part: bool) -> Self {
        Self { is_part, ..Self::default() }
    }

    /// A label such as `V Corps:` is for the rest of its line.
    pub fn end_label(&mut self) {
        self.address.clear();
    }

    pub fn begin_line(&mut self) {
        self.on_this_line = 0;
    }

    pub fn begin_sentence(&mut self) {
        if self.in_this_sentence > 0 {
            self.in_last_sentence = std::mem::take(&mut self.in_this_sentence);
        }
    }

    /// A remark has come, which `he` could be about. It is of whoever it begins with, if it names
    /// nobody else.
    pub fn follow_remark(&mut self, words: &[Word]) {
        (self.last_named, self.mentions) = Default::default();
        let (name, rest) = words.split_at(words.first().map_or(0, |first| first.name));
        if !name.is_empty() && rest.iter().all(|word| word.name == 0 && !word.is_capital()) {
            self.last_named = vec![Name::new(name)];
            (self.is_broken, self.in_last_sentence, self.in_this_sentence) = (true, 1, 0);
        }
    }

    pub fn understand(
        &mut self,
        sentence: &Sentence,
        setting: Setting,
    ) -> Result<Vec<Meant>, String> {
        let Setting { names, writer, .. } = setting;
        let is_conditional = sentence.choice.is_some();
        if std::mem::replace(&mut self.after_condition, is_conditional)
            && sentence.goes_on
            && !is_conditional
        {
            return Err(HOW_FAR.into());
        }
        let earlier = std::mem::take(&mut self.mentions);
        let several =
            self.in_this_sentence > 1 || (self.in_this_sentence == 0 && self.in_last_sentence > 1);
        self.find_subject(sentence)?;
        let understood = if sentence.needs_subject() { &self.last_named[..] } else { &[] };
        let units = subjects::units(sentence, understood, names, writer)?;

        let is_plural = |name: &Name| name.to_string().ends_with('s');
        let is_one = units.len() == 1 && !self.last_named.iter().any(is_plural);
        let is_doubtful = sentence.pronoun.is_some_and(|pronoun| match pronoun {
            Pronoun::Singular => {
                self.last_named.iter().filter(|name| !name.is_excepted).count() > 1
                    || several
                    || !earlier.friends.is_empty()
            }
            Pronoun::Plural => is_one || several || self.in_this_sentence > 1,
        });
        if is_doubtful {
            return Err("this does not say which units are meant; name them".into());
        }
        if sentence.retracts
            && !units.iter().map(|&(unit, _)| unit).eq(earlier.before.iter().copied())
        {
            return Err(
                "it is not clear which order is taken back; write `cancel` and the unit's name"
                    .into(),
            );
        }
        let side = units.first().map_or(writer, |&(unit, _)| names.view().scenario()[unit].side);
        let mentions = Mentions { before: earlier.before.clone(), ..Mentions::default() };
        let subject_at = sentence
            .subjects
            .first()
            .and_then(|name| name.words.first())
            .map_or(0, |word| word.span.start);
        let mut reader = Reader { setting, names, side, units, mentions, earlier, subject_at };
        let commands = reader.commands(sentence);
        self.mentions = Mentions { before: reader.ids(), ..reader.mentions.clone() };
        let commands = commands?;

        let breadth = |name: &Name| names.subject(name, writer).ok().map(|who| who.breadth);
        let is_in_corps = self.address.iter().any(|name| breadth(name) == Some(Breadth::Corps));
        let is_broad = sentence.subjects.iter().any(|name| breadth(name) > Some(Breadth::Corps));
        let is_for_all = commands.iter().any(|command| match command {
            Command::Answer(StandingAnswer { units, answer: Answer::Toward(_), .. })
            | Command::Cancel { units, .. } => units.is_empty(),
            _ => {
                sentence.subjects.is_empty()
                    && self.last_named.is_empty()
                    && command.units().len() > 1
            }
        });
        let is_army = sentence.subjects.iter().any(|name| {
            breadth(name) == Some(Breadth::Army) && !name.has("else other others rest remaining")
        });
        if (is_in_corps
            && is_broad
            && !sentence.subjects.iter().any(|name| name.has("else other others")))
            || (self.is_part && (is_army || is_for_all))
        {
            return Err("this could be for those in the heading, or the whole army; name the units, or put it under `General:`".into());
        }
        let meant = |command: Command| {
            let is_for = |(unit, _): &(_, _)| {
                command.units().is_empty()
                    || command.order().is_some()
                    || command.units().contains(unit)
            };
            Meant { units: reader.units.iter().copied().filter(is_for).collect(), command }
        };
        Ok(commands.into_iter().map(meant).collect())
    }

    fn find_subject(&mut self, sentence: &Sentence) -> Result<(), String> {
        let is_addressed = !self.address.is_empty();
        if !sentence.needs_subject() {
            if let [first, ..] = &sentence.subjects[..]
                && is_addressed
                && is_numeral(first)
            {
                return Err(format!(
                    "`{first}` could number this order or name a corps; write `{first}.` or `{first} Corps`"
                ));
            }
            self.is_broken = true;
            self.on_this_line += 1;
            self.in_this_sentence += 1;
            self.last_named.clone_from(&sentence.subjects);
        } else if self.on_this_line == 0 && is_addressed {
            if self.is_broken {
                return Err("this could be for the units in the heading, or those in the order above; name them".into());
            }
            self.is_used = true;
            self.last_named.clone_from(&self.address);
        } else if self.on_this_line == 0 && !sentence.goes_on && sentence.pronoun.is_none() {
            let is_for_all = match (sentence.condition(), &sentence.acts[..]) {
                (None, []) if sentence.no_attack => false,
                (Some(Condition::Own(Plight::Trapped)) | None, _) => true,
                (_, [Act::Go(way)]) => is_answer(way),
                _ => false,
            };
            if !is_for_all && !self.last_named.is_empty() {
                return Err("this could be for the units in the order above, or the whole army; write `he`, or name them".into());
            }
            self.last_named.clear();
        } else if self.on_this_line > 0
            && sentence.pronoun.is_none()
            && !sentence.goes_on
            && self.in_last_sentence > 1
            && self.in_this_sentence == 0
        {
            return Err(
                "this does not say which of the units before it are meant; name them".into()
            );
        }
        Ok(())
    }
}
