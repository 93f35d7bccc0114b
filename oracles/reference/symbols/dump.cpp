#include "oracles/reference/symbols/symbols.h"

namespace wrtcheck::symbols {
namespace {

void dumpLine(Kind kind, std::size_t depth, std::string& out) {
  out.append(2 * depth, ' ').append("kind=").append(name(kind));
}

// Swift gives each opaque return type the spelling of its declaration as a child. Our trees leave
// that out, since it follows from where the node is.
void dumpLines(const Node& node, const Node* owner, std::size_t depth, std::string& out) {
  dumpLine(node.kind(), depth, out);
  if (node.hasText()) out.append(", text=\"").append(node.text()).append("\"");
  if (node.hasIndex()) out.append(", index=").append(std::to_string(node.index()));
  out += '\n';
  if (node.is(Kind::Function) || node.is(Kind::Variable) || node.is(Kind::Subscript)) owner = &node;
  for (const Node* child : node.children()) dumpLines(*child, owner, depth + 1, out);
  if (node.is(Kind::OpaqueReturnType) && owner != nullptr) {
    dumpLine(Kind::OpaqueReturnTypeParent, depth + 1, out);
    out.append(", text=\"").append(remangle(*owner)).append("\"\n");
  }
  if (out.size() > maxPrintedBytes) refuseLongText();
}

}  // namespace

std::string dump(const Node& root) {
  std::string out;
  dumpLines(root, nullptr, 0, out);
  return out;
}

}  // namespace wrtcheck::symbols
