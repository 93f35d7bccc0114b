#include "oracles/checks/marks.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "oracles/swift/text.h"

namespace wrtcheck::checks {
namespace {

std::string kindWord(std::optional<ast::Differentiability> kind) {
  return kind == ast::Differentiability::Linear ? "_linear" : "reverse";
}

Mark markOfType(std::string owner, std::string name, const ast::FunctionType& type) {
  Mark mark{Mark::Sort::FunctionType,
            std::move(owner),
            {std::move(name)},
            kindWord(type.differentiability)};
  for (const auto& parameter : type.parameters) mark.noDerivative.push_back(parameter.noDerivative);
  return mark;
}

// Those that are printed with the declaration.
std::vector<ast::Type> typesOfDeclaration(const ast::Decl& decl) {
  std::vector<ast::Type> types;
  if (const ast::Signature* signature = signatureOf(decl)) {
    for (const ast::Parameter& each : signature->parameters) types.push_back(each.type.type);
    types.push_back(signature->result);
  } else if (const auto* variable = decl.as<ast::VariableDecl>(); variable && variable->type) {
    types.push_back(*variable->type);
  } else if (const auto* alias = decl.as<ast::TypeAliasDecl>()) {
    types.push_back(alias->underlying);
  } else if (const auto* element = decl.as<ast::EnumCaseDecl>()) {
    for (const ast::TupleElement& each : element->payload) types.push_back(each.type);
  }
  return types;
}

class MarkCollector {
 public:
  explicit MarkCollector(const Trial& trial) : trial_(trial), lookup_(trial.subject.lookup) {}

  std::vector<ExpectedMark> collect() && {
    for (std::size_t i = 0; i < trial_.subject.sites.size(); ++i) {
      const ast::Site& site = trial_.subject.sites[i];
      const auto* legal = std::get_if<ast::Legal>(&trial_.expected.outcomes[i]);
      if (legal != nullptr && !isLocal(site.place)) addAttribute(site, legal->functions);
    }
    for (const ast::Module& module : lookup_.program().modules) {
      for (const ast::SourceFile& file : module.files) {
        for (const ast::Decl& decl : file.declarations) addDeclaration({&file, {&decl}});
      }
    }
    return std::move(marks_);
  }

 private:
  static bool isLocal(const ast::DeclRef& place) {
    return std::any_of(place.path.begin(), place.path.end() - 1,
                       [](const ast::Decl* outer) { return membersOf(*outer) == nullptr; });
  }

  [[nodiscard]] std::string ownerOf(const ast::DeclRef& place) const {
    if (place.owner() == nullptr) return {};
    const ast::Type type = lookup_.declaredType(place.parent());
    if (const auto* library = type.as<ast::LibraryType>()) return std::string(name(library->name));
    if (const auto* member = type.as<ast::MemberType>()) return member->name;
    if (const auto* declared = type.as<ast::DeclaredType>()) return declared->name;
    return std::string(unknownOwner);
  }

  static std::string_view bearerOf(const ast::DeclRef& place) {
    if (accessorsOf(place.decl()) == nullptr) return "a function";
    const auto* nominal =
        place.owner() != nullptr ? place.owner()->as<ast::NominalDecl>() : nullptr;
    if (nominal != nullptr && nominal->kind == ast::NominalKind::Protocol) {
      return "a property or subscript requirement";
    }
    return isStored(place.decl()) ? "a stored property" : "an accessor";
  }

  void add(Mark mark, const ast::DeclRef& place, std::vector<std::string> parameters = {}) {
    if (mark.owner == unknownOwner) return;
    marks_.push_back({std::move(mark), bearerOf(place), std::move(parameters)});
  }

  // With the parameters' names for `slots`.
  void addWithWrt(Mark mark, const ast::DeclRef& place, const std::vector<ast::Slot>& slots) {
    std::vector<std::string> parameters;
    if (mark.entity.accessor == ast::AccessorKind::Set) {
      const ast::Accessor* setter = findAccessor(place.decl(), ast::AccessorKind::Set);
      const bool named = setter != nullptr && !setter->valueName.empty();
      parameters.push_back(named ? setter->valueName : "newValue");
    }
    if (const ast::Signature* signature = signatureOf(place.decl())) {
      // A parameter without a name can only be listed by its position.
      for (const ast::Parameter& each : signature->parameters)
        parameters.push_back(each.name.empty() ? std::to_string(parameters.size()) : each.name);
    }
    for (const ast::Slot& slot : slots) {
      mark.wrt.push_back(slot.kind == ast::Slot::Kind::Self ? "self"
                                                            : parameters.at(slot.position));
    }
    add(std::move(mark), place, std::move(parameters));
  }

  void addAttribute(const ast::Site& site, const std::vector<ast::Differentiation>& functions) {
    const std::string owner = ownerOf(site.place);
    const std::string& name = site.place.decl().name;
    const auto* registration = site.as<ast::RegistrationSite>();
    if (const auto* attribute = site.as<ast::AttributeSite>()) {
      for (const ast::Differentiation& function : functions) {
        addWithWrt({Mark::Sort::Differentiable,
                    owner,
                    {name, function.accessor},
                    kindWord(attribute->attribute->kind)},
                   site.place, function.wrt);
      }
    } else if (registration == nullptr) {
      return;
    } else if (registration->attribute->kind == ast::RegistrationAttribute::Kind::Transpose) {
      addTranspose({Mark::Sort::Transpose, owner, {name}}, *registration->attribute, site.place);
    } else {
      for (const ast::Differentiation& function : functions) {
        const char* kind = function.accessor == ast::AccessorKind::Set ? "set" : "";
        addWithWrt({Mark::Sort::Derivative, owner, {name}, kind}, site.place, function.wrt);
      }
    }
  }

