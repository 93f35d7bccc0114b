#include "model/syntax/printer.h"

#include <algorithm>
#include <utility>

#include "model/signature/overloaded.h"
#include "model/syntax/case_printer.h"
#include "model/syntax/lexicon.h"

namespace wrtcheck::syntax {
namespace {

// The longest text that is kept between braces on one line, unless it is a single statement.
constexpr std::size_t shortBlock = 70;

bool isOneLine(const std::string& text) { return text.find('\n') == std::string::npos; }

bool isPlainIdentifier(std::string_view name) {
  if (name.front() >= '0' && name.front() <= '9') return false;
  while (const auto character = decodeUtf8(name)) {
    if (!isIdentifierCharacter(character->value)) return false;
    name.remove_prefix(character->length);
  }
  return name.empty();
}

// Whether Swift would read these two as one statement, were only a newline between them.
bool needsSemicolon(const std::string& first, const std::string& second) {
  constexpr std::string_view joiners = "{.&|^~+-*/%=<>!?";
  return first == "return" || second.find_first_of(joiners) == 0 ||
         (!first.empty() && isPlainIdentifier(first) && !isKeyword(first) &&
          !meaning(accessorWords, first));
}

// Whether `code`, as the body of a getter without `get`, would be taken for an accessor.
bool looksLikeAccessor(std::string_view code) {
  const std::string_view word = code.substr(0, code.find_first_of(" .([{\n"));
  return code.starts_with('@') || meaning(accessorWords, word) || meaning(selfAccessWords, word);
}

std::string printModifiers(const ast::Modifiers& modifiers) {
  std::string text = spaced(spell(accessWords, modifiers.access));
  if (modifiers.setterAccess != ast::Access::Default)
    text += std::string(spell(accessWords, modifiers.setterAccess)) + "(set) ";
  for (const auto& flag : flagModifierWords) {
    if (modifiers.*flag.value) text += spaced(flag.word);
  }
  text += spaced(spell(membershipWords, modifiers.membership));
  for (const std::string& other : modifiers.others) text += spaced(other);
  return text + spaced(spell(selfAccessWords, modifiers.selfAccess));
}

void noteShadows(const ast::Decl& decl, TypePrinter& types) {
  if (decl.as<ast::NominalDecl>() != nullptr || decl.as<ast::TypeAliasDecl>() != nullptr ||
      decl.as<ast::AssociatedTypeDecl>() != nullptr) {
    types.shadow(decl.name);
  }
  if (const ast::Generics* generics = ast::genericsOf(decl)) {
    for (const ast::GenericParameter& each : generics->parameters) types.shadow(each.name);
  }
  if (const auto* members = ast::membersOf(decl)) {
    for (const ast::Decl& member : *members) noteShadows(member, types);
  }
}

void noteNames(const ast::SourceFile& file, TypePrinter& types) {
  for (const ast::Decl& decl : file.declarations) {
    noteShadows(decl, types);
    const auto* nominal = decl.as<ast::NominalDecl>();
    if (nominal != nullptr && nominal->kind == ast::NominalKind::Protocol)
      types.declareProtocol(decl.name);
  }
}

// Every piece of text starts without indentation and ends without a newline.
class DeclPrinter {
 public:
  explicit DeclPrinter(TypePrinter types) : types_(std::move(types)) {}

  std::string declaration(const ast::Decl& decl);
  std::string file(const ast::SourceFile& file);

 private:
  // A single name is both label and name in a function, but only the name in a subscript or
  // operator.
  enum class Labels : std::uint8_t { Implied, Explicit };

  [[nodiscard]] std::string newline() const { return "\n" + std::string(2 * depth_, ' '); }
  [[nodiscard]] std::string lines(const std::vector<std::string>& items) const;
  std::string block(const std::vector<std::string>& items);
  template <class Items, class Print>
  std::vector<std::string> indented(const Items& items, const Print& print);

  std::string expression(const ast::Expression& expression);
  std::string statement(const ast::Statement& statement);
  std::vector<std::string> statements(const ast::Body& body);
  std::string body(const ast::Body* body);
  std::string accessor(const ast::Accessor& accessor);
  std::string accessors(const std::vector<ast::Accessor>& accessors);
  std::string members(const std::vector<ast::Decl>& members);
  std::string inheritance(const std::vector<ast::Type>& inherited, bool noncopyable = false);
  std::string genericParameters(const ast::Generics& generics);
  std::string parameter(const ast::Parameter& parameter, Labels labels);
  std::string signature(const ast::Signature& signature, Labels labels, bool showVoid = false);
  std::string variable(const std::string& name, const ast::VariableDecl& variable);
  std::string typeAlias(const std::string& name, const ast::TypeAliasDecl& alias);
  std::string afterModifiers(const ast::Decl& decl);

