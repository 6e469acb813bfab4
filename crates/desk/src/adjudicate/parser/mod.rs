//! Reading one file line by line: who is speaking, for which half, and whether he may say it.

mod dates;
mod files;
mod halves;
mod lines;

use skedaddle_rules::{Order, Position, Side};

use super::answers;
use super::batch::{Batch, Fault, Item, Origin, Reading};
use super::revisions::{Link, Revisions};
use crate::prose::{Context, Heading, Line, Meant, Names, OrdersFile};
use skedaddle_files::{Command, Problem, Record, Standing};

const NOT_HIS_HAND: &str = "this is the umpire's own hand, which a player's post cannot use; give your own results with --umpire FILE";

/// In bytes.
const LONG_LINE: usize = 120;

/// Whose a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Author {
    Umpire,
    /// The only file, with no prose in it. It may have the umpire's results among its orders.
    Strict,
    /// The only one of the players', for either side or both.
    Players,
    /// One side's whole half. If it is not signed, it is only the one that was left over.
    Side {
        side: Side,
        is_signed: bool,
    },
}

/// Whose half the next command falls in.
struct Half {
    pub side: Side,
    pub turn: u16,
    pub has_orders: bool,
}

struct Parser<'a> {
    /// The umpire's names, and each side's.
    all: &'a Names,
    pub names: [&'a Names; 2],
    /// What had been played, and what stood, as the run began.
    record: &'a Record,
    standing: &'a Standing,
    pub half: Half,
    revisions: Revisions,
    pub batch: Batch,
}

/// A file, and what its lines so far have set for those below.
struct Reader<'a> {
    file: usize,
    post: &'a OrdersFile<'a>,
    author: Author,
    headed: Option<Side>,
    /// The last heading that gave a time, with its line.
    dated: Option<(usize, Heading)>,
    week: Option<u16>,
    context: Context,
    /// How the report shows a line such as `Kearny:`, unless an order makes use of it.
    address: Option<Reading>,
    /// The side that a decision awaits, while the lines are taken for its answer.
    asked: Option<Side>,
    may_rule: bool,
    has_spoken: bool,
    has_ended: bool,
}

impl Reader<'_> {
    fn owner(&self) -> Option<Side> {
        match self.author {
            Author::Side { side, .. } => Some(side),
            _ => None,
        }
    }

    fn origin(&self, line: usize, writer: Side) -> Origin {
        let is_known =
            !matches!(self.author, Author::Umpire | Author::Side { is_signed: false, .. });
        Origin {
            file: self.file,
            line,
            sentence: None,
            writer: is_known.then_some(writer),
            may_rule: self.may_rule,
            cover: None,
        }
    }
}

impl<'a> Parser<'a> {
    pub fn new(
        all: &'a Names,
        names: [&'a Names; 2],
        record: &'a Record,
        standing: &'a Standing,
        half: Half,
    ) -> Self {
        Self {
            all,
            names,
            record,
            standing,
            half,
            revisions: Revisions::default(),
            batch: Batch::default(),
        }
    }

    pub fn finish(self) -> Batch {
        self.batch
    }

    fn truth(&self) -> &'a Position {
        self.all.view()
    }

    pub fn turn_over(&mut self) {
        let first = self.truth().scenario().calendar.first;
        self.half.turn = self.half.turn.saturating_add(u16::from(self.half.side != first));
        self.half.side = self.half.side.enemy();
        self.half.has_orders = false;
    }

    /// Whose words the next line is taken for. A file may open with the answer that is awaited.
    fn writer(&self, reader: &Reader) -> Side {
        let asked = reader.asked.filter(|_| reader.post.has_prose || !reader.has_spoken);
        reader.headed.or(asked).unwrap_or(self.half.side)
    }

