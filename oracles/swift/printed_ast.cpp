#include "oracles/swift/printed_ast.h"

#include <algorithm>
#include <optional>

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

// `arguments` is what follows `@differentiable(`.
std::vector<std::string> wrtNames(std::string_view arguments) {
  std::string_view clause = before(after(arguments, "wrt: "), ")");
  if (clause.starts_with('(')) clause.remove_prefix(1);
  std::vector<std::string> names;
  for (const std::string_view name : split(before(clause, " where "), ',')) {
    names.push_back(withoutBackticks(name));
  }
  return names;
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

class AttributeReader {
 public:
  // Only what comes before a declaration's keyword is an attribute of it, and not of a type.
  void readLine(std::string_view line) {
    const std::size_t indent = line.find_first_not_of(' ');
    for (line = trimmed(line); !line.empty();) {
      const std::string_view word = line.substr(0, lengthOfWord(line));
      line = trimmed(line.substr(word.size()));
      if (word.starts_with("@differentiable(") && mentions(word, "wrt: ")) {
        pending_.push_back(wrtNames(word));
      } else if (const std::optional<Entity> entity = declaredBy(word, line, indent)) {
        for (auto& wrt : pending_) attributes_.push_back({*entity, std::move(wrt)});
        pending_.clear();
        return;
      }
    }
  }

  [[nodiscard]] std::vector<PrintedAttribute> take() { return std::move(attributes_); }

 private:
  struct Storage {
    std::size_t indent;
    std::string name;
  };

  std::optional<Entity> declaredBy(std::string_view word, std::string_view rest,
                                   std::size_t indent) {
    const std::string_view keyword = word.substr(0, word.find_first_of("(<?!"));
    if (keyword == "func") return Entity{nameAtStartOf(rest)};
    if (keyword == "init") return Entity{"init"};
    if (keyword == "var" || keyword == "let" || keyword == "subscript") {
      leaveScopesFrom(indent);
      storage_.push_back({indent, keyword == "subscript" ? "subscript" : nameAtStartOf(rest)});
      return Entity{storage_.back().name, ast::AccessorKind::Get};
    }
    if (keyword != "get" && keyword != "set") return std::nullopt;
    leaveScopesFrom(indent);
    if (storage_.empty()) return std::nullopt;
    return Entity{storage_.back().name,
                  keyword == "get" ? ast::AccessorKind::Get : ast::AccessorKind::Set};
  }

  // A getter's local variables must not be taken for the owner of the setter after it.
  void leaveScopesFrom(std::size_t indent) {
    while (!storage_.empty() && storage_.back().indent >= indent) storage_.pop_back();
  }

  std::vector<Storage> storage_;
  std::vector<std::vector<std::string>> pending_;
  std::vector<PrintedAttribute> attributes_;
};

}  // namespace

std::vector<PrintedAttribute> readPrintedAttributes(std::string_view output) {
  AttributeReader reader;
  for (const std::string_view line : split(output, '\n')) reader.readLine(line);
  return reader.take();
}

}  // namespace wrtcheck::swift
