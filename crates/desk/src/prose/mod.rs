//! Orders as players post them. A `post` is taken line by line, a line becomes `words`, the
//! `grammar` makes those into sentences, and `meaning` looks up their `names`. A line in the strict
//! form is read as that first.
//!
//! Every word is obeyed, or refused, or comes back as a [`Saying`] for the report to show.

mod grammar;
mod meaning;
mod names;
mod post;
pub(crate) mod remark;
pub(crate) mod syntax;
mod vocabulary;
mod words;

pub(crate) use meaning::{Context, HOW_LONG, Meant, Setting};
pub(crate) use names::{Breadth, Names};
pub(crate) use post::{Heading, Line, MOST_NICKNAMES, OrdersFile, Saying};
pub(crate) use syntax::Sentence;
