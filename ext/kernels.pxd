# The C++ kernels as Cython sees them. simd/kernel.h and simd/rules.h explain each name.
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "simd/bits.h" namespace "keypeg" nogil:
    int count_ones(uint64_t)
    int lowest_one(uint64_t)
    int bit_length(uint64_t)


cdef extern from "simd/kernel.h" namespace "keypeg" nogil:
    enum:
        LEAST_GROUPED
        MAX_KNEES
        MAX_PEGS
        MAX_REPLIES
        MAX_SEPARATED
        MAX_WIDTH
        MOST_GROUPED
        MOST_OWN
        STRIP_LANES
        TABLE_SYMBOLS

    enum Rule:
        BULLS_COWS
        BULLS
        TOTAL
        RULE_COUNT

    int reply_count(Rule, int pegs)
    int reply_of(Rule, int pegs, int bulls, int common)

    struct Board:
        Rule rule
        int pegs, symbols, slots
        const uint16_t* features
        const uint64_t* packed
        int peg_words, words
        uint64_t top_bits, low_bits

    struct Key:
        uint64_t high, low

    struct Line:
        pass

    size_t lines_for(size_t bytes)
    size_t block_vectors(const Board&)

    struct Screen:
        uint32_t offset
        uint8_t penalty[16]

    enum Curve:
        NO_CURVE
        LARGEST
        N_TIMES_N
        N_LOG_N

    struct Pile:
        uint32_t size, words
        uint8_t* at
        uint64_t* has
        uint32_t runs
        uint64_t* members
        uint32_t* class_size
        int* floor
        uint32_t* bytes

    size_t scratch_vectors(const Board&)

    struct Scoring:
        bint bonus, candidates_only

    int score_planes(const Board&)

    struct Sieve:
        Scoring scoring
        int knees
        uint32_t* knee
        uint32_t largest
        int64_t limit

    ctypedef uint32_t Strip

    struct Loops:
        void (*score)(
            const Board&, uint32_t guess, const uint32_t* codes, size_t count,
            uint16_t* replies) noexcept nogil
        void (*tally)(
            const Board&, const uint32_t* codes, size_t count, uint32_t* counts) noexcept nogil
        void (*add_pegs)(
            const Board&, const uint32_t* codes, size_t count, const uint64_t* weights,
            uint64_t* sums) noexcept nogil
        void (*add_features)(
            const Board&, const uint32_t* codes, size_t count, const Key* weights,
            Key* sums) noexcept nogil
        void (*count_own)(
            const Board&, const uint32_t* candidates, uint32_t count, uint64_t* scratch,
            uint32_t* sizes) noexcept nogil
        void (*fill_pile)(
            const Board&, Pile&, const uint32_t* candidates, size_t start,
            size_t count) noexcept nogil
        void (*fit_screens)(const Board&, const Screen&, Screen* screens) noexcept nogil
        uint64_t (*sift_groups)(
            const Board&, const Pile&, const uint8_t* has, size_t stride, const Screen* screens,
            int limit) noexcept nogil
        int (*classify)(const Board&, Pile&, const uint16_t* slots, const Screen&) noexcept nogil
        uint64_t (*sift_group)(
            const Board&, Pile&, const uint8_t* symbols, size_t stride, const Screen&,
            int slack, uint64_t live, uint32_t* sizes) noexcept nogil
        void (*fill_block)(
            const Board&, uint8_t* block, const uint32_t* guesses, uint32_t count) noexcept nogil
        void (*count_block)(
            const Board&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            uint32_t* sizes, uint8_t* scratch) noexcept nogil
        void (*sift_block)(
            const Board&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            const Screen&, int limit, uint64_t* passed, uint32_t* sizes,
            uint8_t* scratch) noexcept nogil
        uint64_t (*under_bar)(
            const uint32_t* sizes, uint64_t lanes, int replies, Curve, float bar) noexcept nogil
        int64_t (*first_separating)(
            const Board&, const uint8_t* blocks, size_t block_count, const uint32_t* candidates,
            uint32_t count) noexcept nogil
        int (*best_score)(
            const Board&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            Scoring) noexcept nogil
        void (*score_block)(
            const Board&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            Scoring, uint64_t* out) noexcept nogil
        int64_t (*bound_block)(
            const Board&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            const Sieve&, uint64_t* passed, uint8_t* scratch) noexcept nogil
        int (*cap_own_groups)(
            const Board&, const uint32_t* candidates, uint32_t count) noexcept nogil
        int (*cap_groups)(
            const Board&, const uint8_t* blocks, size_t block_count, const uint32_t* candidates,
            uint32_t count, bint bonus, uint64_t* caps, uint32_t* scratch) noexcept nogil
        int64_t (*bound_groups)(
            const Board&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            const Sieve&, uint64_t* passed, uint8_t* scratch) noexcept nogil
        void (*join_strips)(const Board&, const Strip** strips, Strip* block) noexcept nogil
        void (*split)(
            const Board&, const uint8_t* blocks, uint32_t count, uint32_t guess, uint64_t* parts,
            size_t stride, uint32_t* sizes) noexcept nogil

    struct Kernel:
        const char* name
        int width
        Loops (*loops)(Rule, int pegs) noexcept nogil


cdef const Kernel* find_kernel(str name) except NULL
