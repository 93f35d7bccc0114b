#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/signature/attribute.h"

// The SIL types of derivative functions, as we lower them and as the compiler prints them.
namespace wrtcheck::reference {

enum class Passing : std::uint8_t { Plain, Owned, Guaranteed, In, InGuaranteed, Inout, Out };

// Such as "@in_guaranteed"; empty for Plain.
[[nodiscard]] std::string_view spelling(Passing passing);
[[nodiscard]] bool isIndirect(Passing passing);

struct SilValue {
  Passing passing = Passing::Plain;
  // An UnknownType stands for what SIL spells in its own way: functions, metatypes, existentials.
  ast::Type type{};
  bool operator==(const SilValue&) const = default;
};

struct SilSignature {
  std::vector<SilValue> parameters{};
  std::vector<SilValue> results{};
  std::optional<ast::Type> error{};
  bool async = false;
  bool operator==(const SilSignature&) const = default;
};

enum class Representation : std::uint8_t { Thin, Method };

// A JVP or a VJP.
struct SilDerivativeType {
  Representation representation = Representation::Thin;
  std::vector<ast::Requirement> requirements{};
  SilSignature original{};   // Without the last result, which is the linear map.
  SilSignature linearMap{};  // With its substitutions applied.
  bool operator==(const SilDerivativeType&) const = default;
};

// In the syntax of SIL, without the generic signature.
[[nodiscard]] std::string describe(const SilDerivativeType& type);

}  // namespace wrtcheck::reference
