# The C++ kernels as Cython sees them. kernel.h and rules.h explain each name.
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "simd/bits.h" namespace "keypeg" nogil:
    int count_ones(uint64_t)
    int lowest_one(uint64_t)
    int bit_length(uint64_t)


cdef extern from "simd/kernel.h" namespace "keypeg" nogil:
    enum:
        CHUNK_LANES, LEAST_GROUPED, MAX_BREAKPOINTS, MAX_PEGS, MAX_REPLIES, MAX_SEPARATED, MAX_WIDTH
        LINE_LANES, MAX_MARKED, MAX_TABLED, MAX_WEIGHT, MAX_COUNTED, MOST_GROUPED, MOST_OWN
        PLANE_PEGS, TABLE_SYMBOLS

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
        uint8_t bytes[MAX_WIDTH]

    size_t lines_for(size_t bytes)
    size_t block_vectors(const CodeArray&)

    struct Penalties:
        uint32_t offset
        uint8_t of[16]
        uint32_t pages, shift
        const uint8_t* wide

    enum:
        MAX_HALVED, WIDE_PENALTIES

    uint32_t wide_index(uint32_t size, uint32_t shift)

    enum Curve:
        NO_CURVE, LARGEST, WIDE, N_TIMES_N, N_LOG_N

    struct CandidateBits:
        uint32_t size, words
        uint8_t* at
        uint64_t* has
        uint32_t runs
        uint64_t* members
        uint32_t* member_count
        int* least
        uint32_t* bytes

    struct Relabelling:
        uint8_t source[MAX_PEGS]
        uint8_t name[TABLE_SYMBOLS]

    struct CandidateBlocks:
        uint32_t size
        const uint8_t* blocks
        uint8_t* scratch
        const Relabelling* symmetries
        size_t symmetry_count

    struct GroupLanes:
        const uint16_t* slots
        const uint8_t* symbols
        const uint8_t* next
        size_t stride, count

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

    cppclass Loops:
        void score(const CodeArray&, uint32_t, const uint32_t*, size_t, uint16_t*)
        void tally(const CodeArray&, const uint32_t*, size_t, uint32_t*)
        void add_pegs(const CodeArray&, const uint32_t*, size_t, const uint64_t*, uint64_t*)
        void add_features(const CodeArray&, const uint32_t*, size_t, const Key*, Key*)
        void count_own(const CodeArray&, const uint32_t*, uint32_t, uint64_t*, uint32_t*)
        void fill_bits(const CodeArray&, CandidateBits&, const uint32_t*, size_t, size_t)
        void fit_penalties(const CodeArray&, const Penalties&, Penalties*)
        uint64_t filter_groups(const CodeArray&, const CandidateBits&, const uint8_t*, size_t,
                               const Penalties*, int)
        int classify(const CodeArray&, CandidateBits&, const uint16_t*, const Penalties&)
        uint64_t filter_group(const CodeArray&, CandidateBits&, const uint8_t*, size_t,
                              const Penalties&, int, uint64_t, uint32_t*)
        size_t first_within(const CodeArray&, CandidateBits&, const GroupLanes&, uint32_t)
        size_t first_within_blocks(const CodeArray&, const CandidateBlocks&, const GroupLanes&,
                                   uint32_t, uint32_t*)
        void fill_block(const CodeArray&, uint8_t*, const uint32_t*, uint32_t)
        void count_block(const CodeArray&, const uint8_t*, const uint32_t*, uint32_t, uint32_t*,
                         uint8_t*)
        void filter_block(const CodeArray&, const uint8_t*, const uint32_t*, uint32_t,
                          const Penalties&, int, uint64_t*, uint32_t*, uint8_t*)
        uint64_t within_cost(const uint32_t*, uint64_t, int, Curve, float)
        uint64_t within_penalties(const uint32_t*, uint64_t, int, const Penalties&, int)
        int64_t first_separating(const CodeArray&, const uint8_t*, size_t, const uint32_t*,
                                 uint32_t)
        void find_two_parts(const CodeArray&, const uint8_t*, const uint32_t*, uint32_t, int*)
        int best_branching(const CodeArray&, const uint8_t*, const uint32_t*, uint32_t, Branching)
        void branch_block(const CodeArray&, const uint8_t*, const uint32_t*, uint32_t, Branching,
                          uint64_t*)
        int64_t bound_block(const CodeArray&, const uint8_t*, const uint32_t*, uint32_t,
                            const BoundFilter&, uint64_t*, uint8_t*)
        int cap_own_groups(const CodeArray&, const uint32_t*, uint32_t)
        int cap_groups(const CodeArray&, const uint8_t*, size_t, const uint32_t*, uint32_t, bint,
                       uint64_t*, uint32_t*)
        int64_t bound_groups(const CodeArray&, const uint8_t*, const uint32_t*, uint32_t,
                             const BoundFilter&, uint64_t*, uint8_t*)
        void join_chunks(const CodeArray&, const Chunk**, Chunk*)
        void split(const CodeArray&, const uint8_t*, uint32_t, uint32_t, uint64_t*, size_t,
                   uint32_t*)

    struct SecretLetters:
        int pegs
        size_t letters, count
        const uint32_t* symbol
        const uint32_t* places
        const uint32_t* of_secret
        const uint8_t* replies

    struct Matching:
        int pegs, symbol_bytes, value_bytes
        const void* secrets
        const void* guesses
        bint marks
        const uint16_t* table
        size_t table_rows, table_columns
        void* out
        size_t columns
        const uint32_t* values
        int pages
        uint8_t byte_values[256]

    enum:
        MAX_PAGED, MAX_SEARCHED_PEGS, MAX_SEARCHED_SYMBOLS

    struct Sample:
        int pegs, symbols, symbol_pages, slot_pages
        uint32_t size, miss
        const uint8_t* octets
        size_t stride
        const uint8_t* high
        const uint8_t* low
        const uint32_t* wide

    struct Rated:
        uint32_t cost, lane

    struct Changes:
        const uint8_t* guess
        const uint8_t* peg[2]
        const uint8_t* symbol[2]
        const uint8_t* kind
        bint repeats

    struct Kernel:
        const char* name
        int width
        Loops (*loops)(int rule, int pegs) noexcept nogil
        void (*mark)(const SecretLetters&, const CacheLine*, CacheLine*, CacheLine*) noexcept nogil
        uint64_t (*count_parts)(const CacheLine*, const uint32_t*, uint32_t, int, uint32_t, size_t,
                                CacheLine*) noexcept nogil
        uint64_t (*weigh_repeats)(const CacheLine*, const uint32_t*, const uint16_t*, uint32_t, int,
                                  uint32_t, uint32_t, size_t, CacheLine*) noexcept nogil
        uint64_t (*parts_within)(const CacheLine*, const uint32_t*, uint32_t, uint32_t,
                                 uint64_t) noexcept nogil
        void (*count_joined)(const CacheLine*, uint32_t, uint32_t*) noexcept nogil
        uint64_t (*filter_lines)(const CacheLine*, uint32_t, const Penalties&, int,
                                 uint64_t) noexcept nogil
        void (*match)(const Matching&, size_t, int, size_t, int) noexcept nogil
        Rated (*cheapest)(const Sample&, const CacheLine*, int) noexcept nogil
        void (*neighbours)(const Changes&, int, CacheLine*) noexcept nogil

    const Kernel* usable_kernel(int index)
