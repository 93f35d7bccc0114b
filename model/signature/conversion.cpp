#include "model/signature/conversion.h"

#include <utility>

#include "model/signature/overloaded.h"
#include "model/signature/relatives.h"

namespace wrtcheck::ast {
namespace {

using Source = ConversionSite::Source;

struct Operand {
  Source source = Source::Unknown;
  std::optional<Type> type{};
  std::optional<ParameterType> parameter{};
  const Decl* function = nullptr;
  bool throughType = false;
  bool adapts = false;  // Takes any type, as `nil` and `fatalError()` do.
};

class OperandFinder {
 public:
  OperandFinder(const Lookup& lookup, const DeclRef& place) : lookup_(lookup), place_(place) {}

  [[nodiscard]] Operand find(const Expression& value) const {
    return std::visit(Overloaded{[&](const NameExpression& name) { return named(name.name); },
                                 [&](const MemberExpression& member) { return memberOf(member); },
                                 [&](const CallExpression& call) { return resultOf(call); },
                                 [](const ClosureExpression&) { return Operand{Source::Closure}; },
                                 [](const KeyPathExpression&) { return Operand{Source::KeyPath}; },
                                 [](const Verbatim& code) {
                                   return Operand{.adapts = code.text == "nil" ||
                                                            code.text == "[]" ||
                                                            code.text == "[:]" ||
                                                            code.text.starts_with("fatalError(") ||
                                                            code.text.starts_with("throw ")};
                                 }},
                      value.node);
  }

 private:
  static void addLocals(const DeclRef& scope, const Body& body, const std::string& name,
                        std::vector<DeclRef>& found) {
    for (const Statement& statement : body.statements) {
      const auto* local = std::get_if<Decl>(&statement.node);
      if (local != nullptr && local->name == name) found.push_back(scope.child(*local));
    }
  }

  [[nodiscard]] std::vector<DeclRef> localsOf(const DeclRef& scope, const std::string& name) const {
    std::vector<DeclRef> found;
    if (const Body* body = bodyOf(scope.decl())) addLocals(scope, *body, name, found);
    if (const auto* accessors = accessorsOf(scope.decl())) {
      for (const Accessor& accessor : *accessors) {
        if (accessor.body) addLocals(scope, *accessor.body, name, found);
      }
    }
    // In `let h = h` the second `h` is an outer one.
    std::erase_if(found,
                  [&](const DeclRef& each) { return each == place_ && isStored(each.decl()); });
    return found;
  }

  [[nodiscard]] Operand named(const std::string& name) const {
    if (name == "self") return {Source::Value, lookup_.selfType(place_)};
    if (name == "nil") return {.adapts = true};
    for (DeclRef scope = place_; !scope.path.empty(); scope = scope.parent()) {
      if (membersOf(scope.decl()) != nullptr) {
        const Type type = lookup_.declaredType(scope);
        const std::vector<DeclRef> members = visibleMembers(lookup_, type, name);
        if (!members.empty() || hasHiddenMembers(lookup_, type)) return sole(members, type);
      }
      if (const auto locals = localsOf(scope, name); !locals.empty())
        return sole(locals, std::nullopt);
      if (const Signature* signature = signatureOf(scope.decl())) {
        for (const Parameter& parameter : signature->parameters) {
          if (parameter.name == name) return argument(parameter.type, scope);
        }
      }
    }
    return sole(lookup_.globals(name), std::nullopt);
  }

  [[nodiscard]] Operand argument(const ParameterType& parameter, const DeclRef& scope) const {
    const Type type =
        lookup_.canonical(parameter.variadic ? arrayOf(parameter.type) : parameter.type, scope);
    return {Source::Value, type, parameter};
  }

  [[nodiscard]] Operand memberOf(const MemberExpression& member) const {
    if (const auto* written = std::get_if<Type>(&member.base)) {
      const Type base = lookup_.canonical(*written, place_);
      Operand operand = sole(visibleMembers(lookup_, base, member.name), base);
      operand.throughType = true;
      return operand;
    }
    const Operand base = named(std::get<NameExpression>(member.base).name);
    if (base.source != Source::Value || !base.type) return {};
    return sole(visibleMembers(lookup_, *base.type, member.name), base.type);
  }

  [[nodiscard]] Operand resultOf(const CallExpression& call) const {
    const std::vector<DeclRef> globals = lookup_.globals(call.callee);
    if (globals.empty() && call.callee == "fatalError") return {.adapts = true};
    if (globals.size() == 1 && signatureOf(globals.front().decl()) != nullptr) {
      const Signature& signature = *signatureOf(globals.front().decl());
      if (signature.parameters.empty() && signature.result.as<GenericParameterType>() != nullptr)
        return {.adapts = true};
    }
    const Operand callee = named(call.callee);
    const auto* function = callee.type ? callee.type->as<FunctionType>() : nullptr;
    return function != nullptr ? Operand{Source::Value, function->result} : Operand{};
  }

  // Overloads and generic functions need type inference, which lookup does not do.
  [[nodiscard]] Operand sole(const std::vector<DeclRef>& found,
                             const std::optional<Type>& holder) const {
    if (found.size() != 1) return {};
    const DeclRef& ref = found.front();
    if (holder &&
        lookup_.declaration(lookup_.declaredType(ref.parent())) != lookup_.declaration(*holder) &&
        !lookup_.genericParameters(ref).empty()) {
      return {};
    }
    const auto seen = [&](const Type& type) {
      const Type canonical = lookup_.canonical(type, ref);
      return holder ? substitute(canonical, lookup_.substitutions(*holder)) : canonical;
    };
    if (const auto* variable = ref.decl().as<VariableDecl>()) {
      return variable->type ? Operand{Source::Value, seen(*variable->type)} : Operand{};
    }
    const Signature* signature = signatureOf(ref.decl());
    if (signature == nullptr || !signature->generics.parameters.empty()) return {};
    FunctionType function{.result = signature->result, .effects = signature->effects};
    if (const auto* init = ref.decl().as<InitializerDecl>()) {
      function.result = init->failable ? optionalOf(SelfType{}) : Type(SelfType{});
    }
    if (has(ref.decl().attributes, PlainAttribute::MainActor))
      function.isolation = Isolation::MainActor;
    function.sendingResult = signature->sendingResult;
    for (const Parameter& parameter : signature->parameters)
      function.parameters.push_back(parameter.type);
    return {Source::FunctionReference, seen(function), {}, &ref.decl()};
  }

  const Lookup& lookup_;
  const DeclRef& place_;
};

}  // namespace

bool mentionsDifferentiable(const Type& type) {
  return contains(type, [](const Type& part) {
    const auto* function = part.as<FunctionType>();
    return function != nullptr && function->differentiability.has_value();
  });
}

std::optional<ConversionSite> findConversion(const Lookup& lookup, const DeclRef& place,
                                             const Expression& value, const Type& to,
                                             ConversionSite::Use use) {
  Operand operand = OperandFinder(lookup, place).find(value);
  if (operand.adapts) return std::nullopt;
  if (operand.source == Source::Value && !operand.type) operand = {};
  Type target = lookup.canonical(to, place);
  if (!mentionsDifferentiable(target) && !(operand.type && mentionsDifferentiable(*operand.type)))
    return std::nullopt;
  return ConversionSite{operand.source,
                        use,
                        std::move(target),
                        std::move(operand.type),
                        std::move(operand.parameter),
                        operand.function,
                        operand.throughType};
}

}  // namespace wrtcheck::ast
