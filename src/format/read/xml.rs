//! OpenSudoku's XML, in which each puzzle is the `data` attribute of a `game`.

use std::io::{self, BufRead, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::assemble::{Assembler, Draft};
use super::cells::Cells;
use super::input::{Input, MAX_RECORD, too_long};
use super::too_deep;
use crate::format::{ReadError, terminal_safe};

/// Reads up to the next puzzle, and says whether there may be more. `depth` counts the open elements.
pub(super) fn read(input: &mut Input<'_>, depth: &mut usize, assembler: &mut Assembler) -> Result<bool, ReadError> {
    // Each call starts a parser afresh, so the elements are matched here, by depth alone.
    let mut parser = quick_xml::Reader::from_reader(Bounded { input, allowance: 0, fault: None });
    parser.config_mut().check_end_names = false;
    parser.config_mut().allow_unmatched_ends = true;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        parser.get_mut().allowance = MAX_RECORD;
        let line = parser.get_mut().input.line();
        let element = match parser.read_event_into(&mut buffer) {
            Ok(Event::Start(element)) => {
                *depth += 1;
                too_deep(*depth).map_err(|error| error.on_line(line))?;
                element
            }
            Ok(Event::Empty(element)) => element,
            Ok(Event::End(_)) => {
                *depth = depth.saturating_sub(1);
                continue;
            }
            Ok(Event::Eof) if *depth > 0 => return Err(ReadError::malformed("the XML is cut short here").on_line(line)),
            Ok(Event::Eof) => return Ok(false),
            Ok(_) => continue,
            // Latin-1 in a name or a comment does no harm, but a game must not be lost without a word.
            Err(error @ quick_xml::Error::Encoding(_)) => {
                if memchr::memmem::find(&buffer, b"data=").is_some() {
                    assembler.fail(bad_xml(&error).on_line(line));
                }
                return Ok(true);
            }
            Err(error) => return Err(parser.get_mut().fault.take().unwrap_or_else(|| bad_xml(&error)).on_line(line)),
        };
        if element.local_name().into_inner().eq_ignore_ascii_case("game") {
            match draft(&element, line) {
                Ok(draft) => assembler.push(draft),
                Err(error) => assembler.fail(error.on_line(line)),
            }
            return Ok(true);
        }
    }
}

fn draft(game: &BytesStart<'_>, line: u64) -> Result<Draft, ReadError> {
    let attribute = |name: &str| -> Result<Option<String>, ReadError> {
        for attribute in game.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| bad_xml(&error))?;
            if attribute.key.into_inner().eq_ignore_ascii_case(name) {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| bad_xml(&error))?;
                return Ok(Some(value.into_owned()));
            }
        }
        Ok(None)
    };
    let data = attribute("data")?.ok_or_else(|| ReadError::malformed("this game has no data attribute"))?;
    Ok(Draft { label: attribute("note")?, ..Draft::new(Cells::of_field(&data, line, None), line) })
}

fn bad_xml(error: &impl std::fmt::Display) -> ReadError {
    ReadError::malformed(format!("bad XML: {}", terminal_safe(&error.to_string())))
}

/// The input as the parser wants it, but with a limit on the bytes in one event.
struct Bounded<'a, 'b> {
    input: &'a mut Input<'b>,
    allowance: usize,
    /// Why the parser was refused more bytes.
    fault: Option<ReadError>,
}

impl BufRead for Bounded<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let mut more = if self.allowance == 0 { Err(too_long("XML element")) } else { Ok(true) };
        while matches!(more, Ok(true)) && self.input.buffered().is_empty() {
            more = self.input.fill();
        }
        self.fault = more.err();
        if self.fault.is_some() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(self.input.buffered())
    }

    fn consume(&mut self, count: usize) {
        self.allowance = self.allowance.saturating_sub(count);
        self.input.consume(count);
    }
}

impl Read for Bounded<'_, '_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}
