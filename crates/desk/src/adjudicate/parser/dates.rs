//! Holding a post's headings against the game's clock, so that an old post is not played again.

use skedaddle_files::Week;

use super::{Parser, Reader};
use crate::adjudicate::batch::Origin;
use crate::prose::Heading;

impl Parser<'_> {
    pub(super) fn take_heading(&mut self, reader: &mut Reader, heading: Heading, origin: &Origin) {
        if let Some(week) = heading.week
            && let Some(earlier) = reader.week.replace(week).filter(|&earlier| earlier != week)
        {
            let cause = format!(
                "this is for week {week}, and the orders above for week {earlier}; give each in its own"
            );
            self.fault(reader, origin, cause);
        }
        if let Some(week) = heading.week {
            let (side, turn) = (self.writer(reader), self.truth().clock().turn);
            let is_past = |old: &&Week| old.side == side && old.number >= week && old.turn < turn;
            if let Some(old) = self.standing.weeks.iter().find(is_past) {
                let cause = format!(
                    "these orders are for week {week}, but week {} was played in turn {}; mend the heading if they are new",
                    old.number, old.turn
                );
                self.fault(reader, origin, cause);
            }
            self.batch.weeks.push(Week { side, number: week, turn });
        }
        if heading.is_revised
            && self.revisions.items().next().is_some()
            && self.writer(reader) == self.half.side
        {
            let cause = "this could take back all the orders above it; leave only those that stand";
            self.fault(reader, origin, cause.into());
        }
        if heading.gives_time() {
            reader.dated = Some((origin.line, heading));
            self.check_date(reader, false);
        }
    }

    /// Holds the last heading against the clock. Until it has an order that `acts`, it may be for
    /// the turn of a decision that is open, or for the turn that its side's half would begin.
    pub(super) fn check_date(&mut self, reader: &mut Reader, acts: bool) {
        let Some((line, heading)) = reader.dated else { return };
        let (truth, now) = (self.truth(), self.half.turn);
        let first = truth.scenario().calendar.first;
        let is_next =
            reader.owner().is_none() && reader.headed == Some(first) && self.half.side != first;
        let others =
            [truth.decision().map(|_| truth.clock().turn), is_next.then(|| now.saturating_add(1))];
        let fits = |turn| heading.misfit(turn, truth.scenario()).is_none();
        if let Some(cause) = heading.misfit(now, truth.scenario())
            && (acts || !others.into_iter().flatten().any(fits))
        {
            reader.dated = None;
            self.fault(reader, &reader.origin(line, self.writer(reader)), cause);
        }
    }
}
