//! What the lines above lend to a sentence that leaves something understood.

use skedaddle_files::{Answer, Command, StandingAnswer};
use skedaddle_rules::Side;

use super::grammar::HOW_FAR;
use super::meaning::{Meant, meaning};
use super::names::is_numeral;
use super::syntax::{Name, Pronoun, Sentence};
use super::{Breadth, Names};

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
    /// Who the last sentence was for.
    last_named: Vec<Name>,
    /// How many sentences on this line have said who they are for.
    on_this_line: usize,
    after_condition: bool,
}

impl Context {
    pub fn addressed(address: Vec<Name>) -> Self {
        Self { address, ..Self::default() }
    }

    pub fn headed(is_part: bool) -> Self {
        Self { is_part, ..Self::default() }
    }

    pub fn begin_line(&mut self) {
        self.on_this_line = 0;
    }

    pub fn understand(
        &mut self,
        sentence: &Sentence,
        names: &Names,
        writer: Side,
    ) -> Result<Meant, String> {
        let is_conditional = sentence.condition.is_some();
        if std::mem::replace(&mut self.after_condition, is_conditional)
            && sentence.goes_on
            && !is_conditional
        {
            return Err(HOW_FAR.into());
        }
        self.find_subject(sentence)?;
        let meant = meaning(sentence, &self.last_named, names, writer)?;

        let is_plural = |name: &Name| name.to_string().ends_with('s');
        let is_one = meant.units.len() == 1 && !self.last_named.iter().any(is_plural);
        let is_doubtful = sentence.pronoun.is_some_and(|pronoun| match pronoun {
            Pronoun::Singular => {
                self.last_named.iter().filter(|name| !name.is_excepted).count() > 1
            }
            Pronoun::Plural => is_one || self.on_this_line > 1,
        });
        if is_doubtful {
            return Err("this does not say which units are meant; name them".into());
        }
        let breadth = |name: &Name| names.subject(name, writer).ok().map(|who| who.breadth);
        let is_in_corps = self.address.iter().any(|name| breadth(name) == Some(Breadth::Corps));
        let is_broad = sentence.subjects.iter().any(|name| breadth(name) > Some(Breadth::Corps));
        let is_for_all = matches!(&meant.command,
            Command::Answer(StandingAnswer { units, answer: Answer::Toward(_), .. })
            | Command::Cancel { units, .. } if units.is_empty());
        if (is_in_corps && is_broad) || (self.is_part && (is_broad || is_for_all)) {
            return Err("this could be for those in the heading, or the whole army; name the units, or put it under `General:`".into());
        }
        Ok(meant)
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
            self.last_named.clone_from(&sentence.subjects);
        } else if self.on_this_line == 0 && is_addressed {
            if self.is_broken {
                return Err("this could be for the units in the heading, or those in the order above; name them".into());
            }
            self.is_used = true;
            self.last_named.clone_from(&self.address);
        } else if self.on_this_line == 0 && !sentence.goes_on {
            self.last_named.clear();
        }
        Ok(())
    }
}
