#include "model/signature/library.h"

#include <algorithm>
#include <array>

namespace wrtcheck::ast {
namespace {

constexpr auto libraryNames = std::to_array<std::string_view>({
    "Float",
    "Double",
    "Float16",
    "Float80",
    "Int",
    "Int8",
    "Int16",
    "Int32",
    "Int64",
    "UInt",
    "UInt8",
    "UInt16",
    "UInt32",
    "UInt64",
    "Bool",
    "String",
    "Substring",
    "Character",
    "Never",
    "Any",
    "AnyHashable",
    "Array",
    "Optional",
    "Dictionary",
    "Set",
    "ArraySlice",
    "ContiguousArray",
    "Range",
    "ClosedRange",
    "Result",
    "KeyPath",
    "WritableKeyPath",
    "UnsafePointer",
    "UnsafeMutablePointer",
    "SIMD2",
    "SIMD3",
    "SIMD4",
    "SIMD8",
    "SIMD16",
    "SIMD32",
    "SIMD64",
    "AnyDifferentiable",
    "AnyDerivative",
    "Differentiable",
    "AdditiveArithmetic",
    "AnyObject",
    "Equatable",
    "Hashable",
    "Comparable",
    "Identifiable",
    "Codable",
    "Encodable",
    "Decodable",
    "CaseIterable",
    "CustomStringConvertible",
    "CustomDebugStringConvertible",
    "ExpressibleByFloatLiteral",
    "ExpressibleByIntegerLiteral",
    "ExpressibleByArrayLiteral",
    "Error",
    "Sendable",
    "Copyable",
    "Sequence",
    "Collection",
    "RandomAccessCollection",
    "Numeric",
    "SignedNumeric",
    "BinaryInteger",
    "FloatingPoint",
    "BinaryFloatingPoint",
    "SIMDScalar",
});
static_assert(libraryNames.size() == static_cast<std::size_t>(Library::SIMDScalar) + 1);

std::array<std::string_view, 2> genericParameterNames(Library library) {
  switch (library) {
    case Library::Array:
    case Library::Set:
    case Library::ArraySlice:
    case Library::ContiguousArray:
      return {"Element"};
    case Library::Optional:
      return {"Wrapped"};
    case Library::Dictionary:
      return {"Key", "Value"};
    case Library::Range:
    case Library::ClosedRange:
      return {"Bound"};
    case Library::Result:
      return {"Success", "Failure"};
    case Library::KeyPath:
    case Library::WritableKeyPath:
      return {"Root", "Value"};
    case Library::UnsafePointer:
    case Library::UnsafeMutablePointer:
      return {"Pointee"};
    default:
      if (isSimd(library)) return {"Scalar"};
      return {};
  }
}

}  // namespace

std::string_view name(Library library) {
  return libraryNames.at(static_cast<std::size_t>(library));
}

std::optional<Library> libraryNamed(std::string_view wanted) {
  const auto* found = std::find(libraryNames.begin(), libraryNames.end(), wanted);
  if (found == libraryNames.end()) return std::nullopt;
  return static_cast<Library>(found - libraryNames.begin());
}

bool isProtocol(Library library) { return library >= Library::Differentiable; }

bool isSimd(Library library) { return library >= Library::SIMD2 && library <= Library::SIMD64; }

std::string_view genericParameterName(Library library, std::size_t position) {
  const auto names = genericParameterNames(library);
  return position < names.size() ? names.at(position) : std::string_view();
}

}  // namespace wrtcheck::ast
