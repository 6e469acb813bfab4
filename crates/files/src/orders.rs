//! Orders as text, a line each. Records hold them in the same words.

use skedaddle_rules::{Order, Scenario};

use crate::{Problems, Source};

/// An order, and the line of its file that it is on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct OrderLine {
    /// Counted from 1.
    pub line: usize,
    /// The order.
    pub order: Order,
}

/// Reads an orders file in the strict form. Whether the orders are legal is for the game to say.
pub fn read_orders(source: &Source, scenario: &Scenario) -> Result<Vec<OrderLine>, Problems> {
    let mut orders = Vec::new();
    let mut problems = Vec::new();
    for (line, text) in (1..).zip(source.text().lines()) {
        let text = text.split('#').next().unwrap_or_default().trim();
        match Order::read(text, scenario) {
            _ if text.is_empty() => {}
            Ok(order) => orders.push(OrderLine { line, order }),
            Err(_) if problems.len() >= crate::Problem::MOST => break,
            Err(cause) => problems.push(source.problem(line, cause)),
        }
    }
    if problems.is_empty() { Ok(orders) } else { Err(Problems(problems)) }
}

/// An order as a line of an orders file.
pub fn write_order(order: &Order, scenario: &Scenario) -> String {
    order.write(scenario)
}
