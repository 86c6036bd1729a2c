//! OpenSudoku's XML, in which each puzzle is the `data` attribute of a `game`.

use std::io::{self, BufRead, Read};

use quick_xml::XmlVersion;
use quick_xml::errors::IllFormedError;
use quick_xml::escape::EscapeError;
use quick_xml::events::{BytesStart, Event};

use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::read::entry::{Entry, Field, Form, Frame, Written};
use crate::format::read::found::{Format, Found};
use crate::format::read::input::{Input, MAX_RECORD, check_depth, too_long};
use crate::format::read::names::Role;
use crate::text::{quoted, terminal_safe};

#[derive(Default)]
pub(super) struct Xml {
    /// Whether a document has begun, and its root has not ended.
    is_within: bool,
    /// The names of the elements that are open.
    open: Vec<String>,
    /// The game that is open, which an element inside it may add to, and its depth.
    game: Option<(Result<Entry, ReadError>, usize)>,
    has_games: bool,
}

impl Format for Xml {
    fn claims(&mut self, input: &mut Input<'_>, found: &Found) -> Result<Option<&'static str>, ReadError> {
        let head = input.head()?.trim_ascii_start();
        let is_xml = head.starts_with(b"<?xml") || head.starts_with(b"<opensudoku");
        // Only comments may follow a document, and any other text may start with one.
        let is_comment = head.starts_with(b"<!--") && (self.has_games || !found.has_started);
        Ok((is_xml || is_comment).then_some("XML: it starts with a declaration, a comment or <opensudoku>"))
    }

    fn continues(&mut self, _: &mut Input<'_>, _: &Found) -> Result<bool, ReadError> {
        Ok(self.is_within)
    }

    /// Reads up to the end of the next game.
    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        // Each call starts a parser afresh, so the tags are matched here.
        let mut parser = quick_xml::Reader::from_reader(Bounded { input, allowance: 0, fault: None });
        parser.config_mut().check_end_names = false;
        parser.config_mut().allow_unmatched_ends = true;
        let mut buffer = Vec::new();
        self.is_within = true;
        loop {
            buffer.clear();
            parser.get_mut().allowance = MAX_RECORD;
            let line = parser.get_mut().input.line();
            let is_done = match parser.read_event_into(&mut buffer) {
                Ok(event) => self.event(event, line, found),
                // The parser takes only UTF-8, and a name in some other encoding does no harm.
                Err(quick_xml::Error::Encoding(_)) => {
                    let text = String::from_utf8_lossy(&buffer);
                    let event =
                        quick_xml::Reader::from_str(&text).read_event().map_err(|error| bad_xml(&reason(&error)));
                    event.and_then(|event| self.event(event, line, found)).map(|_| true)
                }
                Err(error) => Err(parser.get_mut().fault.take().unwrap_or_else(|| bad_xml(&reason(&error)))),
            };
            if is_done.map_err(|error| error.on_line(line))? {
                return Ok(());
            }
        }
    }
}

