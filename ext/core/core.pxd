# What every algorithm builds on. The .pxi file that implements a class says what it is for.
cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .kernel cimport CacheLine, CodeArray, Loops, Properties, RuleInfo


@cython.final
cdef class StopToken:
    cdef object callback
    cdef double deadline, next_call
    cdef int64_t credit     # The work that may be done before the next look at the clock...
    cdef int64_t mark       # ...when this much will have been done in all.
    cdef int64_t allowance  # The work, in all, past which it is stopped.
    cdef int64_t quota      # The same, for a step that its caller can cut into smaller ones.
    cdef double due         # The time at which such a step is cut short too.

    cdef int look(self) except -1 nogil
    cdef int call(self, bint late, bint over) except -1 with gil

    cdef inline int64_t done(self) noexcept nogil:
        return self.mark - self.credit

    cdef inline void set_quota(self, int64_t work) noexcept nogil:
        """Raise `Overrun` after this much more work."""
        self.quota = self.done() + work
        if work < self.credit:
            self.mark, self.credit = self.quota, work

    cdef inline int spend(self, int64_t work) except -1 nogil:
        """Account for work, in units of about a nanosecond. Raises to stop it."""
        self.credit -= work
        return self.look() if self.credit < 0 else 0


@cython.final
cdef class NativeRule:
    cdef int index
    cdef RuleInfo info


# For 4 pegs and 3 symbols, the code 2 0 2 1 is packed as these two words, low bits right:
#
#     pegs    01 10 00 10        a field for each peg; bulls are the zero fields of an XOR
#     slots   0011 0001 0001     a run of ones for each symbol, as long as its count; the symbols
#                                in common are the ones of an AND
#
# Larger games take more words of each kind.
@cython.final
cdef class Codes:
    cdef CodeArray array  # What the kernel reads.
    cdef Loops loops
    cdef Properties rule
    cdef readonly size_t count
    cdef readonly int pegs, symbols, replies
    cdef readonly double typical_split
    cdef size_t width, lanes, block_size  # The bytes of a vector, its bits, and a block's bytes.
    cdef vector[uint16_t] features  # [count][2 * pegs], as simd/kernel.h describes.
    cdef vector[uint64_t] packed
    # [bulls][common], where the slots are so many that it is quicker to score by the features.
    cdef vector[uint16_t] reply_of

    cdef int pack(self, const uint16_t* rows, int field_bits, const uint32_t* first_slot,
                  StopToken token) except -1 nogil
    cdef Py_ssize_t find(self, const uint16_t* symbols) noexcept nogil
    cdef int check(self, const uint32_t[::1] numbers) except -1
    cdef int score_into(self, uint32_t guess, const uint32_t* numbers, size_t count,
                        uint16_t* replies, StopToken token) except -1 nogil
    # Make a block of some codes, or of those that fall to it in code order.
    cdef int fill_block(self, vector[CacheLine]& blocks, size_t index, const uint32_t* numbers,
                        size_t count) except -1 nogil
    cdef int fill_in_order(self, vector[CacheLine]& blocks, size_t index) except -1 nogil

    cdef inline const uint16_t* row(self, size_t code) noexcept nogil:
        return self.array.features + code * 2 * self.pegs

    cdef inline uint8_t* block(self, vector[CacheLine]& blocks, size_t index) noexcept nogil:
        return <uint8_t*>blocks.data() + index * self.block_size


cdef struct Group:
    uint32_t start, count  # Its lanes, which are in code order.
    uint32_t first         # The guess in the first of them.


@cython.final
cdef class ByteLanes:
    cdef vector[uint32_t] guesses
    cdef vector[uint8_t] symbols  # [peg][stride]
    cdef size_t stride
    cdef vector[Group] groups
    cdef vector[uint16_t] slots   # [group][peg]

    cdef int lay_out(self, Codes codes, StopToken token) except -1 nogil


cdef enum:  # For `mark_redundant`.
    ALWAYS = -1
    NEVER = -2


@cython.final
cdef class Groups:
    cdef Codes codes
    cdef ByteLanes lanes
    cdef size_t count, stride
    cdef size_t blocks, words     # A bit for each group fills so many blocks, or words.
    cdef vector[uint8_t] has      # [slot][stride]: which groups have it.
    cdef vector[uint64_t] having  # [symbol][words]: the same, in bits.

    cdef int arrange(self, uint32_t* secrets, size_t size, StopToken token) except -1 nogil
    cdef void mark_redundant(self, const int* only_with, uint64_t* out) noexcept nogil


cdef struct Relabellings:
    # Those that map the guesses of a game onto themselves, and keep every reply.
    bint any        # Pegs may be reordered and symbols renamed. Never for a word list.
    bint repeats    # A guess may repeat a symbol.
    bint per_peg    # Each peg's symbols may be renamed apart from the others'.
    int zero        # With no leading zero, that symbol and the first peg stay; else -1.


cdef class NativeListing:
    cdef readonly Codes codes
    cdef readonly object secrets  # Their numbers, in the order that subsets should keep.
    cdef Relabellings relabellings
    cdef const int64_t[::1] weights  # [code]; None if the secrets are equally likely.
    cdef Groups groups             # Every guess is laid out in these; or if that is None...
    cdef vector[CacheLine] blocks  # ...in these, in code order.


cdef object to_array(const void* data, size_t count, dtype)