  TypePrinter types_;
  std::size_t depth_ = 0;
};

std::string DeclPrinter::lines(const std::vector<std::string>& items) const {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += (needsSemicolon(items[i - 1], items[i]) ? ";" : "") + newline();
    text += items[i];
  }
  return text;
}

template <class Items, class Print>
std::vector<std::string> DeclPrinter::indented(const Items& items, const Print& print) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  ++depth_;
  for (const auto& item : items) texts.push_back(print(item));
  --depth_;
  return texts;
}

std::string DeclPrinter::block(const std::vector<std::string>& items) {
  if (items.empty()) return " {}";
  if (items.size() == 1 && isOneLine(items.front()) && items.front().size() <= shortBlock)
    return " { " + items.front() + " }";
  ++depth_;
  const std::string text = " {" + newline() + lines(items);
  --depth_;
  return text + newline() + "}";
}

std::string DeclPrinter::expression(const ast::Expression& expression) {
  const auto value = [](const ast::NameExpression& node) {
    return node.name == "self" ? node.name : printName(node.name);
  };
  const Overloaded printBase{value, [&](const ast::Type& type) { return types_.operand(type); }};
  const Overloaded printNode{
      value,
      [&](const ast::MemberExpression& node) {
        return std::visit(printBase, node.base) + "." +
               (node.name == "init" ? node.name : printName(node.name));
      },
      [&](const ast::CallExpression& node) {
        const auto argument = [&](const ast::Expression& each) { return this->expression(each); };
        return printName(node.callee) + "(" + joined(node.arguments, ", ", argument) + ")";
      },
      [](const ast::ClosureExpression& node) { return node.code.text; },
      [](const ast::KeyPathExpression& node) { return node.text; },
      [](const ast::Verbatim& node) { return node.text; }};
  return std::visit(printNode, expression.node);
}

std::string DeclPrinter::statement(const ast::Statement& statement) {
  const Overloaded printNode{[&](const ast::Expression& node) { return expression(node); },
                             [&](const ast::ReturnStatement& node) {
                               return node.value ? "return " + expression(*node.value) : "return";
                             },
                             [&](const ast::Assignment& node) {
                               return expression(node.target) + " = " + expression(node.value);
                             },
                             [&](const ast::Decl& node) { return declaration(node); }};
  return std::visit(printNode, statement.node);
}

std::vector<std::string> DeclPrinter::statements(const ast::Body& body) {
  for (const ast::Statement& each : body.statements) {
    if (const auto* local = std::get_if<ast::Decl>(&each.node)) noteShadows(*local, types_);
  }
  return indented(body.statements, [&](const ast::Statement& each) { return statement(each); });
}

std::string DeclPrinter::body(const ast::Body* body) {
  return body != nullptr ? block(statements(*body)) : "";
}

std::string DeclPrinter::accessor(const ast::Accessor& accessor) {
  std::string text;
  for (const ast::Attribute& each : accessor.attributes) text += types_.attribute(each) + ' ';
  text += spaced(spell(selfAccessWords, accessor.selfAccess));
  text += spell(accessorWords, accessor.kind);
  if (!accessor.valueName.empty()) text += "(" + printName(accessor.valueName) + ")";
  text += types_.effects(accessor.effects);
  return text + body(accessor.body ? &*accessor.body : nullptr);
}

std::string DeclPrinter::accessors(const std::vector<ast::Accessor>& accessors) {
  if (accessors.empty()) return {};
  const ast::Accessor& first = accessors.front();
  const bool plainGetter = accessors.size() == 1 && first.kind == ast::AccessorKind::Get &&
                           first.attributes.empty() && first.effects == ast::Effects{} &&
                           first.selfAccess == ast::SelfAccess::Default;
  if (plainGetter && first.body) {
    const std::vector<std::string> code = statements(*first.body);
    if (!code.empty() && !looksLikeAccessor(code.front())) return block(code);
    return " { get" + block(code) + " }";
  }
  const auto texts = indented(accessors, [&](const ast::Accessor& each) { return accessor(each); });
  const std::string line = joined(texts, " ", [](const std::string& each) { return each; });
  return isOneLine(line) && line.size() <= shortBlock ? block({line}) : block(texts);
}

