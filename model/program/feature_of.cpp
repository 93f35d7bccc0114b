#include "model/program/feature_of.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace wrtcheck::program {
namespace {

template <class Enum>
Feature listedFor(Enum value, std::initializer_list<std::pair<Enum, Feature>> table) {
  const auto* found = std::ranges::find(table, value, &std::pair<Enum, Feature>::first);
  return found != table.end() ? found->second : Feature::None;
}

void addGeneric(const Generic& generic, Features& found) {
  found.set(featureOf(generic.pin));
  found.set(featureOf(generic.item));
  if (generic.bound == Generic::Bound::Attribute) found.set(Feature::AttributeWhere);
  found.set(generic.protocol.has_value() ? Feature::Protocols : Feature::Generics);
}

void addNominal(const Nominal& nominal, Features& found) {
  const auto add = [&](bool condition, Feature feature) {
    if (condition) found.set(feature);
  };
  found.set(isProtocol(nominal)                   ? Feature::Protocols
            : isClass(nominal)                    ? Feature::Classes
            : nominal.kind == Nominal::Kind::Enum ? Feature::Enums
                                                  : Feature::Structs);
  found.set(featureOf(nominal.tangent));
  found.set(featureOf(nominal.tangentExtension));
  add(nominal.kind == Nominal::Kind::FinalClass, Feature::FinalClass);
  add(nominal.base.has_value(), Feature::Subclass);
  add(nominal.base && !nominal.fields.empty(), Feature::SubclassField);
  add(nominal.generic.has_value(), Feature::GenericType);
  add(nominal.conditional, Feature::Conditional);
  add(nominal.explicitInit, Feature::ExplicitInit);
  add(nominal.kind == Nominal::Kind::Struct && nominal.fields.size() >= fewestOfMany,
      Feature::LargeStruct);
  add(nominal.frozen, Feature::Frozen);
  add(nominal.associated, Feature::AssociatedType);
  for (const Field& field : nominal.fields) {
    // Those features, and their limitations, are of structs.
    if (nominal.kind == Nominal::Kind::Struct) found.set(featureOf(field.storage));
    add(field.noDerivative && !nominal.base, Feature::NoDerivativeField);
    add(isFunction(field.type), Feature::StoredFunction);
  }
}

}  // namespace

Feature featureOf(UnaryOp op) {
  using enum UnaryOp;
  return listedFor(op, {{Negate, Feature::Negation},
                        {Convert, Feature::Conversion},
                        {WithoutDerivative, Feature::WithoutDerivative},
                        {Repeating, Feature::Repeating},
                        {Count, Feature::Count},
                        {Sum, Feature::VectorSum},
                        {OptionalInit, Feature::OptionalInit},
                        {Unwrap, Feature::Unwrap},
                        {ForcedTry, Feature::ForcedTry},
                        {OptionalTry, Feature::OptionalTry},
                        {Cast, Feature::Casts}});
}

Feature featureOf(BinaryOp op) {
  using enum BinaryOp;
  return listedFor(op, {{Divide, Feature::Division},
                        {Minimum, Feature::MinMax},
                        {Maximum, Feature::MinMax},
                        {And, Feature::ShortCircuit},
                        {Concatenate, Feature::Concatenation},
                        {Map, Feature::Map},
                        {PlainMap, Feature::PlainMap},
                        {Coalesce, Feature::Coalesce},
                        {Gradient, Feature::InnerGradient}});
}

Feature featureOf(MemberAccess access) {
  using enum MemberAccess;
  return listedFor(access, {{KeyPath, Feature::KeyPath}, {Chain, Feature::Chain}});
}

