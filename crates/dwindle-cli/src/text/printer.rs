//! Buffered printing of numbers.

use std::io::{self, BufWriter, Write};

/// Small enough to stay in the cache, and large enough that the system calls do not show.
const BUFFER: usize = 64 << 10;

/// A buffered writer that knows the judges' formats. Flush it, or errors go unseen.
pub struct Printer<'a>(BufWriter<&'a mut dyn Write>);

impl<'a> Printer<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        Self(BufWriter::with_capacity(BUFFER, sink))
    }

    pub fn number(&mut self, number: u64) -> io::Result<()> {
        self.0.write_all(itoa::Buffer::new().format(number).as_bytes())
    }

    /// The numbers on one line, with single spaces between them.
    pub fn line(&mut self, numbers: impl IntoIterator<Item: Into<u64>>) -> io::Result<()> {
        let mut numbers = numbers.into_iter();
        if let Some(first) = numbers.next() {
            self.number(first.into())?;
        }
        for number in numbers {
            self.0.write_all(b" ")?;
            self.number(number.into())?;
        }
        self.0.write_all(b"\n")
    }

    /// The form of an input: the count on one line, and the numbers on the next.
    pub fn counted(&mut self, numbers: impl ExactSizeIterator<Item: Into<u64>>) -> io::Result<()> {
        self.line([numbers.len() as u64])?;
        self.line(numbers)
    }
}

impl Write for Printer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
