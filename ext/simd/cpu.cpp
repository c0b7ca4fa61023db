// Which kernels can run here. Built with no special flags, so it runs on any CPU.
#include "kernel.h"

#if defined(KEYPEG_X86)
#if defined(_MSC_VER)
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#if defined(__APPLE__)
#include <stdio.h>
#include <sys/sysctl.h>
#endif
#endif

namespace keypeg {

#define KEYPEG_DECLARE(name)  \
  namespace name {            \
  extern const Kernel kernel; \
  }
KEYPEG_DECLARE(avx512popcnt)
KEYPEG_DECLARE(avx512)
KEYPEG_DECLARE(avx2)
KEYPEG_DECLARE(neon)
KEYPEG_DECLARE(portable)

namespace {

#if defined(KEYPEG_X86)
struct Leaf {
  unsigned a, b, c, d;
};

Leaf cpuid(int leaf) {
  Leaf out;
#if defined(_MSC_VER)
  __cpuidex(reinterpret_cast<int*>(&out), leaf, 0);
#else
  __cpuid_count(leaf, 0, out.a, out.b, out.c, out.d);
#endif
  return out;
}

// The registers that the OS saves when it switches threads.
unsigned saved_registers() {
#if defined(_MSC_VER)
  return unsigned(_xgetbv(0));
#else
  unsigned low, high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
#endif
}

bool has(unsigned flags, unsigned wanted) { return (flags & wanted) == wanted; }

// macOS saves the AVX-512 registers only once a thread has used them, so it must be asked. Before
// 12.2, which is Darwin 21.3, a signal could destroy the mask registers.
bool saves_avx512() {
#if defined(__APPLE__)
  int offered = 0, major = 0, minor = 0;
  char release[64] = "";
  size_t offered_size = sizeof offered, release_size = sizeof release - 1;
  sysctlbyname("hw.optional.avx512f", &offered, &offered_size, nullptr, 0);
  sysctlbyname("kern.osrelease", release, &release_size, nullptr, 0);
  sscanf(release, "%d.%d", &major, &minor);
  return offered && (major > 21 || (major == 21 && minor >= 3));
#else
  constexpr unsigned ZMM_STATE = 0xE6;
  return has(saved_registers(), ZMM_STATE);
#endif
}

enum Level { BASELINE, WITH_AVX2, WITH_AVX512, WITH_BITALG };

Level x86_level() {
  constexpr unsigned FMA = 1u << 12, POPCNT = 1u << 23, OSXSAVE = 1u << 27, AVX = 1u << 28;
  constexpr unsigned BMI = 1u << 3, AVX2 = 1u << 5, BMI2 = 1u << 8;
  constexpr unsigned AVX512F = 1u << 16, AVX512BW = 1u << 30, AVX512VL = 1u << 31;
  constexpr unsigned AVX512VBMI = 1u << 1, AVX512BITALG = 1u << 12;
  constexpr unsigned YMM_STATE = 0x06;

  if (cpuid(0).a < 7 || !has(cpuid(1).c, FMA | POPCNT | OSXSAVE | AVX)) return BASELINE;
  const Leaf leaf = cpuid(7);
  if (!has(saved_registers(), YMM_STATE) || !has(leaf.b, BMI | AVX2 | BMI2)) return BASELINE;
  if (!saves_avx512() || !has(leaf.b, AVX512F | AVX512BW | AVX512VL)) return WITH_AVX2;
  return has(leaf.c, AVX512VBMI | AVX512BITALG) ? WITH_BITALG : WITH_AVX512;
}
#endif

}  // namespace

const Kernel* usable_kernel(int index) {
#if defined(KEYPEG_X86)
  [[maybe_unused]] const Level level = x86_level();
#endif
#if defined(KEYPEG_HAS_AVX512POPCNT)
  if (level >= WITH_BITALG && !index--) return &avx512popcnt::kernel;
#endif
#if defined(KEYPEG_HAS_AVX512)
  if (level >= WITH_AVX512 && !index--) return &avx512::kernel;
#endif
#if defined(KEYPEG_HAS_AVX2)
  if (level >= WITH_AVX2 && !index--) return &avx2::kernel;
#endif
#if defined(KEYPEG_HAS_NEON)
  if (!index--) return &neon::kernel;  // Every 64-bit Arm CPU has it.
#endif
#if defined(KEYPEG_HAS_PORTABLE)
  if (!index--) return &portable::kernel;
#endif
  return nullptr;
}

}  // namespace keypeg
