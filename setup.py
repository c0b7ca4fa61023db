"""Builds one extension for each folder of ext/, and the kernel once for each instruction set.

KEYPEG_KERNELS names the kernels to build, as in "avx2,portable"; by default, all that suit the CPU
family. A second build compiles only what has changed.
"""

import gc
import os
import platform
import shutil
import sys
import sysconfig
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.modified import newer_group

PACKAGE = "keypeg._native"
EXT = Path("ext")
KERNEL_SOURCE = "ext/simd/kernel.cpp"
CHECKER = [path.as_posix() for path in EXT.glob("check/*.h")]
HEADERS = [path.as_posix() for path in EXT.rglob("*.h") if path.as_posix() not in CHECKER]
INTERFACE = ["ext/rules.h", "ext/simd/kernel.h", "ext/simd/bits.h"]  # All that Cython includes.

# A free-threaded Python has no stable ABI, and on Windows its headers do not say that it is one.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
ABI_MACRO = ("Py_LIMITED_API", "0x030B0000") if STABLE_ABI else ("Py_GIL_DISABLED", "1")

# -fno-lto and /GL- keep the linker from mixing the kernels' code, and from compiling it all again.
GNU = ["-std=c++17", "-fno-wrapv", "-fno-lto"]
# The older lambda parser, which /Zc:lambda replaces, does not see constants through a lambda.
MSVC = ["/std:c++17", "/O2", "/Ob3", "/GL-", "/Zc:lambda", "/bigobj", "/utf-8"]


class Kernel(NamedTuple):
    architecture: str | None
    header: str
    gnu_flags: list[str]
    msvc_flags: list[str]
    base: str | None = None  # A kernel whose loops it takes, but for those that count bits.


