#include <algorithm>
#include <tuple>

#include "generators/signature/edits/parts.h"
#include "generators/signature/rewrites/rewrites.h"
#include "generators/signature/rewrites/words.h"
#include "model/signature/candidates.h"
#include "model/signature/relatives.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

Words wordsOfParameter(const TypeScope& scope, const Parameter& parameter) {
  Words words = parameterWords(scope, parameter.type);
  words.addIf(parameter.name.empty(), "unnamed");
  words.addIf(parameter.label.empty(), "unlabelled");
  words.addIf(parameter.defaultValue.has_value(), "default-value");
  return words;
}

// A declaration with its parameters and its result.
Words wordsOfSignature(const TypeScope& scope) {
  const Decl& decl = scope.place().decl();
  Words words = declarationWords(scope);
  words.add("requires:",
            requirementWords(scope.lookup(), scope.lookup().requirements(scope.place())));
  if (const Signature* signature = signatureOf(decl)) {
    words.addIf(signature->parameters.size() > 1, "several-parameters");
    for (const Parameter& each : signature->parameters)
      words.add("parameter:", wordsOfParameter(scope, each));
  }
  if (const Type* result = resultOf(decl)) {
    const Type type = decl.as<InitializerDecl>() != nullptr ? Type(SelfType{}) : *result;
    words.add("result:", typeWords(scope, scope.canonical(type)));
  }
  return words;
}

void addWrtWords(const TypeScope& scope, const AtAttribute& at, Words& words) {
  const WrtSet wrt = scope.wrtOf(at);
  words.addIf(!wrtClauseOf(*at.attribute).empty(), "wrt-clause");
  words.addIf(wrt == WrtSet{}, "wrt:nothing");
  words.addIf(wrt.self, "wrt:self");
  words.addIf(!wrt.parameters.empty(), "wrt:parameter");
  words.addIf(wrt.newValue, "wrt:new-value");
  for (const std::size_t position : wrt.parameters) {
    const Parameter& parameter = signatureOf(scope.place().decl())->parameters[position];
    words.add("wrt:", wordsOfParameter(scope, parameter));
  }
}

void addTransposeWords(const Decl& decl, const RegistrationAttribute& attribute, Words& words) {
  const Signature* signature = signatureOf(decl);
  if (signature == nullptr) return;
  const auto* tuple = signature->result.as<TupleType>();
  const std::size_t results = tuple != nullptr ? tuple->elements.size() : 1;
  words.addIf(results < attribute.wrt.size(), "fewer-results-than-wrt");
  words.addIf(results > attribute.wrt.size(), "more-results-than-wrt");
}

void addRegistrationWords(const TypeScope& scope, const RegistrationAttribute& attribute,
                          Words& words) {
  const Lookup& lookup = scope.lookup();
  const Decl& decl = scope.place().decl();
  const OriginalName& name = attribute.original;
  words.addIf(name.base.has_value(), "of:qualified-name");
  words.addIf(name.labels.has_value(), "of:labels");
  if (name.accessor) words.add("of:", accessorWord(*name.accessor));
  if (const TupleElement* map = linearMapElement(decl)) words.add("returns:", map->label);
  if (attribute.kind == RegistrationAttribute::Kind::Transpose)
    addTransposeWords(decl, attribute, words);
  const RegistrationSite originals = CandidateFinder(lookup).originals(scope.place(), attribute);
  words.addIf(originals.candidates.empty(), "no-original");
  for (const DeclRef& original : originals.candidates)
    words.add("original:", wordsOfSignature({lookup, original}));
}

std::string_view kindOfAttribute(const Attribute& attribute) {
  const auto* registration = std::get_if<RegistrationAttribute>(&attribute);
  if (registration == nullptr) return "attribute:differentiable";
  return registration->kind == RegistrationAttribute::Kind::Derivative ? "attribute:derivative"
                                                                       : "attribute:transpose";
}

