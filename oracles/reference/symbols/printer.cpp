#include "oracles/reference/symbols/printer.h"

#include <algorithm>
#include <utility>

namespace wrtcheck::symbols {
namespace {

// The children before the first of that kind.
Children childrenBefore(const Node& node, Kind kind) {
  const Children children = node.children();
  return {children.begin(), std::ranges::find(children, kind, &Node::kind)};
}

}  // namespace

void print(const Node& root, std::string& out, Sugar sugar) {
  const std::size_t start = out.size();
  try {
    Printer(out, sugar).print(root);
  } catch (const SymbolError&) {
    out.resize(start);
    throw;
  }
}

std::string print(const Node& root, Sugar sugar) {
  std::string out;
  print(root, out, sugar);
  return out;
}

void Printer::print(const Node& node) {
  const Node& inner = node.unwrapped();
  if (inner.is(Kind::Identifier) || inner.is(Kind::Module)) {
    put(inner.text());
  } else if (const Entity declaration = describe(inner); declaration.node != nullptr) {
    entity(declaration, false);
  } else if (const Form* row = formOf(inner.kind()); row != nullptr && !row->text.empty()) {
    form(inner, row->text);
  } else if (!printType(inner) && !printGenerics(inner) && !printName(inner) && !printSil(inner) &&
             !printAutoDiff(inner) && !printOtherSymbol(inner)) {
    throw SymbolError(Failure::malformed,
                      "a " + std::string(name(inner.kind())) + " node has no text in its place");
  }
  if (out_.size() - start_ > maxPrintedBytes) refuseLongText();
}

void Printer::join(Children nodes, std::string_view separator) {
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (i > 0) put(separator);
    print(*nodes[i]);
  }
}

void Printer::form(const Node& node, std::string_view text) {
  const Node* generics = node.find(Kind::DependentGenericSignature);
  const std::size_t first = generics != nullptr && generics == &node[0] ? 1 : 0;
  for (std::size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%')) {
    put(text.substr(0, at));
    const char field = text[at + 1];
    if (field == '(') {
      parenthesized(node[0]);
    } else if (field != 'g' && field != 'G') {
      print(node[first + static_cast<std::size_t>(field - '0')]);
    } else if (generics != nullptr) {
      write(*generics, field == 'g' ? " " : "");
    }
    text.remove_prefix(at + 2);
  }
  put(text);
}

bool Printer::printName(const Node& node) {
  switch (node.kind()) {
    case Kind::Global:
      join(node.children(), "");
      return true;
    case Kind::LabelList:
      return true;
    case Kind::Number:
      return write(node.index());
    case Kind::LocalDeclName:
      return write(node[1], " #", node[0].index() + 1);
    case Kind::PrivateDeclName:
      if (node.size() == 1) return write("(in ", node[0].text(), ")");
      return write("(", node[1], " in ", node[0].text(), ")");
    case Kind::Extension:
      write("(extension in ", node[0], "):", node[1]);
      return node.size() == 2 || write(node[2]);
    case Kind::ProtocolConformance:
      return write(node[0], " : ", node[1], " in ", node[2]);
    default:
      break;
  }
  const KindWord* fixity = findKind(operatorKinds, node.kind());
  return fixity != nullptr && write(node.text(), fixity->text);
}

bool Printer::printAutoDiff(const Node& node) {
  switch (node.kind()) {
    case Kind::AutoDiffFunctionKind:
      return write(wordFor(derivativeKinds, node).text);
    case Kind::IndexSubset:
      indexSubset(node.text());
      return true;
    case Kind::AutoDiffDerivativeVTableThunk:
      put("vtable thunk for ");
      [[fallthrough]];
    case Kind::AutoDiffFunction:
      derivative(node);
      return true;
    case Kind::DifferentiabilityWitness:
      witness(node);
      return true;
    case Kind::AutoDiffSubsetParametersThunk:
      subsetThunk(node);
      return true;
    case Kind::AutoDiffSelfReorderingReabstractionThunk:
      write("autodiff self-reordering reabstraction thunk for ", node.back());
      if (node.size() > 3) write(node[2], " ");
      return write(" from ", node[0], " to ", node[1]);
    default:
      return false;
  }
}

void Printer::derivative(const Node& node) {
  const std::size_t kind = childrenBefore(node, Kind::AutoDiffFunctionKind).size();
  const Node* generics = node.find(Kind::DependentGenericSignature);
  write(node[kind], " of ");
  join(generics != nullptr ? childrenBefore(node, generics->kind()) : node.children().first(kind),
       "");
  write(" with respect to parameters ", node[kind + 1], " and results ", node[kind + 2]);
  if (generics != nullptr) write(" with ", *generics);
}

void Printer::witness(const Node& node) {
  const Children original = childrenBefore(node, Kind::Index);
  const std::size_t kind = original.size();
  write(wordFor(witnessKinds, node[kind]).text, " differentiability witness for ");
  join(original, "");
  write(" with respect to parameters ", node[kind + 1], " and results ", node[kind + 2]);
  if (node.size() > kind + 3) write(" with ", node[kind + 3]);
}

