#include "model/signature/attribute.h"

#include <algorithm>

namespace wrtcheck::ast {

bool has(const std::vector<Attribute>& attributes, PlainAttribute wanted) {
  return std::any_of(attributes.begin(), attributes.end(), [&](const Attribute& attribute) {
    const auto* plain = std::get_if<PlainAttribute>(&attribute);
    return plain != nullptr && *plain == wanted;
  });
}

std::vector<const DifferentiableAttribute*> differentiableAttributes(
    const std::vector<Attribute>& attributes) {
  std::vector<const DifferentiableAttribute*> found;
  for (const Attribute& attribute : attributes) {
    if (const auto* each = std::get_if<DifferentiableAttribute>(&attribute)) found.push_back(each);
  }
  return found;
}

}  // namespace wrtcheck::ast
