//! Posts written out again with nothing left to interpret, and each fault marked for mending.

use skedaddle_files::{Command, Record, Source};
use skedaddle_rules::{Event, Order, Scenario, Side, UnitId};

use super::batch::{Fault, Item, Origin};
use super::run::{Desk, Trial};
use super::typed::Clerk;

/// Posts as one file, which can be mended and then adjudicated.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft {
    /// The file.
    pub text: String,
    /// How many lines are marked as not understood.
    pub marked: usize,
}

fn same_sentence(a: &Origin, b: &Origin) -> bool {
    (a.file, a.line) == (b.file, b.line)
        && (a.sentence == b.sentence || a.sentence.is_none() || b.sentence.is_none())
}

impl Desk {
    /// Reads posts and tries them, but carries out nothing. The umpire's own file is left out.
    pub fn draft(&self, record: &Record, files: &[Source]) -> Draft {
        let trial = self.trial(record, files);
        let files: Vec<&Source> = self.umpires.iter().chain(files).collect();
        let is_told = |origin: &Origin| {
            (origin.file > 0 || self.umpires.is_none())
                && self.audience.is_none_or(|side| origin.writer == Some(side))
        };
        let is_faulty = |origin: &Origin| {
            trial
                .faults
                .iter()
                .filter_map(|fault| fault.origin.as_ref())
                .any(|own| same_sentence(own, origin))
        };
        let mut faults: Vec<&Fault> = trial
            .faults
            .iter()
            .filter(|fault| self.audience.is_none() || fault.origin.as_ref().is_some_and(is_told))
            .collect();
        faults.sort_by_key(|fault| fault.origin.as_ref().map(|origin| (origin.file, origin.line)));
        let marked = faults.len();

        let mut writer = Writer::new(record, &trial, &files);
        writer.is_for_player = self.audience.is_some();
        faults.extract_if(.., |fault| fault.origin.is_none()).for_each(|fault| writer.mark(fault));
        for (place, item) in trial.items.iter().enumerate() {
            let Some(origin) = item.origin.as_ref().filter(|origin| is_told(origin)) else {
                continue;
            };
            let is_before = |fault: &mut &Fault| {
                let own = fault
                    .origin
                    .as_ref()
                    .filter(|own| own.file == origin.file && !item.is_standing());
                own.is_some_and(|own| own.line <= origin.line)
            };
            faults.extract_if(.., is_before).for_each(|fault| writer.mark(fault));
            if item.is_end() || !is_faulty(origin) {
                writer.write(place, origin);
            }
        }
        for fault in faults {
            writer.mark(fault);
        }
        Draft { text: writer.lines.join("\n") + "\n", marked }
    }
}

struct Writer<'a> {
    scenario: &'a Scenario,
    trial: &'a Trial,
    files: &'a [&'a Source],
    clerks: [Clerk<'a>; 2],
    is_for_player: bool,
    lines: Vec<String>,
    /// A file that has the umpire's results among its orders has to stay strict, with no headings.
    is_strict: bool,
    headed: Option<Side>,
    /// Those that have had an order in this half.
    ordered: Vec<UnitId>,
}

