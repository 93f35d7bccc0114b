#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace wrtcheck::ast {

// The names of Swift and _Differentiation that a case can mention. What they conform to is for
// the model and the reference to know, each by itself.
enum class Library : std::uint8_t {
  Float,
  Double,
  Float16,
  Float80,
  Int,
  Int8,
  Int16,
  Int32,
  Int64,
  UInt,
  UInt8,
  UInt16,
  UInt32,
  UInt64,
  Bool,
  String,
  Substring,
  Character,
  Never,
  Any,
  AnyHashable,
  Array,
  Optional,
  Dictionary,
  Set,
  ArraySlice,
  ContiguousArray,
  Range,
  ClosedRange,
  Result,
  KeyPath,
  WritableKeyPath,
  UnsafePointer,
  UnsafeMutablePointer,
  SIMD2,
  SIMD3,
  SIMD4,
  SIMD8,
  SIMD16,
  SIMD32,
  SIMD64,
  AnyDifferentiable,
  AnyDerivative,
  // Protocols and other constraints, from here to the end.
  Differentiable,
  AdditiveArithmetic,
  AnyObject,
  Equatable,
  Hashable,
  Comparable,
  Identifiable,
  Codable,
  Encodable,
  Decodable,
  CaseIterable,
  CustomStringConvertible,
  CustomDebugStringConvertible,
  ExpressibleByFloatLiteral,
  ExpressibleByIntegerLiteral,
  ExpressibleByArrayLiteral,
  Error,
  Sendable,
  Copyable,
  Sequence,
  Collection,
  RandomAccessCollection,
  Numeric,
  SignedNumeric,
  BinaryInteger,
  FloatingPoint,
  BinaryFloatingPoint,
  SIMDScalar,
};

[[nodiscard]] std::string_view name(Library library);
[[nodiscard]] std::optional<Library> libraryNamed(std::string_view name);
[[nodiscard]] bool isProtocol(Library library);
[[nodiscard]] bool isSimd(Library library);

// The name of a generic parameter as extensions see it, such as Array's `Element`. Empty past
// the last one.
[[nodiscard]] std::string_view genericParameterName(Library library, std::size_t position);

}  // namespace wrtcheck::ast
