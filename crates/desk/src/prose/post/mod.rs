//! A post as a whole. Its `markup` and any `table` are taken off, and each `line` is then read.

mod comment;
mod heading;
mod line;
mod markup;
mod nickname;
mod table;

use skedaddle_files::{Nickname, Problem, Source};
use skedaddle_rules::{Order, Side};

pub(crate) use heading::Heading;
pub(crate) use line::{Line, Saying};

use super::Names;
use super::syntax::Name;

/// A file with more sentences than this that are no orders is not a post.
const MOST_REMARKS: usize = 300;

/// The most nicknames that one game keeps.
pub(crate) const MOST_NICKNAMES: usize = 200;

/// A file of orders. What a line says depends on the names that its writer knows.
#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact about its lines")]
pub(crate) struct OrdersFile<'a> {
    pub source: &'a Source,
    pub lines: Vec<Line>,
    /// Whether any of it is not in the strict form.
    pub has_prose: bool,
    /// Whether it has orders, beside which a sentence that is none may be a remark.
    pub has_orders: bool,
    /// Whether it holds the umpire's own results in the strict form, and nothing else.
    pub only_rules: bool,
    /// Whether it would be the same from either side.
    pub is_blank: bool,
    /// Whether it has an answer in the strict form.
    pub has_answer: bool,
    /// The side that its first heading names.
    pub headed: Option<Side>,
}

impl<'a> OrdersFile<'a> {
    pub fn read(source: &'a Source, names: &Names) -> Self {
        let mut lines = markup::lines(source.text(), false);
        // An umpire may paste a post as he quoted it. One that quotes him has orders of its own.
        let is_quoted = lines.iter().all(|line| line.text.is_empty())
            && lines
                .iter()
                .flat_map(|line| &line.set_aside)
                .any(|(_, what)| *what == markup::QUOTATION);
        if is_quoted {
            lines = markup::lines(source.text(), true);
        }
        let (mut has_prose, mut is_blank, mut has_answer, mut headed) = (false, true, false, None);
        let (mut rulings, mut orders, mut faults, mut doubts, mut read) = (0, 0, 0, 0, 0);
        for line in &lines {
            for saying in line.sayings(names, false) {
                has_prose |= saying.is_prose(names);
                is_blank &= saying.is_blank();
                orders += usize::from(saying.is_order());
                match &saying {
                    Saying::Heading(heading) => headed = headed.or(heading.side),
                    Saying::Fault(_) => faults += 1,
                    Saying::Doubt(..) => doubts += 1,
                    Saying::Strict(order) if is_umpires(order) => rulings += 1,
                    Saying::Strict(order) => has_answer |= order.is_answer(),
                    _ => {}
                }
            }
            read += 1;
            if faults >= Problem::MOST || doubts > MOST_REMARKS {
                break;
            }
        }
        lines.truncate(read);
        let only_rules = rulings > 0 && rulings == orders && !has_prose;
        let has_orders = orders > 0 && doubts <= MOST_REMARKS;
        Self { source, lines, has_prose, has_orders, only_rules, is_blank, has_answer, headed }
    }

    /// What a line says to one who knows these names.
    pub fn sayings(&self, line: &Line, names: &Names) -> Vec<Saying> {
        line.sayings(names, self.has_prose)
    }

    /// How many of its lines name units of a side, whose `names` these are.
    pub fn signs(&self, names: &Names, side: Side) -> usize {
        // Either side has `the guns`.
        let is_own = |name: &Name| {
            !name.words.iter().all(super::vocabulary::is_filler)
                && !names.in_army(name, side).is_empty()
        };
        let is_sign = |saying: &Saying| match saying {
            Saying::Strict(order) => {
                !is_umpires(order)
                    && order.units().iter().any(|&unit| names.view().scenario()[unit].side == side)
            }
            Saying::Orders { orders, .. } => {
                orders.iter().any(|order| !order.is_ruling() && order.subjects.iter().any(is_own))
            }
            Saying::Address(who) => who.iter().any(is_own),
            _ => false,
        };
        self.lines.iter().filter(|line| self.sayings(line, names).iter().any(is_sign)).count()
    }

    /// The nicknames that it explains. Each is for the side of the heading above it, or else for
    /// the `writer`. With none, they are the umpire's.
    pub fn nicknames(&self, all: &Names, own: [&Names; 2], writer: Option<Side>) -> Vec<Nickname> {
        let text = self.source.text().to_lowercase();
        let mut side = writer;
        let mut found = Vec::new();
        for line in self
            .lines
            .iter()
            .filter(|line| line.text.len() <= line::LONGEST && !line.text.starts_with('#'))
        {
            let names = side.map_or(all, |side| own[side as usize]);
            match self.sayings(line, names).first() {
                Some(Saying::Heading(heading)) if writer.is_some() => side = heading.side.or(side),
                Some(Saying::Strict(Order::End)) => side = side.map(Side::enemy),
                Some(Saying::Strict(_)) => {}
                _ if found.len() > MOST_NICKNAMES => break,
                _ => {
                    let is_meant = |one: &nickname::Explained| {
                        one.is_sure
                            || writer.is_none()
                            || text.matches(&one.name.to_lowercase()).nth(1).is_some()
                    };
                    let explained =
                        nickname::in_line(&line.text, names).into_iter().filter(is_meant);
                    found.extend(explained.map(|one| one.kept(side)));
                }
            }
        }
        found
    }
}

fn is_umpires(order: &Order) -> bool {
    order.is_ruling() || matches!(order, Order::Port { .. })
}
