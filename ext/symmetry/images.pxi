# A set of images, which are relabelled codes written as numbers.


cdef inline int clear_images(Images* images, Codes codes, size_t room,
                             StopToken token) except -1 nogil:
    """Empty the set, and make room for this many."""
    cdef double space = <double>codes.symbols ** codes.pegs
    cdef size_t i
    if space > 256.0 * codes.count:
        images.size = 0
        return clear_keys(&images.table, room, token)
    if images.bits.empty():
        fill_zeros(&images.bits, <size_t>(space / 64) + 2, token)
    if images.size > images.bits.size() // 8:
        memset(images.bits.data(), 0, images.bits.size() * sizeof(uint64_t))
    else:
        for i in range(images.size):
            images.bits[images.added[i] >> 6] = 0
    images.size = 0
    if images.added.size() <= room:
        fill_zeros(&images.added, room + 1, token)
    return 0


cdef inline bint has_images(Images* images, const uint64_t* some, size_t count) noexcept nogil:
    cdef const uint64_t* bits = images.bits.data()
    cdef uint64_t found = 1
    cdef size_t i
    if images.bits.empty():
        for i in range(count):
            if not has_key(&images.table, exact_key(some[i])):
                return False
    else:
        for i in range(count):
            found &= bits[some[i] >> 6] >> (some[i] & 63)
    return found


cdef inline void add_images(Images* images, const uint64_t* some, size_t count) noexcept nogil:
    """They must all be missing."""
    cdef uint64_t* bits = images.bits.data()
    cdef size_t i
    if images.bits.empty():
        for i in range(count):
            add_image(images, some[i])
    else:
        for i in range(count):
            bits[some[i] >> 6] |= <uint64_t>1 << (some[i] & 63)
        memcpy(&images.added[images.size], some, count * sizeof(uint64_t))
        images.size += count


cdef inline bint add_image(Images* images, uint64_t image) noexcept nogil:
    """Tells whether it was missing."""
    cdef bint missing
    if images.bits.empty():
        missing = is_new(&images.table, exact_key(image))
    else:
        missing = not has_images(images, &image, 1)
        images.bits[image >> 6] |= <uint64_t>1 << (image & 63)
        images.added[images.size] = image
    images.size += missing
    return missing
