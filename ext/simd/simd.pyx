"""The kernels, which are linked into this module."""

from libcpp.vector cimport vector

from .kernel cimport Kernel, usable_kernel

# The CPU is asked once: a virtual machine takes many microseconds over each question.
ctypedef const Kernel* Usable
cdef vector[Usable] usable
while usable_kernel(usable.size()):
    usable.push_back(usable_kernel(usable.size()))
cdef tuple names = tuple([usable[index].name.decode() for index in range(usable.size())])


def kernel_names():
    """Those that this CPU can run, fastest first."""
    return names


cdef const Kernel* find_kernel(str name) except NULL:
    return usable[names.index(name)]
