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
    for i in range(images.size):
        images.bits[images.added[i] >> 6] = 0
    images.size = 0
    if images.added.size() <= room:
        fill_zeros(&images.added, room + 1, token)
    return 0


cdef inline bint has_image(Images* images, uint64_t image) noexcept nogil:
    if images.bits.empty():
        return has_key(&images.table, exact_key(image))
    return images.bits[image >> 6] >> (image & 63) & 1


cdef inline bint add_image(Images* images, uint64_t image) noexcept nogil:
    """Tells whether it was missing."""
    cdef bint missing
    if images.bits.empty():
        missing = is_new(&images.table, exact_key(image))
    else:
        missing = not has_image(images, image)
        images.bits[image >> 6] |= <uint64_t>1 << (image & 63)
        images.added[images.size] = image
    images.size += missing
    return missing