std::string DeclPrinter::members(const std::vector<ast::Decl>& members) {
  return block(indented(members, [&](const ast::Decl& each) { return declaration(each); }));
}

std::string DeclPrinter::inheritance(const std::vector<ast::Type>& inherited, bool noncopyable) {
  std::string text =
      joined(inherited, ", ", [&](const ast::Type& each) { return types_.type(each); });
  if (noncopyable) text += text.empty() ? "~Copyable" : ", ~Copyable";
  return text.empty() ? text : ": " + text;
}

std::string DeclPrinter::genericParameters(const ast::Generics& generics) {
  if (generics.parameters.empty()) return {};
  const auto printOne = [&](const ast::GenericParameter& each) {
    return (each.pack ? "each " : "") + printName(each.name) +
           (each.constraints.empty() ? "" : ": " + types_.composition(each.constraints));
  };
  return "<" + joined(generics.parameters, ", ", printOne) + ">";
}

std::string DeclPrinter::parameter(const ast::Parameter& parameter, Labels labels) {
  const bool oneName =
      labels == Labels::Implied ? parameter.label == parameter.name : parameter.label.empty();
  const std::string& label = parameter.label;
  std::string text;
  if (!oneName) {
    const bool bare = isKeyword(label) && label != "inout" && label != "let" && label != "var";
    text = (bare ? label : printName(label)) + ' ';
  }
  text += printName(parameter.name) + ": " + types_.parameter(parameter.type);
  return parameter.defaultValue ? text + " = " + expression(*parameter.defaultValue) : text;
}

std::string DeclPrinter::signature(const ast::Signature& signature, Labels labels, bool showVoid) {
  const auto printOne = [&](const ast::Parameter& each) { return parameter(each, labels); };
  std::string text = genericParameters(signature.generics) + "(" +
                     joined(signature.parameters, ", ", printOne) + ")" +
                     types_.effects(signature.effects);
  if (showVoid || signature.sendingResult || !signature.result.isVoid())
    text += types_.result(signature.result, signature.sendingResult);
  return text + types_.whereClause(signature.generics.where);
}

std::string DeclPrinter::variable(const std::string& name, const ast::VariableDecl& variable) {
  std::string text = (variable.constant ? "let " : "var ") + name;
  if (variable.type) text += ": " + types_.type(*variable.type);
  if (variable.initializer) text += " = " + expression(*variable.initializer);
  return text + accessors(variable.accessors);
}

std::string DeclPrinter::typeAlias(const std::string& name, const ast::TypeAliasDecl& alias) {
  // Without `any`, a composition can also be used as a constraint.
  const auto* existential = alias.underlying.as<ast::ExistentialType>();
  const bool composition = existential != nullptr && existential->constraints.size() > 1;
  return "typealias " + name + genericParameters(alias.generics) + " = " +
         (composition ? types_.composition(existential->constraints)
                      : types_.type(alias.underlying)) +
         types_.whereClause(alias.generics.where);
}

std::string DeclPrinter::afterModifiers(const ast::Decl& decl) {
  const std::string name = printName(decl.name);
  const Overloaded printNode{
      [&](const ast::FunctionDecl& node) {
        return "func " +
               (isOperatorName(decl.name)
                    ? decl.name + ' ' + signature(node.signature, Labels::Explicit)
                    : name + signature(node.signature, Labels::Implied)) +
               body(ast::bodyOf(decl));
      },
      [&](const ast::InitializerDecl& node) {
        return (node.failable ? "init?" : "init") + signature(node.signature, Labels::Implied) +
               body(ast::bodyOf(decl));
      },
      [&](const ast::VariableDecl& node) { return variable(name, node); },
      [&](const ast::SubscriptDecl& node) {
        return "subscript" + signature(node.signature, Labels::Explicit, true) +
               accessors(node.accessors);
      },
      [&](const ast::NominalDecl& node) {
        ast::Generics angled = node.generics;
        for (const std::string& primary : node.primaryAssociatedTypes)
          angled.parameters.push_back({primary});
        return spaced(spell(nominalWords, node.kind)) + name + genericParameters(angled) +
               inheritance(node.inherited, node.noncopyable) +
               types_.whereClause(node.generics.where) + members(node.members);
      },
      [&](const ast::ExtensionDecl& node) {
        return "extension " + types_.type(node.extended) + inheritance(node.inherited) +
               types_.whereClause(node.where) + members(node.members);
      },
      [&](const ast::TypeAliasDecl& node) { return typeAlias(name, node); },
      [&](const ast::AssociatedTypeDecl& node) {
        return "associatedtype " + name + inheritance(node.constraints) +
               types_.whereClause(node.where);
      },
      [&](const ast::EnumCaseDecl& node) {
        return "case " + name + (node.payload.empty() ? "" : types_.tuple(node.payload));
      },
      [&](const ast::DeinitDecl& node) { return "deinit" + body(&node.body); },
      [&](const ast::ImportDecl&) { return "import " + name; },
      [](const ast::Verbatim& node) { return node.text; }};
  return std::visit(printNode, decl.node);
}

