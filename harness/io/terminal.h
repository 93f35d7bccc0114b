#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <utility>

#include "harness/io/quoting.h"

namespace wrtcheck::harness {

// Prints text for people. It may quote a compiler or a file, whose control bytes must not get to a
// terminal.
template <class... Arguments>
void show(std::FILE* stream, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  fmt::print(stream, "{}", printable(fmt::format(format, std::forward<Arguments>(arguments)...)));
}

template <class... Arguments>
void show(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  show(stdout, format, std::forward<Arguments>(arguments)...);
}

}  // namespace wrtcheck::harness
