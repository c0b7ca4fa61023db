// Preloaded, this makes `new` fail once in each place, where a place is a few frames of the stack.
#include <execinfo.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

extern "C" {
std::atomic<int> armed, failures;
}

namespace {

constexpr int FRAMES = 14;
std::atomic<bool> seen[1 << 24];

bool is_new_place() {
  void* frames[FRAMES] = {};
  backtrace(frames, FRAMES);
  uint64_t hash = 0;
  for (void* frame : frames) hash = (hash + uintptr_t(frame)) * 0x9E3779B97F4A7C15;
  return !seen[hash >> 40].exchange(true);
}

void* allocate(size_t size, size_t alignment) {
  void* memory = nullptr;
  if (armed && is_new_place())
    failures++;
  else if (!posix_memalign(&memory, alignment, size))
    return memory;
  throw std::bad_alloc();
}

}  // namespace

void* operator new(size_t size) { return allocate(size, alignof(max_align_t)); }
void* operator new(size_t size, std::align_val_t to) { return allocate(size, size_t(to)); }