Words wordsOfAttribute(const Lookup& lookup, const DeclRef& place, const AtAttribute& at) {
  const TypeScope scope(lookup, place, at.attribute);
  Words words = wordsOfSignature(scope);
  words.add(kindOfAttribute(*at.attribute));
  words.add("on:", at.accessor != nullptr ? accessorWord(at.accessor->kind) : "declaration");
  addWrtWords(scope, at, words);
  if (const auto* marker = std::get_if<DifferentiableAttribute>(at.attribute)) {
    words.addIf(marker->kind == Differentiability::Linear, "_linear");
    words.addIf(!marker->where.empty(), "where");
    words.add("where:", requirementWords(lookup, lookup.canonical(marker->where, place)));
  } else {
    addRegistrationWords(scope, std::get<RegistrationAttribute>(*at.attribute), words);
  }
  return words;
}

// What a function type has, and what it is written in.
Words wordsOfFunctionType(const TypeScope& scope, const AtFunctionType& at) {
  const Decl& decl = scope.place().decl();
  const Signature* signature = signatureOf(decl);
  Words words = functionWords(*at.type.as<FunctionType>());
  if (signature != nullptr && at.value < signature->parameters.size()) {
    words.add("in-parameter");
    words.add("in-parameter:", parameterWords(scope, signature->parameters[at.value].type));
  } else {
    words.add("in-result");
  }
  words.addIf(at.around.empty(), "outermost");
  for (const Type& outer : at.around) {
    const std::string_view kind = kindOfType(scope.lookup(), outer);
    words.add("inside:", kind);
    if (&outer == &at.around.back()) words.add("parent:", kind);
    if (const auto* function = outer.as<FunctionType>())
      words.add("inside:", functionWords(*function));
  }
  return words;
}

Words wordsOfOperand(const TypeScope& scope, const Type& type) {
  Words words = typeWords(scope, type);
  if (const auto* function = type.as<FunctionType>()) {
    for (const ParameterType& each : function->parameters)
      words.add("parameter:", parameterWords(scope, each));
    words.addIf(function->parameters.size() > 1, "several-parameters");
    words.add("result:", typeWords(scope, function->result));
  }
  return words;
}

// The kind and the `@noDerivative` parameters of each function type in `type`.
std::vector<std::pair<std::optional<Differentiability>, std::vector<bool>>> differentiabilitiesIn(
    const Type& type) {
  std::vector<std::pair<std::optional<Differentiability>, std::vector<bool>>> found;
  std::ignore = contains(type, [&](const Type& part) {
    if (const auto* function = part.as<FunctionType>()) {
      std::vector<bool>& excluded =
          found.emplace_back(function->differentiability, std::vector<bool>{}).second;
      for (const ParameterType& each : function->parameters) excluded.push_back(each.noDerivative);
    }
    return false;
  });
  return found;
}

class PlaceMaker {
 public:
  PlaceMaker(const Lookup& lookup, const DeclRef& place)
      : lookup_(lookup), place_(place), scope_(lookup, place) {}

  Place operator()(AtDeclaration) const {
    return make({"declaration", kindOfDeclaration(place_.decl())}, wordsOfSignature(scope_));
  }

  Place operator()(const AtAttribute& at) const {
    return make({"attribute", kindOfAttribute(*at.attribute), kindOfDeclaration(place_.decl())},
                wordsOfAttribute(lookup_, place_, at));
  }

  Place operator()(const AtParameter& at) const {
    const Parameter& parameter = signatureOf(place_.decl())->parameters[at.position];
    Words words = wordsOfParameter(scope_, parameter);
    words.add("of:", declarationWords(scope_));
    for (const AtAttribute& each : attributesOf(place_.decl())) {
      const TypeScope scope(lookup_, place_, each.attribute);
      if (!scope.wrtOf(each).parameters.contains(at.position)) continue;
      words.add("wrt");
      words.add("wrt:", parameterWords(scope, parameter.type));
    }
    return make({"parameter", "of:declaration"}, words);
  }

  Place operator()(const AtFunctionType& at) const {
    const FunctionType& function = *at.type.as<FunctionType>();
    Words words = wordsOfFunctionType(scope_, at);
    words.add("", wordsOfOperand(scope_, scope_.canonical(at.type)));
    words.add("of:", declarationWords(scope_));
    for (const ParameterType& each : function.parameters) {
      if (function.differentiability && !each.noDerivative)
        words.add("wrt:", parameterWords(scope_, each));
    }
    return make({"function-type", function.differentiability ? "@differentiable" : "function"},
                words);
  }

