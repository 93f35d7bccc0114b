#include "oracles/reference/standard_library.h"

#include <algorithm>
#include <string>
#include <utility>

#include "oracles/reference/undecidable.h"

namespace wrtcheck::reference {
namespace {

using ast::Library;
using enum ast::Library;

bool anyRefines(const std::vector<Library>& protocols, Library wanted) {
  return std::any_of(protocols.begin(), protocols.end(), [&](Library protocol) {
    return protocol == wanted || anyRefines(refinedBy(protocol), wanted);
  });
}

std::vector<Library> numberConformances(Library type) {
  if (type == Float80) return {Differentiable, BinaryFloatingPoint, Sendable};
  if (isFloatingPoint(type)) {
    return {Differentiable, BinaryFloatingPoint, SIMDScalar, Codable, Sendable};
  }
  if (type <= Int64) return {BinaryInteger, SignedNumeric, SIMDScalar, Codable, Sendable};
  return {BinaryInteger, SIMDScalar, Codable, Sendable};
}

std::vector<Library> unconditionalConformances(Library type) {
  if (isFloatingPoint(type) || isInteger(type)) return numberConformances(type);
  if (ast::isSimd(type)) return {Hashable, Codable, ExpressibleByArrayLiteral};
  switch (type) {
    case Bool:
      return {Hashable, Codable, Sendable};
    case String:
      return {Collection, Hashable, Comparable, Codable, Sendable};
    case Substring:
      return {Collection, Hashable, Comparable, Sendable};
    case Character:
      return {Hashable, Comparable, Sendable};
    case Never:
      return {Error, Hashable, Comparable, Codable, Identifiable};
    case Array:
    case ArraySlice:
    case ContiguousArray:
      return {RandomAccessCollection, ExpressibleByArrayLiteral};
    case Set:
      return {Collection, Hashable, ExpressibleByArrayLiteral};
    case Dictionary:
      return {Collection};
    case Range:
    case ClosedRange:
      return {Equatable};
    case AnyHashable:
    case KeyPath:
    case WritableKeyPath:
      return {Hashable};
    case UnsafePointer:
    case UnsafeMutablePointer:
      return {Hashable, Comparable};
    case AnyDifferentiable:
      return {Differentiable};
    case AnyDerivative:
      return {Differentiable, AdditiveArithmetic};
    default:
      return {};
  }
}

// The protocols that `type` conforms to when all of its arguments do.
std::vector<Library> elementwiseConformances(Library type) {
  switch (type) {
    case Array:
    case Optional:
      return {Differentiable, Hashable, Codable, Sendable};
    case ContiguousArray:
    case Dictionary:
    case Set:
    case Range:
    case ClosedRange:
      return {Hashable, Codable, Sendable};
    case ArraySlice:
    case Result:
      return {Hashable, Sendable};
    default:
      return {};
  }
}

std::optional<std::vector<ast::Requirement>> simdConformance(const ast::Type& scalar,
                                                             Library protocol) {
  if (protocol == AdditiveArithmetic) return std::vector{conformance(scalar, FloatingPoint)};
  if (protocol != Differentiable) return std::nullopt;
  return std::vector{conformance(scalar, Differentiable), conformance(scalar, BinaryFloatingPoint),
                     conformance(tangentMember(scalar), BinaryFloatingPoint)};
}

bool isOffRecord(Library type, Library protocol) {
  if (protocol == CustomStringConvertible || protocol == CustomDebugStringConvertible) return true;
  if (protocol == Sendable) return ast::isSimd(type);
  return (type == Range || type == ClosedRange) && anyRefines({RandomAccessCollection}, protocol);
}

}  // namespace

ast::Requirement conformance(ast::Type subject, ast::Type constraint) {
  return {ast::Requirement::Kind::Conformance, std::move(subject), std::move(constraint)};
}

ast::Requirement sameType(ast::Type left, ast::Type right) {
  return {ast::Requirement::Kind::SameType, std::move(left), std::move(right)};
}

ast::Type tangentMember(ast::Type base) {
  return ast::MemberType{std::move(base), std::string(ast::tangentVector)};
}

bool isFloatingPoint(Library type) { return type >= Float && type <= Float80; }

bool isInteger(Library type) { return type >= Int && type <= UInt64; }

std::vector<Library> refinedBy(Library protocol) {
  switch (protocol) {
    case AdditiveArithmetic:
    case Hashable:
    case Comparable:
      return {Equatable};
    case Codable:
      return {Encodable, Decodable};
    case Error:
      return {Sendable};
    case Collection:
      return {Sequence};
    case RandomAccessCollection:
      return {Collection};
    case Numeric:
      return {AdditiveArithmetic, ExpressibleByIntegerLiteral};
    case SignedNumeric:
      return {Numeric};
    case BinaryInteger:
      return {Numeric, Hashable, Comparable, CustomStringConvertible};
    case FloatingPoint:
      return {SignedNumeric, Hashable, Comparable};
    case BinaryFloatingPoint:
      return {FloatingPoint, ExpressibleByFloatLiteral};
    default:
      return {};
  }
}

bool declaresAssociatedType(Library protocol, std::string_view name) {
  return (protocol == Differentiable && name == ast::tangentVector) ||
         (protocol == Sequence && name == "Element") ||
         (protocol == Collection && name == "Index") ||
         (protocol == Numeric && name == "Magnitude") || (protocol == Identifiable && name == "ID");
}

std::vector<ast::Requirement> associatedRequirements(Library protocol, const ast::Type& self) {
  switch (protocol) {
    case Differentiable: {
      const ast::Type tangent = tangentMember(self);
      return {sameType(tangentMember(tangent), tangent), conformance(tangent, Differentiable),
              conformance(tangent, AdditiveArithmetic)};
    }
    case Collection:
      return {conformance(ast::MemberType{self, "Index"}, Comparable)};
    case Identifiable:
      return {conformance(ast::MemberType{self, "ID"}, Hashable)};
    case FloatingPoint:
      return {sameType(ast::MemberType{self, "Magnitude"}, self)};
    default:
      return {};
  }
}

std::vector<ast::Requirement> argumentRequirements(const ast::LibraryType& type) {
  if (type.arguments.empty()) return {};
  if (ast::isSimd(type.name)) return {conformance(type.arguments.front(), SIMDScalar)};
  switch (type.name) {
    case Set:
    case Dictionary:
      return {conformance(type.arguments.front(), Hashable)};
    case Range:
    case ClosedRange:
      return {conformance(type.arguments.front(), Comparable)};
    case Result:
      return {conformance(type.arguments.back(), Error)};
    default:
      return {};
  }
}

std::optional<std::vector<ast::Requirement>> libraryConformance(const ast::LibraryType& type,
                                                                Library protocol) {
  std::vector<ast::Requirement> conditions;
  if (anyRefines(unconditionalConformances(type.name), protocol)) return conditions;
  if (anyRefines(elementwiseConformances(type.name), protocol)) {
    for (const ast::Type& argument : type.arguments) {
      conditions.push_back(conformance(argument, protocol));
    }
    return conditions;
  }
  if (isOffRecord(type.name, protocol)) {
    throw Undecidable("whether '" + std::string(ast::name(type.name)) + "' conforms to '" +
                      std::string(ast::name(protocol)) + "' is not on record");
  }
  if (!ast::isSimd(type.name) || type.arguments.empty()) return std::nullopt;
  return simdConformance(type.arguments.front(), protocol);
}

}  // namespace wrtcheck::reference
