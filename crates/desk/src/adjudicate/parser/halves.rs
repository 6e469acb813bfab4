//! Several files in one run: whose each is, and in what order they are taken.

use skedaddle_rules::Side;

use super::{Author, Parser};
use crate::adjudicate::batch::Fault;
use crate::prose::OrdersFile;
use skedaddle_files::Problem;

/// A file, with its place in the list.
type File<'a> = (usize, &'a OrdersFile<'a>);

const WHOSE: &str = "nothing says whose orders these are; head them `Union orders:` or `Confederate orders:`, with one file for each side";

impl Parser<'_> {
    /// Each side's file is its half.
    pub(super) fn take_halves(&mut self, mut files: Vec<File>, has_umpires: bool) {
        // A file of results can only be the umpire's once each side has its own.
        if !has_umpires && files.iter().filter(|(_, post)| !post.only_rules).count() >= 2 {
            for (file, post) in files.extract_if(.., |(_, post)| post.only_rules) {
                self.take(file, post, Author::Umpire);
            }
        }
        let halves = match self.share_out(&files) {
            Ok(halves) => halves,
            Err(((file, post), cause)) => {
                let problem = Problem::with_file(post.source.name(), cause);
                self.batch.faults.push(Fault::private(file, problem));
                return self.batch.items.clear();
            }
        };
        let halves = halves.into_iter().zip(Side::BOTH);
        self.take_in_turn(
            halves.map(|((file, is_signed), side)| (file, side, is_signed)).collect(),
        );
    }

    /// Each file has its side, and whether that is sure.
    pub(super) fn take_in_turn(&mut self, mut halves: Vec<(File, Side, bool)>) {
        halves.sort_by_key(|&(_, side, _)| side != self.half.side);
        for ((file, post), side, is_signed) in halves {
            self.take(file, post, Author::Side { side, is_signed });
        }
        self.batch.items.sort_by_key(|item| !item.is_standing());
    }

    /// Each side's file, and whether anything in it says so.
    fn share_out<'f>(
        &self,
        files: &[File<'f>],
    ) -> Result<[(File<'f>, bool); 2], (File<'f>, String)> {
        // A heading outweighs any names.
        let signs = |(_, post): &File| {
            Side::BOTH.map(|side| match post.headed {
                Some(headed) => usize::from(headed == side) * (usize::MAX / 4),
                None => post.signs(self.names[side as usize], side),
            })
        };
        let signs: Vec<[usize; 2]> = files.iter().map(signs).collect();
        for side in Side::BOTH {
            let is_only = |&(_, own): &(&File, &[usize; 2])| {
                own[side as usize] > 0 && own[side.enemy() as usize] == 0
            };
            let mut own = files.iter().zip(&signs).filter(is_only).map(|(&file, _)| file);
            if let (Some((_, earlier)), Some(later)) = (own.next(), own.next()) {
                let name = earlier.source.name();
                let twice =
                    format!("this and {name} both hold {side} orders; give one file for each side");
                return Err((later, twice));
            }
        }
        let (&[a, b], &[of_a, of_b]) = (files, &signs[..]) else {
            let cause = "give one file for each side, and your own after --umpire";
            return Err((files[files.len() - 1], cause.into()));
        };

        let fit = |[union, confederate]: [usize; 2]| {
            (union.min(1) + confederate.min(1), union + confederate)
        };
        let [straight, crossed] = [[of_a[0], of_b[1]], [of_b[0], of_a[1]]];
        let has_rulings = a.1.only_rules || b.1.only_rules;
        if fit(straight) == fit(crossed) && !(a.1.is_blank && b.1.is_blank) && !has_rulings {
            return Err((if a.1.is_blank { b } else { a }, WHOSE.into()));
        }
        let (files, signs) =
            if fit(straight) >= fit(crossed) { ([a, b], straight) } else { ([b, a], crossed) };
        Ok([0, 1].map(|side| (files[side], signs[side] > 0)))
    }
}