impl<'a> Writer<'a> {
    fn new(record: &'a Record, trial: &'a Trial, files: &'a [&'a Source]) -> Self {
        let truth = record.position(usize::MAX);
        let standing = record.standing(usize::MAX);
        let is_ruled = |item: &Item| item.origin.as_ref().is_some_and(|origin| origin.may_rule);
        Self {
            scenario: record.scenario(),
            trial,
            files,
            clerks: Side::BOTH
                .map(|side| Clerk::new(truth.seen_by(side), side, standing.clone(), record)),
            is_for_player: false,
            lines: Vec::new(),
            is_strict: trial.items.iter().all(is_ruled) && !trial.items.is_empty(),
            headed: None,
            ordered: Vec::new(),
        }
    }

    fn head(&mut self, side: Option<Side>) {
        let Some(side) = side.filter(|&side| self.headed != Some(side) && !self.is_strict) else {
            return;
        };
        let is_first = !self.lines.contains(&format!("{side} orders:"));
        self.lines.extend((!self.lines.is_empty()).then(String::new));
        self.lines.push(format!("{side} orders:"));
        let nicknames =
            self.trial.nicknames.iter().filter(|new| is_first && new.side == Some(side));
        self.lines.extend(nicknames.map(|new| format!("{} means {}", new.name, new.means)));
        self.headed = Some(side);
    }

    fn typed(&self, origin: &Origin) -> String {
        let line = || {
            self.files[origin.file].text().lines().nth(origin.line - 1).unwrap_or_default().trim()
        };
        skedaddle_rules::spelling::plain(origin.sentence.as_deref().unwrap_or_else(line))
    }

    fn mark(&mut self, fault: &Fault) {
        let told = fault.told.as_ref().filter(|_| self.is_for_player).map(|(_, cause)| cause);
        let cause = skedaddle_rules::spelling::plain(told.unwrap_or(&fault.problem.message));
        let Some(origin) = &fault.origin else {
            return self.lines.push(format!("# NOT UNDERSTOOD ({}): {cause}", fault.problem.file));
        };
        self.head(origin.writer);
        self.lines.push(format!("# NOT UNDERSTOOD (line {}): {cause}", origin.line));
        self.lines.push(format!("# ? {}", self.typed(origin)));
    }

    fn write(&mut self, place: usize, origin: &Origin) {
        let item = &self.trial.items[place];
        let side = item.command.side(self.scenario).or(item.owner).or(origin.writer);
        if item.is_end() {
            self.head(item.owner);
            self.lines.push("end".into());
            (self.headed, self.ordered) = (None, Vec::new());
            return;
        }
        self.head(side.filter(|_| {
            !item.command.order().is_some_and(Order::is_answer) || item.owner.is_some()
        }));
        // A sentence may have several orders in it, and is kept as it is if any has to be.
        let is_with = |other: &&Item| {
            other.origin.as_ref().is_some_and(|own| same_sentence(own, origin)) && !other.is_end()
        };
        let is_exact =
            self.trial.items.iter().filter(is_with).all(|other| self.sentence(other).is_some());
        let lines = match (self.strict(item), self.sentence(item)) {
            _ if !is_exact => Some(self.typed(origin))
                .filter(|typed| !self.lines.contains(typed))
                .into_iter()
                .collect(),
            (Some(orders), _)
                if !item.command.units().iter().any(|unit| self.ordered.contains(unit)) =>
            {
                orders
            }
            (_, sentence) => {
                let goes_on = matches!(&item.command, Command::Assign(own) if !own.keeps && own.units.iter().any(|unit| self.ordered.contains(unit)));
                sentence
                    .map(|words| if goes_on { format!("then {words}") } else { words })
                    .into_iter()
                    .collect()
            }
        };
        self.lines.extend::<Vec<String>>(lines);
        self.ordered.extend(item.command.units().iter().filter(|_| !item.is_standing()));
    }

    /// The orders that a standing order came to, if it was all done at once and would be the same
    /// whatever the dice.
    fn strict(&self, item: &Item) -> Option<Vec<String>> {
        let (_, span) = self.trial.done.iter().find(|(own, _)| own == item)?;
        let entries = self.trial.record.entries();
        let own = &entries[span.clone()];
        let is_chancy = entries[self.trial.first..span.end.checked_sub(1)?.max(self.trial.first)]
            .iter()
            .any(|entry| entry.rolled)
            || own
                .iter()
                .flat_map(|entry| &entry.events)
                .any(|event| matches!(event, Event::Urged { .. } | Event::HeldUp { .. }));
        let is_own = |text: &String| {
            Order::read(text, self.scenario).is_ok_and(|order| {
                order.units().iter().all(|unit| item.command.units().contains(unit))
            })
        };
        let is_alone = self
            .trial
            .items
            .iter()
            .filter(|other| {
                !other.is_standing()
                    && other.command.units().iter().any(|unit| item.command.units().contains(unit))
            })
            .count()
            == 1;
        let orders: Vec<String> = own.iter().map(|entry| entry.order.clone()).collect();
        (!is_chancy && is_alone && !orders.is_empty() && orders.iter().all(is_own))
            .then_some(orders)
    }

    /// A command with its units' ids, if that is read back as the same command.
    fn sentence(&self, item: &Item) -> Option<String> {
        let scenario = self.scenario;
        let ids: Vec<&str> = item.command.units().iter().map(|&unit| &*scenario[unit].id).collect();
        let who = if ids.is_empty() { String::new() } else { ids.join(", ") + ": " };
        let words = match &item.command {
            Command::Order(order) => return Some(order.write(scenario)),
            Command::Assign(own) => {
                format!("{}{who}{}", if own.body { "any of " } else { "" }, own.words(scenario))
            }
            Command::Answer(own) => who + &own.answer.words(scenario),
            Command::Cancel { .. } => {
                format!("{}cancel orders", if ids.is_empty() { "all: " } else { &who })
            }
        };
        let read = self.clerks[item.command.side(scenario)? as usize].read(&words, &[]).ok()?;
        let is_known =
            |command: &Command| self.trial.items.iter().any(|other| other.command == *command);
        (read.first() == Some(&item.command) && read.iter().all(is_known)).then_some(words)
    }
}