Feature featureOf(const Expression& expression) {
  return match(
      expression,
      [](const Unary& node) {
        if (node.op != UnaryOp::Is) return featureOf(node.op);
        return node.operand->type.is(TypeKind::Variable) ? Feature::Casts : Feature::ClassTest;
      },
      [](const Math&) { return Feature::Math; },
      [](const Binary& node) { return featureOf(node.op); },
      [](const Member& node) { return featureOf(node.access); },
      [](const Call& node) { return node.viaSuper ? Feature::SuperCall : Feature::None; },
      [](const Fused&) { return Feature::Fused; }, [](const Ternary&) { return Feature::Ternary; },
      [](const Reduce&) { return Feature::Reduce; }, [](const Nil&) { return Feature::Nil; },
      [](const Apply&) { return Feature::FunctionValues; },
      [](const Reference&) { return Feature::Reference; },
      [](const Closure&) { return Feature::Closure; }, [](const auto&) { return Feature::None; });
}

Feature featureOf(UpdateOp op) {
  using enum UpdateOp;
  return listedFor(op, {{Assign, Feature::Assignment},
                        {Add, Feature::CompoundAssignment},
                        {Subtract, Feature::CompoundAssignment},
                        {Multiply, Feature::CompoundAssignment},
                        {Divide, Feature::CompoundAssignment},
                        {Append, Feature::Append},
                        {Swap, Feature::Swap}});
}

Feature featureOf(LoopForm form) {
  using enum LoopForm;
  return listedFor(form, {{For, Feature::For},
                          {While, Feature::While},
                          {Repeat, Feature::Repeat},
                          {ForEach, Feature::ForEach}});
}

Feature featureOf(JumpKind kind) {
  using enum JumpKind;
  return listedFor(kind, {{Break, Feature::Break},
                          {Continue, Feature::Continue},
                          {Throw, Feature::Throw},
                          {Trap, Feature::Trap}});
}

Feature featureOf(const Statement& statement) {
  return match(
      statement,
      [](const Binding& node) {
        using enum Binding::Keyword;
        return listedFor(node.keyword, {{Var, Feature::Variables}, {AsyncLet, Feature::AsyncLet}});
      },
      [](const Update& node) { return featureOf(node.op); },
      [](const If& node) { return node.unwrapped ? Feature::IfLet : Feature::If; },
      [](const Guard& node) { return node.unwrapped ? Feature::GuardLet : Feature::Guard; },
      [](const Switch& node) {
        const Type& type = node.subject.type;
        return type.is(TypeKind::Int)        ? Feature::Switch
               : type.is(TypeKind::Optional) ? Feature::SwitchOptional
                                             : Feature::Enums;
      },
      [](const Loop& node) { return featureOf(node.form); },
      [](const Jump& node) { return featureOf(node.kind); },
      [](const Catch&) { return Feature::Catch; }, [](const Defer&) { return Feature::Defer; },
      [](const LocalFunction&) { return Feature::LocalFunction; },
      [](const auto&) { return Feature::None; });
}

Feature featureOf(Function::Role role) {
  using enum Function::Role;
  return listedFor(role, {{Operator, Feature::Operator},
                          {Local, Feature::LocalFunction},
                          {Static, Feature::Static},
                          {Initializer, Feature::Initializer},
                          {Method, Feature::Method},
                          {Callable, Feature::Callable},
                          {Property, Feature::Property},
                          {Subscript, Feature::Subscript},
                          {Setter, Feature::Setter},
                          {Modify, Feature::Modify}});
}

Feature featureOf(Parameter::Passing passing) {
  using enum Parameter::Passing;
  return listedFor(passing, {{Inout, Feature::Inout},
                             {Owned, Feature::Owned},
                             {Borrowing, Feature::Borrowing},
                             {Consuming, Feature::Consuming},
                             {Variadic, Feature::Variadic},
                             {NonEscaping, Feature::NonEscaping}});
}

Feature featureOf(Function::Inlining inlining) {
  using enum Function::Inlining;
  return listedFor(inlining, {{Inlinable, Feature::Inlinable},
                              {AlwaysEmit, Feature::AlwaysEmit},
                              {Transparent, Feature::Transparent},
                              {Never, Feature::NeverInline}});
}

