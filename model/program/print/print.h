#pragma once

#include <cstdint>
#include <string>

#include "model/program/tree.h"

namespace wrtcheck::program {

struct Style {
  enum class Purpose : std::uint8_t {
    Differentiate,
    // The same code, with nothing that asks for a derivative. Its probe prints a line for each
    // leaf: the function's values a `differenceStep` above and below it.
    Control,
  };
  Purpose purpose = Purpose::Differentiate;
  std::size_t tag =
      0;  // If not 0, it is in each global name as `_7_`, so programs can share a file.
};

// Swift without its imports. Each part ends with a newline, unless it is empty.
struct Text {
  std::string library;
  std::string client;  // The declarations that may be in another file or module.
  std::string probe;   // One statement.
};

// Names are given in the order of the declarations, so they do not depend on the numbers.
[[nodiscard]] Text print(const Program& program, const Style& style = {});

}  // namespace wrtcheck::program
