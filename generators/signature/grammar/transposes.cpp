#include <utility>

#include "generators/signature/grammar/build.h"
#include "generators/signature/grammar/members.h"
#include "generators/signature/grammar/topics.h"
#include "generators/signature/grammar/types.h"

// The topic of `@transpose`: a linear original, its transpose, and at most one mistake.
namespace wrtcheck::generators {

using namespace ast;

namespace {

// An original and its transpose, which are written side by side.
struct Transposition {
  Signature original{};
  Signature transpose{};
  std::vector<Type> outputs{};
  std::vector<WrtEntry> wrt{};
};

void addInputs(Context& context, Types& types, TransposeMistake mistake, Transposition& pair) {
  const unsigned count = context.pick(context.policy.signatures.parameterCounts);
  for (std::uint32_t i = 0; i < count; ++i) {
    const bool linear = (pair.wrt.empty() && i + 1 == count) ||
                        context.chance(context.policy.registrations.transposedInput);
    const Type type = !linear ? types.of(context.pick(context.policy.signatures.parameters))
                      : mistake == TransposeMistake::NotLinear ? types.conforming()
                                                               : types.linear();
    const Parameter parameter = labelled(parameterName(i), type);
    pair.original.parameters.push_back(parameter);
    if (!linear) {
      pair.transpose.parameters.push_back(parameter);
      continue;
    }
    pair.outputs.push_back(type);
    pair.wrt.push_back(mistake == TransposeMistake::ByName ? WrtEntry(WrtName{parameter.name})
                                                           : WrtIndex{i});
  }
}

void addOutput(Types& types, TransposeMistake mistake, Transposition& pair) {
  pair.original.result =
      mistake == TransposeMistake::NotLinear ? types.conforming() : types.linear();
  pair.transpose.parameters.push_back(labelled("seed", pair.original.result));
  if (mistake == TransposeMistake::OtherResult) pair.outputs.back() = Library::AnyDerivative;
  if (mistake == TransposeMistake::MissingResult) pair.outputs.pop_back();
  if (mistake == TransposeMistake::NoWrt) pair.wrt.clear();
  pair.transpose.result = tupleOf(pair.outputs);
}

}  // namespace

std::vector<Decl> drawTranspose(Context& context) {
  context.avoid(Feature::SignatureMistakes);
  const RegistrationPolicy& policy = context.policy.registrations;
  const std::optional<Receiver> receiver = context.pick(policy.transposed);
  const bool wrtSelf = receiver == Receiver::Instance && context.chance(policy.transposedInput);
  const TransposeMistake mistake = context.pick(
      policy.transposeMistakes,
      [&](TransposeMistake each) { return each != TransposeMistake::OtherMembership || wrtSelf; });
  const Type host = receiver ? context.support.nominal({Nominal::AdditiveStruct}) : Type{};

  Transposition pair;
  if (wrtSelf) pair = {.outputs = {host}, .wrt = {WrtSelf{}}};
  // The two signatures would each have to reveal every generic parameter in the same way.
  Scope scope{.mayIntroduce = false};
  Types types(context, scope);
  addInputs(context, types, mistake, pair);
  addOutput(types, mistake, pair);

  Decl original = functionDecl(context, "f", pair.original);
  Decl transpose = functionDecl(context, "transposed", pair.transpose);
  const std::string name = mistake == TransposeMistake::UnknownOriginal ? "missing" : original.name;
  transpose.attributes = {
      RegistrationAttribute{RegistrationAttribute::Kind::Transpose, {name}, pair.wrt}};
  if (!receiver) return {std::move(original), std::move(transpose)};

  if (receiver == Receiver::Static) original.modifiers.membership = Membership::Static;
  if (receiver == Receiver::Static || (wrtSelf && mistake != TransposeMistake::OtherMembership)) {
    transpose.modifiers.membership = Membership::Static;
  }
  return {extensionDecl(host, {std::move(original), std::move(transpose)})};
}

}  // namespace wrtcheck::generators
