//! The rows of a NumPy array of integers, read and written in place by many threads.
//!
//! Converting a million boards of `int64` in NumPy, on one thread, would take longer than solving them. As in NumPy's
//! own loops, the GIL is not held, so the caller must not change an array while a call works on it.

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// An array of shape (boards, cells) or (boards, rows, columns), with any strides, alignment and byte order.
pub struct Array {
    buffer: PyUntypedBuffer,
    /// How many runs of evenly spaced cells a board has, and the bytes from one to the next.
    runs: (usize, isize),
    /// How many cells a run has, and the bytes from one to the next.
    run: (usize, isize),
    is_signed: bool,
    is_swapped: bool,
}

/// Calls a method with the unsigned type that is as wide as the array's items.
macro_rules! by_width {
    ($array:ident.$method:ident($($argument:expr),*)) => {
        match $array.buffer.item_size() {
            1 => $array.$method::<u8>($($argument),*),
            2 => $array.$method::<u16>($($argument),*),
            4 => $array.$method::<u32>($($argument),*),
            _ => $array.$method::<u64>($($argument),*),
        }
    };
}

impl Array {
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let buffer = PyUntypedBuffer::get(object)?;
        let format = buffer.format().to_bytes();
        let is_integer = format.last().is_some_and(|code| b"bhilqnBHILQN".contains(code));
        let is_plain = is_integer && matches!(buffer.item_size(), 1 | 2 | 4 | 8) && buffer.suboffsets().is_none();
        let (runs, run) = match (buffer.shape(), buffer.strides()) {
            (&[_, cells], &[_, step]) if is_plain => ((1, 0), (cells, step)),
            (&[_, rows, columns], &[_, down, step]) if is_plain => match step.checked_mul(columns as isize) {
                Some(row) if row == down => ((1, 0), (rows * columns, step)),
                _ => ((rows, down), (columns, step)),
            },
            _ => return Err(PyValueError::new_err("expected an array of integers with 2 or 3 dimensions")),
        };
        let foreign: &[u8] = if cfg!(target_endian = "little") { b">!" } else { b"<" };
        let is_swapped = format.first().is_some_and(|order| foreign.contains(order));
        let is_signed = format.last().is_some_and(u8::is_ascii_lowercase);
        Ok(Self { buffer, runs, run, is_signed, is_swapped })
    }

    pub fn boards(&self) -> usize {
        self.buffer.shape()[0]
    }

    pub fn cells(&self) -> usize {
        self.runs.0 * self.run.0
    }

    /// Copies a board into `values`, or gives the place and the value of the first cell that no byte can hold.
    pub fn read(&self, board: usize, values: &mut Vec<u8>) -> Result<(), (usize, i128)> {
        values.resize(self.cells(), 0);
        by_width!(self.read_as(board, values))
    }

    fn read_as<T: Item>(&self, board: usize, values: &mut [u8]) -> Result<(), (usize, i128)> {
        let (start, (length, step)) = (self.start_of(board), self.run);
        let item = |offset: isize| {
            // SAFETY: each offset below is that of a cell of this board, by the buffer's own shape and strides.
            let item = unsafe { start.offset(offset).cast::<T>().read_unaligned() };
            if self.is_swapped { item.swapped() } else { item }
        };
        let mut all_bits = T::default();
        for (run, values) in values.chunks_mut(length.max(1)).enumerate() {
            let first = run as isize * self.runs.1;
            let mut copy = |step: isize| {
                for (cell, value) in values.iter_mut().enumerate() {
                    let item = item(first + cell as isize * step);
                    (*value, all_bits) = (item.into() as u8, all_bits | item);
                }
            };
            // With a constant step, the loop becomes vector instructions.
            if step == size_of::<T>() as isize { copy(size_of::<T>() as isize) } else { copy(step) }
        }
        // The highest bit of a byte may be its sign.
        if all_bits.into() <= i8::MAX as u64 {
            return Ok(());
        }
        let value = |cell: usize| {
            let bits: u64 = item((cell / length) as isize * self.runs.1 + (cell % length) as isize * step).into();
            let spare = 64 - 8 * size_of::<T>();
            if self.is_signed { i128::from((bits << spare) as i64 >> spare) } else { i128::from(bits) }
        };
        let mut cells = (0..values.len()).map(|cell| (cell, value(cell)));
        cells.find(|&(_, value)| u8::try_from(value).is_err()).map_or(Ok(()), Err)
    }

    fn start_of(&self, board: usize) -> *mut u8 {
        assert!(board < self.boards());
        self.buffer.buf_ptr().cast::<u8>().wrapping_offset(board as isize * self.buffer.strides()[0])
    }
}

/// A new array for the answers, which nothing else refers to yet. Each of its boards is written by one thread.
pub struct Output(Array);

impl Output {
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let array = Array::new(object)?;
        if array.buffer.readonly() || !array.buffer.is_c_contiguous() {
            return Err(PyValueError::new_err("the answers need a writable, contiguous array"));
        }
        Ok(Self(array))
    }

    pub fn cells(&self) -> usize {
        self.0.cells()
    }

    pub fn write(&self, board: usize, values: impl ExactSizeIterator<Item = u8>) {
        let array = &self.0;
        by_width!(array.write_as(board, values));
    }
}

impl Array {
    fn write_as<T: Item>(&self, board: usize, values: impl ExactSizeIterator<Item = u8>) {
        assert!(board < self.boards() && values.len() == self.cells());
        let start = self.buffer.buf_ptr().cast::<T>().wrapping_add(board * self.cells());
        for (cell, value) in values.enumerate() {
            let item = if self.is_swapped { T::from(value).swapped() } else { T::from(value) };
            // SAFETY: `Output` has checked that the buffer is writable and contiguous, and the cell is within it.
            unsafe { start.add(cell).write_unaligned(item) };
        }
    }
}

trait Item: Copy + Default + From<u8> + Into<u64> + std::ops::BitOr<Output = Self> {
    fn swapped(self) -> Self;
}

macro_rules! items {
    ($($Type:ty),*) => {$(
        impl Item for $Type {
            fn swapped(self) -> Self {
                self.swap_bytes()
            }
        }
    )*};
}

items!(u8, u16, u32, u64);
