#include "oracles/swift/witnesses.h"

#include <algorithm>

#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

constexpr std::string_view witnessComment = "// differentiability witness for ";

// `text` without what is in parentheses or angle brackets.
std::string withoutBrackets(std::string_view text) {
  std::string outside;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool isArrow = text[i] == '>' && i > 0 && text[i - 1] == '-';
    if (text[i] == '(' || text[i] == '<') ++depth;
    if (depth == 0) outside += text[i];
    if (text[i] == ')' || (text[i] == '>' && !isArrow)) depth = std::max(0, depth - 1);
  }
  return outside;
}

// `static S.+` gives `+`, and so does `static S<>.+` of a constrained extension.
std::string operatorAtEndOf(std::string_view path) {
  const auto lastWord = std::find_if(path.rbegin(), path.rend(), isWordCharacter);
  std::string_view name = path.substr(path.rend() - lastWord);
  if (lastWord != path.rend()) name = after(name, ".");
  return std::string(name);
}

Entity entityNamed(std::string_view declaration) {
  for (const std::string_view fixity : {" infix", " prefix", " postfix"}) {
    const std::string_view path = before(declaration, fixity);
    if (!path.empty() && path != declaration && !isWordCharacter(path.back()) &&
        path.back() != ')') {
      return {operatorAtEndOf(path)};
    }
  }
  // A local declaration is `f #1 (x:) in outer()`, and a member of one `f(x:) in S #1 in outer()`.
  const std::string plain = withoutBrackets(declaration);
  std::string_view path = before(before(plain, " in "), " #");
  if (path.starts_with("static ")) path = after(path, " ");
  const std::vector<std::string_view> parts = split(trimmed(path), '.');
  // An operator outside ASCII looks like a word.
  std::string_view last = parts.back();
  for (const std::string_view fixity : {" infix", " prefix", " postfix"})
    last = before(last, fixity);
  if (parts.size() > 1 && (last == "getter" || last == "setter") && !declaration.ends_with(')')) {
    return {std::string(parts[parts.size() - 2]),
            last == "getter" ? ast::AccessorKind::Get : ast::AccessorKind::Set};
  }
  return {std::string(last == "__allocating_init" ? "init" : last)};
}

std::vector<std::uint32_t> indicesAfter(std::string_view line, std::string_view marker) {
  std::vector<std::uint32_t> indices;
  for (const std::string_view word : split(before(after(line, marker), "]"), ' ')) {
    if (const auto index = numberIn(word)) indices.push_back(static_cast<std::uint32_t>(*index));
  }
  return indices;
}

Witness readDefinition(std::string_view comment, std::string_view line) {
  const std::string_view declaration = after(comment, witnessComment);
  const std::string_view head = before(line, " : $");
  const std::string_view type = after(line, " : $");
  return {entityNamed(declaration),
          std::string(declaration),
          indicesAfter(line, "[parameters"),
          indicesAfter(line, "[results"),
          std::string(head.substr(head.rfind('@') + 1)),
          std::string(trimmed(type.substr(0, type.rfind('{'))))};
}

}  // namespace

std::vector<Witness> readWitnesses(std::string_view sil) {
  std::vector<Witness> witnesses;
  for (std::size_t at = 0; (at = sil.find(witnessComment, at)) != std::string_view::npos; ++at) {
    const std::vector<std::string_view> lines = split(before(sil.substr(at), "\n\n"), '\n');
    // Without braces it only declares another module's witness.
    if (lines.size() < 2 || !lines[1].starts_with("sil_differentiability_witness ") ||
        !lines[1].ends_with('{')) {
      continue;
    }
    Witness& witness = witnesses.emplace_back(readDefinition(lines[0], lines[1]));
    for (const std::string_view line : lines) {
      if (line.starts_with("  jvp: ")) witness.jvpType = after(line, " : $");
      if (line.starts_with("  vjp: ")) witness.vjpType = after(line, " : $");
    }
  }
  return witnesses;
}

}  // namespace wrtcheck::swift
