//! NumPy's `.npy` arrays, with a board in each row or plane. They have no lines, so a board's number stands for one.

mod header;

use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::read::cells::Cells;
use crate::format::read::doubts::one_hot;
use crate::format::read::entry::{Entry, Form, Written};
use crate::format::read::found::{Format, Found};
use crate::format::read::input::{Input, MAX_RECORD};
use crate::format::read::plain::CELLS;
use crate::format::read::word::Word;
use header::{Header, Item, MAGIC};

#[derive(Default)]
pub(super) struct Npy {
    /// The array that is being read, and how many of its boards have been.
    array: Option<(Header, usize)>,
    /// The boards of all arrays so far. `numpy.save` can write several to one file.
    count: u64,
}

impl Format for Npy {
    fn claims(&mut self, input: &mut Input<'_>, _: &Found) -> Result<Option<&'static str>, ReadError> {
        Ok(input.head()?.starts_with(MAGIC).then_some("a NumPy array: it starts with that format's mark"))
    }

    fn continues(&mut self, input: &mut Input<'_>, _: &Found) -> Result<bool, ReadError> {
        Ok(self.array.is_some() || !input.ahead(1)?.is_empty())
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        let Some((header, index)) = &mut self.array else {
            let header = Header::take(input, found.settings.side())?;
            if is_one_hot(&header, input)? {
                return Err(one_hot());
            }
            self.array = (header.boards > 0).then_some((header, 0));
            return Ok(());
        };
        self.count += 1;
        // In Fortran's order each board is spread over the whole array.
        let length = header.board_length().saturating_mul(if header.is_fortran { header.boards } else { 1 });
        if length > MAX_RECORD {
            let message =
                "this array is in Fortran's order and over the limit of 1 MiB: save numpy.ascontiguousarray of it";
            return Err(ReadError::new(ReadErrorKind::TooLarge, message));
        }
        let bytes = input.ahead(length)?;
        if bytes.len() < length {
            let message =
                format!("the array is cut short: it has {index} whole boards, where its header says {}", header.boards);
            return Err(ReadError::malformed(message).on_line(self.count));
        }
        let puzzle = puzzle(header, *index, bytes, self.count);
        let text = as_line(&puzzle);
        found.push(Entry::new(Form::Element, puzzle, self.count, text));

        *index += 1;
        let is_last = *index == header.boards;
        if is_last || !header.is_fortran {
            input.consume_lines(length, 0);
        }
        self.array.take_if(|_| is_last);
        Ok(())
    }
}

/// The cells of the board with this index. `bytes` are that board's, or in Fortran's order the whole array's.
fn puzzle(header: &Header, index: usize, bytes: &[u8], line: u64) -> Written {
    let item = |place: usize| &bytes[header.place(index, place) * header.size..][..header.size];
    if let Item::Text { unit } = header.item {
        let characters = item(0).chunks(unit).map(|bytes| header.unsigned(bytes) as u32).take_while(|&code| code != 0);
        let text: String = characters.map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        return Written::Text(text, None);
    }
    Written::Cells(Cells::separate((0..header.items).map(|place| match header.number(item(place)) {
        number if f64::from(number as u8) == number && number < 10.0 => Word::symbol(b'0' + number as u8, line, None),
        number => Word::new(&number.to_string(), line, None),
    })))
}

/// Whether the array is a cube of zeros and ones, or starts with one.
fn is_one_hot(header: &Header, input: &mut Input<'_>) -> Result<bool, ReadError> {
    let is_cube = header.row > 3 && header.boards == header.row && header.items == header.row * header.row;
    let side = (4..=16_usize).find(|side| side.pow(3) == header.items && header.row == header.items);
    let length = header.board_length() * if is_cube { header.boards } else { usize::from(side.is_some()) };
    let numbers = Vec::from_iter(input.ahead(length)?.chunks_exact(header.size).map(|item| header.number(item)));
    Ok(numbers.iter().all(|number| [0.0, 1.0].contains(number)) && numbers.iter().sum::<f64>() > 1.0)
}

fn as_line(puzzle: &Written) -> String {
    match puzzle {
        Written::Cells(Cells::Words { words, .. }) => {
            let is_compact = words.len() == CELLS && words.iter().all(|word| word.as_symbol().is_some());
            Vec::from_iter(words.iter().map(Word::text)).join(if is_compact { "" } else { " " }) + "\n"
        }
        Written::Text(text, _) => format!("{text}\n"),
        _ => String::new(),
    }
}
