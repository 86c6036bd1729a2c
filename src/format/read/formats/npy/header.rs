//! What an array's header says: the type of its items, their order, and its shape.

use crate::Layout;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::read::cells::FEWEST_CELLS;
use crate::format::read::formats::json::literal;
use crate::format::read::input::{Input, MAX_RECORD, too_long};
use crate::text::quoted;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) struct Header {
    pub item: Item,
    /// The bytes in an item.
    pub size: usize,
    is_big_endian: bool,
    pub is_fortran: bool,
    pub boards: usize,
    /// The items in a board, and in each of its rows if they are an axis of their own.
    pub items: usize,
    pub row: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Item {
    Signed,
    Unsigned,
    Float,
    /// A whole board in a string, with so many bytes for each character.
    Text {
        unit: usize,
    },
}

impl Header {
    pub(super) fn take(input: &mut Input<'_>, stated_side: Option<usize>) -> Result<Self, ReadError> {
        let damaged =
            || ReadError::malformed("the header of this NumPy array is damaged, or other data follows the array");
        // The version's two bytes are followed by the length, in two bytes or from version 2 in four.
        let (start, length) = match *input.ahead(MAGIC.len() + 6)?.strip_prefix(MAGIC).ok_or_else(damaged)? {
            [1, _, a, b, _, _] => (MAGIC.len() + 4, u16::from_le_bytes([a, b]).into()),
            [2 | 3, _, a, b, c, d] => (MAGIC.len() + 6, u32::from_le_bytes([a, b, c, d]) as usize),
            _ => return Err(damaged()),
        };
        if length > MAX_RECORD {
            return Err(too_long("NumPy header"));
        }
        let text = input.ahead(start + length)?.get(start..start + length).ok_or_else(damaged)?;
        let text = String::from_utf8_lossy(text).into_owned();
        input.consume_lines(start + length, 0);

        let dictionary = literal::parse(&text).map_err(|_| damaged())?;
        let value = |name: &str| dictionary.member(name).ok_or_else(damaged);
        let (descr, shape) = (value("descr")?.contents(), value("shape")?);
        let axes = shape.items().unwrap_or(std::slice::from_ref(shape)).iter();
        let axes = axes.map(|axis| axis.text.trim_end_matches('L').parse().map_err(|_| damaged()));
        let axes: Vec<usize> = axes.collect::<Result<_, _>>()?;

        let unsupported = |message: String| ReadError::new(ReadErrorKind::UnsupportedFormat, message);
        let (item, size) = item_type(descr).ok_or_else(|| {
            unsupported(format!(
                "this array has the type {}: expected integers, 32- or 64-bit floats, or strings",
                quoted(descr)
            ))
        })?;
        let (boards, items, row) = boards(&axes, item, stated_side).ok_or_else(|| {
            let shape = quoted(&format!("{axes:?}").replace('[', "(").replace(']', ")"));
            unsupported(format!("this array has the shape {shape}: expected such as (n, 81) or (n, 9, 9)"))
        })?;
        let is_fortran = value("fortran_order")?.text == "True" && items > 1;
        Ok(Self { item, size, is_big_endian: descr.starts_with('>'), is_fortran, boards, items, row })
    }

    pub(super) fn board_length(&self) -> usize {
        self.items * self.size
    }

    /// Where an item of a board is: within that board, or in Fortran's order within the array.
    pub(super) fn place(&self, board: usize, item: usize) -> usize {
        if !self.is_fortran {
            return item;
        }
        board + self.boards * (item / self.row + item % self.row * (self.items / self.row))
    }

    pub(super) fn unsigned(&self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) }
    }

    pub(super) fn number(&self, bytes: &[u8]) -> f64 {
        let (bits, unused) = (self.unsigned(bytes), 64 - 8 * self.size);
        match self.item {
            Item::Signed => ((bits << unused) as i64 >> unused) as f64,
            Item::Float if self.size == 4 => f32::from_bits(bits as u32).into(),
            Item::Float => f64::from_bits(bits),
            Item::Unsigned | Item::Text { .. } => bits as f64,
        }
    }
}

/// The item and its size that such as `<i8` names.
fn item_type(descr: &str) -> Option<(Item, usize)> {
    let (kind, count) = descr.trim_start_matches(['<', '>', '|', '=']).split_at_checked(1)?;
    match (kind, usize::from(count.parse::<u16>().ok()?)) {
        ("i", size @ (1 | 2 | 4 | 8)) => Some((Item::Signed, size)),
        ("u", size @ (1 | 2 | 4 | 8)) => Some((Item::Unsigned, size)),
        ("f", size @ (4 | 8)) => Some((Item::Float, size)),
        ("S", count @ 1..) => Some((Item::Text { unit: 1 }, count)),
        ("U", count @ 1..) => Some((Item::Text { unit: 4 }, 4 * count)),
        _ => None,
    }
}

/// The boards of an array with these axes, the items in each, and the items along its last axis.
fn boards(axes: &[usize], item: Item, stated_side: Option<usize>) -> Option<(usize, usize, usize)> {
    let is_side = |side: usize| {
        stated_side.map_or((FEWEST_CELLS.isqrt()..=Layout::MAX_SIDE).contains(&side), |stated| stated == side)
    };
    let is_board = |cells: usize| cells.isqrt().pow(2) == cells && is_side(cells.isqrt());
    // Networks take boards with an axis for their one channel.
    let axes = Vec::from_iter(axes.iter().copied().filter(|&axis| axis != 1));
    match (item, &axes[..]) {
        (Item::Text { .. }, []) => Some((1, 1, 1)),
        (Item::Text { .. }, &[count]) => Some((count, 1, 1)),
        (Item::Text { .. }, _) => None,
        (_, &[cells]) if is_board(cells) => Some((1, cells, cells)),
        (_, &[rows, side]) if rows == side && is_side(side) => Some((1, side * side, side)),
        (_, &[count, cells]) if is_board(cells) => Some((count, cells, cells)),
        (_, &[count, rows, side]) if rows == side && is_side(side) => Some((count, side * side, side)),
        _ => None,
    }
}
