#include <algorithm>
#include <utility>

#include "generators/program/edits/shrinker.h"

namespace wrtcheck::generators::edits {
namespace {

Type withoutPart(const Type& type, std::size_t position) {
  std::vector<Type> parts = type.parts();
  eraseAt(parts, position);
  return type.withParts(std::move(parts));
}

// Whether its value is its first operand's, or a part of that, once that is a plain number.
bool selectsFromOperand(const Expression& node) {
  return node.is(BinaryOp::Index) || node.is(UnaryOp::Unwrap) || node.is(BinaryOp::Coalesce) ||
         node.is<Lane>() || node.is(UnaryOp::Sum) ||
         (node.is(UnaryOp::Convert) && node.type.is(TypeKind::Float));
}

bool wrapsOperand(const Expression& node) {
  return node.is<ArrayLiteral>() || node.is(UnaryOp::Repeating) || node.is(BinaryOp::Concatenate) ||
         node.is(UnaryOp::Inject) || node.is(UnaryOp::Some) || node.is(UnaryOp::OptionalInit) ||
         node.is(UnaryOp::Splat) || node.is(BinaryOp::Lanes) ||
         (node.is(UnaryOp::Convert) && isScalar(node.get<Unary>().operand->type));
}

// Takes a tuple, struct, array, optional or vector down to one of its parts, or takes that out.
class TypeChange {
 public:
  enum class Kind : std::uint8_t { KeepPart, RemovePart };

  TypeChange(const Program& before, Type whole, std::size_t part, Kind kind)
      : before_(before), whole_(std::move(whole)), part_(part), keeps_(kind == Kind::KeepPart) {}

  void perform(Program& program) const {
    walkProgram(program, [&](Expression& each) {
      while (rewriteUse(each) || rewriteValue(each)) {
      }
    });
    rewriteTypes(program, [&](Type& type) {
      if (!matches(type)) return;
      if (keeps_) {
        type = partOf(type);
      } else if (type.is(TypeKind::Tuple)) {
        type = withoutPart(type, part_);
      }
    });
    if (!keeps_ && whole_.is(TypeKind::Nominal)) {
      eraseAt(nominalIn(program, whole_.nominal()).fields, part_);
    }
  }

 private:
  [[nodiscard]] bool matches(const Type& type) const {
    return whole_.is(TypeKind::Nominal) ? type.is(whole_.nominal()) : type == whole_;
  }

  [[nodiscard]] Type partOf(const Type& type) const {
    if (type.is(TypeKind::Nominal)) {
      return fieldType(before_, type, nominalOf(before_, type.nominal()).fields[part_].id);
    }
    return type.parts().empty() ? TypeKind::Float : type.parts()[part_];
  }

  static bool replace(Expression& node, const Expression& other) {
    node = other;
    return true;
  }

  // These two say whether they have replaced the node, so that it needs another look.
  bool rewriteUse(Expression& node) const {
    const std::vector<Expression*> operands = operandsOf(node);
    if (operands.empty() || !matches(operands[0]->type)) return false;
    if (selectsFromOperand(node)) return replace(node, *operands[0]);
    auto* element = node.as<Element>();
    if (element == nullptr && (!node.is<Member>() || node.is(MemberAccess::Chain))) return false;
    const std::size_t position =
        element != nullptr
            ? element->position
            : positionOf(nominalOf(before_, whole_.nominal()), node.get<Member>().field);
    if (keeps_ != (position == part_)) return replace(node, simplestValue(before_, node.type));
    if (keeps_) return replace(node, *operands[0]);
    if (element != nullptr && position > part_) --element->position;
    return false;
  }

  bool rewriteValue(Expression& node) const {
    if (!matches(node.type)) return false;
    if (wrapsOperand(node)) return replace(node, *operandsOf(node).front());
    if (node.is<Nil>()) return replace(node, simplestValue(before_, node.type.inner()));
    if (!node.is<TupleLiteral>() && !node.is<Construct>()) return false;
    std::vector<Expression>& parts =
        node.is<Construct>() ? node.get<Construct>().arguments : node.get<TupleLiteral>().elements;
    if (keeps_) return replace(node, parts[part_]);
    eraseAt(parts, part_);
    return false;
  }

