#include "oracles/reference/mangling/neighbours.h"

#include <algorithm>
#include <array>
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
constexpr auto throwingChoices = std::to_array<Choice<ast::Throwing>>({
    {ast::Throwing::No, ""},
    {ast::Throwing::Throws, "throws"},
});

// Sets the fields of one function type to each other value in turn.
class Variations {
 public:
  explicit Variations(FunctionType function) : function_(std::move(function)) {}

  std::vector<Neighbour> run() && {
    vary("differentiability", function_.differentiability, kindChoices);
    vary("convention", function_.convention, conventionChoices);
    vary("isolation", function_.isolation, isolationChoices);
    flip("@Sendable", function_.sendable, "@Sendable");
    flip("a sending result", function_.sendingResult, "sending");
    flip("effects", function_.effects.async, "async");
    varyThrowing();
    for (ParameterType& parameter : function_.parameters) varyParameter(parameter);
    return std::move(found_);
  }

 private:
  template <class Value, std::size_t Size>
  void vary(std::string_view aspect, Value& field, const std::array<Choice<Value>, Size>& choices) {
    const Value original = field;
    std::string_view from;
    for (const Choice<Value>& choice : choices) {
      if (choice.value == original) from = choice.spelling;
    }
    for (const Choice<Value>& choice : choices) {
      if (choice.value == original) continue;
      field = choice.value;
      found_.push_back({function_, aspect, from, choice.spelling});
    }
    field = original;
  }

  void flip(std::string_view aspect, bool& field, std::string_view spelling) {
    vary(aspect, field, std::to_array<Choice<bool>>({{false, ""}, {true, spelling}}));
  }

  void varyThrowing() {
    FunctionType other = function_;
    if (std::exchange(other.effects.thrown, std::nullopt)) {
      found_.push_back({other, "effects", "the type of error", ""});
    } else {
      vary("effects", function_.effects.throwing, throwingChoices);
    }
  }

  void varyParameter(ParameterType& parameter) {
    vary("ownership", parameter.ownership, ownershipChoices);
    flip("differentiability", parameter.noDerivative, "@noDerivative");
    flip("a variadic", parameter.variadic, "...");
    flip("sending", parameter.sending, "sending");
    flip("isolation", parameter.isolated, "isolated");
    flip("_const", parameter.compileTimeConstant, "_const");
    if (parameter.type.as<FunctionType>() == nullptr) return;
    flip("@autoclosure", parameter.autoclosure, "@autoclosure");
    if (!maySayEscaping(parameter)) return;
    const Type original = parameter.type;
    FunctionType closure = *original.as<FunctionType>();
    closure.escaping = !closure.escaping;
    parameter.type = closure;
    constexpr std::string_view escaping = "@escaping";
    found_.push_back(
        {function_, escaping, closure.escaping ? "" : escaping, closure.escaping ? escaping : ""});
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

Type withoutAspect(Type type, std::string_view aspect) {
  for (;;) {
    const std::vector<Neighbour> all = neighboursOf(type);
    const auto plainer = std::find_if(all.begin(), all.end(), [&](const Neighbour& each) {
      return each.aspect == aspect && each.to.empty();
    });
    if (plainer == all.end()) return type;
    type = plainer->type;
  }
}

}  // namespace wrtcheck::mangling
