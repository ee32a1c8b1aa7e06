//! An instance and its answer, as a judge's files hold them.

use std::io;

use super::Solved;
use crate::write::Printer;

impl Solved {
    pub fn print_input(&self, printer: &mut Printer) -> io::Result<()> {
        printer.counted(self.instance.iter().copied())
    }

    pub fn print_answer(&self, printer: &mut Printer) -> io::Result<()> {
        printer.line(self.answer.one_based())
    }

    /// The input, and the answer.
    pub fn texts(&self) -> [String; 2] {
        [Self::print_input, Self::print_answer].map(|print| {
            let mut bytes = Vec::new();
            Printer::fill(&mut bytes, |printer| print(self, printer))
                .expect("memory takes any write");
            String::from_utf8(bytes).expect("numbers are ASCII")
        })
    }
}
