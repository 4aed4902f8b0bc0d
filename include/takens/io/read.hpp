#pragma once

#include <string>
#include <string_view>

#include "takens/series/table.hpp"

namespace takens {

/// Reads a text table or a NumPy array, whichever the file holds. "-" is standard input.
Series read_table(const std::string& path, const ReadOptions& options = {});

/// The bytes of a file, or of standard input for "-". Throws InputError where it cannot be read.
std::string read_file(const std::string& path);

/// The cells of delimited text. Of the options, it uses those that settle how the text is written.
Table parse_text_table(std::string_view text, const ReadOptions& options = {});

/// The cells of a .npy file with one or two dimensions.
Table parse_npy(std::string_view bytes);

}  // namespace takens
