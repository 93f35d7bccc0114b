#include <algorithm>
#include <utility>

#include "generators/program/edits/editor.h"

namespace wrtcheck::generators::edits {
namespace {

// Takes a tuple, struct, array, optional or vector down to one of its parts, or takes that out.
class Surgery {
 public:
  enum class Cut : std::uint8_t { KeepPart, DropPart };

  Surgery(const Program& before, Type whole, std::size_t part, Cut cut)
      : before_(before), whole_(std::move(whole)), part_(part), cut_(cut) {}

  void perform(Program& program) const {
    walkProgram(program, [&](Expression& each) {
      while (rewrite(each)) {
      }
    });
    rewriteTypes(program, [&](Type& type) {
      if (!matches(type)) return;
      if (cut_ == Cut::KeepPart) {
        type = Type(partOf(type));
      } else if (type.is(TypeKind::Tuple)) {
        type.parts.erase(type.parts.begin() + offset());
      }
    });
    for (Nominal& each : program.nominals) {
      if (cut_ == Cut::DropPart && each.id == whole_.id)
        each.fields.erase(each.fields.begin() + offset());
    }
  }

 private:
  [[nodiscard]] std::ptrdiff_t offset() const { return static_cast<std::ptrdiff_t>(part_); }
  [[nodiscard]] bool matches(const Type& type) const {
    return whole_.is(TypeKind::Nominal) ? type.is(whole_.kind) && type.id == whole_.id
                                        : type == whole_;
  }
  [[nodiscard]] Type partOf(const Type& type) const {
    if (!type.is(TypeKind::Nominal))
      return type.parts.empty() ? Type{TypeKind::Float} : type.parts.at(part_);
    return fieldType(before_, type, nominalOf(before_, type.id).fields.at(part_).id);
  }

  // True if the result may need it too.
  bool rewrite(Expression& node) const {
    using enum Expression::Kind;
    const bool keeps = cut_ == Cut::KeepPart;
    const auto become = [&](Expression other) {
      node = std::move(other);
      return true;
    };
    if (!node.operands.empty() && matches(node.operands[0].type)) {
      if (node.is(Element) || node.is(Field) || node.is(KeyPath)) {
        const std::size_t position =
            node.is(Element) ? node.id : positionOf(nominalOf(before_, whole_.id), node.id);
        if (keeps != (position == part_)) return become(simplestValue(before_, node.type));
        if (keeps) return become(node.operands[0]);
        if (node.is(Element) && position > part_) --node.id;
      } else if (node.is(Index) || node.is(Unwrap) || node.is(Coalesce) || node.is(Lane) ||
                 node.is(Sum) || (node.is(Convert) && node.type.is(TypeKind::Float))) {
        return become(node.operands[0]);
      }
    }
    if (!matches(node.type)) return false;
    if (node.is(Tuple) || node.is(Construct)) {
      if (keeps) return become(node.operands.at(part_));
      node.operands.erase(node.operands.begin() + offset());
    } else if (node.is(Array) || node.is(Repeating) || node.is(Concatenate) || node.is(Inject) ||
               node.is(Some) || node.is(OptionalInit) || node.is(Splat) || node.is(Lanes) ||
               (node.is(Convert) && isScalar(node.operands[0].type))) {
      return become(node.operands[0]);
    } else if (node.is(Nil)) {
      return become(simplestValue(before_, node.type.parts[0]));
    }
    return false;
  }