std::string DeclPrinter::declaration(const ast::Decl& decl) {
  const std::size_t outerGenerics = types_.genericDepth();
  if (const ast::Generics* generics = ast::genericsOf(decl)) {
    for (const auto& each : generics->parameters) types_.declareGeneric(each.name, each.pack);
  }
  std::string text;
  for (const ast::Attribute& each : decl.attributes) {
    const bool ownLine = std::holds_alternative<ast::DifferentiableAttribute>(each) ||
                         std::holds_alternative<ast::RegistrationAttribute>(each);
    text += types_.attribute(each) + (ownLine ? newline() : " ");
  }
  text += printModifiers(decl.modifiers) + afterModifiers(decl);
  types_.leaveGenerics(outerGenerics);
  return text;
}

std::string DeclPrinter::file(const ast::SourceFile& file) {
  std::vector<std::string> texts;
  texts.reserve(file.declarations.size());
  for (const ast::Decl& decl : file.declarations) texts.push_back(declaration(decl));
  return texts.empty() ? "" : lines(texts) + '\n';
}

}  // namespace

std::string printName(std::string_view name) {
  if (name.empty() || name == "_") return "_";
  const std::string text(name);
  return isPlainIdentifier(name) && !isKeyword(name) ? text : "`" + text + "`";
}

std::string print(const ast::Type& type) { return TypePrinter().element(type); }
std::string print(const ast::ParameterType& type) { return TypePrinter().parameter(type); }
std::string print(const ast::Attribute& attribute) { return TypePrinter().attribute(attribute); }
std::string print(const ast::OriginalName& name) { return TypePrinter().originalName(name); }

std::string print(const std::vector<ast::Requirement>& requirements) {
  return TypePrinter().requirements(requirements);
}

std::string print(const std::vector<ast::WrtEntry>& wrt) {
  const Overloaded printEntry{
      [](const ast::WrtSelf&) { return std::string("self"); },
      [](const ast::WrtName& entry) { return printName(entry.name); },
      [](const ast::WrtIndex& entry) { return std::to_string(entry.index); }};
  const std::string text =
      joined(wrt, ", ", [&](const ast::WrtEntry& entry) { return std::visit(printEntry, entry); });
  return wrt.size() == 1 ? text : "(" + text + ")";
}

std::string print(const ast::Decl& decl) { return CasePrinter(ast::Case{}).print(decl); }

std::string print(const ast::SourceFile& file) {
  TypePrinter types;
  noteNames(file, types);
  return DeclPrinter(std::move(types)).file(file);
}

std::string print(const ast::Case& program) {
  const CasePrinter printer(program);
  std::vector<const ast::SourceFile*> files;
  for (const ast::Module& module : program.modules) {
    for (const ast::SourceFile& file : module.files) files.push_back(&file);
  }
  return joined(files, "", [&](const ast::SourceFile* file) {
    return (files.size() > 1 ? "// " + file->name + '\n' : "") + printer.print(*file);
  });
}

CasePrinter::CasePrinter(const ast::Case& program) {
  for (const ast::Module& module : program.modules) {
    for (const ast::SourceFile& file : module.files) noteNames(file, types_);
  }
}

std::string CasePrinter::print(const ast::Decl& decl) const {
  TypePrinter types = types_;
  noteShadows(decl, types);
  return DeclPrinter(std::move(types)).declaration(decl) + '\n';
}

std::string CasePrinter::print(const ast::SourceFile& file) const {
  return DeclPrinter(types_).file(file);
}

}  // namespace wrtcheck::syntax
