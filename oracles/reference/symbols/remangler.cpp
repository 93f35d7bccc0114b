#include "oracles/reference/symbols/remangler.h"

#include <algorithm>

#include "oracles/reference/symbols/symbols.h"

namespace wrtcheck::symbols {
namespace {

// Where a child of that kind is, which must be followed by `after` more.
std::size_t positionOf(const Node& node, Kind kind, std::size_t after) {
  const Children children = node.children();
  const auto found = std::ranges::find(children, kind, &Node::kind);
  const auto position = static_cast<std::size_t>(found - children.begin());
  (void)node[position + after];
  return position;
}

}  // namespace

std::string remangle(const Node& root) {
  Remangler remangler;
  remangler.spell(root);
  return remangler.take();
}

void Remangler::spell(const Node& node) {
  if (node.is(Kind::Type)) return spell(node[0]);
  if (const Form* row = formOf(node.kind())) return form(node, *row);
  if (spellName(node) || spellType(node) || spellGenerics(node) || spellEntity(node) ||
      spellAutoDiff(node) || spellConformance(node) || spellOtherSymbol(node)) {
    return;
  }
  throw SymbolError(Failure::malformed,
                    "a " + std::string(name(node.kind())) + " node has no spelling in its place");
}

void Remangler::all(Children nodes) {
  for (const Node* node : nodes) spell(*node);
}

void Remangler::reversed(Children nodes) {
  for (std::size_t i = nodes.size(); i-- > 0;) spell(*nodes[i]);
}

void Remangler::form(const Node& node, const Form& form) {
  if (node.is(Kind::PartialApplyForwarder)) attributed(node.children());
  std::string_view operands = form.operands;
  if (operands.ends_with('g') && node.size() < operands.size()) operands.remove_suffix(1);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Node& operand = node[form.order == Order::same ? i : operands.size() - 1 - i];
    operands[i] == 'p' ? protocol(operand) : spell(operand);
  }
  out_.put(form.code);
}

// Attributes come before their symbol in a tree, and after it in text.
void Remangler::attributed(Children nodes) {
  const bool suffixed = !nodes.empty() && nodes.back()->is(Kind::Suffix);
  reversed(nodes.first(nodes.size() - (suffixed ? 1 : 0)));
  if (suffixed) out_.put(nodes.back()->text());
}

bool Remangler::spellName(const Node& node) {
  switch (node.kind()) {
    case Kind::Module:
      if (const auto* known = std::ranges::find(knownModules, node.text(), &Word::text);
          known != std::end(knownModules)) {
        out_.put(known->code);
        return true;
      }
      [[fallthrough]];
    case Kind::Identifier:
    case Kind::TupleElementName:
      out_.putIdentifier(node.text());
      return true;
    case Kind::Number:
      out_.putIndex(node.index());
      return true;
    case Kind::LocalDeclName:
      spell(node[1]);
      out_.put("L");
      out_.putIndex(node[0].index());
      return true;
    case Kind::PrivateDeclName:
      reversed(node.children());
      out_.put(node.size() == 1 ? "Ll" : "LL");
      return true;
    case Kind::LabelList:
      node.size() == 0 ? out_.put("y") : all(node.children());
      return true;
    default:
      break;
  }
  const KindWord* fixity = findKind(operatorKinds, node.kind());
  if (fixity == nullptr) return false;
  out_.putOperatorName(node.text());
  out_.put(fixity->code);
  return true;
}

bool Remangler::spellEntity(const Node& node) {
  switch (node.kind()) {
    case Kind::Extension:
      spell(node[1]);
      spell(node[0]);
      all(node.children().subspan(2));
      out_.put("E");
      return true;
    case Kind::Function:
      function(node);
      return true;
    case Kind::BoundGenericFunction:
      nominal(node);
      return true;
    case Kind::Variable:
    case Kind::Subscript:
      storage(node, "p");
      return true;
    case Kind::Allocator:
    case Kind::Constructor:
      all(node.children());
      out_.put(node.is(Kind::Allocator) ? "fC" : "fc");
      return true;
    case Kind::DefaultArgumentInitializer:
      spell(node[0]);
      out_.put("fA");
      out_.putIndex(node[1].index());
      return true;
    case Kind::ExplicitClosure:
    case Kind::ImplicitClosure:
      spell(node[0]);
      spell(node[2]);
      out_.put(node.is(Kind::ExplicitClosure) ? "fU" : "fu");
      out_.putIndex(node[1].index());
      return true;
    default:
      break;
  }
  const KindWord* accessor = findKind(accessorKinds, node.kind());
  if (accessor != nullptr) storage(node[0], accessor->code);
  return accessor != nullptr;
}

void Remangler::function(const Node& node) {
  const Node& type = node.back().unwrapped();
  const bool generic = type.is(Kind::DependentGenericType);
  all(node.children().first(node.size() - 1));
  reversed((generic ? type[1].unwrapped() : type).children());
  if (generic) spell(type[0]);
  out_.put("F");
}

void Remangler::storage(const Node& node, std::string_view accessor) {
  all(node.children());
  out_.put(node.is(Kind::Subscript) ? "i" : "v");
  out_.put(accessor);
}

