#include "oracles/swift/symbols.h"

#include <algorithm>
#include <map>

#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

// The numbered metadata of an LLVM module: `!7 = !DILocalVariable(name: "x", type: !8)`.
class DebugNodes {
 public:
  explicit DebugNodes(std::string_view ir) {
    for (const std::string_view line : split(ir, '\n')) {
      if (!line.starts_with('!')) continue;
      const std::string_view node = after(line, " = ");
      nodes_.emplace(before(line, " "), node);
      if (node.starts_with("!DILocalVariable(")) variables_.push_back(node);
    }
  }

  [[nodiscard]] std::vector<DebugVariable> variables() const {
    std::vector<DebugVariable> found;
    for (const std::string_view node : variables_) {
      if (mentions(node, "DIFlagArtificial")) continue;
      found.push_back({functionAround(node), textOf(node, "name"), typeName(follow(node, "type"))});
    }
    return found;
  }

 private:
  static constexpr int longestChain = 256;  // Only broken output has a cycle.

  static std::string_view fieldOf(std::string_view node, const std::string& field) {
    const std::string_view first = after(node, "(" + field + ": ");
    return first.empty() ? after(node, ", " + field + ": ") : first;
  }

  // LLVM writes a byte outside ASCII as `\CF`.
  static std::string textOf(std::string_view node, const std::string& field) {
    const std::string_view escaped = before(after(fieldOf(node, field), "\""), "\"");
    std::string text;
    for (std::size_t i = 0; i < escaped.size(); ++i) {
      const auto byte = escaped[i] == '\\' ? numberIn(escaped.substr(i + 1, 2), 16) : std::nullopt;
      text += byte ? static_cast<char>(*byte) : escaped[i];
      if (byte) i += 2;
    }
    return text;
  }

  [[nodiscard]] std::string_view numbered(std::string_view reference) const {
    const auto found = nodes_.find(reference.substr(0, reference.find_first_of(",)}")));
    return found == nodes_.end() ? std::string_view() : found->second;
  }

  [[nodiscard]] std::string_view follow(std::string_view node, const std::string& field) const {
    return numbered(fieldOf(node, field));
  }

  [[nodiscard]] std::string functionAround(std::string_view node) const {
    for (int i = 0; i < longestChain && !node.empty() && !mentions(node, "!DISubprogram("); ++i) {
      node = follow(node, "scope");
    }
    return textOf(node, "linkageName");
  }

  // Looks through `const`, typedefs and the nameless struct that gives a generic type its size.
  [[nodiscard]] std::string typeName(std::string_view node) const {
    for (int i = 0; i < longestChain && !node.empty(); ++i) {
      if (mentions(node, "baseType: !")) {
        node = follow(node, "baseType");
        continue;
      }
      for (const char* field : {"identifier", "name"}) {
        if (std::string name = textOf(node, field); name.starts_with("$s")) return name;
      }
      node = numbered(after(follow(node, "elements"), "{"));
    }
    return {};
  }

  std::map<std::string_view, std::string_view> nodes_;
  std::vector<std::string_view> variables_;
};

}  // namespace

std::vector<std::string> readSymbols(std::string_view sil) {
  std::vector<std::string> symbols;
  for (const std::string_view line : split(sil, '\n')) {
    const bool defines = line.starts_with("sil ") || line.starts_with("sil_differentiability_w");
    if (!defines || !line.ends_with('{')) continue;
    const std::string_view head = before(line, " : $");
    symbols.emplace_back(head.substr(head.rfind('@') + 1));
  }
  std::sort(symbols.begin(), symbols.end());
  symbols.erase(std::unique(symbols.begin(), symbols.end()), symbols.end());
  return symbols;
}

std::vector<DebugVariable> readDebugVariables(std::string_view ir) {
  return DebugNodes(ir).variables();
}

std::string readUnreadableName(std::string_view output) {
  for (const std::string_view marker : {"Can't demangle:", "Failed to reconstruct type for",
                                        "Incorrect reconstructed type for", "Remangling failed:"}) {
    const std::string_view rest = after(output, marker);
    const std::string_view name = rest.substr(std::min(rest.find('$'), rest.size()));
    if (!name.empty()) return std::string(name.substr(0, name.find_first_of(" \t\n")));
  }
  return {};
}

}  // namespace wrtcheck::swift
