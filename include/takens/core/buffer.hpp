#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace takens {

/// An array that starts on a cache line and is not initialised, so that SIMD loads are aligned
/// and the part that is never written costs no memory.
template <class T>
  requires std::is_trivially_destructible_v<T>
class Buffer {
 public:
  explicit Buffer(std::size_t size)
      : values_(static_cast<T*>(::operator new(size * sizeof(T), cache_line))) {}

  T* data() { return values_.get(); }
  const T* data() const { return values_.get(); }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  static constexpr std::align_val_t cache_line{64};
  struct Release {
    void operator()(T* values) const { ::operator delete(values, cache_line); }
  };

  std::unique_ptr<T, Release> values_;
};

}  // namespace takens
