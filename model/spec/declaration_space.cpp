#include <fmt/format.h>

#include <utility>

#include "model/spec/space.h"

namespace wrtcheck::spec {
namespace {

using Host = Palette::Host;

std::string parameterName(int position) {
  constexpr std::string_view letters = "xyzuvwabcd";
  return position < std::ssize(letters) ? std::string(1, letters[position])
                                        : fmt::format("x{}", position);
}

// Such a type needs no import.
bool isPlainSwift(const ast::Type& type) {
  return !contains(type, [](const ast::Type& part) {
    return part.is(ast::Library::Differentiable) ||
           (part.as<ast::LibraryType>() == nullptr && part.as<ast::TupleType>() == nullptr);
  });
}

ast::Expression stubCall() { return {ast::CallExpression{"stub"}}; }

}  // namespace

DeclarationSpace::DeclarationSpace(const Theory& theory, Bounds bounds, Types types)
    : Space(theory, bounds, types),
      host_(choose("host", Palette::hostCount, logic_.truth(true), 3)),
      member_(choose("member", 4, !host_.is(Host::Module))),
      returns_(choose("returns", 3, !member_.is(Member::Initializer))),
      where_(choose("where", 3, logic_.truth(true))),
      repeated_(flag("repeated", logic_.truth(true))),
      imported_(!flag("no-import",
                      host_.is(Host::Module) && returns_.is(Returns::AsChosen) &&
                          !anyType([](const ast::Type& type) { return !isPlainSwift(type); }))) {
  declaration_ = chooseDeclaration();
  attribute_ = chooseAttribute();
}

Declaration DeclarationSpace::chooseDeclaration() {
  using Owner = Declaration::Owner;
  const Term member = !host_.is(Host::Module);
  const Term inClass = host_.is(Host::Class, Host::FinalClass);
  const Term inProtocol = host_.is(Host::Protocol, Host::PlainProtocol);
  const Term initializer = member_.is(Member::Initializer);
  const Term resultIsSelf = initializer || returns_.is(Returns::Self);
  require(!(inClass && member_.is(Member::Mutating)));
  require(implies(returns_.is(Returns::Self), member));
  require(implies(returns_.is(Returns::Opaque), !inProtocol));
  require(implies(resultIsSelf || returns_.is(Returns::Opaque), !results_.front().present));

  const TypeFacts self = typeAt("self", palette_.selves(), host_).facts;
  require(!self.tuple);
  Signature function = signature();
  // A class has its `init()` already.
  const Term takesAny =
      function.parameters.empty() ? logic_.truth(false) : function.parameters.front().present;
  require(implies(initializer && inClass, takesAny));
  function.self = {member && member_.is(Member::Instance, Member::Mutating), logic_.number(-1),
                   self, member_.is(Member::Mutating), logic_.truth(false)};
  // `some Differentiable` has the facts of the plainest type, which an absent result has chosen.
  FormalResult& first = function.results.front();
  first.present = first.present || resultIsSelf || returns_.is(Returns::Opaque);
  first.type = ite(resultIsSelf, self, first.type);

  const auto owner = [&](Host host, Owner then, Term otherwise) {
    return ite(host_.is(host), logic_.constant(then), otherwise);
  };
  const Term valueOrProtocol =
      ite(inProtocol, logic_.constant(Owner::Protocol), logic_.constant(Owner::ValueType));
  const Term generic = inProtocol || anyType([&](const ast::Type& type) {
                         return contains(type, [](const ast::Type& part) {
                           return part.as<ast::GenericParameterType>() != nullptr;
                         });
                       });
  require(implies(where_.is(Where::Layout), generic));
  return {ite(initializer, logic_.constant(Declaration::Kind::Initializer),
              logic_.constant(Declaration::Kind::Function)),
          owner(Host::Module, Owner::Module,
                owner(Host::Class, Owner::Class,
                      owner(Host::FinalClass, Owner::FinalClass, valueOrProtocol))),
          imported_,
          generic,
          logic_.truth(false),
          returns_.is(Returns::Opaque),
          returns_.is(Returns::Self),
          function};
}

Attribute DeclarationSpace::chooseAttribute() {
  constexpr int faults = static_cast<int>(ast::AttributeFault::EmptyWhere) + 1;
  constexpr int kinds = static_cast<int>(ast::Differentiability::Unknown) + 1;
  const Term kind = choose("kind", kinds, logic_.truth(true));
  const Term fault = choose("fault", faults + 1, where_.is(Where::None) && kind == 0);
  return {fault - logic_.number(1), kind, chooseClause("", fault == 0), !where_.is(Where::None),
          where_.is(Where::Layout)};
}

std::vector<WrtEntry> DeclarationSpace::chooseClause(const std::string& prefix, Term matters) {
  std::vector<WrtEntry> clause;
  Term previous = matters;
  // One more entry than there are parameters leaves room for `self`, and one more value for a miss.
  const int positions = static_cast<int>(parameters_.size()) + 1;
  for (int i = 0; i < positions; ++i) {
    const std::string name = fmt::format("{}wrt{}", prefix, i);
    previous = flag(name, previous);
    const Term form = choose(name + ".form", 3, previous);
    const Term entryKind = ite(form == 0, logic_.constant(WrtEntry::Kind::Name),
                               ite(form == 1, logic_.constant(WrtEntry::Kind::Index),
                                   logic_.constant(WrtEntry::Kind::Self)));
    clause.push_back(
        {previous, entryKind, choose(name + ".value", positions, previous && form != 2)});
  }
  return clause;
}

std::vector<ast::WrtEntry> DeclarationSpace::writtenClause(const Valuation& values,
                                                           const std::vector<WrtEntry>& clause) {
  std::vector<ast::WrtEntry> written;
  for (const WrtEntry& entry : clause) {
    if (!values.holds(entry.present)) break;
    const int value = values.value(entry.value);
    switch (static_cast<WrtEntry::Kind>(values.value(entry.kind))) {
      case WrtEntry::Kind::Self:
        written.emplace_back(ast::WrtSelf{});
        break;
      case WrtEntry::Kind::Name:
        written.emplace_back(ast::WrtName{parameterName(value)});
        break;
      case WrtEntry::Kind::Index:
        written.emplace_back(ast::WrtIndex{static_cast<std::uint32_t>(value)});
        break;
    }
  }
  return written;
}

ast::DifferentiableAttribute DeclarationSpace::writtenAttribute(
    const Valuation& values, const ast::Generics& generics) const {
  ast::DifferentiableAttribute written{
      static_cast<ast::Differentiability>(values.value(attribute().kind))};
  if (const int fault = values.value(attribute().fault); fault >= 0)
    written.fault = static_cast<ast::AttributeFault>(fault);
  written.wrt = writtenClause(values, attribute().wrt);
  if (values.holds(attribute().hasWhere)) {
    const ast::Type subject =
        !generics.parameters.empty()
            ? ast::Type(ast::GenericParameterType{generics.parameters.front().name})
        : values.holds(declaration().generic) ? ast::Type(ast::SelfType{})
                                              : ast::Type(ast::Library::Float);
    const bool layout = values.holds(attribute().whereAddsLayout);
    written.where.push_back({ast::Requirement::Kind::Conformance, subject,
                             layout ? ast::Library::AnyObject : ast::Library::Equatable});
  }
  return written;
}

ast::Case DeclarationSpace::program(const Valuation& values) const {
  const auto host = static_cast<Host>(values.value(host_));
  const auto member = static_cast<Member>(values.value(member_));
  const bool inClass = host == Host::Class || host == Host::FinalClass;
  ast::Signature signature{.generics = generics(values), .result = resultType(values)};
  for (const ast::ParameterType& type : parameterTypes(values)) {
    const std::string name = parameterName(static_cast<int>(signature.parameters.size()));
    signature.parameters.push_back({name, name, type});
  }
  if (values.holds(returns_.is(Returns::Self))) signature.result = ast::SelfType{};
  std::optional<ast::Body> body = ast::Body{};
  if (values.holds(returns_.is(Returns::Opaque))) {
    signature.result = ast::OpaqueType{{ast::Library::Differentiable}};
    body->statements.push_back({ast::Expression{ast::Verbatim{"Float.zero"}}});
  } else if (member == Member::Initializer && inClass) {
    body->statements.push_back({ast::Expression{ast::Verbatim{"self.init()"}}});
  } else if (member == Member::Initializer) {
    body->statements.push_back({ast::Assignment{{ast::NameExpression{"self"}}, stubCall()}});
  } else if (!signature.result.isVoid()) {
    body->statements.push_back({ast::ReturnStatement{stubCall()}});
  }
  if (host == Host::Protocol || host == Host::PlainProtocol) body.reset();

  ast::Decl decl = member == Member::Initializer
                       ? ast::Decl{"init", ast::InitializerDecl{signature, false, body}}
                       : ast::Decl{"f", ast::FunctionDecl{signature, body}};
  decl.attributes.assign(values.holds(repeated_) ? 2 : 1,
                         writtenAttribute(values, signature.generics));
  decl.modifiers.isConvenience = member == Member::Initializer && inClass;
  if (member == Member::Static) decl.modifiers.membership = ast::Membership::Static;
  if (member == Member::Mutating) decl.modifiers.selfAccess = ast::SelfAccess::Mutating;
  return palette_.program(std::move(decl), host, values.holds(imported_));
}

}  // namespace wrtcheck::spec
