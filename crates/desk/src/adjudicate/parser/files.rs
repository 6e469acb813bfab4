//! All of a run's files, each taken as its author's.

use skedaddle_files::{Command, Nickname, Record, Source, Standing};
use skedaddle_rules::{Event, Order, Position, Side, UnitId};

use super::{Author, Half, Parser};
use crate::adjudicate::Desk;
use crate::adjudicate::batch::{Batch, Item};
use crate::adjudicate::revisions::without;
use crate::prose::{MOST_NICKNAMES, Names, OrdersFile};

impl Batch {
    /// If the umpire has a file of his own, it is the first.
    pub fn read(
        record: &Record,
        truth: &Position,
        standing: &Standing,
        sources: &[&Source],
        desk: &Desk,
    ) -> Self {
        let has_umpires = desk.umpires.is_some();
        let known = |file: usize| desk.writers.get(file.checked_sub(has_umpires.into())?).copied();
        let mut all = Names::new(truth.clone());
        let mut own = Side::BOTH.map(|side| Names::new(truth.seen_by(side)));
        let mut nicknames = standing.nicknames.clone();
        learn(&nicknames, &mut all, &mut own);
        let read =
            |all: &Names| sources.iter().map(|source| OrdersFile::read(source, all)).collect();
        let mut posts: Vec<OrdersFile> = read(&all);
        for (file, post) in
            posts.iter().enumerate().filter(|(_, post)| post.has_prose || !post.has_orders)
        {
            let signs = |side: &Side| {
                (post.signs(&own[*side as usize], *side), *side == truth.clock().side)
            };
            let writer =
                known(file).or(post.headed).or_else(|| Side::BOTH.into_iter().max_by_key(signs));
            for new in
                post.nicknames(&all, own.each_ref(), writer.filter(|_| file > 0 || !has_umpires))
            {
                nicknames.retain(|old| {
                    !(old.side == new.side && old.name.eq_ignore_ascii_case(&new.name))
                });
                nicknames.push(new);
            }
        }
        nicknames.truncate(MOST_NICKNAMES);
        if nicknames != standing.nicknames {
            learn(&nicknames, &mut all, &mut own);
            posts = read(&all);
        }

        let ends = |entry: &&skedaddle_files::Entry| {
            let is_end =
                |event: &Event| matches!(event, Event::HalfEnded { .. } | Event::TurnBegan { .. });
            entry.events.iter().any(is_end)
        };
        let since = record.entries().iter().rev().take_while(|entry| !ends(entry));
        let has_orders = { since }.any(|entry| !entry.umpire);
        let half = Half { side: truth.clock().side, turn: truth.clock().turn, has_orders };
        let mut parser = Parser::new(&all, own.each_ref(), record, standing, half);
        for (_, command) in &standing.pending.commands {
            if *command == Command::Order(Order::End) {
                parser.turn_over();
            }
        }
        if standing.pending.ends_half {
            parser.turn_over();
        }

        let mut posts: Vec<(usize, &OrdersFile)> = posts.iter().enumerate().collect();
        if has_umpires {
            let (file, post) = posts.remove(0);
            parser.take(file, post, Author::Umpire);
        }
        match posts[..] {
            [] => {}
            _ if posts.len() == desk.writers.len() => {
                let halves = posts.iter().zip(&desk.writers);
                parser.take_in_turn(halves.map(|(&file, &side)| (file, side, true)).collect());
            }
            [(file, post)] if has_umpires || post.has_prose => {
                parser.take(file, post, Author::Players);
            }
            [(file, post)] => parser.take(file, post, Author::Strict),
            _ => parser.take_halves(posts, has_umpires),
        }
        let mut batch = Batch { nicknames, ..parser.finish() };

        // What is left standing holds for the orders that were kept, too.
        let leading = batch.items.iter().take_while(|item| item.is_standing()).count();
        let scenario = truth.scenario();
        let is_cancelled = |&unit: &UnitId| {
            batch.items[..leading].iter().any(|item| item.command.cancels(unit, scenario))
        };
        let cancelled: Vec<UnitId> = scenario.units().filter(is_cancelled).collect();
        let kept = standing.pending.commands.iter().filter_map(|(typed, command)| {
            let command = without(command, &cancelled)?;
            Some(Item { origin: None, typed: typed.clone(), owner: None, command })
        });
        batch.items.splice(leading..leading, kept);
        batch
    }
}

/// Each side knows its own nicknames and the umpire's.
fn learn(nicknames: &[Nickname], all: &mut Names, own: &mut [Names; 2]) {
    all.learn(nicknames.iter());
    for (side, names) in Side::BOTH.into_iter().zip(own) {
        names.learn(nicknames.iter().filter(|nickname| nickname.side != Some(side.enemy())));
    }
}
