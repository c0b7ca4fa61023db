from .kernel cimport Kernel


cdef const Kernel* find_kernel(str name) except NULL