Feature featureOf(Nominal::Tangent tangent) {
  using enum Nominal::Tangent;
  return listedFor(tangent, {{Itself, Feature::OwnTangent},
                             {Explicit, Feature::ExplicitTangent},
                             {Alias, Feature::AliasTangent}});
}

Feature featureOf(Nominal::TangentExtension extension) {
  using enum Nominal::TangentExtension;
  return listedFor(extension,
                   {{Member, Feature::TangentMember}, {Conformance, Feature::TangentConformance}});
}

Feature featureOf(Field::Storage storage) {
  using enum Field::Storage;
  return listedFor(storage, {{Observed, Feature::Observer}, {Wrapped, Feature::Wrapper}});
}

Feature featureOf(Generic::Pin pin) {
  using enum Generic::Pin;
  return listedFor(pin, {{OwnTangent, Feature::TangentConstraint},
                         {Tangent, Feature::TangentConstraint},
                         {SameType, Feature::SameType}});
}

Feature featureOf(Generic::Item item) {
  using enum Generic::Item;
  return listedFor(item, {{OwnTangent, Feature::AssociatedWhere},
                          {SameType, Feature::AssociatedWhere},
                          {Primary, Feature::PrimaryAssociated}});
}

void addType(const Context& context, const Type& type, Features& found) {
  using enum Type::Kind;
  found.set(listedFor(type.kind(), {{Double, Feature::Doubles},
                                    {String, Feature::Strings},
                                    {Vector, Feature::Vectors},
                                    {Array, Feature::Arrays},
                                    {Optional, Feature::Optionals},
                                    {Existential, Feature::Existential},
                                    {Any, Feature::AnyBox},
                                    {Function, Feature::PlainClosure},
                                    {Inout, Feature::Inout},
                                    {Excluded, Feature::ExcludedParameter}}));
  for (const Type& part : type.parts()) {
    addType(context, part, found);
    if (isFunction(part)) found.set(Feature::StoredFunction);
    if (type.is(Optional) && part.is(Optional)) found.set(Feature::NestedOptional);
    if (!type.is(Tuple)) continue;
    found.set(Feature::Tuples);
    if (type.parts().size() >= fewestOfMany) found.set(Feature::Wide);
    if (part.is(Tuple)) found.set(Feature::NestedTuple);
    if (context.carries(type) && !context.carries(part)) found.set(Feature::MixedTuple);
  }
}

void addSignature(const Context& context, const Function& function, Features& found) {
  const auto add = [&](bool condition, Feature feature) {
    if (condition) found.set(feature);
  };
  const auto isActiveEnum = [&](const Type& type) {
    return type.is(TypeKind::Nominal) && !context.conforms(type) && context.carries(type);
  };
  const Type& host = function.host;
  const bool registered = function.registration != Function::Registration::None;
  const bool required = function.placement == Placement::Requirement;
  found.set(featureOf(function.role));
  found.set(featureOf(function.inlining));
  addType(context, function.result, found);
  for (const Generic& generic : function.generics) addGeneric(generic, found);
  add(function.attribute, Feature::Attribute);
  add(function.secondAttribute, Feature::SecondAttribute);
  add(registered, Feature::Registration);
  add(function.retroactive, Feature::Retroactive);
  add(function.parameters.size() >= fewestOfMany, Feature::Wide);
  add(function.effect != Function::Effect::None, Feature::Throws);
  add(function.effect == Function::Effect::TypedThrows, Feature::TypedThrows);
  add(function.yields, Feature::Read);
  add(function.async, Feature::Async);
  add(isFailable(function), Feature::Failable);
  add(function.result.is(TypeKind::Tuple) && !isVoid(function.result), Feature::TupleResult);
  add(function.result.is(TypeKind::Tuple) && context.carries(function.result) &&
          contains(function.result, [&](const Type& part) { return !context.carries(part); }),
      Feature::MixedResult);
  add(isFunction(function.result), Feature::FunctionResult);
  add(host.is(TypeKind::Nominal) && function.placement == Placement::Extension, Feature::Extension);
  add(host.is(TypeKind::Variable) && !required, Feature::ProtocolExtension);
  add(required && !function.body.empty(), Feature::DefaultWitness);
  add(!isVoid(host) && !host.is(TypeKind::Nominal) && !host.is(TypeKind::Variable) &&
          !function.implements,
      Feature::LibraryExtension);
  add(host.is(TypeKind::Nominal) && nominalOf(context.program, host.nominal()).base.has_value(),
      Feature::Override);
  for (const Parameter& parameter : function.parameters) {
    addType(context, parameter.type, found);
    if (!isSetter(function)) found.set(featureOf(parameter.passing));
    add(parameter.passing == Passing::Inout && !context.carries(parameter.type),
        Feature::PlainInout);
    add(parameter.fallback.has_value(), Feature::DefaultArgument);
    add(parameter.type.is(TypeKind::Tuple), Feature::TupleParameter);
    add(isFunction(parameter.type), Feature::FunctionParameter);
    add(parameter.type.is(TypeKind::Int) || parameter.type.is(TypeKind::Bool),
        Feature::PlainValues);
    add((function.attribute || registered) && !parameter.wrt && context.conforms(parameter.type),
        Feature::WrtSubset);
    add(isActiveEnum(parameter.type), Feature::ActiveEnum);
  }
  add(isActiveEnum(function.result), Feature::ActiveEnum);
}

