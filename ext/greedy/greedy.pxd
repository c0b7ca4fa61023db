cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from .core cimport Codes, StopToken
from .kernel cimport WIDE_PENALTIES, Penalties
from .search cimport Chooser, Splitter


cdef enum Strategy:
    KNUTH
    SORTED_MINIMAX
    EXPECTED_SIZE
    ENTROPY
    MOST_PARTS
    SIMPLE
    PART_COST


@cython.final
cdef class SizeCosts:
    cdef size_t largest
    cdef vector[double] floats   # [size], and nothing for an empty part.
    cdef vector[int64_t] wholes  # The same, exactly; empty unless they are whole numbers.

    cdef int64_t rough(self, const uint32_t* sizes, size_t stride, size_t count) noexcept nogil
    cdef double estimate(self, const uint32_t* sizes, size_t stride, size_t count) noexcept nogil
    cdef double largest_sum(self, int64_t rough) noexcept nogil


@cython.final
cdef class Envelope:
    cdef SizeCosts costs
    cdef vector[uint32_t] corners  # The sizes at which it bends, and its two ends.
    cdef double gain  # No part costs less than minus this for each candidate.

    cdef int start(self, uint32_t size) except -1 nogil
    cdef int extend(self, uint32_t last) except -1 nogil
    cdef size_t edge(self, size_t size, size_t parts, size_t near) noexcept nogil
    cdef double least(self, size_t size, size_t parts, size_t* near) noexcept nogil


cdef struct Line:
    bint fitted
    double slope, at_zero
    double total  # Of any partition, with a part for each reply.
    double least  # A bound on any partition, which may be above `total`.
    double gain   # The most that the parts of negative cost can make up.


cdef struct Scale:
    double slope, at_zero, total  # Of a line.
    double factor


@cython.final
cdef class SumBounds:
    cdef SizeCosts costs
    cdef size_t replies, candidates
    cdef vector[vector[int64_t]] listed  # [candidates]: the costs of their partitions, ascending.
    cdef Envelope envelope, nonempty
    cdef Line line
    cdef vector[Line] lines  # [candidates]
    cdef vector[double] cheapest  # [size]: the least sum of any parts that add up to it.
    cdef vector[double] floors  # [parts]: the least that so many can cost.
    cdef size_t floors_for  # The number of candidates.
    cdef vector[double] excess  # [wide index]: the least by which a cost is above the line.
    cdef uint32_t shift
    cdef uint8_t wide[WIDE_PENALTIES]

    cdef int take(self, size_t candidates) except -1 nogil
    cdef int list_from(self, uint32_t* parts, size_t count, size_t rest,
                       size_t largest) except -1 nogil
    cdef int fit_line(self) except -1 nogil
    cdef double cheapest_split(self, size_t size) except? -1 nogil
    cdef bint apart_is_best(self) noexcept nogil
    cdef double to_tie(self, int64_t rough) noexcept nogil
    cdef double to_beat(self, int64_t rough) noexcept nogil
    cdef Scale scale_for(self, double most) noexcept nogil
    cdef void find_excess(self) noexcept nogil
    cdef int fit_penalties(self, double most, Penalties* penalties) noexcept nogil
    cdef int find_floors(self) except -1 nogil
    cdef bint favours_two_parts(self) except -1 nogil
    cdef int bound_parts(self, double most, uint32_t* floor, uint32_t* ceiling) except -1 nogil


@cython.final
cdef class Cost:
    cdef Strategy strategy
    cdef int replies
    cdef SumBounds bounds  # None for a named strategy.
    cdef vector[uint32_t] ours, theirs  # The parts that are being compared.

    cdef int64_t rough(self, const uint32_t* sizes, size_t stride) noexcept nogil
    cdef int64_t rough_of(self, const uint32_t* sizes, size_t count) noexcept nogil
    cdef bint takes_first(self, size_t candidates) noexcept nogil
    cdef uint32_t too_few_parts(self, size_t candidates, int64_t rough,
                                size_t parts) noexcept nogil
    cdef int64_t margin(self, size_t candidates) noexcept nogil
    cdef int compare_exactly(self, const uint32_t* a, size_t stride,
                             const uint32_t* b) except -2 nogil
    cdef int compare_parts(self, const uint32_t* a, size_t a_count, const uint32_t* b,
                           size_t b_count) except -2 nogil
    cdef int compare_lists(self) except -2 nogil


@cython.final
cdef class PackedSplitter(Splitter):
    cdef Codes codes
    cdef StopToken token


@cython.final
cdef class Shortlister:
    cdef Chooser chooser

    cdef int find(self, const uint32_t* candidates, size_t size,
                  vector[uint32_t]& out) except -1 nogil
