#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "model/signature/decl.h"

// Swift's characters and words, as both the parser and the printer need them.
namespace wrtcheck::syntax {

struct CodePoint {
  char32_t value;
  std::size_t length;  // In bytes.
};

// The first character of `text`; none if it is empty or not valid UTF-8.
[[nodiscard]] std::optional<CodePoint> decodeUtf8(std::string_view text);

[[nodiscard]] bool isIdentifierCharacter(char32_t character);
[[nodiscard]] bool isOperatorCharacter(char32_t character);
[[nodiscard]] bool isOperatorName(std::string_view name);
// Whether `word` needs backticks to be a name.
[[nodiscard]] bool isKeyword(std::string_view word);

template <class Value>
struct Spelling {
  Value value;
  std::string_view word;
};

// The first spelling of `value`; empty if it has none.
template <class Value, std::size_t size>
[[nodiscard]] std::string_view spell(const std::array<Spelling<Value>, size>& table, Value value) {
  for (const auto& entry : table) {
    if (entry.value == value) return entry.word;
  }
  return {};
}

template <class Value, std::size_t size>
[[nodiscard]] std::optional<Value> meaning(const std::array<Spelling<Value>, size>& table,
                                           std::string_view word) {
  for (const auto& entry : table) {
    if (entry.word == word) return entry.value;
  }
  return std::nullopt;
}

inline constexpr auto differentiabilityWords = std::to_array<Spelling<ast::Differentiability>>({
    {ast::Differentiability::Reverse, "reverse"},
    {ast::Differentiability::Linear, "_linear"},
    {ast::Differentiability::Forward, "_forward"},
    {ast::Differentiability::Unknown, "linear"},
});

inline constexpr auto ownershipWords = std::to_array<Spelling<ast::Ownership>>({
    {ast::Ownership::Inout, "inout"},
    {ast::Ownership::Borrowing, "borrowing"},
    {ast::Ownership::Consuming, "consuming"},
    {ast::Ownership::Shared, "__shared"},
    {ast::Ownership::Owned, "__owned"},
});

inline constexpr auto conventionWords = std::to_array<Spelling<ast::Convention>>({
    {ast::Convention::Swift, "swift"},
    {ast::Convention::Thin, "thin"},
    {ast::Convention::C, "c"},
    {ast::Convention::Block, "block"},
});

inline constexpr auto accessorWords = std::to_array<Spelling<ast::AccessorKind>>({
    {ast::AccessorKind::Get, "get"},
    {ast::AccessorKind::Set, "set"},
    {ast::AccessorKind::Read, "_read"},
    {ast::AccessorKind::Modify, "_modify"},
    {ast::AccessorKind::WillSet, "willSet"},
    {ast::AccessorKind::DidSet, "didSet"},
    {ast::AccessorKind::Init, "init"},
    {ast::AccessorKind::Read, "unsafeAddress"},
    {ast::AccessorKind::Modify, "unsafeMutableAddress"},
});

inline constexpr auto plainAttributeWords = std::to_array<Spelling<ast::PlainAttribute>>({
    {ast::PlainAttribute::NoDerivative, "noDerivative"},
    {ast::PlainAttribute::MainActor, "MainActor"},
    {ast::PlainAttribute::Inlinable, "inlinable"},
    {ast::PlainAttribute::UsableFromInline, "usableFromInline"},
    {ast::PlainAttribute::AlwaysEmitIntoClient, "_alwaysEmitIntoClient"},
    {ast::PlainAttribute::Frozen, "frozen"},
});

inline constexpr auto accessWords = std::to_array<Spelling<ast::Access>>({
    {ast::Access::Private, "private"},
    {ast::Access::FilePrivate, "fileprivate"},
    {ast::Access::Internal, "internal"},
    {ast::Access::Package, "package"},
    {ast::Access::Public, "public"},
    {ast::Access::Open, "open"},
});

inline constexpr auto membershipWords = std::to_array<Spelling<ast::Membership>>({
    {ast::Membership::Static, "static"},
    {ast::Membership::Class, "class"},
});

inline constexpr auto selfAccessWords = std::to_array<Spelling<ast::SelfAccess>>({
    {ast::SelfAccess::Mutating, "mutating"},
    {ast::SelfAccess::Nonmutating, "nonmutating"},
    {ast::SelfAccess::Borrowing, "borrowing"},
    {ast::SelfAccess::Consuming, "consuming"},
    {ast::SelfAccess::Consuming, "__consuming"},
});

inline constexpr auto flagModifierWords = std::to_array<Spelling<bool ast::Modifiers::*>>({
    {&ast::Modifiers::isFinal, "final"},
    {&ast::Modifiers::isOverride, "override"},
    {&ast::Modifiers::isRequired, "required"},
    {&ast::Modifiers::isConvenience, "convenience"},
});

inline constexpr auto nominalWords = std::to_array<Spelling<ast::NominalKind>>({
    {ast::NominalKind::Struct, "struct"},
    {ast::NominalKind::Class, "class"},
    {ast::NominalKind::Enum, "enum"},
    {ast::NominalKind::Actor, "actor"},
    {ast::NominalKind::Protocol, "protocol"},
});

// The module that declares `library`.
[[nodiscard]] std::string_view moduleOf(ast::Library library);

}  // namespace wrtcheck::syntax
