//! Reading posts into the halves that they are for.

mod lines;

use skedaddle_files::{Nickname, Problem, Source};
use skedaddle_rules::dots::{Order, Position};
use skedaddle_rules::{Side, UnitId};

use super::Desk;
use super::batch::{self, Batch, Fault, Item};
use super::gazetteer::Gazetteer;
use super::meaning::Meant;
use crate::prose::syntax::Name;
use crate::prose::{Breadth, Line, MOST_NICKNAMES, OrdersFile};

const NOT_HIS_HAND: &str = "this is the umpire's own hand, which a player's post cannot use; give your own results with --umpire FILE";

/// Whose a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Author {
    Umpire,
    /// The only one of the players', for either side or both.
    Players,
    /// One side's whole half.
    Side(Side),
}

struct Reader<'a> {
    /// The Union's, the Confederacy's and the umpire's.
    books: [Gazetteer; 3],
    batch: Batch,
    /// The half that the next order falls in.
    side: Side,
    turn: u16,
    has_orders: bool,
    desk: &'a Desk,
}

/// A file, and what its lines so far have set for those below.
struct Post<'a> {
    file: usize,
    text: &'a OrdersFile<'a>,
    author: Author,
    may_rule: bool,
    headed: Option<Side>,
    /// Who the last order was for, or who a line such as `Ewell:` has named.
    subject: Option<(Vec<UnitId>, Breadth)>,
    addressed: Option<Vec<Name>>,
    /// Where its half's orders begin among the batch's.
    first: usize,
}

/// Reads the umpire's own file, if there is one, and then the players' in the order of their halves.
pub fn read(truth: &Position, known: &[Nickname], desk: &Desk, files: &[Source]) -> Batch {
    let umpires = desk.umpires.as_ref();
    let books = |nicknames: &[Nickname]| {
        let book = |side: Option<Side>| {
            let own: Vec<Nickname> = nicknames
                .iter()
                .filter(|own| own.side.is_none() || side.is_none() || own.side == side)
                .cloned()
                .collect();
            Gazetteer::new(side.map_or_else(|| truth.clone(), |side| truth.seen_by(side)), &own)
        };
        [Some(Side::Union), Some(Side::Confederate), None].map(book)
    };
    let clock = truth.clock();
    let mut reader = Reader {
        books: books(known),
        batch: Batch::default(),
        side: clock.side,
        turn: clock.turn,
        has_orders: false,
        desk,
    };
    let texts: Vec<OrdersFile> = umpires
        .into_iter()
        .chain(files)
        .map(|source| OrdersFile::read(source, &reader.books[2].names))
        .collect();
    let authors = reader.authors(&texts, umpires.is_some());

    let [union, confederate, all] = reader.books.each_ref().map(|book| &book.names);
    let explained = authors.iter().flat_map(|&(file, author)| {
        let writer = match author {
            Author::Umpire => None,
            Author::Players => Some(clock.side),
            Author::Side(side) => Some(side),
        };
        texts[file].nicknames(all, [union, confederate], writer)
    });
    let mut nicknames: Vec<Nickname> = explained.filter(|own| !known.contains(own)).collect();
    nicknames.truncate(MOST_NICKNAMES.saturating_sub(known.len()));
    if !nicknames.is_empty() {
        reader.books = books(&[known, &nicknames].concat());
    }
    reader.batch.nicknames = nicknames;
    for (file, author) in authors {
        let text = &texts[file];
        let is_strict = |line: &Line| {
            line.typed().is_empty()
                || line.typed().starts_with('#')
                || is_meant_as_strict(&line.typed())
                || Order::read(&line.typed(), truth.theatre()).is_ok()
        };
        let may_rule = author == Author::Umpire
            || (umpires.is_none() && author == Author::Players && text.lines.iter().all(is_strict));
        let (first, headed) = (reader.batch.items.len(), None);
        reader.take(Post {
            file,
            text,
            author,
            may_rule,
            headed,
            subject: None,
            addressed: None,
            first,
        });
    }
    reader.batch
}

/// Whether a line begins as a strict order does, with a verb and an id.
fn is_meant_as_strict(line: &str) -> bool {
    let is_id = |word: &str| {
        word == word.to_lowercase()
            && !["the", "to", "all", "at", "and", "in", "on"].contains(&word)
    };
    Order::looks_strict(line) && line.split_whitespace().nth(1).is_none_or(is_id)
}

