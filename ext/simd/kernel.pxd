# The C++ kernels as Cython sees them. kernel.h and rules.h explain each name.
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "simd/bits.h" namespace "keypeg" nogil:
    int count_ones(uint64_t)
    int lowest_one(uint64_t)
    int bit_length(uint64_t)


cdef extern from "simd/kernel.h" namespace "keypeg" nogil:
    enum:
        LEAST_GROUPED
        MAX_BREAKPOINTS
        MAX_PEGS
        MAX_REPLIES
        MAX_SEPARATED
        MAX_WIDTH
        MOST_GROUPED
        MOST_OWN
        CHUNK_LANES
        TABLE_SYMBOLS

    struct Properties:
        bint symmetric, symmetric_per_peg, ignores_order, tells_bulls, tells_common, in_classes

    struct RuleInfo:
        const char* name
        Properties properties
        int (*replies)(int pegs) noexcept nogil
        int (*reply)(int pegs, int bulls, int common) noexcept nogil
        double (*typical_split)(int replies) noexcept nogil

    RuleInfo rule_at(int index)
    int class_size(int pegs, int common)

    struct CodeArray:
        int pegs, symbols, slots, replies
        const uint16_t* features
        const uint64_t* packed
        int peg_words, words
        uint64_t top_bits, low_bits

    struct Key:
        uint64_t high, low

    struct CacheLine:
        pass

    size_t lines_for(size_t bytes)
    size_t block_vectors(const CodeArray&)

    struct Penalties:
        uint32_t offset
        uint8_t of[16]

    enum Curve:
        NO_CURVE
        LARGEST
        N_TIMES_N
        N_LOG_N

    struct CandidateBits:
        uint32_t size, words
        uint8_t* at
        uint64_t* has
        uint32_t runs
        uint64_t* members
        uint32_t* member_count
        uint32_t* bytes

    size_t scratch_vectors(const CodeArray&)

    struct Branching:
        bint bonus, candidates_only

    int branching_planes(const CodeArray&)

    struct BoundFilter:
        Branching branching
        int breakpoints
        uint32_t* breakpoint
        uint32_t largest
        int64_t limit

    ctypedef uint32_t Chunk

    struct Loops:
        void (*score)(
            const CodeArray&, uint32_t guess, const uint32_t* numbers, size_t count,
            uint16_t* replies) noexcept nogil
        void (*tally)(
            const CodeArray&, const uint32_t* numbers, size_t count,
            uint32_t* counts) noexcept nogil
        void (*add_pegs)(
            const CodeArray&, const uint32_t* numbers, size_t count, const uint64_t* weights,
            uint64_t* sums) noexcept nogil
        void (*add_features)(
            const CodeArray&, const uint32_t* numbers, size_t count, const Key* weights,
            Key* sums) noexcept nogil
        void (*count_own)(
            const CodeArray&, const uint32_t* candidates, uint32_t count, uint64_t* scratch,
            uint32_t* sizes) noexcept nogil
        void (*fill_bits)(
            const CodeArray&, CandidateBits&, const uint32_t* candidates, size_t start,
            size_t count) noexcept nogil
        void (*fit_penalties)(
            const CodeArray&, const Penalties&, Penalties* by_class) noexcept nogil
        uint64_t (*filter_groups)(
            const CodeArray&, const CandidateBits&, const uint8_t* has, size_t stride,
            const Penalties* by_class, int limit) noexcept nogil
        int (*classify)(
            const CodeArray&, CandidateBits&, const uint16_t* slots,
            const Penalties&) noexcept nogil
        uint64_t (*filter_group)(
            const CodeArray&, CandidateBits&, const uint8_t* symbols, size_t stride,
            const Penalties&, int slack, uint64_t live, uint32_t* sizes) noexcept nogil
        void (*fill_block)(
            const CodeArray&, uint8_t* block, const uint32_t* guesses,
            uint32_t count) noexcept nogil
        void (*count_block)(
            const CodeArray&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            uint32_t* sizes, uint8_t* scratch) noexcept nogil
        void (*filter_block)(
            const CodeArray&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            const Penalties&, int limit, uint64_t* passed, uint32_t* sizes,
            uint8_t* scratch) noexcept nogil
        uint64_t (*within_cost)(
            const uint32_t* sizes, uint64_t lanes, int replies, Curve, float most) noexcept nogil
        int64_t (*first_separating)(
            const CodeArray&, const uint8_t* blocks, size_t block_count, const uint32_t* candidates,
            uint32_t count) noexcept nogil
        int (*best_branching)(
            const CodeArray&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            Branching) noexcept nogil
        void (*branch_block)(
            const CodeArray&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            Branching, uint64_t* out) noexcept nogil
        int64_t (*bound_block)(
            const CodeArray&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            const BoundFilter&, uint64_t* passed, uint8_t* scratch) noexcept nogil
        int (*cap_own_groups)(
            const CodeArray&, const uint32_t* candidates, uint32_t count) noexcept nogil
        int (*cap_groups)(
            const CodeArray&, const uint8_t* blocks, size_t block_count, const uint32_t* candidates,
            uint32_t count, bint bonus, uint64_t* caps, uint32_t* scratch) noexcept nogil
        int64_t (*bound_groups)(
            const CodeArray&, const uint8_t* block, const uint32_t* candidates, uint32_t count,
            const BoundFilter&, uint64_t* passed, uint8_t* scratch) noexcept nogil
        void (*join_chunks)(
            const CodeArray&, const Chunk** chunks, Chunk* block) noexcept nogil
        void (*split)(
            const CodeArray&, const uint8_t* blocks, uint32_t count, uint32_t guess,
            uint64_t* parts, size_t stride, uint32_t* sizes) noexcept nogil

    struct Kernel:
        const char* name
        int width
        Loops (*loops)(int rule, int pegs) noexcept nogil

    const Kernel* usable_kernel(int index)
