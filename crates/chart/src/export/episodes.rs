//! The moments of a game that are worth going to, and filming, one at a time.

use std::io::{self, Write};

use skedaddle_rules::Event;

use super::{Format, Reel};

/// A kind of moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Episode {
    Retreat,
    Skedaddle,
    Sailing,
}

impl Episode {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Retreat, Self::Skedaddle, Self::Sailing];

    /// What one is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Retreat => "retreat",
            Self::Skedaddle => "skedaddle",
            Self::Sailing => "sailing",
        }
    }

    fn of(event: &Event) -> Option<Self> {
        match event {
            Event::Retreated { .. } => Some(Self::Retreat),
            Event::Skedaddled { .. } => Some(Self::Skedaddle),
            Event::Sailed { .. } => Some(Self::Sailing),
            _ => None,
        }
    }
}

impl Reel<'_> {
    /// Each of a kind, as its order and its place among that order's events. A stack that splits
    /// makes one retreat.
    pub fn episodes(&self, kind: Episode) -> Vec<(usize, usize)> {
        let found = self.events.iter().enumerate().flat_map(|(order, events)| {
            let places =
                (0..events.len()).filter(move |&place| Episode::of(&events[place]) == Some(kind));
            places
                .take(if kind == Episode::Retreat { 1 } else { usize::MAX })
                .map(move |place| (order, place))
        });
        found.collect()
    }

    /// Writes one of them, counted from 0, cropped to the action. A retreat has its attack too.
    pub fn export_episode(
        &self,
        kind: Episode,
        number: usize,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let missing = || io::Error::other(format!("there is no such {}", kind.name()));
        if kind == Episode::Retreat {
            let orders = self.retreats().get(number).cloned().ok_or_else(missing)?;
            return self.export(orders, true, false, format, out, &|_| ());
        }
        let &(order, place) = self.episodes(kind).get(number).ok_or_else(missing)?;
        Self::export_events(
            &(self.position)(order),
            &self.events[order][place..=place],
            format,
            out,
        )
    }
}
