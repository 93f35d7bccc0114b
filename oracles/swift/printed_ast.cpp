#include "oracles/swift/printed_ast.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

std::string withoutBackticks(std::string_view name) {
  std::string plain(trimmed(name));
  std::erase(plain, '`');
  return plain;
}

std::string nameAtStartOf(std::string_view text) {
  const bool isOperator = !text.empty() && !isWordCharacter(text[0]) && text[0] != '`';
  return withoutBackticks(text.substr(0, text.find_first_of(isOperator ? " (" : " (<:")));
}

// The length of the word or attribute that `text` starts with, any parentheses included.
std::size_t lengthOfWord(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(') ++depth;
    if (text[i] == ')') --depth;
    if (text[i] == ' ' && depth <= 0) return i;
  }
  return text.size();
}

class DeclarationReader {
 public:
  using Kind = PrintedDeclaration::Kind;

  void readLine(std::string_view line) {
    ++line_;
    const std::size_t indent = line.find_first_not_of(' ');
    line = trimmed(line);
    if (line.starts_with("//") || !readDeclaration(line, indent)) return;
    if (declarations_.back().kind != Kind::Storage || !line.ends_with('}')) return;
    // A requirement has its accessors on the same line.
    for (line = after(line, " { "); readDeclaration(line, indent + 1);) {
    }
  }

  [[nodiscard]] std::vector<PrintedDeclaration> take() { return std::move(declarations_); }

 private:
  struct Scope {
    std::size_t indent;
    std::size_t declaration;
  };

  // Takes `text` up to a declaration's keyword. Only what comes before that is an attribute of the
  // declaration, and not of a type.
  bool readDeclaration(std::string_view& text, std::size_t indent) {
    while (!text.empty()) {
      const std::string_view whole = text;
      const std::string_view word = text.substr(0, lengthOfWord(text));
      text = trimmed(text.substr(word.size()));
      if (word.starts_with('@')) {
        pending_.emplace_back(word);
        continue;
      }
      const std::string_view keyword = word.substr(0, word.find_first_of("(<?!"));
      if (const std::optional<Kind> kind = kindDeclaredBy(keyword, text)) {
        // A getter's local variables must not be taken for the owner of the setter after it.
        while (!scopes_.empty() && scopes_.back().indent >= indent) scopes_.pop_back();
        if (*kind == Kind::Accessor) return addAccessor(keyword);
        add(*kind, nameAfter(keyword, text), whole, indent);
        return true;
      }
    }
    return false;
  }

  static std::optional<Kind> kindDeclaredBy(std::string_view keyword, std::string_view rest) {
    if (keyword == "func" || keyword == "init") return Kind::Function;
    if (keyword == "var" || keyword == "let" || keyword == "subscript") return Kind::Storage;
    if (keyword == "get" || keyword == "set") return Kind::Accessor;
    if (keyword == "typealias" || keyword == "case") return Kind::Other;
    for (const std::string_view member : {"func ", "var ", "subscript"}) {
      if (keyword == "class" && mentions(" " + std::string(rest), " " + std::string(member))) {
        return std::nullopt;
      }
    }
    for (const std::string_view each :
         {"struct", "class", "enum", "actor", "protocol", "extension"}) {
      if (keyword == each) return Kind::Type;
    }
    return std::nullopt;
  }

  static std::string nameAfter(std::string_view keyword, std::string_view rest) {
    if (keyword == "init" || keyword == "subscript") return std::string(keyword);
    if (keyword != "extension") return nameAtStartOf(rest);
    const std::string_view path = rest.substr(0, rest.find_first_of(" <"));
    return withoutBackticks(path.substr(path.find_last_of(".:") + 1));
  }

  [[nodiscard]] const PrintedDeclaration* innermost(Kind kind) const {
    if (scopes_.empty()) return nullptr;
    const PrintedDeclaration& declaration = declarations_[scopes_.back().declaration];
    return declaration.kind == kind ? &declaration : nullptr;
  }

  void add(Kind kind, std::string name, std::string_view signature, std::size_t indent) {
    const PrintedDeclaration* type = innermost(Kind::Type);
    std::string owner = type != nullptr ? type->entity.name : "";
    scopes_.push_back({indent, declarations_.size()});
    declarations_.push_back({kind,
                             std::move(owner),
                             {std::move(name)},
                             std::exchange(pending_, {}),
                             std::string(signature),
                             line_});
  }

  bool addAccessor(std::string_view keyword) {
    const PrintedDeclaration* storage = innermost(Kind::Storage);
    if (storage == nullptr) return false;
    PrintedDeclaration accessor = *storage;
    accessor.kind = Kind::Accessor;
    accessor.entity.accessor = keyword == "get" ? ast::AccessorKind::Get : ast::AccessorKind::Set;
    accessor.attributes = std::exchange(pending_, {});
    accessor.line = line_;
    declarations_.push_back(std::move(accessor));
    return true;
  }

  std::uint32_t line_ = 0;
  std::vector<Scope> scopes_;
  std::vector<std::string> pending_;
  std::vector<PrintedDeclaration> declarations_;
};

// Which parameters have `@noDerivative` themselves. `text` starts with their parenthesis.
std::vector<bool> noDerivativeParameters(std::string_view text) {
  std::vector<bool> marked;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool isArrow = i > 0 && text.substr(i - 1).starts_with("->");
    if (mentions("([<", text.substr(i, 1))) ++depth;
    if (mentions(")]>", text.substr(i, 1)) && !isArrow && --depth == 0) break;
    if (i == 1 || (depth == 1 && text[i] == ',')) marked.push_back(false);
    if (depth == 1 && text.substr(i).starts_with("@noDerivative")) marked.back() = true;
  }
  return marked;
}

}  // namespace

std::vector<PrintedDeclaration> readDeclarations(std::string_view output) {
  DeclarationReader reader;
  for (const std::string_view line : split(output, '\n')) reader.readLine(line);
  return reader.take();
}

std::vector<std::string> wrtNames(std::string_view attribute) {
  if (!mentions(attribute, "wrt: ")) return {};
  std::string_view clause = before(after(attribute, "wrt: "), ")");
  if (clause.starts_with('(')) clause.remove_prefix(1);
  std::vector<std::string> names;
  for (const std::string_view name : split(before(clause, " where "), ',')) {
    names.push_back(withoutBackticks(name));
  }
  return names;
}

std::vector<PrintedAttribute> readPrintedAttributes(std::string_view output) {
  std::vector<PrintedAttribute> attributes;
  for (PrintedDeclaration& declaration : readDeclarations(output)) {
    if (declaration.kind == PrintedDeclaration::Kind::Storage) {
      declaration.entity.accessor = ast::AccessorKind::Get;
    }
    for (const std::string& attribute : declaration.attributes) {
      if (attribute.starts_with("@differentiable(") && mentions(attribute, "wrt: ")) {
        attributes.push_back({declaration.entity, wrtNames(attribute)});
      }
    }
  }
  return attributes;
}

std::vector<PrintedFunctionType> readFunctionTypes(std::string_view signature) {
  std::vector<PrintedFunctionType> types;
  while (!(signature = after(signature, "@differentiable(")).empty()) {
    std::string_view rest = trimmed(after(signature, ")"));
    while (!rest.empty() && !rest.starts_with('(')) rest = trimmed(rest.substr(lengthOfWord(rest)));
    types.push_back({std::string(before(signature, ")")), noDerivativeParameters(rest)});
  }
  return types;
}

}  // namespace wrtcheck::swift
