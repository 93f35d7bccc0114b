#include <algorithm>

#include "model/program/validity.h"
#include "model/program/walk.h"

namespace wrtcheck::program {
namespace {

bool mentionsType(const Type& type, const Type& wanted) {
  return contains(type, [&](const Type& part) { return part == wanted; });
}

// Whether Swift can infer the generic parameter from an argument of this type.
bool determines(const Type& type, const Type& variable) {
  if (isFunction(type) || type.is(TypeKind::Associated)) return false;
  return type == variable || std::ranges::any_of(type.parts(), [&](const Type& part) {
           return determines(part, variable);
         });
}

void checkFunctionType(const Context& context, const Type& type) {
  const auto conforms = [&](const Type& part) {
    return context.conforms(part, Context::Within::Body);
  };
  bool anyWrt = false;
  bool anyResult = !isVoid(type.result());
  for (std::size_t i = 0; i < type.parts().size(); ++i) {
    const Type& part = type.parts()[i];
    checkType(context, bare(part));
    require(!contains(part, isFunction), "a function type of higher order");
    require(type.is(TypeKind::Differentiable) || !part.is(TypeKind::Excluded),
            "only a differentiable function excludes");
    if (i + 1 == type.parts().size()) {
      require(isVoid(part) || conforms(part), "the result of a function type conforms");
    } else if (!part.is(TypeKind::Excluded)) {
      require(conforms(bare(part)), "a parameter of a function type conforms, or is excluded");
      anyWrt = true;
      anyResult |= part.is(TypeKind::Inout);
    }
  }
  require(anyWrt && anyResult, "a function type has a parameter and a result");
}

// A term that the printer can write a pullback for.
bool isPolynomial(const Function& function, const Expression& term) {
  if (term.is<VariableRef>()) {
    return std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
      return term.is(parameter.id) && parameter.passing != Passing::Inout;
    });
  }
  const bool combines =
      term.is(BinaryOp::Add) || term.is(BinaryOp::Subtract) || term.is(BinaryOp::Multiply);
  return ((combines && isScalar(term.type)) || term.is(MemberAccess::Direct) ||
          term.is<Literal>() || term.is(UnaryOp::Convert) || term.is<Construct>()) &&
         std::ranges::all_of(operandsOf(term), [&](const Expression* operand) {
           return isPolynomial(function, *operand);
         });
}

// Its body adds polynomials of the other parameters to those that are `inout`, and returns some.
void checkRegistration(const Context& context, const Function& function) {
  require(canBeDifferentiable(context, function) && !isNested(function) &&
              function.placement != Placement::Requirement && function.role != Role::Modify &&
              !function.yields && function.effect == Function::Effect::None,
          "a derivative can be registered");
  require(!context.program.settings.forwardMode ||
              (isScalar(function.result) &&
               std::ranges::count(function.parameters, Passing::Inout, &Parameter::passing) == 0),
          "the printer can write its differential");
  for (const Generic& generic : function.generics) {
    require(generic.pin != Generic::Pin::SameType, "a derivative keeps its generic parameters");
  }
  for (const Parameter& parameter : function.parameters) {
    require(isPlain(parameter.passing), "a registered derivative has plain parameters");
  }
  for (const Statement& statement : function.body) {
    const bool adds = statement.is(UpdateOp::Add);
    require(adds || statement.is<Return>(), "a registered body is straight");
    const std::vector<const Expression*> parts = expressionsOf(statement);
    if (parts.empty()) continue;
    const Expression& value = *parts.back();
    for (const Expression* term :
         value.is<TupleLiteral>() ? operandsOf(value) : std::vector{&value}) {
      require(isPolynomial(function, *term), "a registered body is a polynomial");
    }
    if (!adds) continue;
    const Expression* place = parts.front();
    require(isScalar(place->type), "a registered body adds to scalars");
    while (place->is(MemberAccess::Direct)) place = ownerOf(*place);
    require(place->is<VariableRef>() && !isPolynomial(function, *place),
            "a registered body adds to inout parameters");
  }
}

