#include <utility>

#include "oracles/reference/mangling/canonical.h"
#include "oracles/reference/mangling/generics.h"
#include "oracles/reference/mangling/mangling.h"
#include "oracles/reference/standard_library.h"
#include "oracles/reference/symbols/error.h"

namespace wrtcheck::mangling {
namespace {

using ast::Library;
using ast::Ownership;
using ast::Type;
using reference::Undecidable;
using symbols::Kind;
using symbols::Node;

[[noreturn]] void refuseNode(const Node& node) {
  throw Undecidable("a node of kind " + std::string(name(node.kind())) + " is not decoded");
}

ast::Differentiability differentiabilityOf(const Node& marker) {
  switch (marker.index()) {
    case 'r':
      return ast::Differentiability::Reverse;
    case 'l':
      return ast::Differentiability::Linear;
    case 'f':
      return ast::Differentiability::Forward;
    default:
      throw Undecidable("no source spells this kind of differentiability");
  }
}

// Notes the flag that `node` wraps around a parameter. False if it is none.
bool readFlag(const Node& node, ast::ParameterType& parameter) {
  switch (node.kind()) {
    case Kind::NoDerivative:
      return parameter.noDerivative = true;
    case Kind::Isolated:
      return parameter.isolated = true;
    case Kind::Sending:
      return parameter.sending = true;
    case Kind::CompileTimeLiteral:
      return parameter.compileTimeConstant = true;
    case Kind::InOut:
      parameter.ownership = Ownership::Inout;
      return true;
    case Kind::Shared:
      parameter.ownership = Ownership::Shared;
      return true;
    case Kind::Owned:
      if (!parameter.sending) parameter.ownership = Ownership::Owned;
      return true;
    default:
      return false;
  }
}

class Decoder {
 public:
  explicit Decoder(const ast::Lookup& lookup) : lookup_(lookup) {}

  Type type(const Node& node) {
    switch (node.kind()) {
      case Kind::Global:
      case Kind::TypeMangling:
      case Kind::Type:
        if (node.size() != 1) throw Undecidable("the symbol is not one type");
        return type(node[0]);
      case Kind::Structure:
      case Kind::Class:
      case Kind::Enum:
      case Kind::Protocol:
        return nominal(node, {});
      case Kind::BoundGenericStructure:
      case Kind::BoundGenericClass:
      case Kind::BoundGenericEnum:
        if (node.size() != 2) refuseNode(node.back());
        return nominal(node[0].unwrapped(), types(node[1]));
      case Kind::SugaredOptional:
        return ast::LibraryType{Library::Optional, types(node)};
      case Kind::SugaredArray:
        return ast::LibraryType{Library::Array, types(node)};
      case Kind::SugaredDictionary:
        return ast::LibraryType{Library::Dictionary, types(node)};
      case Kind::SugaredParen:
        return type(node[0]);
      case Kind::Tuple:
        return tuple(node);
      case Kind::Metatype:
        return ast::Metatype{type(node.back())};
      case Kind::ExistentialMetatype:
        return ast::ExistentialType{{ast::Metatype{type(node.back())}}};
      case Kind::ProtocolList:
      case Kind::ProtocolListWithAnyObject:
      case Kind::ProtocolListWithClass:
        return existential(node);
      case Kind::DependentGenericParamType:
        return parameterAt({static_cast<std::uint32_t>(node[0].index()),
                            static_cast<std::uint32_t>(node[1].index())});
      case Kind::DependentMemberType:
        return ast::MemberType{type(node[0]), std::string(node[1][0].text())};
      case Kind::PackExpansion:
        return ast::PackType{type(node[0])};
      default:
        return function(node);
    }
  }

 private:
  std::vector<Type> types(const Node& list) {
    std::vector<Type> all;
    all.reserve(list.size());
    for (const Node* each : list.children()) all.push_back(type(*each));
    return all;
  }

  Type nominal(const Node& node, std::vector<Type> arguments) {
    const Node& outer = node[0];
    const std::string name((node[1].is(Kind::PrivateDeclName) ? node[1].back() : node[1]).text());
    std::optional<Type> parent;
    if (!outer.is(Kind::Module)) {
      parent = type(outer.is(Kind::Extension) ? outer[1] : outer);
    } else if (const auto library = ast::libraryNamed(name);
               library && moduleOf(lookup_, Type(*library)) == outer.text()) {
      return ast::LibraryType{*library, std::move(arguments)};
    }
    Type declared = ast::DeclaredType{name, std::move(arguments), parent};
    if (lookup_.declaration(declared) != nullptr &&
        (parent || moduleOf(lookup_, declared) == outer.text())) {
      return declared;
    }
    if (parent && (name == ast::tangentVector || name == reference::differentiableView)) {
      return ast::MemberType{*parent, name};
    }
    throw Undecidable("the declaration of '" + name + "' cannot be seen");
  }