void addDeclarations(const Program& program, Features& found) {
  const auto add = [&](bool condition, Feature feature) {
    if (condition) found.set(feature);
  };
  for (const Nominal& nominal : program.nominals) {
    addNominal(nominal, found);
    // Such an initializer assigns to the wrapper's storage.
    add(hasWrapper(nominal) && hasExplicitInit(program, nominal), Feature::WrappedMutation);
  }
  const Settings& settings = program.settings;
  add(settings.optimization != Settings::Optimization::None, Feature::Optimized);
  add(settings.optimization == Settings::Optimization::Size, Feature::OptimizedForSize);
  add(settings.layout == Settings::Layout::TwoFiles, Feature::TwoFiles);
  add(settings.layout == Settings::Layout::TwoModules, Feature::TwoModules);
  add(settings.debugInfo, Feature::DebugInfo);
  add(settings.swift6, Feature::Swift6);
  add(settings.evolution, Feature::Evolution);
  add(settings.skipBodies, Feature::SkipBodies);
  add(settings.wholeModule, Feature::WholeModule);
  add(settings.testing, Feature::Testing);
  add(settings.verify, Feature::Verify);
  add(settings.importing == Settings::Import::Interface, Feature::Interface);
  add(settings.importing == Settings::Import::Merged, Feature::MergeModules);
  add(settings.validateTbd, Feature::Tbd);
  add(settings.forwardMode, Feature::ForwardMode);
  add(program.access == Program::Access::FilePrivate, Feature::FilePrivate);
  add(program.access == Program::Access::UsableFromInline, Feature::UsableFromInline);
  add(isExported(program), Feature::Exported);
  if (!program.probe) return;
  const Probe& probe = *program.probe;
  add(probe.op == Probe::Operator::Pullback || probe.op == Probe::Operator::ValueWithPullback,
      Feature::Pullback);
  add(probe.op == Probe::Operator::Builtin, Feature::Builtin);
  add(probe.twice, Feature::PullbackTwice);
  add(!isScalar(probe.function.type.result()), Feature::CompoundResult);
  add(!probe.steps.empty(), Feature::TangentArithmetic);
  add(probe.moves, Feature::Move);
  add(probe.checksSymbols, Feature::HasSymbol);
  add(probe.inputs.size() > 3, Feature::Wide);
  add(!probe.driver.empty(), Feature::Driver);
  for (const Generic& generic : probe.driver) found.set(featureOf(generic.pin));
}

}  // namespace wrtcheck::program