  Place operator()(const AtTypeParameter& at) const {
    const FunctionType& function = *at.function.type.as<FunctionType>();
    const ParameterType& parameter = function.parameters[at.position];
    Words words = parameterWords(scope_, parameter);
    words.add("of:", wordsOfFunctionType(scope_, at.function));
    if (function.differentiability && !parameter.noDerivative) {
      words.add("wrt:", parameterWords(scope_, parameter));
      words.add("wrt");
    }
    return make({"parameter", "of:function-type"}, words);
  }

  Place operator()(const ConversionSite& at) const {
    using Source = ConversionSite::Source;
    using Use = ConversionSite::Use;
    Words words;
    words.addIf(at.source == Source::Closure, "of-closure");
    words.addIf(at.source == Source::KeyPath, "of-key-path");
    words.addIf(at.source == Source::FunctionReference, "of-function");
    words.addIf(at.source == Source::Value, "of-value");
    for (const Expression* each : expressions(place_.decl())) {
      if (const auto* member = std::get_if<MemberExpression>(&each->node))
        words.add(std::holds_alternative<Type>(member->base) ? "of-static-member" : "of-member");
    }
    words.addIf(at.use == Use::Return, "returned");
    words.addIf(at.use == Use::DefaultArgument, "default-value");
    const auto* closure = at.parameter && at.from ? at.from->as<FunctionType>() : nullptr;
    words.addIf(closure != nullptr && !closure->escaping && !at.parameter->escapingAlias &&
                    at.parameter->ownership != Ownership::Inout,
                "non-escaping");
    words.add("to:", wordsOfOperand(scope_, at.to));
    if (at.from) {
      words.add("from:", wordsOfOperand(scope_, *at.from));
      words.addIf(differentiabilitiesIn(*at.from) != differentiabilitiesIn(at.to),
                  "changes-differentiability");
    }
    words.add("of:", declarationWords(scope_));
    return make({"conversion", "to:" + std::string(kindOfType(lookup_, at.to))}, words);
  }

  Place operator()(const AtWitness& at) const {
    Words words = wordsOfSignature(scope_);
    words.add("requirement:", wordsOfAttribute(lookup_, at.requirement, at.attribute));
    words.add("conformer:",
              typeWords({lookup_, at.conformance}, lookup_.declaredType(at.conformance)));
    words.addIf(place_.parent() != at.conformance, "apart-from-conformance");
    const WrtSet wanted =
        TypeScope(lookup_, at.requirement, at.attribute.attribute).wrtOf(at.attribute);
    for (const AtAttribute& each : attributesOf(place_.decl())) {
      const WrtSet own = TypeScope(lookup_, place_, each.attribute).wrtOf(each);
      words.addIf(own == wanted, "same-wrt");
      words.addIf(
          (own.self || !wanted.self) && std::ranges::includes(own.parameters, wanted.parameters),
          "covers-wrt");
    }
    return make({"witness", kindOfDeclaration(place_.decl())}, words);
  }

  Place operator()(const AtOverride& at) const {
    Words words = wordsOfSignature(scope_);
    words.add("overridden:", wordsOfSignature({lookup_, at.overridden}));
    for (const AtAttribute& each : attributesOf(at.overridden.decl()))
      words.add("overridden:", wordsOfAttribute(lookup_, at.overridden, each));
    const std::optional<Type> superclass =
        lookup_.superclass(lookup_.declaredType(place_.parent()));
    words.addIf(superclass && lookup_.declaration(*superclass) !=
                                  lookup_.declaration(lookup_.declaredType(at.overridden.parent())),
                "skips-a-class");
    return make({"overriding", kindOfDeclaration(place_.decl())}, words);
  }

 private:
  static Place make(std::initializer_list<std::string_view> core, const Words& words) {
    Place place{{words.list().begin(), words.list().end()}, {}};
    for (const std::string_view word : core) {
      place.facts.emplace(word);
      place.core.emplace(word);
    }
    return place;
  }

  const Lookup& lookup_;
  const DeclRef& place_;
  TypeScope scope_;
};

}  // namespace

std::vector<Place> placesOf(const Case& program) {
  const Lookup lookup(program);
  std::vector<Place> places;
  for (const Location& each : locationsOf(lookup))
    places.push_back(std::visit(PlaceMaker(lookup, each.declaration), each.node));
  return places;
}

}  // namespace wrtcheck::generators