impl Reader<'_> {
    /// Each file with its author, in the order in which they are carried out.
    fn authors(&mut self, texts: &[OrdersFile], has_umpires: bool) -> Vec<(usize, Author)> {
        let umpires = has_umpires.then_some((0, Author::Umpire));
        let players: Vec<usize> = (usize::from(has_umpires)..texts.len()).collect();
        let owner = |file: usize| {
            let text = &texts[file];
            let signs = Side::BOTH.map(|side| {
                let book = &self.books[side as usize];
                let is_own = |order: &Order| {
                    order.unit().is_some_and(|id| book.view.roll()[id].side == side)
                };
                let strict = text
                    .lines
                    .iter()
                    .filter_map(|line| Order::read(&line.typed(), book.view.theatre()).ok());
                text.signs(&book.names, side)
                    + strict.filter(|orders| orders.iter().any(is_own)).count()
            });
            text.headed.or((signs[0] != signs[1]).then_some(if signs[0] > signs[1] {
                Side::Union
            } else {
                Side::Confederate
            }))
        };
        let own: Vec<(usize, Author)> = match players[..] {
            _ if !self.desk.writers.is_empty() => players
                .iter()
                .zip(&self.desk.writers)
                .map(|(&file, &side)| (file, Author::Side(side)))
                .collect(),
            [one, other] => {
                let first = match (owner(one), owner(other)) {
                    (Some(side), Some(same)) if side == same => {
                        let cause = format!(
                            "this and {} are both {side} orders; of two files, each is one side's",
                            texts[one].source.name()
                        );
                        self.batch.faults.push(Fault {
                            problem: Problem::with_file(texts[other].source.name(), cause),
                            side: None,
                            file: other,
                        });
                        return Vec::new();
                    }
                    (Some(side), _) => side,
                    (_, other) => other.map_or(self.side, Side::enemy),
                };
                let mut both = [(one, Author::Side(first)), (other, Author::Side(first.enemy()))];
                both.sort_by_key(|&(_, author)| author != Author::Side(self.side));
                both.into()
            }
            [_, _, third, ..] => {
                let cause = "give one file, or one from each player; your own goes after --umpire";
                self.batch.faults.push(Fault {
                    problem: Problem::with_file(texts[third].source.name(), cause),
                    side: None,
                    file: third,
                });
                return Vec::new();
            }
            // Where the other player is silent, the one file is all of its writer's half.
            [only] if let [silent] = &self.desk.silent[..] => {
                vec![(only, Author::Side(silent.enemy()))]
            }
            _ => players.iter().map(|&file| (file, Author::Players)).collect(),
        };
        umpires.into_iter().chain(own).collect()
    }

    fn writer(&self, post: &Post) -> Option<Side> {
        match post.author {
            Author::Umpire => None,
            Author::Side(side) => Some(side),
            Author::Players => post.headed.or(Some(self.side)),
        }
    }

    fn book(&self, post: &Post) -> &Gazetteer {
        &self.books[self.writer(post).filter(|_| !post.may_rule).map_or(2, |side| side as usize)]
    }

    fn take(&mut self, mut post: Post) {
        if let Author::Side(side) = post.author {
            if side != self.side {
                self.turn_over();
            }
            if post.text.lines.iter().all(|line| line.typed().is_empty()) {
                self.batch.silent.push(side);
                return self.turn_over();
            }
        }
        let most = self.batch.faults.len() + Problem::MOST;
        for line in &post.text.lines {
            if let Err(cause) = self.take_line(&mut post, line) {
                let (problem, side) = (
                    post.text.source.problem(line.number, cause),
                    self.writer(&post).filter(|_| !post.may_rule),
                );
                self.batch.faults.push(Fault { problem, side, file: post.file });
            }
            if self.batch.faults.len() >= most {
                return;
            }
        }
        batch::followers_last(&mut self.batch.items[post.first..]);
        if post.author == Author::Side(self.side) {
            let last = post.text.lines.last().map_or(1, |line| line.number);
            self.end(&mut post, last);
        }
    }

    fn turn_over(&mut self) {
        self.turn += u16::from(self.side != self.books[2].view.roll().withdrawing);
        (self.side, self.has_orders) = (self.side.enemy(), false);
    }

    fn end(&mut self, post: &mut Post, line: usize) {
        batch::followers_last(&mut self.batch.items[post.first..]);
        let meant = Meant::from(Order::End);
        self.batch.items.push(Item {
            meant,
            side: Some(self.side),
            file: post.file,
            line,
            typed: "end".into(),
            is_strict: true,
        });
        (post.headed, post.subject, post.addressed, post.first) =
            (None, None, None, self.batch.items.len());
        self.turn_over();
    }

    fn give(
        &mut self,
        post: &mut Post,
        line: &Line,
        typed: &str,
        mut all: Vec<Meant>,
        is_strict: bool,
    ) -> Result<(), String> {
        let mut earlier = self.batch.items.split_off(post.first);
        batch::settle(&mut earlier, &mut all, is_strict);
        self.batch.items.extend(earlier);
        for meant in all {
            let writer = self.writer(post);
            let side = meant.order.unit().map(|id| self.books[2].view.roll()[id].side).or(writer);
            if meant.order.is_ruling() && !post.may_rule {
                return Err(NOT_HIS_HAND.into());
            } else if !meant.order.is_ruling() {
                match (writer, side) {
                    (None, _) => {
                        return Err("the umpire's file is for `lose`, `capture` and `place`".into());
                    }
                    (Some(writer), _) if writer != self.side && post.author != Author::Players => {
                        if meant.order == Order::End {
                            continue;
                        }
                        return Err("this comes after `end`; of two files, each is one half".into());
                    }
                    (_, Some(side))
                        if side != self.side && (post.may_rule || Some(side) == writer) =>
                    {
                        return Err(format!(
                            "it is the {} half; if that player is silent, give --silent {}",
                            self.side,
                            self.side.to_string().to_lowercase()
                        ));
                    }
                    _ if side != writer => return Err("this is for the other side's units".into()),
                    _ => {}
                }
            }
            if meant.order == Order::End {
                self.end(post, line.number);
                continue;
            }
            // One who was told to follow it, in a line above, goes where it now does.
            for place in post.first..self.batch.items.len() {
                let Meant { order, follows, .. } = &self.batch.items[place].meant;
                if let (Some(unit), Some(leader)) =
                    (order.unit(), follows.filter(|&id| meant.order.unit() == Some(id)))
                    && matches!(meant.order, Order::March { .. })
                {
                    self.batch.items[place].meant.order =
                        self.book(post).follow(leader, unit, std::slice::from_ref(&meant))?;
                }
            }
            self.has_orders |= !meant.order.is_ruling();
            let side = side.filter(|_| !meant.order.is_ruling());
            self.batch.items.push(Item {
                meant,
                side,
                file: post.file,
                line: line.number,
                typed: typed.into(),
                is_strict,
            });
        }
        Ok(())
    }
}
