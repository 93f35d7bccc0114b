#pragma once

#include <cstdint>
#include <stdexcept>

namespace wrtcheck::program {

// Things are known by number, and get their names when they are printed.
enum class VariableId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};
enum class NominalId : std::uint32_t {};
enum class FieldId : std::uint32_t {};  // Also a case of an enum. No two nominals share one.
enum class GenericId : std::uint32_t {};

// The tree is no program that Swift has to accept.
class Invalid : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws Invalid.
void require(bool condition, const char* rule);

}  // namespace wrtcheck::program
