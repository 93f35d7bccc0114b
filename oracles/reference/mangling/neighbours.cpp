#include "oracles/reference/mangling/neighbours.h"

#include <array>
#include <functional>
#include <string_view>
#include <utility>

#include "oracles/reference/mangling/canonical.h"

namespace wrtcheck::mangling {
namespace {

using ast::FunctionType;
using ast::Ownership;
using ast::ParameterType;
using ast::Type;

template <class Value>
struct Choice {
  Value value;
  std::string_view spelling;
};

constexpr auto ownershipChoices = std::to_array<Choice<Ownership>>({
    {Ownership::Default, ""},
    {Ownership::Inout, "inout"},
    {Ownership::Borrowing, "borrowing"},
    {Ownership::Consuming, "consuming"},
    {Ownership::Shared, "__shared"},
    {Ownership::Owned, "__owned"},
});
constexpr auto conventionChoices = std::to_array<Choice<ast::Convention>>({
    {ast::Convention::Default, ""},
    {ast::Convention::Thin, "@convention(thin)"},
    {ast::Convention::C, "@convention(c)"},
    {ast::Convention::Block, "@convention(block)"},
});
constexpr auto isolationChoices = std::to_array<Choice<ast::Isolation>>({
    {ast::Isolation::None, ""},
    {ast::Isolation::MainActor, "@MainActor"},
    {ast::Isolation::Erased, "@isolated(any)"},
    {ast::Isolation::Nonsending, "nonisolated(nonsending)"},
});
constexpr auto kindChoices = std::to_array<Choice<std::optional<ast::Differentiability>>>({
    {std::nullopt, ""},
    {ast::Differentiability::Reverse, "@differentiable(reverse)"},
    {ast::Differentiability::Linear, "@differentiable(_linear)"},
});

// Sets the fields of one function type to each other value in turn.
class Variations {
 public:
  explicit Variations(FunctionType function) : function_(std::move(function)) {}

  std::vector<Neighbour> run() && {
    vary(function_.differentiability, kindChoices);
    vary(function_.convention, conventionChoices);
    vary(function_.isolation, isolationChoices);
    flip(function_.sendable, "@Sendable");
    flip(function_.sendingResult, "sending result");
    flip(function_.effects.async, "async");
    varyThrowing();
    for (ParameterType& parameter : function_.parameters) varyParameter(parameter);
    return std::move(found_);
  }

 private:
  template <class Value, std::size_t Size>
  void vary(Value& field, const std::array<Choice<Value>, Size>& choices) {
    const Value original = field;
    std::string from;
    for (const Choice<Value>& choice : choices) {
      if (choice.value == original) from = choice.spelling;
    }
    for (const Choice<Value>& choice : choices) {
      if (choice.value == original) continue;
      field = choice.value;
      found_.push_back({function_, from, std::string(choice.spelling)});
    }
    field = original;
  }

  void flip(bool& field, std::string_view spelling) {
    vary(field, std::to_array<Choice<bool>>({{false, ""}, {true, spelling}}));
  }

  void varyThrowing() {
    FunctionType other = function_;
    const bool throws = other.effects.throwing != ast::Throwing::No;
    if (other.effects.thrown) {
      other.effects.thrown.reset();
      found_.push_back({other, "throws(E)", "throws"});
      return;
    }
    other.effects.throwing = throws ? ast::Throwing::No : ast::Throwing::Throws;
    found_.push_back({other, throws ? "throws" : "", throws ? "" : "throws"});
  }

  void varyParameter(ParameterType& parameter) {
    vary(parameter.ownership, ownershipChoices);
    flip(parameter.noDerivative, "@noDerivative");
    flip(parameter.variadic, "...");
    flip(parameter.sending, "sending");
    flip(parameter.isolated, "isolated");
    flip(parameter.compileTimeConstant, "_const");
    if (parameter.type.as<FunctionType>() != nullptr) flip(parameter.autoclosure, "@autoclosure");
    if (!maySayEscaping(parameter)) return;
    const Type original = parameter.type;
    FunctionType closure = *original.as<FunctionType>();
    closure.escaping = !closure.escaping;
    parameter.type = closure;
    found_.push_back(
        {function_, closure.escaping ? "" : "@escaping", closure.escaping ? "@escaping" : ""});
    parameter.type = original;
  }

  FunctionType function_;
  std::vector<Neighbour> found_;
};

}  // namespace

std::vector<Neighbour> neighboursOf(const Type& type) {
  std::vector<Neighbour> all;
  if (const auto* function = type.as<FunctionType>()) all = Variations(*function).run();
  const std::vector<Type> parts = children(type);
  for (std::size_t changed = 0; changed < parts.size(); ++changed) {
    for (Neighbour& inner : neighboursOf(parts[changed])) {
      std::size_t next = 0;
      inner.type = mapChildren(
          type, [&](const Type& part) { return next++ == changed ? inner.type : part; });
      all.push_back(std::move(inner));
    }
  }
  return all;
}

}  // namespace wrtcheck::mangling