AVX2 = ["-mavx2", "-mfma", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512vl"]
AVX512_BYTES = [*AVX512, "-mavx512bitalg", "-mavx512vbmi"]
KERNELS = {
    "avx512": Kernel("X86", "avx512.h", AVX512, ["/arch:AVX512"]),
    "avx2": Kernel("X86", "avx2.h", AVX2, ["/arch:AVX2"]),
    "neon": Kernel("ARM", "neon.h", [], []),
    "portable": Kernel(None, "portable.h", [], []),
    "avx512popcnt": Kernel("X86", "avx512.h", AVX512_BYTES, ["/arch:AVX512"], base="avx512"),
}


def architecture() -> str:
    """The one architecture being built for, or OTHER, which gets the portable kernel alone."""
    if sys.maxsize < 2**32:  # The platform may name the 64-bit OS under a 32-bit Python.
        return "OTHER"
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
    x86 = "x86_64" in target or "amd64" in target
    arm = "aarch64" in target or "arm64" in target
    return "OTHER" if x86 == arm else "X86" if x86 else "ARM"


def kernel_names() -> list[str]:
    suited = [name for name, each in KERNELS.items() if each.architecture in (None, architecture())]
    wanted = os.environ.get("KEYPEG_KERNELS", "").replace(",", " ").split() or suited
    if unsuited := set(wanted) - set(suited):
        sys.exit(f"KEYPEG_KERNELS names {min(unsuited)}; choose among {', '.join(suited)}")
    return [name for name in suited if any(name in (each, KERNELS[each].base) for each in wanted)]


def gnu_defaults() -> list[str]:
    """Full speed and no debug data, unless CXXFLAGS has an -O or a -g of its own."""
    given = {flag[:2] for flag in os.environ.get("CXXFLAGS", "").split()}
    return [flag for flag in ("-O3", "-g0") if flag[:2] not in given]


class BuildExt(build_ext):
    def build_extensions(self) -> None:
        msvc = self.compiler.compiler_type == "msvc"
        if msvc and not self.compiler.initialized:
            self.compiler.initialize(self.plat_name)  # Or the threads below race to do it.
        flags = MSVC if msvc else [*GNU, *gnu_defaults()]
        for extension in self.extensions:
            extension.extra_compile_args += flags
        self.parallel = self.parallel or os.cpu_count()

        def compile_kernel(name: str) -> str:
            kernel, folder = KERNELS[name], os.path.join(self.build_temp, name)
            (built,) = self.compiler.object_filenames([KERNEL_SOURCE], output_dir=folder)
            macros = [("KEYPEG_KERNEL", name), ("KEYPEG_VECTOR", f"isa/{kernel.header}")]
            if self.force or newer_group([KERNEL_SOURCE, *HEADERS], built):
                self.compiler.compile(
                    [KERNEL_SOURCE],
                    output_dir=folder,
                    macros=macros + [("KEYPEG_BASE", kernel.base)] * bool(kernel.base),
                    extra_postargs=flags + (kernel.msvc_flags if msvc else kernel.gnu_flags),
                )
            return built

        (simd,) = (each for each in self.extensions if each.name == f"{PACKAGE}.simd")
        others = [each for each in self.extensions if each is not simd]
        with ThreadPoolExecutor(self.parallel) as pool:
            kernels = pool.map(compile_kernel, kernel_names())
            list(pool.map(self.build_extension, others))
            simd.extra_objects = list(kernels)
        simd.sources.append("ext/simd/cpu.cpp")
        simd.depends += simd.extra_objects
        built = [architecture(), *(f"HAS_{name.upper()}" for name in kernel_names())]
        simd.define_macros = [*simd.define_macros, *((f"KEYPEG_{each}", None) for each in built)]
        self.build_extension(simd)


def extensions() -> list[Extension]:
    # Cython looks for a module's declarations under its package's path, which ext/ does not spell.
    include = Path("build/include")
    declarations = include.joinpath(*PACKAGE.split("."))
    shutil.rmtree(include, ignore_errors=True)
    declarations.mkdir(parents=True)
    for path in EXT.glob("*/*.pxd"):
        shutil.copy2(path, declarations)
    for generated in Path("build/cython/ext").glob("*/*.cpp"):  # Cython misses relative cimports.
        if newer_group(list(declarations.iterdir()), generated):
            generated.unlink()
    sources = {path.stem: [path.as_posix()] for path in sorted(EXT.glob("*/*.pyx"))}
    modules = [
        Extension(
            f"{PACKAGE}.{name}",
            paths,
            language=None if name == "shared" else "c++",  # Cython refuses one for that module.
            include_dirs=[str(EXT)],
            depends=INTERFACE + CHECKER * (name == "check"),
            define_macros=[ABI_MACRO],
            py_limited_api=STABLE_ABI,
        )
        for name, paths in (sources | {"shared": ["shared.cpp"]}).items()
    ]
    directives = {
        "language_level": 3,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
        "auto_pickle": False,
        "freethreading_compatible": True,  # ext/core/core.pyx says what threads share.
    }
    return cythonize(
        modules,
        build_dir="build/cython",
        include_path=[str(include)],
        compiler_directives=directives,
        nthreads=os.cpu_count(),
        shared_utility_qualified_name=f"{PACKAGE}.shared",  # Cython's own helpers, compiled once.
    )


# Cython would spend a third of its time in looking for garbage.
gc.disable()

# A universal Python compiles each file for both kinds of Mac, and a vector kernel suits only one.
if "universal" in sysconfig.get_platform():
    os.environ.setdefault("ARCHFLAGS", f"-arch {platform.machine()}")

# Objects made with other settings are kept apart, as no file's date shows such a change.
settings = [os.environ.get(name, "") for name in ("CXX", "CXXFLAGS", "KEYPEG_KERNELS")]
if __name__ == "__main__":  # The processes of `cythonize` may import this file.
    setup(
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildExt},
        options={
            "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
            "build": {"build_base": f"build/{zlib.crc32(repr(settings).encode()):08x}"},
        },
    )