  const Program& before_;
  Type whole_;
  std::size_t part_;
  bool keeps_;
};

void dropFromFunctionType(Program& program, const Type& type, std::size_t position) {
  std::map<FunctionId, std::size_t> functions;  // With the number of their bound parameters.
  walkProgram(program, [&](Expression& each) {
    if (auto* applied = each.as<Apply>(); applied != nullptr && applied->callee->type == type) {
      eraseAt(applied->arguments, position);
    }
    const std::optional<FunctionId> function = functionNamedBy(each);
    if (function && each.type == type && !each.is<Call>()) {
      functions[*function] = operandsOf(each).size();
    }
  });
  for (const auto& [function, bound] : functions) {
    dropParameter(program, function, bound + position);
  }
  if (program.probe && program.probe->function.type == type) {
    eraseAt(program.probe->inputs, position);
    if (!program.probe->driver.empty()) eraseAt(program.probe->driver, position);
  }
  rewriteTypes(program, [&](Type& each) {
    if (each == type) each = withoutPart(type, position);
  });
}

void shrinkFunctionType(Shrinker& shrinker, const Type& type) {
  for (std::size_t i = 0; i < type.parameters().size(); ++i) {
    shrinker.offer("remove-argument", Key(type, i),
                   [&](Program& program) { dropFromFunctionType(program, type, i); });
    if (bare(type.parameters()[i]) == type.parameters()[i]) continue;
    shrinker.offer("plain-argument", Key(type, i), [&](Program& program) {
      rewriteTypes(program, [&](Type& each) {
        if (each == type) each.mutableParts()[i] = bare(type.parameters()[i]);
      });
    });
  }
}

std::size_t countParts(const Program& program, const Type& type) {
  switch (type.kind()) {
    case TypeKind::Nominal:
      return nominalOf(program, type.nominal()).fields.size();
    case TypeKind::Tuple:
      return type.parts().size();
    case TypeKind::Double:
    case TypeKind::Vector:
    case TypeKind::Array:
    case TypeKind::Optional:
      return 1;
    default:
      return 0;
  }
}

void shrinkType(Shrinker& shrinker, const Type& type) {
  if (isFunction(type)) return shrinkFunctionType(shrinker, type);
  const std::size_t parts = countParts(shrinker.original, type);
  for (std::size_t i = 0; i < parts; ++i) {
    const auto offer = [&](std::string_view name, TypeChange::Kind kind) {
      shrinker.offer(name, Key(type, i, parts), [&](Program& program) {
        TypeChange(shrinker.original, type, i, kind).perform(program);
      });
    };
    offer("type-to-part", TypeChange::Kind::KeepPart);
    if (parts > (type.is(TypeKind::Nominal) ? 1 : 2)) {
      offer("remove-part", TypeChange::Kind::RemovePart);
    }
  }
  if (!type.is(TypeKind::String) && !type.is(TypeKind::Bool)) return;
  shrinker.offer("type-to-int", Key(type), [&](Program& program) {
    rewriteTypes(program, [&](Type& each) {
      if (each == type) each = TypeKind::Int;
    });
  });
}

// With the argument that it has at its first concrete use.
void makeConcrete(Program& program, Nominal& nominal) {
  if (!nominal.generic) return;
  const Generic generic{*nominal.generic};
  Type argument = TypeKind::Float;
  rewriteTypes(program, [&](Type& type) {
    if (!type.is(nominal.id)) return;
    if (isConcrete(type)) argument = type.inner();
    type = nominalType(nominal.id);
  });
  for (Field& field : nominal.fields) {
    field.type = substitute(program, field.type, {generic}, {argument});
  }
  nominal.generic.reset();
  nominal.conditional = false;
}

void removeSubclass(Program& program, NominalId subclass, NominalId base) {
  walkProgram(program, [&](Expression& each) {
    auto* construct = each.as<Construct>();
    if (construct != nullptr && construct->nominal == subclass) construct->nominal = base;
  });
  std::erase_if(program.functions, [&](const Function& each) { return each.host.is(subclass); });
  std::erase_if(program.nominals, [&](const Nominal& each) { return each.id == subclass; });
}

void removeCase(Program& program, Nominal& nominal, std::size_t position) {
  const FieldId removed = nominal.fields[position].id;
  eraseAt(nominal.fields, position);
  for (Function& function : program.functions) {
    walkStatements(function.body, [&](Statement& each) {
      auto* choice = each.as<Switch>();
      if (choice != nullptr && choice->subject.type.is(nominal.id)) eraseAt(choice->arms, position);
    });
  }
  walkProgram(program, [&](Expression& each) {
    const auto* made = each.as<EnumCase>();
    if (made != nullptr && made->field == removed) each = simplestValue(program, each.type);
  });
}

void removeConformance(Program& program, std::size_t position) {
  const Conformance removed = program.conformances[position];
  std::set<FunctionId> witnesses;
  for (const Function& each : program.functions) {
    if (!each.implements || each.host != removed.host) continue;
    const Function& declared = functionOf(program, *each.implements);
    if (declared.placement == Placement::Requirement && protocolOf(declared) == removed.protocol) {
      witnesses.insert(each.id);
    }
  }
  std::erase_if(program.functions,
                [&](const Function& each) { return witnesses.contains(each.id); });
  eraseAt(program.conformances, position);
}

void removeAssociatedType(Program& program, Nominal& protocol) {
  protocol.associated = false;
  for (Function& function : program.functions) {
    for (Generic& each : function.generics) {
      if (each.protocol == protocol.id) each.item = {};
    }
  }
  Type witness;
  for (Conformance& each : program.conformances) {
    if (each.protocol == protocol.id) witness = std::exchange(each.associated, {});
  }
  rewriteTypes(program, [&](Type& type) {
    if (type.is(TypeKind::Associated) && type.nominal() == protocol.id) type = witness;
  });
}

void shrinkNominal(Shrinker& shrinker, const Nominal& original) {
  const auto offer = [&](std::string_view name, Key detail,
                         const std::function<void(Program&, Nominal&)>& change) {
    shrinker.offer(name, Key(original.id, detail),
                   [&](Program& program) { change(program, nominalIn(program, original.id)); });
  };
  offer("synthesize-tangent", {}, [](Program&, Nominal& each) { each.tangent = {}; });
  offer("remove-tangent-extension", {},
        [](Program&, Nominal& each) { each.tangentExtension = {}; });
  offer("implicit-initializer", {}, [](Program&, Nominal& each) { each.explicitInit = false; });
  offer("remove-frozen", {}, [](Program&, Nominal& each) { each.frozen = false; });
  if (original.generic) {
    offer("unconditional-conformance", {},
          [](Program&, Nominal& each) { each.conditional = false; });
    offer("specialize-type", {}, makeConcrete);
  }
  if (isClass(original)) {
    offer("class-to-struct", {},
          [](Program&, Nominal& each) { each.kind = Nominal::Kind::Struct; });
    offer("remove-final", {}, [](Program&, Nominal& each) { each.kind = Nominal::Kind::Class; });
  }
  if (const std::optional<NominalId> base = original.base) {
    offer("remove-subclass", {}, [&, id = *base](Program& program, Nominal&) {
      removeSubclass(program, original.id, id);
    });
  }
  if (original.associated) offer("remove-associated-type", {}, removeAssociatedType);
  for (std::size_t i = 0; i < original.fields.size(); ++i) {
    const Field& field = original.fields[i];
    if (original.kind == Nominal::Kind::Enum && original.fields.size() > 1) {
      offer("remove-enum-case", Key(field.id),
            [&](Program& program, Nominal& each) { removeCase(program, each, i); });
    }
    if (original.base)
      offer("remove-subclass-field", Key(field.id),
            [&](Program&, Nominal& each) { eraseAt(each.fields, i); });
    offer("plain-field", Key(field.id), [&](Program&, Nominal& each) {
      each.fields[i] = {field.id, field.type};
    });
  }
}

}  // namespace

void shrinkTypes(Shrinker& shrinker) {
  std::map<EditKey, Type> types;
  Program scratch = shrinker.original;
  rewriteTypes(scratch, [&](const Type& type) { types.emplace(Key(type).value(), type); });
  for (const auto& entry : types) shrinkType(shrinker, entry.second);
  for (const Nominal& nominal : shrinker.original.nominals) shrinkNominal(shrinker, nominal);
  for (std::size_t i = 0; i < shrinker.original.conformances.size(); ++i) {
    const Conformance& each = shrinker.original.conformances[i];
    shrinker.offer("remove-conformance", Key(each.protocol, each.host),
                   [&](Program& program) { removeConformance(program, i); });
  }
}

}  // namespace wrtcheck::generators::edits