void checkGenerics(const Context& context, const Function& function) {
  for (const Generic& generic : function.generics) {
    const Type variable = variableType(generic.id);
    const bool ofHost = generic.origin == Generic::Origin::Host;
    require(ofHost == mentionsType(function.host, variable), "a host binds its generic parameter");
    require(ofHost || std::ranges::any_of(function.parameters,
                                          [&](const Parameter& parameter) {
                                            return determines(parameter.type, variable);
                                          }),
            "a generic parameter can be inferred");
    require(ofHost || function.role != Role::Property, "a property is not generic");
    const bool isSelf = function.host == variable;
    const bool plain =
        generic.protocol.has_value() &&
        nominalOf(context.program, *generic.protocol).kind == Nominal::Kind::PlainProtocol;
    require((generic.bound == Generic::Bound::None) == plain && (isSelf || !plain) &&
                (!isSelf || generic.protocol.has_value()),
            "only the Self of a plain protocol is not Differentiable");
    if (generic.bound == Generic::Bound::Attribute) {
      require(function.attribute && !generic.protocol, "a where clause has its attribute");
    } else {
      require(generic.pin != Generic::Pin::SameType, "a generic parameter stays generic");
    }
    if (function.placement == Placement::Requirement || function.implements.has_value()) {
      require(isSetter(function) || generic.bound != Generic::Bound::Attribute,
              "a requirement has no where clause in its attribute");
      require(!isSelf || generic.pin == Generic::Pin::None, "a requirement leaves Self alone");
    }
    if (generic.item != Generic::Item::Free) {
      const Type& item = itemOf(context.program, generic);
      require(!ofHost && (generic.item != Generic::Item::OwnTangent || context.isOwnTangent(item)),
              "an associated type is as it is said to be");
    }
    if (isPinnedToType(generic)) {
      checkType(context, generic.pinned);
      require(isConcrete(generic.pinned) && context.conforms(generic.pinned), "a concrete pin");
    }
  }
}

void checkRole(const Context& context, const Function& function) {
  const Program& program = context.program;
  const Type& host = function.host;
  const std::size_t count = function.parameters.size();
  const bool mutating = count > 0 && function.parameters[0].passing == Passing::Inout;
  require(isMember(function.role) == !isVoid(host), "members have hosts");
  if (!isVoid(host)) {
    require(context.conforms(host) || host.is(TypeKind::Variable), "an extensible host");
    require(isConcrete(host) || host.parts().empty() || host.inner().is(TypeKind::Variable),
            "a host is generic as a whole");
    require(!host.is(TypeKind::Associated), "an extensible host");
  }
  if (hasSelf(function)) {
    Type self = host;
    if (host.is(TypeKind::Nominal)) {
      if (const auto& base = nominalOf(program, host.nominal()).base) self = nominalType(*base);
    }
    require(count > 0 && isPlain(function.parameters[0].passing) &&
                !function.parameters[0].fallback && function.parameters[0].type == self,
            "self comes first");
    require(isSetter(function) || !mutating || !isClass(program, host), "a class does not mutate");
  }
  const auto byValue = [](const Parameter& each) { return each.passing == Passing::Value; };
  const auto hasDefault = [](const Parameter& each) { return each.fallback.has_value(); };
  switch (function.role) {
    case Role::Operator:
      require(count == 2 && std::ranges::none_of(function.parameters, hasDefault) &&
                  isPlain(function.parameters[0].passing) && byValue(function.parameters[1]),
              "an operator is binary");
      break;
    case Role::Initializer:
      require(count > 0 &&
                  (function.result == host ||
                   (function.result == optionalOf(host) && !host.is(TypeKind::Optional))) &&
                  !isClass(program, host) && !host.is(TypeKind::Variable) &&
                  !function.parameters[0].fallback,
              "an initializer makes its struct");
      break;
    case Role::Property:
    case Role::Subscript:
      require((count == 1) == (function.role == Role::Property) && !isVoid(function.result) &&
                  std::ranges::all_of(function.parameters, byValue) &&
                  std::ranges::none_of(function.parameters, hasDefault),
              "a getter only reads");
      break;
    case Role::Callable:
      require(count > 1 && !function.parameters[1].fallback && !host.is(TypeKind::Optional),
              "callAsFunction has a label");
      break;
    default:
      break;
  }
}

void checkSetter(const Program& program, const Function& setter) {
  const Function& getter = implementedBy(program, setter);
  require(isGetter(getter) && !getter.implements && getter.effect == Function::Effect::None &&
              getter.placement != Placement::Requirement && getter.host == setter.host &&
              getter.generics == setter.generics && getter.inlining == setter.inlining &&
              setter.effect == Function::Effect::None && isVoid(setter.result) &&
              setter.parameters.size() == getter.parameters.size() + 1 &&
              setter.parameters.back().type == getter.result,
          "a setter fits its getter");
  for (std::size_t i = 0; i < setter.parameters.size(); ++i) {
    const Parameter& parameter = setter.parameters[i];
    require(parameter.passing == (i == 0 ? Passing::Inout : Passing::Value) && !parameter.fallback,
            "a setter changes self");
    require(i == getter.parameters.size() || (parameter.id == getter.parameters[i].id &&
                                              parameter.type == getter.parameters[i].type),
            "a setter has the indices of its getter");
  }
  if (setter.role != Role::Modify) return;
  require(!setter.attribute && setter.body.size() == 1 && setter.body[0].is(UpdateOp::Assign),
          "_modify yields a place");
  const VariableId value = setter.parameters.back().id;
  const auto& assignment = setter.body[0].get<Update>();
  require(assignment.value.is(value), "_modify yields a place");
  walk(assignment.target,
       [&](const Expression& part) { require(!part.is(value), "_modify has no new value"); });
}

