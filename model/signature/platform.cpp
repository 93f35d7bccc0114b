#include "model/signature/platform.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace wrtcheck::ast {
namespace {

constexpr auto platformModules = std::to_array<std::string_view>(
    {"Swift", "_Differentiation", "_Concurrency", "_StringProcessing", "Foundation",
     "FoundationEssentials", "FoundationNetworking", "Dispatch", "Glibc", "Musl", "Darwin",
     "Observation", "Synchronization", "Testing", "XCTest"});

// Whole families, such as `withUnsafe...`, go by their first word.
constexpr auto libraryFunctions = std::to_array<std::string_view>({"abs",
                                                                   "all",
                                                                   "any",
                                                                   "assert",
                                                                   "debugPrint",
                                                                   "derivative",
                                                                   "differential",
                                                                   "dump",
                                                                   "fatalError",
                                                                   "gradient",
                                                                   "max",
                                                                   "min",
                                                                   "numericCast",
                                                                   "pointwiseMax",
                                                                   "pointwiseMin",
                                                                   "precondition",
                                                                   "print",
                                                                   "pullback",
                                                                   "repeatElement",
                                                                   "sequence",
                                                                   "stride",
                                                                   "swap",
                                                                   "transpose",
                                                                   "valueWithDerivative",
                                                                   "valueWithDifferential",
                                                                   "valueWithGradient",
                                                                   "valueWithPullback",
                                                                   "zip"});

constexpr auto platformValueTypes = std::to_array<std::string_view>(
    {"Data", "Date", "DateComponents", "Duration", "IndexPath", "IndexSet", "ObjectIdentifier",
     "PartialRangeFrom", "PartialRangeThrough", "PartialRangeUpTo", "StaticString",
     "SystemRandomNumberGenerator", "URL", "UUID"});

constexpr auto platformProtocols =
    std::to_array<std::string_view>({"BidirectionalCollection",
                                     "BitwiseCopyable",
                                     "CodingKey",
                                     "CustomNSError",
                                     "CustomReflectable",
                                     "ExpressibleByBooleanLiteral",
                                     "ExpressibleByDictionaryLiteral",
                                     "ExpressibleByNilLiteral",
                                     "ExpressibleByStringLiteral",
                                     "FixedWidthInteger",
                                     "IteratorProtocol",
                                     "LocalizedError",
                                     "LosslessStringConvertible",
                                     "MutableCollection",
                                     "OptionSet",
                                     "RandomNumberGenerator",
                                     "RangeExpression",
                                     "RangeReplaceableCollection",
                                     "RawRepresentable",
                                     "SIMD",
                                     "SetAlgebra",
                                     "SignedInteger",
                                     "Strideable",
                                     "StringProtocol",
                                     "TextOutputStream",
                                     "TextOutputStreamable",
                                     "UnsignedInteger"});

}  // namespace

bool isPlatformModule(std::string_view name) {
  return std::ranges::count(platformModules, name) > 0;
}

bool isLibraryFunction(std::string_view name) {
  if (!name.empty() && std::ispunct(static_cast<unsigned char>(name.front())) != 0) return true;
  const auto capital = std::ranges::find_if(name, [](char c) { return c >= 'A' && c <= 'Z'; });
  const std::string_view firstWord(name.begin(), capital);
  return std::ranges::count(libraryFunctions, name) > 0 ||
         (firstWord != name &&
          (firstWord == "with" || firstWord == "without" || firstWord == "unsafe"));
}

std::optional<PlatformName> platformName(const Type& type) {
  const auto* unknown = type.as<UnknownType>();
  if (unknown == nullptr) return std::nullopt;
  if (std::ranges::count(platformValueTypes, unknown->spelling) > 0) return PlatformName::ValueType;
  if (std::ranges::count(platformProtocols, unknown->spelling) > 0) return PlatformName::Protocol;
  return std::nullopt;
}

}  // namespace wrtcheck::ast
