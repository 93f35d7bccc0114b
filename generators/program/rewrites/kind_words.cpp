#include "generators/program/rewrites/words.h"

namespace wrtcheck::generators::rewrites {
namespace {

Words kindOf(UnaryOp op) {
  switch (op) {
    case UnaryOp::Negate:
      return {"negate", "arithmetic"};
    case UnaryOp::Convert:
      return {"convert"};
    case UnaryOp::Parity:
      return {"remainder"};
    case UnaryOp::IsNil:
      return {"is-nil"};
    case UnaryOp::WithoutDerivative:
      return {"without-derivative"};
    case UnaryOp::Copy:
      return {"copy"};
    case UnaryOp::Repeating:
      return {"array-repeating"};
    case UnaryOp::Count:
      return {"count"};
    case UnaryOp::Inject:
      return {"implicit-wrap", "wrap"};
    case UnaryOp::Some:
      return {"some", "wrap"};
    case UnaryOp::OptionalInit:
      return {"optional-init", "wrap"};
    case UnaryOp::Unwrap:
      return {"force-unwrap", "unwrap"};
    case UnaryOp::Splat:
      return {"simd-repeating"};
    case UnaryOp::Sum:
      return {"simd-sum"};
    case UnaryOp::Erase:
      return {"erase"};
    case UnaryOp::Try:
      return {"plain-try", "try"};
    case UnaryOp::ForcedTry:
      return {"forced-try", "try"};
    case UnaryOp::OptionalTry:
      return {"optional-try", "try"};
    case UnaryOp::Is:
      return {"is"};
    case UnaryOp::Cast:
      return {"forced-cast"};
  }
  return {};
}

Words kindOf(BinaryOp op) {
  switch (op) {
    case BinaryOp::Add:
      return {"add", "arithmetic"};
    case BinaryOp::Subtract:
      return {"subtract", "arithmetic"};
    case BinaryOp::Multiply:
      return {"multiply", "arithmetic"};
    case BinaryOp::Divide:
      return {"divide", "arithmetic"};
    case BinaryOp::Minimum:
      return {"minimum"};
    case BinaryOp::Maximum:
      return {"maximum"};
    case BinaryOp::Less:
      return {"less"};
    case BinaryOp::And:
      return {"and"};
    case BinaryOp::Concatenate:
      return {"concatenate"};
    case BinaryOp::Index:
      return {"array-index"};
    case BinaryOp::Map:
      return {"differentiable-map", "map"};
    case BinaryOp::PlainMap:
      return {"plain-map", "map"};
    case BinaryOp::Coalesce:
      return {"nil-coalescing"};
    case BinaryOp::Lanes:
      return {"simd-literal"};
    case BinaryOp::Gradient:
      return {"inner-gradient"};
  }
  return {};
}

Words kindOf(const Expression& whole) {
  return match(
      whole, [](const TupleLiteral&) { return Words{"tuple-literal"}; },
      [](const ArrayLiteral&) { return Words{"array-literal"}; },
      [](const Literal&) { return Words{"literal"}; },
      [](const VariableRef&) { return Words{"variable"}; },
      [](const Omitted&) { return Words{"omitted"}; }, [](const Nil&) { return Words{"nil"}; },
      [](const Unary& node) { return kindOf(node.op); },
      [](const Binary& node) { return kindOf(node.op); },
      [](const Ternary&) {
        return Words{"ternary", "branch"};
      },
      [](const Fused&) { return Words{"adding-product"}; },
      [](const Math& node) {
        return Words{signatureOf(node.function).name, "math"};
      },
      [](const Reduce&) { return Words{"differentiable-reduce"}; },
      [](const Element&) { return Words{"tuple-element"}; },
      [](const Lane&) { return Words{"simd-lane"}; },
      [](const Member& node) {
        if (node.access == MemberAccess::Chain) return Words{"optional-chain", "unwrap", "branch"};
        return Words{node.access == MemberAccess::KeyPath ? "key-path" : "member"};
      },
      [](const Construct&) { return Words{"construct"}; },
      [](const EnumCase&) { return Words{"enum-case"}; }, [](const Call&) { return Words{"call"}; },
      [](const Apply&) { return Words{"apply"}; },
      [](const Reference&) {
        return Words{"reference", "function-value"};
      },
      [](const Closure&) {
        return Words{"closure-literal", "function-value"};
      });
}

Words kindOf(UpdateOp op) {
  switch (op) {
    case UpdateOp::Assign:
      return {"assign", "update"};
    case UpdateOp::Add:
      return {"add-assign", "compound-assignment", "update"};
    case UpdateOp::Subtract:
      return {"subtract-assign", "compound-assignment", "update"};
    case UpdateOp::Multiply:
      return {"multiply-assign", "compound-assignment", "update"};
    case UpdateOp::Divide:
      return {"divide-assign", "compound-assignment", "update"};
    case UpdateOp::Append:
      return {"append", "update"};
    case UpdateOp::Swap:
      return {"swap", "update"};
  }
  return {};
}

Words kindOf(LoopForm form) {
  switch (form) {
    case LoopForm::For:
      return {"for", "loop"};
    case LoopForm::While:
      return {"while", "loop"};
    case LoopForm::Repeat:
      return {"repeat", "loop"};
    case LoopForm::ForEach:
      return {"for-each", "loop"};
  }
  return {};
}

Words kindOf(JumpKind kind) {
  switch (kind) {
    case JumpKind::Break:
      return {"break"};
    case JumpKind::Continue:
      return {"continue"};
    case JumpKind::Throw:
      return {"throw"};
    case JumpKind::Trap:
      return {"fatal-error"};
  }
  return {};
}

Words kindOf(const Statement& whole) {
  return match(
      whole, [](const Evaluate&) { return Words{"discard"}; },
      [](const Binding& node) {
        if (node.keyword == Binding::Keyword::AsyncLet) return Words{"async-let"};
        return Words{node.keyword == Binding::Keyword::Let ? "let" : "var"};
      },
      [](const Update& node) { return kindOf(node.op); },
      [](const If& node) {
        return node.unwrapped ? Words{"if-let", "unwrap", "branch"} : Words{"if", "branch"};
      },
      [](const Guard& node) {
        return node.unwrapped ? Words{"guard-let", "unwrap", "branch"} : Words{"guard", "branch"};
      },
      [](const Switch& node) {
        const Type& type = node.subject.type;
        if (type.is(TypeKind::Optional)) return Words{"switch-optional", "unwrap", "branch"};
        return Words{type.is(TypeKind::Int) ? "switch" : "switch-enum", "branch"};
      },
      [](const Loop& node) { return kindOf(node.form); },
      [](const Jump& node) { return kindOf(node.kind); },
      [](const Return&) { return Words{"return"}; }, [](const Catch&) { return Words{"do"}; },
      [](const Defer&) { return Words{"defer"}; },
      [](const LocalFunction&) { return Words{"local-declaration"}; });
}

Words kindOf(const Function& function) {
  switch (function.role) {
    case Role::Free:
      return {"free-function"};
    case Role::Operator:
      return {"operator"};
    case Role::Local:
      return {"local-function", "nested"};
    case Role::Closure:
      return {"closure", "nested"};
    case Role::Static:
      return {"static-method"};
    case Role::Initializer:
      return {"initializer"};
    case Role::Method:
      return {"method"};
    case Role::Callable:
      return {"call-as-function"};
    case Role::Property:
      return {"property", "getter"};
    case Role::Subscript:
      return {"subscript", "getter"};
    case Role::Setter:
      return {"setter"};
    case Role::Modify:
      return {"modify"};
  }
  return {};
}

Words kindOf(const Nominal& nominal) {
  switch (nominal.kind) {
    case Nominal::Kind::Struct:
      return {"struct"};
    case Nominal::Kind::Class:
      return {"class"};
    case Nominal::Kind::FinalClass:
      return {"final-class", "class"};
    case Nominal::Kind::Enum:
      return {"enum"};
    case Nominal::Kind::Protocol:
      return {"protocol"};
    case Nominal::Kind::PlainProtocol:
      return {"plain-protocol", "protocol"};
  }
  return {};
}

Words kindOf(const Probe& probe) {
  switch (probe.op) {
    case Probe::Operator::Gradient:
      return {"gradient"};
    case Probe::Operator::ValueWithGradient:
      return {"value-with-gradient", "gradient"};
    case Probe::Operator::Pullback:
      return {"pullback"};
    case Probe::Operator::ValueWithPullback:
      return {"value-with-pullback", "pullback"};
    case Probe::Operator::Builtin:
      return {"builtin"};
    case Probe::Operator::Differential:
      return {"differential"};
    case Probe::Operator::Async:
      return {"async-vjp"};
  }
  return {};
}

Words kindOf(const Parameter& /*parameter*/) { return {"parameter"}; }
Words kindOf(const Generic& /*generic*/) { return {"generic-parameter"}; }
Words kindOf(const Field& /*field*/) { return {"field"}; }
Words kindOf(const Conformance& /*conformance*/) { return {"conformance"}; }

}  // namespace

Words kindWords(const Cursor& at) {
  return std::visit([](const auto* node) { return kindOf(*node); }, at.node);
}

Words nominalKindWords(const Nominal& nominal) { return kindOf(nominal); }

std::string_view slotWord(Slot slot) {
  switch (slot) {
    case Slot::Declaration:
      return "declaration";
    case Slot::Operand:
      return "operand";
    case Slot::Left:
      return "left";
    case Slot::Right:
      return "right";
    case Slot::Condition:
      return "condition";
    case Slot::Branch:
      return "branch";
    case Slot::Base:
      return "base";
    case Slot::Index:
      return "index";
    case Slot::Element:
      return "element";
    case Slot::Receiver:
      return "receiver";
    case Slot::Argument:
      return "argument";
    case Slot::Callee:
      return "callee";
    case Slot::Target:
      return "target";
    case Slot::Value:
      return "value";
    case Slot::Default:
      return "default";
    case Slot::Input:
      return "input";
    case Slot::Body:
      return "body";
    case Slot::Then:
      return "then";
    case Slot::Else:
      return "else";
    case Slot::Case:
      return "case";
    case Slot::Handler:
      return "catch";
  }
  return {};
}

}  // namespace wrtcheck::generators::rewrites