void checkImplementation(const Program& program, const Function& function) {
  const Function& declared = implementedBy(program, function);
  require(isDispatched(program, declared) && !declared.implements &&
              declared.role == function.role && declared.effect == function.effect &&
              declared.async == function.async &&
              declared.parameters.size() == function.parameters.size() &&
              setterOf(program, declared.id) == nullptr && isConcrete(function.host),
          "an implementation fits its declaration");
  std::vector<Generic> self;
  std::vector<Generic> own;
  for (const Generic& each : declared.generics) {
    (each.origin == Generic::Origin::Host ? self : own).push_back(each);
  }
  const bool overrides = declared.placement != Placement::Requirement;
  if (overrides) {
    require(isInBody(program, function) &&
                nominalOf(program, function.host.nominal()).base == declared.host.nominal(),
            "an override is in a subclass");
  } else {
    require(conformanceOf(program, function.host, protocolOf(declared)) != nullptr,
            "a witness has its conformance");
  }
  const bool inherits = isInConformance(program, function) && !isExported(program) &&
                        function.registration == Function::Registration::None;
  require(function.attribute || !declared.attribute || inherits, "the attribute is restated");
  require(function.secondAttribute || !declared.secondAttribute || inherits, "so is a second one");
  const auto same = [&](const Type& theirs, const Type& ours) {
    return substitute(program, theirs, self, {function.host}) == ours;
  };
  require(own == function.generics && same(declared.result, function.result), "the same result");
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const Parameter& ours = function.parameters[i];
    const Parameter& theirs = declared.parameters[i];
    require(same(theirs.type, ours.type) && theirs.passing == ours.passing &&
                theirs.wrt == ours.wrt && !ours.fallback && !theirs.fallback,
            "the same parameters");
  }
}

void checkRequirement(const Program& program, const Function& function) {
  require(function.host.is(TypeKind::Variable) && function.role != Role::Initializer &&
              !function.parameters.empty() && function.parameters[0].type == function.host,
          "a requirement is dispatched on its first parameter");
  const Generic& self = Context{program, function.generics}.generic(function.host.generic());
  for (const Conformance& each : program.conformances) {
    require(each.protocol != self.protocol || !function.body.empty() ||
                implementationOf(program, function.id, each.host) != nullptr,
            "a requirement has its witnesses");
  }
  for (const Parameter& parameter : function.parameters) {
    require(!parameter.fallback, "a requirement has no default arguments");
  }
}

void checkNominal(const Program& program, const Nominal& nominal) {
  using Tangent = Nominal::Tangent;
  std::vector<Generic> generics;
  if (nominal.generic) {
    generics.push_back({*nominal.generic, Generic::Origin::Host,
                        nominal.conditional ? Generic::Bound::Attribute : Generic::Bound{}});
  }
  const Context context{program, generics};
  const bool isStruct = nominal.kind == Nominal::Kind::Struct;
  require(nominal.base || nominal.fields.empty() == isProtocol(nominal), "it has fields");
  require(!nominal.conditional || (isStruct && nominal.generic.has_value()),
          "a conditional struct");
  require(nominal.tangent == Tangent::Synthesized || (isStruct && !nominal.generic),
          "only a plain struct chooses its tangent");
  require(!nominal.frozen || (isStruct && isExported(program)), "a frozen struct");
  if (nominal.base) {
    const Nominal& base = nominalOf(program, *nominal.base);
    require(base.kind == Nominal::Kind::Class && !base.generic, "a plain superclass");
    require(isClass(nominal), "a subclass is a class");
  }
  for (const Field& field : nominal.fields) {
    checkType(context, field.type);
    require(!isVoid(field.type) && !field.type.is(TypeKind::Function), "a field holds a value");
    if (nominal.kind == Nominal::Kind::Enum) continue;
    require(!nominal.base || isScalar(field.type), "a subclass adds scalars");
    const bool plain = field.storage == Field::Storage::Plain;
    require(field.noDerivative ? plain : context.conforms(field.type), "a field has a tangent");
    const bool fits = isStruct || field.storage == Field::Storage::Observed;
    require(plain || (fits && nominal.tangent == Tangent::Synthesized), "plain storage");
    require(field.storage != Field::Storage::Wrapped ||
                (!nominal.frozen && !field.type.is(TypeKind::Optional)),
            "the memberwise initializer takes the wrapped value");
    require(nominal.tangent != Tangent::Itself ||
                (!field.noDerivative && context.isOwnTangent(field.type) &&
                 !field.type.is(TypeKind::Vector)),
            "a struct that is its own tangent is additive");
    require(
        nominal.tangent != Tangent::Alias || (nominal.fields.size() == 1 && !field.noDerivative),
        "an alias is the tangent of the one field");
  }
}

