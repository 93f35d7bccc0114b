#pragma once

#include <string>
#include <string_view>

#include "model/program/tree.h"

// The form in which a tree is kept beside its source.
namespace wrtcheck::program {

[[nodiscard]] std::string toJson(const Program& program);
// Throws Invalid, with the cause, if the text is no tree or has a later format. Whether the tree is
// a valid program is for validate() to say.
[[nodiscard]] Program programFromJson(std::string_view text);

}  // namespace wrtcheck::program