bool Remangler::spellAutoDiff(const Node& node) {
  const auto derivative = [&](std::string_view code, std::size_t subsets) {
    const std::size_t kind = positionOf(node, Kind::AutoDiffFunctionKind, subsets);
    all(node.children().first(kind));
    out_.put(code);
    out_.put(wordFor(derivativeKinds, node[kind]).code);
    indices(node.children().subspan(kind + 1, subsets));
    return true;
  };
  switch (node.kind()) {
    case Kind::AutoDiffFunction:
      return derivative("TJ", 2);
    case Kind::AutoDiffDerivativeVTableThunk:
      return derivative("TJV", 2);
    case Kind::AutoDiffSubsetParametersThunk:
      return derivative("TJS", 3);
    case Kind::AutoDiffSelfReorderingReabstractionThunk:
      return derivative("TJO", 0);
    case Kind::DifferentiabilityWitness:
      break;
    default:
      return false;
  }
  const std::size_t kind = positionOf(node, Kind::Index, 2);
  all(node.children().first(kind));
  all(node.children().subspan(kind + 3));
  out_.put("WJ");
  out_.put(wordFor(witnessKinds, node[kind]).code);
  indices(node.children().subspan(kind + 1, 2));
  return true;
}

// Parameters, results, and the parameters that a subset thunk keeps.
void Remangler::indices(Children subsets) {
  constexpr std::string_view terminators = "prP";
  for (std::size_t i = 0; i < subsets.size(); ++i) {
    out_.put(subsets[i]->text());
    out_.put(terminators.substr(i, 1));
  }
}

bool Remangler::spellOtherSymbol(const Node& node) {
  switch (node.kind()) {
    case Kind::Global:
      out_.put("$s");
      attributed(node.children());
      return true;
    case Kind::AsyncAwaitResumePartialFunction:
    case Kind::AsyncSuspendResumePartialFunction:
      out_.put(node.is(Kind::AsyncAwaitResumePartialFunction) ? "TQ" : "TY");
      out_.putIndex(node[0].index());
      return true;
    case Kind::OutlinedVariable:
      out_.put("Tv");
      out_.putIndex(node.index());
      return true;
    case Kind::ValueWitness:
      if (node[0].index() >= std::size(valueWitnesses)) return false;
      spell(node[1]);
      out_.put("w");
      out_.put(valueWitnesses[node[0].index()].code);
      return true;
    case Kind::FieldOffset:
      spell(node[1]);
      out_.put(node[0].index() == 0 ? "Wvd" : "Wvi");
      return true;
    case Kind::GlobalVariableOnceFunction:
    case Kind::GlobalVariableOnceToken:
      spell(node[0]);
      for (const Node* variable : node[1].children()) {
        spell(*variable);
        out_.put("_");
      }
      out_.put(node.is(Kind::GlobalVariableOnceFunction) ? "WZ" : "Wz");
      return true;
    case Kind::FunctionSignatureSpecialization:
      signatureSpecialization(node);
      return true;
    default:
      break;
  }
  if (const KindWord* word = findKind(specializationKinds, node.kind())) {
    genericSpecialization(node, word->code);
    return true;
  }
  const KindWord* keyPath = findKind(keyPathKinds, node.kind());
  if (keyPath == nullptr) return false;
  const bool serialized = node.back().is(Kind::IsSerialized);
  all(node.children().first(node.size() - (serialized ? 1 : 0)));
  out_.put(keyPath->code);
  if (serialized) out_.put("q");
  return true;
}

void Remangler::specializationPass(const Node& node) {
  if (node.find(Kind::IsSerialized) != nullptr) out_.put("q");
  out_.put(std::to_string(node[positionOf(node, Kind::SpecializationPassID, 0)].index()));
}

void Remangler::genericSpecialization(const Node& node, std::string_view code) {
  const Children children = node.children();
  const auto first = std::ranges::find(children, Kind::GenericSpecializationParam, &Node::kind);
  list(Children(first, children.end()), [this](const Node& argument) { spell(argument[0]); });
  out_.put("T");
  for (const Node* child : children) {
    if (!child->is(Kind::DroppedArgument)) continue;
    out_.put("t");
    if (child->index() > 0) out_.put(std::to_string(child->index() - 1));
  }
  out_.put(code);
  specializationPass(node);
}

void Remangler::signatureSpecialization(const Node& node) {
  const auto changes = [this](const Node* argument) {
    const std::uint64_t bits =
        argument == nullptr || argument->size() == 0 ? 0 : (*argument)[0].index();
    std::string letters = bits == closureArgument ? "c" : "";
    for (const ArgumentChange& change : argumentChanges) {
      if ((bits & change.bit) == 0) continue;
      letters += letters.empty() ? change.code : static_cast<char>(change.code - 'a' + 'A');
    }
    out_.put(letters.empty() ? "n" : letters);
  };
  for (const Node* child : node.children()) {
    if (child->size() > 1) all(child->children().subspan(1));
  }
  out_.put("Tf");
  specializationPass(node);
  for (const Node* child : node.children()) {
    if (child->is(Kind::FunctionSignatureSpecializationParam)) changes(child);
  }
  out_.put("_");
  changes(node.find(Kind::FunctionSignatureSpecializationReturn));
}

}  // namespace wrtcheck::symbols