void checkPlacement(const Program& program, const Function& function) {
  const bool exported = isExported(program);
  require(
      exported || function.inlining == Function::Inlining::Transparent || !isSerialized(function),
      "what is inlinable is exported");
  require(function.inlining != Function::Inlining::Transparent ||
              (function.role != Role::Subscript && !isClass(program, function.host)),
          "no subscript or member of a class is transparent");
  require(!isNested(function) || function.inlining == Function::Inlining::Default, "no inlining");
  require(function.placement != Placement::Client || function.role == Role::Free, "a free client");
  require(function.placement != Placement::Extension || !isVoid(function.host), "an extension");
  require(!isDispatched(program, function) || !isSerialized(function) ||
              function.inlining == Function::Inlining::Inlinable,
          "a dispatched member has a symbol");
  if (function.host.is(TypeKind::Nominal) &&
      nominalOf(program, function.host.nominal()).base.has_value()) {
    require(function.implements.has_value(), "a subclass only overrides");
  }
}

void checkSettings(const Program& program) {
  const Settings& settings = program.settings;
  require(
      settings.layout != Settings::Layout::TwoModules || program.access == Program::Access::Public,
      "a library is public");
  require(settings.layout == Settings::Layout::OneFile ||
              program.access != Program::Access::FilePrivate,
          "other files see the library");
  require(settings.importing == Settings::Import::Binary ||
              settings.layout == Settings::Layout::TwoModules,
          "there is a library to import");
  require(settings.importing != Settings::Import::Interface || settings.evolution,
          "an interface is that of a resilient library");
}

}  // namespace

void checkType(const Context& context, const Type& type) {
  if (isFunction(type)) return checkFunctionType(context, type);
  for (const Type& part : type.parts()) {
    checkType(context, part);
    require(!isVoid(part) && !part.is(TypeKind::Function), "a part holds a value");
  }
  require(type == bare(type) && (!type.is(TypeKind::Tuple) || type.parts().size() != 1), "a type");
  if (type.is(TypeKind::Variable)) static_cast<void>(context.generic(type.generic()));
  if (type.is(TypeKind::Optional)) {
    // Swift would wrap and unwrap it where the tree does not.
    require(!type.inner().is(TypeKind::Any), "ambiguous");
  } else if (type.is(TypeKind::Associated)) {
    require(nominalOf(context.program, type.nominal()).associated &&
                context.generic(type.inner().generic()).protocol == type.nominal(),
            "an associated type has its protocol");
  } else if (type.is(TypeKind::Existential)) {
    require(nominalOf(context.program, type.nominal()).kind == Nominal::Kind::PlainProtocol,
            "a protocol");
  } else if (type.is(TypeKind::Nominal)) {
    const Nominal& nominal = nominalOf(context.program, type.nominal());
    require(type.parts().size() == (nominal.generic.has_value() ? 1 : 0),
            "a type has its arguments");
    require(type.parts().empty() ||
                context.conforms(type.inner(), nominal.conditional ? Context::Within::Derivative
                                                                   : Context::Within::Body),
            "a generic argument conforms");
  }
}

bool canBeDifferentiable(const Context& context, const Function& function) {
  // It has no result, since `self` is not `inout` there.
  if (isSetter(function) && isClass(context.program, function.host)) return false;
  bool anyWrt = false;
  bool anyResult = !isVoid(function.result);
  for (const Parameter& parameter : function.parameters) {
    const bool inout = parameter.passing == Passing::Inout;
    if (parameter.wrt ? !context.conforms(parameter.type)
                      : inout && context.carries(parameter.type))
      return false;
    anyWrt |= parameter.wrt;
    anyResult |= inout && parameter.wrt;
  }
  const Type& result = function.result;
  return anyWrt && anyResult &&
         std::ranges::all_of(result.is(TypeKind::Tuple) ? result.parts() : std::vector{result},
                             [&](const Type& part) { return context.conforms(part); });
}