impl Xml {
    /// Says whether the event ends a game or the document.
    fn event(&mut self, event: Event<'_>, line: u64, found: &mut Found) -> Result<bool, ReadError> {
        match event {
            Event::Start(element) => self.start(&element, line).map(|()| false),
            Event::Empty(element) => {
                self.start(&element, line).and_then(|()| self.end(element.name().into_inner(), found))
            }
            Event::End(element) => self.end(element.name().into_inner(), found),
            Event::Eof if !self.open.is_empty() => Err(ReadError::malformed("the XML is cut short here")),
            Event::Eof => {
                self.is_within = false;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn start(&mut self, element: &BytesStart<'_>, line: u64) -> Result<(), ReadError> {
        let name = element.local_name().into_inner();
        let is_rule = Role::of(name) == Role::Rule;
        match &mut self.game {
            Some(_) if is_game(name) => return Err(bad_xml(&"a game starts inside another")),
            None if is_game(name) => {
                self.game = Some((entry(element, line).map_err(|error| error.on_line(line)), self.open.len()));
            }
            Some((Ok(game), _)) if is_rule => game.original.fields.push(Field::new(name, Role::Rule, "[…]")),
            None if is_rule => {
                return Err(ReadError::malformed(format!("{} seems to state a rule that is not read", quoted(name))));
            }
            _ => {}
        }
        self.open.push(element.name().into_inner().to_owned());
        check_depth(self.open.len())
    }

    /// Closes an element, and says whether that ends a game or the document.
    fn end(&mut self, name: &str, found: &mut Found) -> Result<bool, ReadError> {
        if self.open.pop().is_none_or(|open| open != name) {
            return Err(bad_xml(&format!("{} is closed here, but is not the element that is open", quoted(name))));
        }
        let game = self.game.take_if(|(_, depth)| *depth == self.open.len());
        let ends_game = game.is_some();
        match game {
            Some((Ok(entry), _)) => found.push(entry),
            Some((Err(error), _)) => found.fail(error),
            None => {}
        }
        self.has_games |= ends_game;
        // Games with no root round them go on to the end of the input.
        self.is_within = !self.open.is_empty() || ends_game;
        if !self.is_within && !self.has_games {
            let message = format!(
                "no puzzle found: the XML element {} has no <game data=\"…\"/>, and only OpenSudoku's XML is read",
                quoted(name)
            );
            return Err(ReadError::new(ReadErrorKind::Empty, message));
        }
        Ok(ends_game || !self.is_within)
    }
}

fn is_game(name: &str) -> bool {
    name.eq_ignore_ascii_case("game")
}

fn entry(game: &BytesStart<'_>, line: u64) -> Result<Entry, ReadError> {
    let (mut data, mut title, mut fields) = (None, None, Vec::new());
    for attribute in game.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| bad_xml(&reason(&error.into())))?;
        let name = attribute.key.into_inner();
        let value = || attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| bad_xml(&reason(&error)));
        if name.eq_ignore_ascii_case("data") && data.replace(value()?.into_owned()).is_some() {
            return Err(bad_xml(&"this game has two data attributes"));
        } else if name.eq_ignore_ascii_case("note") {
            title = Some(value()?.into_owned());
        } else if !name.eq_ignore_ascii_case("data") {
            // The note is the label.
            let role = Some(Role::of(name)).filter(|&role| role != Role::Label).unwrap_or(Role::Fact);
            fields.push(Field::new(name, role, &value()?));
        }
    }
    let data = data.ok_or_else(|| ReadError::malformed("this game has no data attribute"))?;
    let mut entry = Entry::new(Form::Element, Written::Text(data, None), line, format!("<{}/>\n", &**game));
    entry.original.frame = Frame { heading: Some("<opensudoku>\n".into()), closing: "</opensudoku>\n" };
    entry.original.fields = fields;
    Ok(Entry { title, ..entry })
}

fn bad_xml(error: &impl std::fmt::Display) -> ReadError {
    ReadError::malformed(format!("bad XML: {}", terminal_safe(&error.to_string())))
}

/// What is wrong. The parser's own error says only "ill-formed XML", and leaves the rest to its cause.
fn reason(error: &quick_xml::Error) -> String {
    use quick_xml::Error::{Escape, IllFormed};
    match error {
        Escape(EscapeError::UnrecognizedEntity(_, name)) => {
            let entity = quoted(&format!("&{name};"));
            format!("{entity} is no entity of XML: write the character itself, or its number as in &#160;")
        }
        Escape(EscapeError::UnterminatedEntity(_)) | IllFormed(IllFormedError::UnclosedReference) => {
            "an & has no ; after it: write &amp; for the character itself".to_owned()
        }
        _ => {
            let text = std::error::Error::source(error).map_or_else(|| error.to_string(), ToString::to_string);
            // The parser counts bytes from the start of the element, which is no place that a person could find.
            let has_offset = |(place, _): &(&str, &str)| place.ends_with(|c: char| c.is_ascii_digit());
            text.split_once(": ").filter(has_offset).map_or(text.as_str(), |(_, reason)| reason).to_owned()
        }
    }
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
        while matches!(more, Ok(true)) && matches!(self.input.buffered(), b"" | b"\r") {
            more = self.input.fill();
        }
        self.fault = more.err();
        if self.fault.is_some() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        // A last CR waits for the LF that may follow it, or the parser would see that only in some pieces of a file.
        Ok(match self.input.buffered() {
            [rest @ .., b'\r'] if !rest.is_empty() => rest,
            all => all,
        })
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
