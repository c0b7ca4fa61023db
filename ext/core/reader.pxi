# Reading a code that is written just as keypeg writes it. Any other text is left to Python.


@cython.final
cdef class PlainReader:
    """Reads the codes of one space. It never changes, so threads share it.

    `index` has the number of each symbol. They are `spaced`, or else a character each, or a code
    has one peg. A list has its codes as `rows`, which `order` sorts; a board has none.
    """

    cdef dict index
    cdef int ascii[128]  # The same, of these characters; -1 for one that is no symbol.
    cdef int pegs, zero
    cdef bint spaced, repeats
    cdef const uint16_t[:, ::1] rows
    cdef const Py_ssize_t[::1] order

    def __init__(self, dict index not None, int pegs, bint spaced, bint repeats, int zero,
                 const uint16_t[:, ::1] rows not None, const Py_ssize_t[::1] order not None):
        if not 1 <= pegs == rows.shape[1] <= MAX_PEGS or rows.shape[0] != order.shape[0]:
            raise ValueError("no such codes")
        self.index, self.pegs, self.spaced = index, pegs, spaced
        self.repeats, self.zero, self.rows, self.order = repeats, zero, rows, order
        for point in range(128):
            self.ascii[point] = index.get(chr(point), -1)

    def read(self, text):
        """The code, or None."""
        cdef uint16_t code[MAX_PEGS]
        cdef int peg
        return tuple([code[peg] for peg in range(self.pegs)]) if self.parse(text, code) else None

    cdef bint parse(self, given, uint16_t* code) except -1:
        if not isinstance(given, str):
            return False
        cdef str text = PyUnicode_FromObject(given)
        cdef int peg, symbol
        cdef uint32_t point
        cdef bint joined = self.pegs > 1 and not self.spaced
        cdef object names = text
        if not joined:
            names = text.split(" ", self.pegs) if self.pegs > 1 else [text]
        if len(names) != self.pegs:
            return False
        for peg in range(self.pegs):
            point = <uint32_t>PyUnicode_ReadChar(text, peg) if joined else 128
            symbol = self.ascii[point] if point < 128 else self.index.get(names[peg], -1)
            if symbol < 0:
                return False
            code[peg] = symbol
        return self.is_listed(code) if self.order.shape[0] else self.is_on_board(code)

    cdef bint is_on_board(self, const uint16_t* code) noexcept:
        cdef int peg, earlier
        for peg in range(0 if self.repeats else self.pegs):
            for earlier in range(peg):
                if code[earlier] == code[peg]:
                    return False
        return code[0] != self.zero

    cdef bint is_listed(self, const uint16_t* code) noexcept:
        cdef size_t low = 0, high = self.order.shape[0], middle
        cdef const uint16_t* row
        cdef int peg
        while low < high:
            middle = (low + high) // 2
            row, peg = &self.rows[self.order[middle], 0], 0
            while peg < self.pegs and row[peg] == code[peg]:
                peg += 1
            if peg == self.pegs:
                return True
            if row[peg] < code[peg]:
                low = middle + 1
            else:
                high = middle
        return False