Type referenceType(const Context& context, const Function& function) {
  std::vector<Type> parameters;
  for (std::size_t i = hasSelf(function) ? 1 : 0; i < function.parameters.size(); ++i) {
    const Parameter& parameter = function.parameters[i];
    if (parameter.passing == Passing::Inout) {
      parameters.push_back({TypeKind::Inout, {parameter.type}});
    } else if (parameter.wrt && context.conforms(parameter.type)) {
      parameters.push_back(parameter.type);
    } else {
      parameters.push_back({TypeKind::Excluded, {parameter.type}});
    }
  }
  return functionType(parameters, function.result);
}

void checkSignature(const Context& context, const Function& function) {
  checkRole(context, function);
  checkPlacement(context.program, function);
  checkType(context, function.result);
  require(!function.result.is(TypeKind::Function), "a plain function does not escape");
  for (const Parameter& parameter : function.parameters) {
    checkType(context, parameter.type);
    require(!isVoid(parameter.type), "a parameter holds a value");
    const bool isLast = &parameter == &function.parameters.back();
    require(
        parameter.passing != Passing::Variadic ||
            (isLast && parameter.type.is(TypeKind::Array) && !contains(parameter.type, isFunction)),
        "a variadic parameter is an array, and comes last");
    require(isFunction(parameter.type)
                ? parameter.passing == Passing::Value || parameter.passing == Passing::NonEscaping
                : parameter.passing != Passing::NonEscaping,
            "only functions escape");
    // Swift takes it apart, and then finds that it has copied the parts.
    require(parameter.passing != Passing::Borrowing || !parameter.type.is(TypeKind::Tuple),
            "no tuple is borrowed");
    // Without labels, only the last argument can be left out.
    require(!parameter.fallback || (isLast && (parameter.passing == Passing::Value ||
                                               parameter.passing == Passing::NonEscaping)),
            "a default argument comes last");
    require(!parameter.wrt || context.conforms(parameter.type), "what is wrt conforms");
  }
  require(!function.attribute || canBeDifferentiable(context, function), "a legal attribute");
  require(!function.async ||
              (context.program.settings.concurrency && !isGetter(function) && !isSetter(function) &&
               function.role != Role::Closure && function.role != Role::Initializer),
          "only what is spelled `func` is async");
  require(!function.secondAttribute || canHaveSecondAttribute(function), "a second attribute");
  require(!function.retroactive ||
              (!function.attribute && !isSerialized(function) && !function.implements &&
               !isDispatched(context.program, function) && function.placement != Placement::Client),
          "nothing in the library needs a derivative that is outside it");
  if (function.attribute && isNested(function)) {
    // It has no `where` clause of its own to borrow that of the function around it.
    walkTypes(function, [&](const Type& type) {
      require(!contains(type,
                        [&](const Type& part) {
                          return context.conforms(part) !=
                                 context.conforms(part, Context::Within::Body);
                        }),
              "its types conform here");
    });
  }
  require(!function.yields || (isGetter(function) && !function.attribute &&
                               function.effect == Function::Effect::None &&
                               function.placement != Placement::Requirement &&
                               function.body.size() == 1 && function.body[0].is<Return>()),
          "_read yields one value");
  if (function.registration != Function::Registration::None) checkRegistration(context, function);
}

void checkDeclarations(const Program& program) {
  checkSettings(program);
  for (const Nominal& nominal : program.nominals) checkNominal(program, nominal);
  const std::vector<Generic> none;
  for (const Conformance& each : program.conformances) {
    const Context context{program, none};
    checkType(context, each.host);
    checkType(context, each.associated);
    require(!isClass(program, each.host) ||
                nominalOf(program, each.host.nominal()).kind == Nominal::Kind::FinalClass,
            "Self is the class");
    require(each.host.parts().empty() && context.conforms(each.host) &&
                conformanceOf(program, each.host, each.protocol) == &each &&
                nominalOf(program, each.protocol).associated == context.conforms(each.associated),
            "a plain type conforms, once");
  }
  for (const Function& function : program.functions) {
    if (isNested(function)) continue;
    const Context context{program, function.generics};
    checkType(context, function.host);
    checkGenerics(context, function);
    checkSignature(context, function);
    if (function.placement == Placement::Requirement) checkRequirement(program, function);
    if (isSetter(function)) {
      checkSetter(program, function);
    } else if (function.implements) {
      checkImplementation(program, function);
    }
  }
}

Features validate(const Program& program) {
  checkNames(program);
  checkDeclarations(program);
  checkCode(program);
  checkProbe(program);
  return takeCensus(program);
}

}  // namespace wrtcheck::program