// That of a linear map has only a type. That of a derivative has a function and the new type.
void Printer::subsetThunk(const Node& node) {
  const std::size_t kind = childrenBefore(node, Kind::AutoDiffFunctionKind).size();
  write("autodiff subset parameters thunk for ", node[kind], " from ");
  join(node.children().first(kind > 1 ? kind - 1 : kind), "");
  write(" with respect to parameters ", node[kind + 1], " and results ", node[kind + 2],
        " to parameters ", node[kind + 3]);
  if (kind > 1) write(" of type ", node[kind - 1]);
}

void Printer::indexSubset(std::string_view bits) {
  put("{");
  std::string_view separator;
  for (std::size_t i = 0; i < bits.size(); ++i) {
    if (bits[i] == 'S') write(std::exchange(separator, ", "), i);
  }
  put("}");
}

bool Printer::printOtherSymbol(const Node& node) {
  switch (node.kind()) {
    case Kind::Suffix:
      suffix(node.text());
      return true;
    case Kind::PartialApplyForwarder:
      put(node.size() == 0 ? "partial apply forwarder" : "partial apply forwarder for ");
      join(node.children(), "");
      return true;
    case Kind::AsyncAwaitResumePartialFunction:
      return write("(", node[0], ") await resume partial function for ");
    case Kind::AsyncSuspendResumePartialFunction:
      return write("(", node[0], ") suspend resume partial function for ");
    case Kind::OutlinedVariable:
      return write("outlined variable #", node.index(), " of ");
    case Kind::ValueWitness:
      return node[0].index() < std::size(valueWitnesses) &&
             write(valueWitnesses[node[0].index()].text, " value witness for ", node[1]);
    case Kind::FieldOffset:
      return write(node[0].index() == 0 ? "direct" : "indirect", " field offset for ", node[1]);
    case Kind::GlobalVariableOnceFunction:
      return write("one-time initialization function for ", node[1]);
    case Kind::GlobalVariableOnceToken:
      return write("one-time initialization token for ", node[1]);
    case Kind::GlobalVariableOnceDeclList:
      if (node.size() == 1) return write(node[0]);
      put("(");
      join(node.children(), ", ");
      return write(")");
    case Kind::FunctionSignatureSpecialization:
      specialization(node, "function signature specialization");
      return true;
    default:
      break;
  }
  if (const KindWord* word = findKind(specializationKinds, node.kind())) {
    specialization(node, word->text);
    return true;
  }
  const KindWord* keyPath = findKind(keyPathKinds, node.kind());
  if (keyPath != nullptr) keyPathThunk(node, keyPath->text);
  return keyPath != nullptr;
}

void Printer::suffix(std::string_view text) {
  constexpr std::string_view special("\\\t\n\r\"\0", 6);
  constexpr std::string_view escapes = "\\tnr\"0";
  constexpr std::string_view hex = "0123456789ABCDEF";
  put(" with unmangled suffix \"");
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (const std::size_t at = special.find(c); at != std::string_view::npos) {
      write("\\", escapes.substr(at, 1));
    } else if (byte < 0x20 || byte >= 0x7F) {
      write("\\x", hex.substr(byte >> 4, 1), hex.substr(byte & 0xFU, 1));
    } else {
      out_ += c;
    }
  }
  put("\"");
}

void Printer::keyPathThunk(const Node& node, std::string_view title) {
  const Children parts = childrenBefore(node, Kind::IsSerialized);
  put(title);
  if (node.is(Kind::KeyPathGetterThunkHelper) || node.is(Kind::KeyPathSetterThunkHelper)) {
    write(node[0], " : ");
    if (!parts.empty()) join(parts.subspan(1), "");
    if (parts.size() < node.size()) put(", serialized");
    return;
  }
  const Node* generics = node.find(Kind::DependentGenericSignature);
  if (generics != nullptr) print(*generics);
  put("(");
  join(generics != nullptr ? childrenBefore(node, generics->kind()) : parts, ", ");
  put(")");
}

void Printer::specialization(const Node& node, std::string_view title) {
  write(title, " <");
  std::string_view separator;
  std::uint64_t argument = 0;
  for (const Node* child : node.children()) {
    const bool isArgument = child->is(Kind::FunctionSignatureSpecializationParam);
    argument += isArgument ? 1 : 0;
    if (child->is(Kind::IsSerialized)) write(std::exchange(separator, ", "), "serialized");
    if (child->size() == 0) continue;
    put(std::exchange(separator, ", "));
    if (child->is(Kind::GenericSpecializationParam)) {
      print((*child)[0]);
      continue;
    }
    isArgument ? write("Arg[", argument - 1, "] = ") : write("Return = ");
    if ((*child)[0].index() == closureArgument) {
      write("[Closure Propagated : ", (*child)[1], ", Argument Types : [");
      join(child->children().subspan(2), "");
      put("]");
    }
    std::string_view conjunction;
    for (const ArgumentChange& change : argumentChanges) {
      if (((*child)[0].index() & change.bit) == 0) continue;
      write(std::exchange(conjunction, " and "), change.text);
    }
  }
  put("> of ");
}

}  // namespace wrtcheck::symbols
