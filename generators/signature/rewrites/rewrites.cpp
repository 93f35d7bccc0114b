#include "generators/signature/rewrites/rewrites.h"

#include <algorithm>
#include <utility>

#include "generators/signature/rewrites/rewriting.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

Rewrite<Case> rewriteOf(std::string_view name, std::string_view description,
                        bool (*change)(CaseRewriting&, Decl&)) {
  return {name, description,
          [change](const Case& program, std::size_t place) -> std::optional<Case> {
            const Lookup lookup(program);
            const std::vector<Location> places = locationsOf(lookup);
            CaseRewriting rewriting(lookup, places.at(place));
            Decl* decl = rewriting.copyOf(places[place].declaration);
            if (decl == nullptr || !change(rewriting, *decl)) return std::nullopt;
            return std::move(rewriting).finish();
          }};
}

}  // namespace

Decl* CaseRewriting::copyOf(const DeclRef& ref) {
  const auto found = std::ranges::find(refs_, ref);
  return found != refs_.end() ? &edit_[static_cast<DeclId>(found - refs_.begin())] : nullptr;
}

void CaseRewriting::replaceAtEnd(Decl replacement) {
  const auto id = static_cast<DeclId>(std::ranges::find(refs_, place_.declaration) - refs_.begin());
  edit_.append(id, std::move(replacement));
  edit_.remove(id);
}

std::optional<Case> CaseRewriting::finish() && {
  Case result = std::move(edit_).finish();
  if (result == lookup_.program()) return std::nullopt;
  return result;
}

const std::vector<Rewrite<Case>>& signatureRewrites() {
  static const std::vector<Rewrite<Case>> all{
      rewriteOf("name-parameter", "Give the parameter a name", nameParameter),
      rewriteOf("unqualify-original", "Leave the type out of the name in 'of:'", unqualifyOriginal),
      rewriteOf("spell-out-setter", "Write the setter that '_modify' implies", spellOutSetter),
      rewriteOf("restate-attribute", "Repeat the requirement's '@differentiable' on the witness",
                restateAttribute),
      rewriteOf("match-mutating", "Mark the witness 'mutating', as its requirement is",
                matchMutating),
      rewriteOf(
          "witness-in-protocol-extension",
          "Implement the requirement in an extension of the protocol, where it can be 'mutating'",
          witnessInProtocolExtension),
      rewriteOf("inline-generic-call", "Inline the generic function that gives the value",
                inlineGenericCall),
      rewriteOf("wrap-in-closure", "Convert a closure that calls the method", wrapMethodInClosure),
      rewriteOf("mention-outer-generics",
                "Mention the generic parameters around a local function in its body",
                mentionOuterGenerics),
      rewriteOf("borrow-as-shared", "Write '__shared' for 'borrowing'", borrowAsShared),
      rewriteOf("flatten-result", "Return one tuple that has no tuple and no Void in it",
                flattenResult),
      rewriteOf("split-inout-tuple", "Pass each element of the tuple 'inout' by itself",
                splitInoutTuple),
      rewriteOf("variadic-as-array", "Pass the variadic arguments as an array", variadicAsArray),
      rewriteOf("wrap-plain-elements",
                "Keep each element that has no tangent in a '@noDerivative' property of a "
                "Differentiable struct",
                wrapPlainElements),
  };
  return all;
}

}  // namespace wrtcheck::generators
