//! Results as JSON.

use serde_json::{Map, Value, json};

use crate::Results;

use crate::measure::MEASURES;
use crate::results::Part;
use crate::statistics::wilson;

impl Results {
    /// What `sim --json` prints, or for a sweep an object with one of those for each variant.
    pub fn to_json(&self) -> Value {
        let mut json = if self.stored.setup.varied.is_empty() {
            variant(self.first())
        } else {
            let mut plain_parts = self.plain_parts();
            let compared = self.parts().enumerate().map(|(place, part)| {
                let values = part.setup.varied.iter().zip(&part.label.values);
                let mut json = variant(part);
                json["values"] = values
                    .map(|(vary, value)| (vary.key.clone(), json!(value)))
                    .collect::<Map<_, _>>()
                    .into();
                json["differences"] = json!((place > 0).then(|| differences(part)));
                if let Some(plain) = plain_parts.next() {
                    json["plain"] = variant(plain);
                    json["plain"]["differences"] = json!((place > 0).then(|| differences(plain)));
                    json["disagrees"] = part.disagrees_with(&plain).into();
                }
                json
            });
            json!({ "games": self.games(), "fitted": self.stored.setup.fitted, "variants": compared.collect::<Vec<_>>() })
        };
        json["complete"] = (self.games() == self.games_wanted()).into();
        json
    }
}

fn variant(part @ Part { scenario, theatre, findings, .. }: Part) -> Value {
    let by_result = |[union, confederate, draw]: [Value; 3]| json!({ "union": union, "confederate": confederate, "draw": draw });
    let mut json = json!({
        "games": findings.games,
        "orders": findings.orders,
        "digest": format!("{:016x}", findings.digest),
        "withdrawing": scenario.withdrawing,
        "par": scenario.par(),
        "wins": by_result(findings.wins.map(Value::from)),
        "win_intervals": by_result(findings.wins.map(|count| json!(wilson(count, findings.games)))),
        "forfeits": { "union": findings.forfeits[0], "confederate": findings.forfeits[1] },
    });
    for (measure, spread) in MEASURES.iter().zip(&findings.spreads) {
        json[measure.key] =
            json!((spread.moments.count > 0).then(|| measure.json(spread.moments.mean())));
    }
    let quartiles = findings.measures().map(|(measure, spread)| {
        (measure.key.into(), json!(spread.quartiles().map(|value| measure.json(value))))
    });
    json["quartiles"] = quartiles.collect::<Map<_, _>>().into();
    let incidents = part.incidents().map(|(incident, key, _)| {
        (key.into(), json!({ "total": findings.traces.incidents.get(incident), "games": findings.games_with.get(incident) }))
    });
    json["incidents"] = incidents.collect::<Map<_, _>>().into();
    let sites = findings.traffic(scenario, theatre).into_iter().map(|traffic| {
        json!({ "name": traffic.name, "kind": traffic.kind.to_string(), "hex": traffic.hex, "men": traffic.men, "busy": traffic.busy })
    });
    json["sites"] = sites.collect();
    if let Some((theatre, prints)) = theatre.zip(findings.traces.footprints.as_ref()) {
        let name = |dot: skedaddle_rules::dots::DotId| &theatre.country[dot].name;
        let roads = theatre.country.roads.iter().zip(prints.road_traffic(theatre)).enumerate();
        let roads = roads.map(|(place, (road, men))| {
            json!({ "between": road.between.map(name), "men": findings.a_game(men), "games": prints.roads.get(place) })
        });
        let fields = prints
            .battles
            .iter()
            .map(|(dot, count)| json!({ "at": name(dot), "battles": findings.a_game(count) }));
        let counts =
            findings.battles.iter().map(|(battles, games)| (battles.to_string(), games.into()));
        json["battles"] = findings.a_game(prints.battles()).into();
        json["games_by_battles"] = counts.collect::<Map<_, _>>().into();
        json["fields"] = fields.collect();
        json["roads"] = roads.collect();
    }
    json["seeds"] = findings
        .examples()
        .map(|(name, _, seed)| (name.into(), seed.into()))
        .collect::<Map<_, _>>()
        .into();
    json
}

fn differences(part: Part) -> Map<String, Value> {
    let differences =
        MEASURES.iter().zip(&part.findings.differences).filter(|(_, moments)| moments.count > 0);
    let described = differences.map(|(measure, moments)| {
        let interval = moments.margin().map(|margin| [-margin, margin].map(|margin| measure.json(moments.mean() + margin)));
        (measure.key.into(), json!({ "mean": measure.json(moments.mean()), "interval": interval, "noise": moments.is_noise() }))
    });
    described.collect()
}
