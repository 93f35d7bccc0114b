#include <algorithm>
#include <set>
#include <utility>

#include "oracles/reference/symbols/printer.h"

namespace wrtcheck::symbols {
namespace {

// Whether a type can take a suffix such as `?` without parentheses.
bool isSimpleType(const Node& type) {
  switch (type.kind()) {
    case Kind::BuiltinTypeName:
    case Kind::DependentGenericType:
    case Kind::DependentMemberType:
    case Kind::DependentGenericParamType:
    case Kind::DynamicSelf:
    case Kind::ErrorType:
    case Kind::ExistentialMetatype:
    case Kind::Metatype:
    case Kind::Tuple:
    case Kind::Pack:
    case Kind::ConstrainedExistentialSelf:
    case Kind::SugaredOptional:
    case Kind::SugaredArray:
    case Kind::SugaredDictionary:
    case Kind::SugaredParen:
    case Kind::Integer:
    case Kind::NegativeInteger:
      return true;
    case Kind::ProtocolList:
      return type[0].size() <= 1;
    case Kind::ProtocolListWithAnyObject:
      return type[0][0].size() == 0;
    default:
      return isNominal(type.kind()) || isBoundNominal(type.kind());
  }
}

bool isExistential(const Node& type) {
  return type.is(Kind::ExistentialMetatype) || type.is(Kind::ProtocolList) ||
         type.is(Kind::ProtocolListWithClass) || type.is(Kind::ProtocolListWithAnyObject);
}

}  // namespace

bool needsSpaceBefore(const Node& type) {
  return !type.is(Kind::FunctionType) && !type.is(Kind::NoEscapeFunctionType) &&
         !type.is(Kind::DependentGenericType);
}

void Printer::parenthesized(const Node& type) {
  isSimpleType(type.unwrapped()) ? write(type) : write("(", type, ")");
}

bool Printer::printType(const Node& node) {
  switch (node.kind()) {
    case Kind::Tuple:
    case Kind::Pack:
      put(node.is(Kind::Tuple) ? "(" : "Pack{");
      join(node.children(), ", ");
      return write(node.is(Kind::Tuple) ? ")" : "}");
    case Kind::TupleElement:
      if (const Node* label = node.find(Kind::TupleElementName)) write(label->text(), ": ");
      print(node.back());
      return !node[0].is(Kind::VariadicMarker) || write("...");
    case Kind::Metatype:
      if (node.size() > 1) write(node[0].text(), " ");
      parenthesized(node.back());
      return write(isExistential(node.back().unwrapped()) ? ".Protocol" : ".Type");
    case Kind::ExistentialMetatype:
      if (node.size() > 1) write(node[0].text(), " ");
      return write(node.back(), ".Type");
    case Kind::ProtocolList:
      join(node[0].children(), " & ");
      return node[0].size() > 0 || write("Any");
    case Kind::ProtocolListWithAnyObject:
      join(node[0][0].children(), " & ");
      return write(node[0][0].size() > 0 ? " & " : "", "Swift.AnyObject");
    case Kind::ProtocolListWithClass:
      write(node[1], " & ");
      join(node[0][0].children(), " & ");
      return true;
    case Kind::ConstrainedExistential:
      write("any ", node[0], "<");
      join(node[1].children(), ", ");
      return write(">");
    case Kind::ConstrainedExistentialSelf:
      return write("Self");
    case Kind::BuiltinTypeName:
      return write(node.text());
    case Kind::Integer:
      return write(node.index());
    case Kind::NegativeInteger:
      return write(node.index() == 0 ? "" : "-", -node.index());
    case Kind::OpaqueReturnType:
      return write("some");
    case Kind::OpaqueType:
      return write(node[0], ".", node[1].index());
    default:
      break;
  }
  if (isBoundNominal(node.kind())) {
    boundGeneric(node);
    return true;
  }
  if (findKind(functionKinds, node.kind()) == nullptr) return false;
  functionType(node, nullptr);
  return true;
}

void Printer::boundGeneric(const Node& node) {
  const Node& nominal = node[0].unwrapped();
  const Node& arguments = node[1];
  const auto sugared = [&](Kind kind, std::string_view name, std::size_t count) {
    return arguments.size() == count && isSwiftType(nominal, kind, name);
  };
  if (sugar_ == Sugar::on && node.size() == 2) {
    if (sugared(Kind::Enum, "Optional", 1)) {
      parenthesized(arguments[0]);
      return put("?");
    }
    if (sugared(Kind::Structure, "Array", 1) || sugared(Kind::Structure, "Dictionary", 2)) {
      put("[");
      join(arguments.children(), " : ");
      return put("]");
    }
    if (node.is(Kind::BoundGenericProtocol)) {
      join(arguments.children(), "");
      write(" as ", nominal);
      return;
    }
  }
  write(nominal, "<");
  join(arguments.children(), ", ");
  put(">");
}

void Printer::functionType(const Node& node, const Node* labels) {
  const KindWord* word = findKind(functionKinds, node.kind());
  if (word == nullptr) throw SymbolError(Failure::malformed, "a function has no function type");
  const auto has = [&](Kind kind) { return node.size() > 2 ? node.find(kind) : nullptr; };
  put(word->text);
  if (has(Kind::IsolatedAnyFunctionType)) put("@isolated(any) ");
  if (const Node* actor = has(Kind::GlobalActorFunctionType)) write("@", (*actor)[0], " ");
  if (const Node* kind = has(Kind::DifferentiableFunctionType)) {
    write(wordFor(differentiabilityKinds, *kind).text, " ");
  }
  if (has(Kind::NonIsolatedCallerFunctionType)) put("nonisolated(nonsending) ");
  if (has(Kind::ConcurrentFunctionType)) put("@Sendable ");
  parameters(node[node.size() - 2][0].unwrapped(), labels);
  if (has(Kind::AsyncAnnotation)) put(" async");
  if (has(Kind::ThrowsAnnotation)) put(" throws");
  if (const Node* thrown = has(Kind::TypedThrowsAnnotation)) write(" throws(", (*thrown)[0], ")");
  write(has(Kind::SendingResultFunctionType) ? " -> sending " : " -> ", node.back()[0]);
}

void Printer::parameters(const Node& type, const Node* labels) {
  if (!type.is(Kind::Tuple)) {
    write("(", type, ")");
    return;
  }
  put("(");
  for (std::size_t i = 0; i < type.size(); ++i) {
    if (i > 0) put(", ");
    if (labels != nullptr && labels->size() > 0) {
      write((*labels)[i].is(Kind::Identifier) ? (*labels)[i].text() : "_", ": ");
    }
    print(type[i]);
  }
  put(")");
}

bool Printer::printSil(const Node& node) {
  switch (node.kind()) {
    case Kind::ImplFunctionType:
      silFunctionType(node);
      return true;
    case Kind::ImplEscaping:
      return write("@escaping");
    case Kind::ImplErasedIsolation:
      return write("@isolated(any)");
    case Kind::ImplDifferentiabilityKind:
      return write(wordFor(differentiabilityKinds, node).text);
    case Kind::ImplConvention:
    case Kind::ImplFunctionAttribute:
      return write(node.text());
    case Kind::ImplFunctionConvention:
      return write("@convention(", node[0].text(), ")");
    case Kind::ImplCoroutineKind:
      return write("@", node.text());
    case Kind::ImplYield:
      return write("@yields ", node[0], " ", node.back());
    case Kind::ImplErrorResult:
      return write("@error ", node[0], " ", node.back());
    case Kind::ImplParameter:
    case Kind::ImplResult:
      write(node[0], " ");
      // Swift shows no flag at all on a parameter that has more than one beside `@noDerivative`.
      for (std::size_t i = 1; node.size() <= 4 && i + 1 < node.size(); ++i) {
        if (!node[i].text().empty()) write(node[i].text(), " ");
      }
      return write(node.back());
    default:
      return false;
  }
}

void Printer::silFunctionType(const Node& node) {
  const Children children = node.children();
  const auto isResult = [](const Node* child) {
    return child->is(Kind::ImplResult) || child->is(Kind::ImplYield) ||
           child->is(Kind::ImplErrorResult);
  };
  const auto results = std::ranges::find_if(children, isResult);
  const auto inputs =
      std::ranges::find(children.begin(), results, Kind::ImplParameter, &Node::kind);
  for (const Node* child : Children(children.begin(), inputs)) {
    if (!child->is(Kind::ImplPatternSubstitutions) &&
        !child->is(Kind::ImplInvocationSubstitutions) && !child->is(Kind::ImplSendingResult)) {
      write(*child, " ");
    }
  }
  const Node* pattern = node.find(Kind::ImplPatternSubstitutions);
  if (pattern != nullptr) write("@substituted ", (*pattern)[0], " ");
  put("(");
  join(Children(inputs, results), ", ");
  put(node.find(Kind::ImplSendingResult) != nullptr ? ") -> sending (" : ") -> (");
  join(Children(results, children.end()), ", ");
  put(")");
  const auto substitutions = [this](const Node& types) {
    put(" for <");
    join(types.children(), "");
    put(">");
  };
  if (pattern != nullptr) substitutions((*pattern)[1]);
  if (const Node* invocation = node.find(Kind::ImplInvocationSubstitutions)) {
    substitutions((*invocation)[0]);
  }
}

bool Printer::printGenerics(const Node& node) {
  switch (node.kind()) {
    case Kind::DependentGenericParamType:
      parameterName(node[0].index(), node[1].index());
      return true;
    case Kind::DependentMemberType:
      return write(node[0], ".", node[1]);
    case Kind::DependentAssociatedTypeRef:
      if (node.size() > 1) write(node[1], ".");
      return write(node[0]);
    case Kind::AssocTypePath:
      join(node.children(), ".");
      return true;
    case Kind::DependentGenericType:
      return write(node[0], needsSpaceBefore(node[1].unwrapped()) ? " " : "", node[1]);
    case Kind::DependentGenericSignature:
      signature(node);
      return true;
    case Kind::DependentGenericConformanceRequirement:
      return write(node[0], ": ", node[1]);
    case Kind::DependentGenericSameTypeRequirement:
      return write(node[0], " == ", node[1]);
    case Kind::DependentGenericSameShapeRequirement:
      return write(node[0], ".shape == ", node[1], ".shape");
    case Kind::DependentGenericLayoutRequirement:
      write(node[0], ": ", textFor(layouts, node[1].text()));
      if (node.size() == 2) return true;
      put("(");
      join(node.children().subspan(2), ", ");
      return write(")");
    case Kind::DependentGenericInverseConformanceRequirement:
      write(node[0], ": ~Swift.");
      if (node[1].index() > 1) return write("<bit ", node[1].index(), ">");
      return write(node[1].index() == 0 ? "Copyable" : "Escapable");
    case Kind::DependentGenericParamPackMarker:
    case Kind::DependentGenericParamValueMarker:
      return true;
    default:
      return false;
  }
}

void Printer::parameterName(std::uint64_t depth, std::uint64_t position) {
  do {
    out_ += static_cast<char>('A' + position % 26);
    position /= 26;
  } while (position > 0);
  if (depth > 0) put(depth);
}

void Printer::signature(const Node& node) {
  constexpr std::uint64_t mostShown = 128;
  std::size_t depths = 0;
  while (depths < node.size() && node[depths].is(Kind::DependentGenericParamCount)) ++depths;
  // Swift reads a marker's depth as its position and the other way round, so in
  // `<each A, each B>` only the first is shown as a pack.
  std::set<std::pair<std::uint64_t, std::uint64_t>> packs;
  std::set<std::pair<std::uint64_t, std::uint64_t>> values;
  std::size_t requirements = depths;
  for (; requirements < node.size(); ++requirements) {
    const Node& marker = node[requirements];
    const bool pack = marker.is(Kind::DependentGenericParamPackMarker);
    if (!pack && !marker.is(Kind::DependentGenericParamValueMarker)) break;
    const Node& marked = marker[0].unwrapped();
    if (marked.size() == 2) (pack ? packs : values).emplace(marked[1].index(), marked[0].index());
  }
  put("<");
  for (std::size_t depth = 0; depth < depths; ++depth) {
    if (depth > 0) put("><");
    for (std::uint64_t i = 0; i < std::min(node[depth].index(), mostShown); ++i) {
      if (i > 0) put(", ");
      if (packs.contains({depth, i})) put("each ");
      if (values.contains({depth, i})) put("let ");
      parameterName(depth, i);
    }
    if (node[depth].index() > mostShown) put(", ...");
    if (out_.size() - start_ > maxPrintedBytes) refuseLongText();
  }
  if (requirements < node.size()) put(" where ");
  join(node.children().subspan(requirements), ", ");
  put(">");
}

}  // namespace wrtcheck::symbols