  const Program& before_;
  Type whole_;
  std::size_t part_;
  Cut cut_;
};

void dropFromFunctionType(Program& program, const Type& type, std::size_t position) {
  const auto offset = static_cast<std::ptrdiff_t>(position);
  std::map<Id, std::size_t> functions;  // With the number of their bound parameters.
  walkProgram(program, [&](Expression& each) {
    if (each.is(ExpressionKind::Apply) && each.operands[0].type == type) {
      each.operands.erase(each.operands.begin() + offset + 1);
    } else if (each.type == type &&
               (each.is(ExpressionKind::Reference) || each.is(ExpressionKind::Closure))) {
      functions[each.id] = each.operands.size();
    }
  });
  for (const auto& [function, bound] : functions)
    dropParameter(program, function, bound + position);
  if (program.probe && program.probe->function.type == type) {
    Probe& probe = *program.probe;
    probe.inputs.erase(probe.inputs.begin() + offset);
    if (!probe.driver.empty()) probe.driver.erase(probe.driver.begin() + offset);
  }
  rewriteTypes(program, [&](Type& each) {
    if (each == type) each.parts.erase(each.parts.begin() + offset);
  });
}

void editType(Editor& editor, const Type& type) {
  const bool nominal = type.is(TypeKind::Nominal);
  const std::size_t parts = nominal ? nominalOf(editor.original, type.id).fields.size()
                                    : std::max<std::size_t>(type.parts.size(), 1);
  for (std::size_t i = 0; i < parts; ++i) {
    const auto offer = [&](std::string_view name, Surgery::Cut cut) {
      editor.offer(name, hashOf(type), i * 16 + parts, [&](Program& program) {
        Surgery(editor.original, type, i, cut).perform(program);
      });
    };
    if (isFunction(type)) {
      if (i + 1 == parts) continue;
      editor.offer("argument", hashOf(type), i,
                   [&](Program& program) { dropFromFunctionType(program, type, i); });
      editor.offer("include", hashOf(type), i, [&](Program& program) {
        rewriteTypes(program, [&](Type& each) {
          if (each == type) each.parts[i] = bare(type.parts[i]);
        });
      });
    } else if (type.is(TypeKind::Double) ||
               (type.kind >= TypeKind::Vector && type.kind <= TypeKind::Nominal) ||
               (type.is(TypeKind::Tuple) && !isVoid(type))) {
      offer("keep part", Surgery::Cut::KeepPart);
      if (parts > (nominal ? 1 : 2)) offer("drop part", Surgery::Cut::DropPart);
    }
  }
  if (!type.is(TypeKind::String) && !type.is(TypeKind::Bool)) return;
  editor.offer("integer", hashOf(type), 0, [&](Program& program) {
    rewriteTypes(program, [&](Type& each) { each = each == type ? Type{TypeKind::Int} : each; });
  });
}

// With the argument that it has at its first concrete use.
void makeConcrete(Program& program, Nominal& nominal) {
  Type argument{TypeKind::Float};
  rewriteTypes(program, [&](Type& type) {
    if (!type.is(TypeKind::Nominal) || type.id != nominal.id) return;
    if (isConcrete(type)) argument = type.parts.at(0);
    type.parts.clear();
  });
  for (Field& field : nominal.fields)
    field.type = substitute(program, field.type, {{nominal.generic}}, {argument});
  nominal.generic = 0;
  nominal.conditional = false;
}

void editNominal(Editor& editor, std::size_t position) {
  const Nominal& original = editor.original.nominals[position];
  const auto offer = [&](std::string_view name, std::uint64_t detail,
                         const std::function<void(Program&, Nominal&)>& change) {
    editor.offer(name, original.id, detail,
                 [&](Program& program) { change(program, program.nominals[position]); });
  };
  offer("tangent", 0,
        [](Program&, Nominal& each) { each.tangent = Nominal::Tangent::Synthesized; });
  offer("tangent extension", 0, [](Program&, Nominal& each) { each.tangentExtension = {}; });
  offer("init", 0, [](Program&, Nominal& each) { each.explicitInit = false; });
  offer("frozen", 0, [](Program&, Nominal& each) { each.frozen = false; });
  offer("conditional", 0, [](Program&, Nominal& each) { each.conditional = false; });
  if (original.generic != 0) offer("instantiate", 0, makeConcrete);
  if (isClass(original)) {
    offer("struct", 0, [](Program&, Nominal& each) { each.kind = Nominal::Kind::Struct; });
    offer("class", 0, [](Program&, Nominal& each) { each.kind = Nominal::Kind::Class; });
  }
  if (original.base != 0) {
    offer("subclass", 0, [&](Program& program, Nominal&) {
      walkProgram(program, [&](Expression& each) {
        if (each.is(ExpressionKind::Construct) && each.id == original.id) each.id = original.base;
      });
      std::erase_if(program.functions,
                    [&](const Function& each) { return each.host.id == original.id; });
      program.nominals.erase(program.nominals.begin() + static_cast<std::ptrdiff_t>(position));
    });
  }
  if (original.associated) {
    offer("associated", 0, [&](Program& program, Nominal& protocol) {
      protocol.associated = false;
      Type witness;
      for (Conformance& each : program.conformances) {
        if (each.protocol == original.id) witness = std::exchange(each.associated, {});
      }
      rewriteTypes(program, [&](Type& type) {
        if (type.is(TypeKind::Associated) && type.id == original.id) type = witness;
      });
    });
  }
  for (std::size_t i = 0; i < original.fields.size(); ++i) {
    offer("field", original.fields[i].id, [&](Program&, Nominal& each) {
      each.fields[i] = {original.fields[i].id, original.fields[i].type};
    });
  }
}

}  // namespace

void editTypes(Editor& editor) {
  std::map<std::uint64_t, Type> types;
  Program scratch = editor.original;
  rewriteTypes(scratch, [&](const Type& type) { types.emplace(hashOf(type), type); });
  for (const auto& entry : types) editType(editor, entry.second);
  for (std::size_t i = 0; i < editor.original.nominals.size(); ++i) editNominal(editor, i);
}

}  // namespace wrtcheck::generators::edits
