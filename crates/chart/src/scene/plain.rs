//! A scene in the simpler form that can be read from afar.

use skedaddle_rules::Map;

use super::Scene;
use crate::drawing::centre;
use crate::marks::Counter;

impl Scene {
    /// Makes each stack one large counter, with the start of a name and its men in thousands.
    pub fn simplify(&mut self, map: &Map) {
        let at_rest = |counter: &Counter| {
            (counter.at - centre(map, counter.hex)).length() < 30.0 && counter.opacity >= 1.0
        };
        let mut plain: Vec<Counter> = Vec::new();
        // The counter in front, which is the selected one, stands for its stack.
        for mut counter in std::mem::take(&mut self.counters).into_iter().rev() {
            let stack = plain.iter_mut().find(|top| top.hex == counter.hex && at_rest(top));
            if let Some(top) = stack.filter(|_| at_rest(&counter)) {
                top.face.take_in(&counter.face);
                continue;
            }
            if at_rest(&counter) && counter.scale < 1.0 {
                counter.at = centre(map, counter.hex);
            }
            counter.scale = 1.12;
            counter.face.simplify();
            plain.push(counter);
        }
        self.counters.extend(plain.into_iter().rev());
    }
}
