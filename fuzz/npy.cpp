#include <cstdint>

#include "check.hpp"
#include "takens/io/read.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  takens::check_reader([&] { return takens::parse_npy(bytes); }, {});
  return 0;
}