  Type tuple(const Node& node) {
    ast::TupleType tuple;
    for (const Node* element : node.children()) {
      if (const Node* marker = element->find(Kind::VariadicMarker)) refuseNode(*marker);
      const Node* label = element->find(Kind::TupleElementName);
      tuple.elements.push_back(
          {type(element->back()), label != nullptr ? std::string(label->text()) : ""});
    }
    if (tuple.elements.size() != 1) return tuple;
    if (tuple.elements.front().type.as<ast::PackType>() != nullptr)
      return tuple.elements.front().type;
    throw Undecidable("a tuple has one element");
  }

  Type existential(const Node& node) {
    std::vector<Type> constraints = types(node.is(Kind::ProtocolList) ? node[0] : node[0][0]);
    if (!node.is(Kind::ProtocolList)) {
      constraints.insert(constraints.begin(), node.is(Kind::ProtocolListWithClass)
                                                  ? type(node[1])
                                                  : Type(Library::AnyObject));
    }
    return constraints.empty() ? Type(Library::Any) : ast::ExistentialType{std::move(constraints)};
  }

  ast::FunctionType function(const Node& node) {
    ast::FunctionType function;
    switch (node.kind()) {
      case Kind::ThinFunctionType:
        function.convention = ast::Convention::Thin;
        break;
      case Kind::CFunctionPointer:
        function.convention = ast::Convention::C;
        break;
      case Kind::ObjCBlock:
      case Kind::EscapingObjCBlock:
        function.convention = ast::Convention::Block;
        break;
      case Kind::FunctionType:
      case Kind::NoEscapeFunctionType:
      case Kind::AutoClosureType:
      case Kind::EscapingAutoClosureType:
        break;
      default:
        refuseNode(node);
    }
    for (const Node* part : node.children()) readPart(*part, function);
    return function;
  }

  void readPart(const Node& part, ast::FunctionType& function) {
    if (part.is(Kind::ArgumentTuple)) {
      function.parameters = parameters(part[0].unwrapped());
    } else if (part.is(Kind::ReturnType)) {
      function.result = type(part[0]);
    } else if (part.is(Kind::DifferentiableFunctionType)) {
      function.differentiability = differentiabilityOf(part);
    } else if (part.is(Kind::AsyncAnnotation)) {
      function.effects.async = true;
    } else if (part.is(Kind::ThrowsAnnotation) || part.is(Kind::TypedThrowsAnnotation)) {
      function.effects.throwing = ast::Throwing::Throws;
      if (part.size() != 0) function.effects.thrown = type(part[0]);
    } else if (part.is(Kind::ConcurrentFunctionType)) {
      function.sendable = true;
    } else if (part.is(Kind::SendingResultFunctionType)) {
      function.sendingResult = true;
    } else if (part.is(Kind::IsolatedAnyFunctionType)) {
      function.isolation = ast::Isolation::Erased;
    } else if (part.is(Kind::NonIsolatedCallerFunctionType)) {
      function.isolation = ast::Isolation::Nonsending;
    } else if (part.is(Kind::GlobalActorFunctionType) && part[0].is(Kind::Class) &&
               part[0][0].text() == "Swift" && part[0][1].text() == "MainActor") {
      function.isolation = ast::Isolation::MainActor;
    } else {
      refuseNode(part);
    }
  }

  std::vector<ast::ParameterType> parameters(const Node& node) {
    std::vector<ast::ParameterType> all;
    if (!node.is(Kind::Tuple)) {
      all.push_back(parameter(node, false));
      return all;
    }
    for (const Node* element : node.children()) {
      all.push_back(
          parameter(element->back().unwrapped(), element->find(Kind::VariadicMarker) != nullptr));
    }
    return all;
  }

  ast::ParameterType parameter(const Node& flagged, bool variadic) {
    ast::ParameterType parameter{.type = {}, .variadic = variadic};
    const Node* node = &flagged;
    while (readFlag(*node, parameter)) node = &(*node)[0].unwrapped();
    parameter.type = type(*node);
    parameter.autoclosure =
        node->is(Kind::AutoClosureType) || node->is(Kind::EscapingAutoClosureType);
    if (maySayEscaping(parameter) &&
        (node->is(Kind::FunctionType) || node->is(Kind::EscapingAutoClosureType))) {
      ast::FunctionType closure = *parameter.type.as<ast::FunctionType>();
      closure.escaping = true;
      parameter.type = std::move(closure);
    }
    return parameter;
  }

  const ast::Lookup& lookup_;
};

}  // namespace

Type decodeType(const ast::Lookup& lookup, const Node& root) try {
  return Decoder(lookup).type(root);
} catch (const symbols::SymbolError& error) {
  throw Undecidable(error.what());
}

}  // namespace wrtcheck::mangling
