#include "oracles/reference/near_miss.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "oracles/reference/differentiation.h"

namespace wrtcheck::reference {
namespace {

using ast::Slot;
using ast::Type;

constexpr auto mistakeDescriptions = std::to_array<std::string_view>({
    "its inputs out of order",
    "its outputs out of order",
    "an input left out",
    "an output left out",
    "an output too many",
    "an inout made plain",
    "an inout returned instead",
    "a non-wrt inout added",
    "a non-wrt parameter added",
    "labels on its outputs",
    "'throws' added",
});
static_assert(mistakeDescriptions.size() == static_cast<std::size_t>(Mistake::Throwing) + 1);

template <class Element>
void rotateByOne(std::vector<Element>& elements) {
  if (!elements.empty()) std::rotate(elements.begin(), elements.begin() + 1, elements.end());
}

// The mistakes that a linear map and a transpose can both have.
template <class Input, class Output>
void miscount(Mistake mistake, std::vector<Input>& inputs, std::vector<Output>& outputs) {
  if (mistake == Mistake::InputsRotated) rotateByOne(inputs);
  if (mistake == Mistake::OutputsRotated) rotateByOne(outputs);
  if (mistake == Mistake::InputDropped && !inputs.empty()) inputs.erase(inputs.begin());
  if (mistake == Mistake::OutputDropped && !outputs.empty()) outputs.pop_back();
  if (mistake == Mistake::OutputRepeated && !outputs.empty()) outputs.push_back(outputs.back());
}

void loseInout(Mistake mistake, ast::LinearMap& map) {
  const auto inout = std::find_if(map.inputs.begin(), map.inputs.end(),
                                  [](const ast::LinearMap::Input& input) { return input.inout; });
  if (inout == map.inputs.end()) return;
  inout->inout = false;
  if (mistake == Mistake::InoutReturned) map.outputs.push_back(inout->slot);
}

// The linear maps as they would be if one more input, `inout` or not, were wrt.
ast::Differentiation widened(const Function& function, ast::Differentiation shape, bool inout) {
  for (const Slot slot : function.inputs()) {
    if (includes(shape.wrt, slot) || function.isInout(slot) != inout) continue;
    shape.differential.inputs.push_back({slot, inout});
    if (inout) {
      shape.pullback.inputs.push_back({slot, true});
    } else {
      shape.pullback.outputs.push_back(slot);
    }
    break;
  }
  return shape;
}

ast::Differentiation misshapen(const Function& function, ast::Differentiation shape,
                               Mistake mistake) {
  if (mistake == Mistake::NonWrtInoutAdded || mistake == Mistake::NonWrtAdded) {
    return widened(function, std::move(shape), mistake == Mistake::NonWrtInoutAdded);
  }
  for (ast::LinearMap* map : {&shape.differential, &shape.pullback}) {
    miscount(mistake, map->inputs, map->outputs);
    if (mistake == Mistake::InoutLost || mistake == Mistake::InoutReturned)
      loseInout(mistake, *map);
  }
  return shape;
}

// The mistakes that change no slot.
void misspellLinearMap(ast::Signature& derivative, Mistake mistake) {
  ast::TupleType pair = *derivative.result.as<ast::TupleType>();
  ast::FunctionType map = *pair.elements.back().type.as<ast::FunctionType>();
  if (mistake == Mistake::Throwing) map.effects.throwing = ast::Throwing::Throws;
  if (const auto* outputs = map.result.as<ast::TupleType>();
      mistake == Mistake::OutputsLabelled && outputs != nullptr && !outputs->elements.empty()) {
    ast::TupleType labelled = *outputs;
    labelled.elements.front().label += "first";
    map.result = std::move(labelled);
  }
  pair.elements.back().type = std::move(map);
  derivative.result = std::move(pair);
}

void misspellTranspose(ast::Signature& transpose, Mistake mistake) {
  const bool several = transpose.result.as<ast::TupleType>() != nullptr;
  std::vector<Type> outputs = several ? children(transpose.result) : std::vector{transpose.result};
  // Leaving out an input could leave a generic parameter unused, and a missing result is looked up
  // out of bounds: neither gets as far as a comparison of types.
  if (mistake == Mistake::InputDropped || mistake == Mistake::OutputDropped) return;
  miscount(mistake, transpose.parameters, outputs);
  transpose.result = ast::tupleOf(outputs);
}

}  // namespace

std::vector<Mistake> allMistakes() {
  std::vector<Mistake> mistakes;
  mistakes.reserve(mistakeDescriptions.size());
  for (std::size_t i = 0; i < mistakeDescriptions.size(); ++i) {
    mistakes.push_back(static_cast<Mistake>(i));
  }
  return mistakes;
}

std::string_view describe(Mistake mistake) {
  return mistakeDescriptions.at(static_cast<std::size_t>(mistake));
}

Stub nearMiss(const ast::Subject& subject, const ast::Site& site,
              const ast::Differentiation& differentiation, StubKind kind, Mistake mistake) {
  Stub right = derivativeStub(subject, site, differentiation, kind);
  if (std::holds_alternative<NoStub>(right)) return right;
  const Function function = writtenFunction(subject.lookup, site.place, differentiation.accessor);
  Stub wrong = derivativeStub(subject, site, misshapen(function, differentiation, mistake), kind);
  auto* stub = std::get_if<ast::Decl>(&wrong);
  if (stub == nullptr) return wrong;
  ast::Decl& changed = stubFunction(*stub);
  if (kind == StubKind::Transpose) {
    misspellTranspose(*signatureOf(changed), mistake);
  } else {
    misspellLinearMap(*signatureOf(changed), mistake);
  }
  if (*stub == std::get<ast::Decl>(right)) return NoStub{"the mistake makes no difference"};
  changed.name += "Wrong" + std::to_string(static_cast<int>(mistake));
  return wrong;
}

}  // namespace wrtcheck::reference
