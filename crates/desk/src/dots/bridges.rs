//! Which bridge a post means, and from which end it is burned.

use skedaddle_rules::UnitId;
use skedaddle_rules::dots::{Country, DotId, Order, Stretch};

use super::gazetteer::Gazetteer;
use crate::prose::syntax::Crossing;

impl Gazetteer {
    /// The orders that burn it, each with where the unit has to be for it. One that has a `march`
    /// stops on its way, once it is over, and then goes on. Another goes to the end that is nearer
    /// the way out, unless it is at the other.
    pub(super) fn bridge(
        &self,
        crossing: &Crossing,
        unit: UnitId,
        march: Option<&Order>,
    ) -> Result<Vec<(Order, Option<DotId>)>, String> {
        let (view, here) = (&self.view, self.view[unit].dot());
        let (route, forced) = match march {
            Some(Order::March { to, via, forced, .. }) => {
                (view.route(unit, *to, via).unwrap_or_default(), *forced)
            }
            _ => (Vec::new(), false),
        };
        let way = [&[here], &route[..]].concat();
        let mut ends = self.meant_bridge(crossing, unit, &way)?.ends;
        let home = view.ways_home();
        ends.sort_by_key(|end| {
            (std::cmp::Reverse(way.iter().rposition(|dot| dot == end)), home.at(*end))
        });
        let [stand, toward] = ends;
        let burn = (Order::Obstruct { unit, toward }, Some(stand));
        let Some(steps) = way.iter().rposition(|&dot| dot == stand) else {
            return Ok(vec![(Order::march(unit, stand), None), burn]);
        };
        let (before, after) = route.split_at(steps);
        let there = (!before.is_empty()).then(|| (view.march_along(unit, before, forced), None));
        let on = after.split_last().map(|(&to, via)| {
            let via =
                via.iter().copied().filter(|&dot| view.country()[dot].halt.is_none()).collect();
            (Order::March { unit, to, via, forced, together: false }, (steps > 0).then_some(stand))
        });
        Ok(there.into_iter().chain([burn]).chain(on).collect())
    }

    /// The one of that name, or else at that dot, or else that the unit crosses or comes to.
    fn meant_bridge(
        &self,
        crossing: &Crossing,
        unit: UnitId,
        way: &[DotId],
    ) -> Result<&Stretch, String> {
        let country = self.view.country();
        let among = |is_it: &dyn Fn(&Stretch) -> bool| -> Vec<&Stretch> {
            country.stretches.iter().filter(|own| own.has_bridge && is_it(own)).collect()
        };
        let key = |name: &str| {
            Country::key(&name.to_lowercase().replace("the ", "").replace("bridge", ""))
        };
        let mut found;
        if let Some(name) = crossing.at.as_ref().or(crossing.to.as_ref()) {
            let typed = key(&name.to_string());
            found = among(&|own| {
                country.roads[own.road].bridge.as_ref().is_some_and(|own| key(own) == typed)
            });
            if found.is_empty() {
                let at = self.dot(name, unit)?;
                found = among(&|own| {
                    own.ends.contains(&at) || country.roads[own.road].between.contains(&at)
                });
            }
        } else {
            found = among(&|own| own.ends.iter().all(|end| way.contains(end)));
            if found.is_empty() {
                found = among(&|own| own.ends.iter().any(|end| way.contains(end)));
            }
        }
        match found[..] {
            [only] => Ok(only),
            [] => Err("there is no bridge there".into()),
            _ => Err("there are several bridges there; name the one".into()),
        }
    }
}
