//! An order in words, read by itself and not as part of a post.

use skedaddle_files::{Command, Record, Source, Standing};
use skedaddle_rules::{Position, Side, UnitId};

use crate::prose::{Context, Names, OrdersFile, Saying, Setting};

/// Reads one side's words, knowing only what that side does.
pub struct Clerk<'a> {
    names: Names,
    side: Side,
    standing: Standing,
    record: &'a Record,
}

impl<'a> Clerk<'a> {
    /// `view` is how the side's own `record` ends.
    pub fn new(view: Position, side: Side, standing: Standing, record: &'a Record) -> Self {
        let mut names = Names::new(view);
        names.learn(
            standing.nicknames.iter().filter(|nickname| nickname.side != Some(side.enemy())),
        );
        Self { names, side, standing, record }
    }

    /// The commands in some words. Those that name nobody are for the `units`.
    pub fn read(&self, text: &str, units: &[UnitId]) -> Result<Vec<Command>, String> {
        let Self { names, side, standing, record } = self;
        let view = names.view();
        let is_next = *side != view.clock().side && *side == view.scenario().calendar.first;
        let turn = view.clock().turn.saturating_add(is_next.into());
        let setting = Setting { names, writer: *side, turn, standing, record };
        let mut context = Context::for_units(units, view.scenario());
        let source = Source::new("the order", text);
        let post = OrdersFile::read(&source, names);
        let mut commands = Vec::new();
        for saying in post.lines.iter().flat_map(|line| post.sayings(line, names)) {
            match saying {
                Saying::Strict(order) => commands.push(Command::Order(order)),
                Saying::Orders { orders, .. } => {
                    context.begin_sentence();
                    for order in &orders {
                        commands.extend(
                            context
                                .understand(order, setting)?
                                .into_iter()
                                .map(|meant| meant.command),
                        );
                    }
                }
                Saying::Doubt(_, cause) | Saying::Fault(cause) => return Err(cause),
                _ => {}
            }
        }
        if commands.is_empty() {
            Err("this says nothing that a unit could do".into())
        } else {
            Ok(commands)
        }
    }
}