  // Its `wrt:` is by position, and the model infers none.
  void addTranspose(Mark mark, const ast::RegistrationAttribute& attribute,
                    const ast::DeclRef& place) {
    for (const ast::WrtEntry& entry : attribute.wrt) {
      const auto* position = std::get_if<ast::WrtIndex>(&entry);
      mark.wrt.push_back(position != nullptr ? std::to_string(position->index) : "self");
    }
    add(std::move(mark), place);
  }

  void addDeclaration(const ast::DeclRef& place) {
    const ast::Decl& decl = place.decl();
    if (has(decl.attributes, ast::PlainAttribute::NoDerivative)) {
      add({Mark::Sort::NoDerivative, ownerOf(place), {decl.name}}, place);
    }
    for (const ast::Type& type : typesOfDeclaration(decl)) addTypes(type, place);
    if (const auto* members = membersOf(decl)) {
      for (const ast::Decl& member : *members) addDeclaration(place.child(member));
    }
  }

  void addTypes(const ast::Type& type, const ast::DeclRef& place) {
    if (const auto* function = type.as<ast::FunctionType>();
        function && function->differentiability) {
      add(markOfType(ownerOf(place), place.decl().name, *function), place);
    }
    for (const ast::Type& child : children(type)) addTypes(child, place);
  }

  static constexpr std::string_view unknownOwner = "?";

  const Trial& trial_;
  const ast::Lookup& lookup_;
  std::vector<ExpectedMark> marks_;
};

std::optional<Mark> markOfAttribute(std::string_view attribute,
                                    const swift::PrintedDeclaration& declaration) {
  const std::string_view name = swift::before(attribute, "(");
  const std::string_view arguments = swift::after(attribute, "(");
  const std::string_view first = arguments.substr(0, arguments.find_first_of(",)"));
  Mark mark{Mark::Sort::NoDerivative,
            declaration.owner,
            declaration.entity,
            {},
            swift::wrtNames(attribute)};
  if (name == "@differentiable") {
    mark.sort = Mark::Sort::Differentiable;
    mark.kind = swift::before(first, " ");
  } else if (name == "@derivative") {
    mark.sort = Mark::Sort::Derivative;
    const std::string_view original = swift::before(arguments, ", wrt: ");
    if (original.ends_with(".set") || original.ends_with(".set)")) mark.kind = "set";
  } else if (name == "@transpose") {
    mark.sort = Mark::Sort::Transpose;
  } else if (name != "@noDerivative") {
    return std::nullopt;
  }
  return mark;
}

}  // namespace

std::vector<ExpectedMark> expectedMarks(const Trial& trial) {
  return MarkCollector(trial).collect();
}

ExpectedMark probeMark(const std::string& probe, const ast::FunctionType& type) {
  return {markOfType({}, probe, type), "an accessor"};
}

std::vector<Mark> marksIn(const std::vector<swift::PrintedDeclaration>& declarations) {
  std::vector<Mark> marks;
  for (const swift::PrintedDeclaration& declaration : declarations) {
    for (const std::string& attribute : declaration.attributes) {
      if (auto mark = markOfAttribute(attribute, declaration)) marks.push_back(std::move(*mark));
    }
    if (declaration.kind == swift::PrintedDeclaration::Kind::Accessor) continue;
    for (swift::PrintedFunctionType& type : swift::readFunctionTypes(declaration.signature)) {
      marks.push_back({Mark::Sort::FunctionType,
                       declaration.owner,
                       declaration.entity,
                       std::move(type.kind),
                       {},
                       std::move(type.noDerivative)});
    }
  }
  return marks;
}

std::string describe(const Mark& mark) {
  const auto accessor = mark.entity.accessor;
  const std::string place =
      fmt::format("{}{}{}{}", mark.owner, mark.owner.empty() ? "" : ".", mark.entity.name,
                  !accessor                            ? ""
                  : accessor == ast::AccessorKind::Get ? ".get"
                                                       : ".set");
  const std::string wrt = fmt::format("wrt: ({})", fmt::join(mark.wrt, ", "));
  switch (mark.sort) {
    case Mark::Sort::Differentiable:
      return fmt::format("@differentiable({}, {}) on {}", mark.kind, wrt, place);
    case Mark::Sort::Derivative:
      return fmt::format("@derivative(of: _{}, {}) on {}", mark.kind.empty() ? "" : ".set", wrt,
                         place);
    case Mark::Sort::Transpose:
      return fmt::format("@transpose(of: _, {}) on {}", wrt, place);
    case Mark::Sort::NoDerivative:
      return "@noDerivative on " + place;
    case Mark::Sort::FunctionType:
      break;
  }
  std::vector<std::string_view> parameters;
  parameters.reserve(mark.noDerivative.size());
  for (const bool excluded : mark.noDerivative) {
    parameters.emplace_back(excluded ? "@noDerivative _" : "_");
  }
  return fmt::format("@differentiable({}) ({}) -> _ in {}", mark.kind, fmt::join(parameters, ", "),
                     place);
}

}  // namespace wrtcheck::checks
