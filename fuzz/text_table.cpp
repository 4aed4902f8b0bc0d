#include <array>
#include <cstdint>

#include "check.hpp"
#include "io/text_table.hpp"
#include "takens/core/execution.hpp"
#include "takens/io/read.hpp"

namespace {

/// The cells, lines and notes of a table, or the reason for refusing it.
std::string outcome_of(const auto& parse) {
  try {
    const takens::Table table = parse();
    std::string outcome = takens::to_csv(table);
    for (const int line : table.lines) outcome += std::to_string(line) + ' ';
    for (const std::string& note : table.notes) outcome += note;
    return outcome;
  } catch (const takens::InputError& error) {
    return error.what();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::array<takens::ReadOptions, 8> choices{{
      {},
      {.columns = {"2"}, .missing = {-999}},
      {.rows = "2:", .by_row = true},
      {.segment_by = "1"},
      {.time = "1", .resample = "2"},
      {.resample = "1month", .date_order = "mdy"},
      {.resample = "6h", .header = 0},
      {.header = 2, .decimal = "comma"},
  }};
  // The length picks the options, so that every input is a plain table.
  const takens::ReadOptions& options = choices[size % 2 == 0 ? 0 : size / 2 % choices.size()];
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const auto whole = [&] { return takens::parse_text_table(text, options); };
  takens::check_reader(whole, options);
  // These inputs are shorter than a usual block, so only tiny blocks put their edges to the test.
  const auto in_blocks = [&] { return takens::parse_in_blocks(text, options, 1 + size % 23); };
  takens::execute({.threads = 1}, [&] {
    if (outcome_of(in_blocks) != outcome_of(whole)) std::abort();
  });
  return 0;
}
