//! A scene in the simpler form that can be read from afar.

use skedaddle_rules::Map;

use super::Scene;
use crate::drawing::centre;
use crate::marks::Counter;

impl Scene {
    /// Makes each stack one large counter, with its men in thousands and the start of a name: that
    /// of the selected unit, or else of the largest. One that `is_far` has fewer and larger letters.
    pub fn simplify(&mut self, map: &Map, is_far: bool) {
        let at_rest = |counter: &Counter| {
            (counter.at - centre(map, counter.hex)).length() < 30.0 && counter.opacity >= 1.0
        };
        self.figures.clear();
        let mut plain: Vec<Counter> = Vec::new();
        let mut counters = std::mem::take(&mut self.counters);
        // One on the move stays in front of those that it passes.
        counters.sort_by_key(|counter| (!at_rest(counter), counter.face.precedence()));
        for mut counter in counters.into_iter().rev() {
            let stack = plain.iter_mut().find(|top| top.hex == counter.hex && at_rest(top));
            if let Some(top) = stack.filter(|_| at_rest(&counter)) {
                top.face.take_in(&counter.face);
                continue;
            }
            if at_rest(&counter) && counter.scale < 1.0 {
                counter.at = centre(map, counter.hex);
            }
            counter.enlarge(is_far);
            plain.push(counter);
        }
        self.counters.extend(plain.into_iter().rev());
    }
}
