#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "oracles/checks/mangling.h"
#include "oracles/reference/symbols/symbols.h"

namespace wrtcheck::checks {
namespace {

using symbols::Node;
using NodeKind = symbols::Kind;
using Rendering = std::function<std::string(const Node&)>;

bool isParameterFlag(const Node& node) {
  return node.kind() >= NodeKind::NoDerivative && node.kind() <= NodeKind::CompileTimeLiteral;
}

bool isFunctionMarker(const Node& node) {
  switch (node.kind()) {
    case NodeKind::ImplEscaping:
    case NodeKind::ImplErasedIsolation:
    case NodeKind::ImplDifferentiabilityKind:
    case NodeKind::ImplFunctionAttribute:
    case NodeKind::ImplSendingResult:
    case NodeKind::ImplParameterSending:
    case NodeKind::ImplParameterIsolated:
    case NodeKind::VariadicMarker:
      return true;
    case NodeKind::ImplParameterResultDifferentiability:
      return !node.text().empty();
    default:
      return node.kind() >= NodeKind::AsyncAnnotation &&
             node.kind() <= NodeKind::SendingResultFunctionType;
  }
}

// Copies a tree without the modifier that has a given number, counted from the root down.
class ModifierRemoval {
 public:
  ModifierRemoval(symbols::Arena& arena, std::size_t number) : arena_(arena), remaining_(number) {}

  const Node* copy(const Node& node) {
    const bool isModifier = isParameterFlag(node) || isFunctionMarker(node);
    if (isModifier && removed_ == nullptr && remaining_-- == 0) {
      removed_ = &node;
      if (node.is(NodeKind::ImplParameterResultDifferentiability)) {
        return arena_.text(node.kind(), "");
      }
      return isParameterFlag(node) ? &node[0] : nullptr;
    }
    if (node.size() == 0) return &node;
    std::vector<const Node*> parts;
    for (const Node* child : node.children()) parts.push_back(copy(*child));
    return arena_.make(node.kind(), parts);
  }

  [[nodiscard]] const Node* removed() const { return removed_; }

 private:
  symbols::Arena& arena_;
  std::size_t remaining_;
  const Node* removed_ = nullptr;
};

// The modifier that `observed` lacks where it is due: without it, ours agrees for longer.
const Node* missingModifier(const Node& ours, const std::string& observed,
                            const Rendering& render) {
  const Node* best = nullptr;
  std::size_t longest = commonPrefix(render(ours), observed);
  for (std::size_t number = 0;; ++number) {
    symbols::Arena arena;
    ModifierRemoval removal(arena, number);
    const Node* plainer = removal.copy(ours);
    if (removal.removed() == nullptr) return best;
    if (const std::size_t length = commonPrefix(render(*plainer), observed); length > longest) {
      longest = length;
      best = removal.removed();
    }
  }
}

std::string modifierName(const Node& node) {
  if (node.hasText()) return fmt::format("{} in a SIL type", node.text());
  switch (node.kind()) {
    case NodeKind::NoDerivative:
      return "@noDerivative";
    case NodeKind::DifferentiableFunctionType:
      return "@differentiable";
    case NodeKind::ImplSendingResult:
      return "a sending result in a SIL type";
    default:
      return std::string(name(node.kind()));
  }
}

// Names the first nodes that differ, and the one that they are in.
std::optional<std::string> firstDifference(const Node& ours, const Node& theirs, NodeKind parent) {
  if (ours.kind() != theirs.kind()) {
    if (isParameterFlag(theirs) && theirs.size() == 1 && theirs[0].kind() == ours.kind())
      return "an extra " + modifierName(theirs);
    return fmt::format("{} for {} in {}", name(theirs.kind()), name(ours.kind()), name(parent));
  }
  if (ours.text() != theirs.text() || ours.index() != theirs.index()) {
    return fmt::format("another {} in {}", name(ours.kind()), name(parent));
  }
  const NodeKind owner = ours.is(NodeKind::Type) ? parent : ours.kind();
  for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
    if (auto found = firstDifference(ours[i], theirs[i], owner)) return found;
  }
  if (ours.size() == theirs.size()) return std::nullopt;
  const bool more = theirs.size() > ours.size();
  const Node& odd = more ? theirs[ours.size()] : ours[theirs.size()];
  return fmt::format("{} {} in {}", more ? "an extra" : "no", name(odd.kind()), name(owner));
}

std::string missingOrMisplaced(const Node& modifier, bool isShorter) {
  const std::string what = modifierName(modifier);
  if (!isShorter) return what + " in the wrong place";
  return "no " + (what.starts_with("a ") ? what.substr(2) : what);
}

}  // namespace

std::size_t commonPrefix(std::string_view left, std::string_view right) {
  return std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
}

std::string describeDeparture(const std::string& expected, const std::string& observed) {
  symbols::Arena arena;
  const Node& ours = symbols::demangle(expected, arena);
  if (const Node* modifier = missingModifier(ours, observed, symbols::remangle)) {
    return missingOrMisplaced(*modifier, observed.size() < expected.size());
  }
  try {
    return firstDifference(ours, symbols::demangle(observed, arena), NodeKind::Global)
        .value_or("other substitutions");
  } catch (const symbols::SymbolError&) {
    return "a malformed symbol";
  }
}

std::string describeMisprint(const std::string& symbol, const std::string& observed) {
  symbols::Arena arena;
  const Node& ours = symbols::demangle(symbol, arena);
  const Node* modifier =
      missingModifier(ours, observed, [](const Node& tree) { return symbols::print(tree); });
  if (modifier != nullptr)
    return missingOrMisplaced(*modifier, observed.size() < symbols::print(ours).size());
  return fmt::format("other text for {}", name(ours[0].kind()));
}

}  // namespace wrtcheck::checks