    fn names_of(&self, reader: &Reader) -> &'a Names {
        if reader.author == Author::Umpire {
            self.all
        } else {
            self.names[self.writer(reader) as usize]
        }
    }

    fn fault(&mut self, reader: &Reader, origin: &Origin, cause: String) {
        self.batch.faults.push(Fault::at(origin, reader.post.source, cause));
    }

    pub fn take(&mut self, file: usize, post: &OrdersFile, author: Author) {
        let asked = self.truth().decision().and(self.truth().to_act());
        let is_answer = asked.is_some() && post.has_answer;
        let mut reader = Reader {
            file,
            post,
            author,
            headed: None,
            dated: None,
            week: None,
            context: Context::default(),
            address: None,
            asked,
            may_rule: author == Author::Umpire || (author == Author::Strict && !is_answer),
            has_spoken: false,
            has_ended: false,
        };
        reader.headed = reader.owner();
        let most = self.batch.faults.len() + Problem::MOST;
        for line in &post.lines {
            if self.batch.faults.len() >= most || !self.take_line(&mut reader, line) {
                break;
            }
        }
        self.set_context(&mut reader, Context::default(), None);

        let truth = self.truth();
        let Some(side) = reader.owner() else {
            self.file();
            return self.batch.attribute_talk(file);
        };
        let only_answers = truth.to_act() == Some(side)
            && truth.decision().is_some()
            && self.revisions.items().all(|item| item.is_standing() || self.is_reply(item));
        let origin = reader.origin(post.lines.last().map_or(1, |line| line.number), side);
        if only_answers {
            self.file();
        } else if side == self.half.side {
            self.check_date(&mut reader, true);
            self.end(origin, Some(side));
        } else {
            let early = format!(
                "these are {side} orders, but it is the {} half, and no file is for that",
                self.half.side
            );
            self.fault(&reader, &origin, early);
            self.revisions = Revisions::default();
        }
    }

    fn set_context(&mut self, reader: &mut Reader, context: Context, address: Option<Reading>) {
        let is_used = std::mem::replace(&mut reader.context, context).is_used;
        let old = std::mem::replace(&mut reader.address, address);
        self.batch.passed_over.extend(old.filter(|_| !is_used));
    }

    fn take_command(
        &mut self,
        reader: &mut Reader,
        line: &Line,
        mut origin: Origin,
        Meant { command, units }: Meant,
        link: Link,
    ) -> Result<(), String> {
        let (truth, writer, owner) = (self.truth(), self.writer(reader), reader.owner());
        let order = command.order();
        let is_ruling = order.is_some_and(Order::is_ruling);
        let is_answer = order.is_some_and(Order::is_answer);
        let is_port = matches!(order, Some(Order::Port { .. }));
        if !origin.may_rule && (is_ruling || (is_port && truth.scenario().sequel.is_none())) {
            return Err(NOT_HIS_HAND.into());
        }
        let side = command.side(truth.scenario()).or((!is_ruling).then_some(writer));
        // What is wrong with a result, or with the other side's answer, is found in what he cannot see.
        if origin.cover.is_none() && (is_ruling || side != Some(writer)) {
            origin.writer = None;
        }
        // A paragraph is quoted a sentence at a time.
        let typed = line.typed();
        let typed = origin.sentence.clone().filter(|_| typed.len() > LONG_LINE).unwrap_or(typed);
        let item = Item { origin: Some(origin.clone()), typed, owner, command };
        let answers = is_port || self.is_reply(&item) || is_answer;
        let acts = !(is_ruling || item.is_standing() || answers);

        let is_others = side != Some(writer) && !origin.may_rule;
        // Under a heading, only the other side's answer may follow.
        let is_more = item.is_standing() || (acts && side == Some(self.half.side));
        if is_others && (owner.is_some() || (reader.headed.is_some() && is_more)) {
            return Err("this is for the other side's units".into());
        } else if reader.has_ended && acts && !item.is_end() {
            return Err("this comes after `end`; of several files, each is one half".into());
        }
        let begins_half = reader.headed == side && writer != self.half.side && self.half.has_orders;
        if owner.is_none() && acts && begins_half {
            self.end(origin.clone(), None);
        }
        let is_own_half = side == Some(self.half.side);
        self.check_date(reader, acts && is_own_half);
        self.half.has_orders |= acts && is_own_half;

        if !item.is_end() {
            let counts = is_own_half && !is_ruling && !answers;
            return self.revisions.add(item, side, units, link, counts, truth);
        } else if owner.is_some() {
            reader.has_ended = true;
        } else {
            self.end(origin, None);
            self.set_context(reader, Context::default(), None);
            (reader.headed, reader.asked, reader.dated, reader.week) = (None, None, None, None);
        }
        Ok(())
    }

    /// Whether it answers the decision that was open as the run began.
    fn is_reply(&self, item: &Item) -> bool {
        answers::reply(self.truth(), &item.command).is_some()
    }

    fn end(&mut self, origin: Origin, owner: Option<Side>) {
        self.file();
        let command = Command::Order(Order::End);
        self.batch.items.push(Item { origin: Some(origin), typed: "end".into(), owner, command });
        self.turn_over();
    }

    fn file(&mut self) {
        std::mem::take(&mut self.revisions).file(
            self.all.view().scenario(),
            self.half.turn,
            &mut self.batch,
        );
    }
}
