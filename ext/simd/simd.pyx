"""The kernels, which are linked into this module."""

from .kernel cimport Kernel, usable_kernel


def kernel_names():
    """Those that this CPU can run, fastest first."""
    found = []
    while usable_kernel(len(found)):
        found.append(usable_kernel(len(found)).name.decode())
    return tuple(found)


cdef const Kernel* find_kernel(str name) except NULL:
    return usable_kernel(kernel_names().index(name))
