#pragma once

#include <functional>
#include <map>
#include <random>
#include <utility>

#include "harness/package/lift/lift.h"
#include "harness/package/lift/source.h"
#include "model/program/build.h"
#include "model/program/types.h"

namespace wrtcheck::lift {

using namespace program;
using source::Routine;
using source::Term;
using source::termOf;
using source::TypeDeclaration;

// A type of the user's: the one that stands for it in the tree, and what that leaves out.
// An enum without payloads is an Int, and any SIMD type is the one vector.
struct Shape {
  Type type{};
  std::vector<Shape> parts{};  // As in `type`. Also generic arguments, and a vector's scalar.
  const TypeDeclaration* declaration = nullptr;
  std::string label{};    // As an element of a tuple.
  bool mayVary = false;   // Of one that is unknown: it may be computed from the inputs.
  std::string unknown{};  // Why the tree has nothing for it. It is an Int that is never read.
};
using Shapes = std::vector<Shape>;
using Hint = const Shape*;  // The type that is expected, if any.

// The code uses a value that has no derivative of its own and that the tree has nothing for, such
// as a dictionary.
class UnknownValue : public CannotLift {
 public:
  using CannotLift::CannotLift;
};

struct Value {
  Expression code{};
  Shape shape{};
};

[[nodiscard]] Shape arrayShape(const Shape& element);
[[nodiscard]] Shape optionalShape(const Shape& wrapped);
[[nodiscard]] Shape tupleShape(Shapes elements);
// Whether it takes its type from where it stands, as a literal does.
[[nodiscard]] bool isUntyped(const Term& term);
[[nodiscard]] bool isName(const Term& term, std::string_view name);
// A call such as `print` or `precondition`.
[[nodiscard]] bool isDiagnostic(const source::Line& line);

// One way to choose the numbers of a lifted program.
struct Attempt {
  std::uint32_t seed = 0;
  bool linear = false;  // Products of variables become sums, since they have too many digits.
};

// The state behind lift(), for one program. It infers types while it translates, and makes each
// declaration when it is first used. Everything here throws CannotLift.
class Lifter {
 public:
  Lifter(const source::Package& package, const Attempt& attempt);
  // `root` may be the setter of `getter`.
  [[nodiscard]] Program program(const Routine& getter, const Routine& root);

 private:
  using Types = std::map<std::string, Shape>;  // `Self` and the generic parameters.
  using Then = std::function<void()>;
  // Takes the value of a block that is one expression.
  using Sink = std::function<void(const Term&)>;
  using Given = std::vector<source::Arguments>;  // For each input of a routine.

  struct Frame {
    std::string owner{};
    std::string file{};
    Types types{};
    std::map<std::string, Value> names{};  // In an initializer, each field is a "self.name".
    std::map<const Routine*, FunctionId> locals{};
    std::optional<Shape> result{};
    std::map<const source::Postfix*, Value> unwrapped{};  // In the rest of an optional chain.
    bool initializes = false;
    bool inSwitch = false;
    UnaryOp attempt = UnaryOp::Try;
  };
  // A routine with all its types known.
  struct Target {
    const Routine* routine = nullptr;
    std::optional<Shape> host{};
    Types types{};
  };
  struct StoredField {
    const source::Stored* declared;
    Shape shape;
    FieldId id;
    bool noDerivative;
  };
  // Of a struct or class; or, with no declarations, the payloads of an enum.
  using Fields = std::vector<StoredField>;
  // What patterns are matched against.
  struct Subject {
    Value value;
    std::optional<std::size_t> knownCase{};  // Then `value` is its payload.
    const TypeDeclaration* enumeration = nullptr;
  };
  enum class Binds : std::uint8_t { Nothing, Let, Var };
  enum class Fill : std::uint8_t { Zero, Sample };

  // Gives a member another value for as long as it lives.
  template <class State>
  class Changed {
   public:
    Changed(State& state, State value)
        : state_(state), old_(std::exchange(state, std::move(value))) {}
    Changed(const Changed&) = delete;
    Changed& operator=(const Changed&) = delete;
    ~Changed() { state_ = std::move(old_); }

   private:
    State& state_;
    State old_;
  };

  // shapes.cpp
  template <class Entry>
  [[nodiscard]] const Entry* visible(const std::map<std::string, Entry>& entries,
                                     const std::string& name) const {
    for (const std::string& each : qualifiedNames(name)) {
      if (const auto found = entries.find(each); found != entries.end()) return &found->second;
    }
    return nullptr;
  }
  [[nodiscard]] std::vector<std::string> qualifiedNames(const std::string& name) const;
  Shape resolve(const source::TypeName& name);
  Shape resolveOrUnknown(const source::TypeName& name);
  static std::optional<Shape> libraryShape(const std::string& name, const Shapes& arguments);
  Shape functionShape(const source::TypeName& name, Shapes parts);
  Shape declaredShape(const TypeDeclaration& declared, Shapes arguments);
  void declareNominal(Shape& shape);
  StoredField storedField(const source::Stored& declared, bool differentiable);
  [[nodiscard]] std::vector<std::string> ownersOf(const Shape& shape) const;
  [[nodiscard]] bool isDifferentiable(const Shape& shape) const;
  [[nodiscard]] bool carries(const Type& type) const;
  [[nodiscard]] const Fields& fieldsOf(const Shape& shape) const;
  [[nodiscard]] static Types typesOf(const Shape& host);
  [[nodiscard]] std::optional<source::TypeName> typeNamedBy(const Term& term) const;

  // values.cpp
  std::size_t below(std::size_t count);
  double pick(std::initializer_list<double> numbers);
  Value number(const source::Number& written, Hint hint);
  Value valueOf(const Shape& shape, Fill fill);
  Value construct(const Shape& shape, std::vector<Value> fields);
  Value anyClosure(const Shape& shape);
  Value detached(Value value);
  Value bound(const Value& value, Binding::Keyword keyword = Binding::Keyword::Let);
  static Value converted(Value value, const Type& scalar);
  static Value coerced(Value value, const Shape& wanted);
  void addScalars(const Value& whole, std::vector<Value>& found);
  Expression polynomial(const Shape& shape, const std::vector<Value>& inputs);

  // expressions.cpp
  void spend();
  Value value(const Term& term, Hint hint = nullptr);
  Value valueAs(const Term& term, const Shape& wanted);
  std::pair<Value, Value> alike(const Term& left, const Term& right, Hint hint);
  Value lower(const source::Number& node, Hint hint) { return number(node, hint); }
  static Value lower(const source::Text& node, Hint hint);
  static Value lower(const source::Foreign& node, Hint hint);
  Value lower(const source::Name& node, Hint hint);
  Value lower(const source::Prefix& node, Hint hint);
  Value lower(const source::Postfix& node, Hint hint);
  Value lower(const source::Choice& node, Hint hint);
  Value lower(const source::Group& node, Hint hint);
  Value lower(const source::List& node, Hint hint);
  Value lower(const source::Cast& node, Hint hint);
  Value lower(const source::Branching& node, Hint hint);
  Value standIn(const Term& term, const Shape& scalar);
  std::optional<Value> optionalChain(const Term& term, Hint hint);
  Value constant(const source::Stored& declared);

  // operators.cpp
  Value lower(const source::Infix& node, Hint hint);
  std::optional<Value> declaredOperator(const std::string& op, const std::vector<Value>& operands);
  Value arithmetic(char op, Value left, Value right);
  Value comparison(const std::string& op, const Value& left, const Value& right);
  Value negation(Value truth);
  Value helper(const std::string& name, std::vector<Value> arguments,
               const std::function<Value(const std::vector<Value>&)>& body);
  void assign(const source::Infix& node);
  void update(UpdateOp op, const Value& place, Value given);

  // members.cpp
  Value lower(const source::Dot& node, Hint hint);
  Value lower(const source::Indexing& node, Hint hint);
  std::optional<Value> member(const Value& base, const std::string& name, Hint hint);
  std::optional<Value> staticMember(const Shape& host, const std::string& name, Hint hint);
  Value libraryMember(const Value& base, const std::string& name);
  Value element(const Value& base, std::size_t position);
  Value enumCase(const Shape& shape, std::size_t position, const source::Arguments& payload);
  Value libraryMethod(const Value& base, const std::string& name,
                      const source::Arguments& arguments, Hint hint);
  Value libraryFunction(const std::string& name, const source::Arguments& arguments, Hint hint);
  Value libraryInitializer(const source::TypeName& type, const source::Arguments& arguments,
                           Hint hint);

  // calls.cpp
  Value lower(const source::Invocation& node, Hint hint);
  Value callNamed(const std::string& name, const source::Arguments& arguments, Hint hint);
  Value callMember(const source::Dot& callee, const source::Arguments& arguments, Hint hint);
  [[nodiscard]] std::vector<Target> targets(const std::string& name, const Shape* host,
                                            bool isStatic) const;
  Value callAny(const std::vector<Target>& candidates, const Value* receiver,
                const source::Arguments& arguments, Hint hint);
  std::vector<Value> argumentsFor(Target& target, const Given& given, Hint hint);
  Value invoke(const Target& target, std::vector<Value> arguments);
  Value apply(const Value& callee, const source::Arguments& arguments);
  Value finishCall(const Value& call, const std::vector<Expression*>& changed);
  Value reference(Target target, const Value* receiver, Hint hint);
  Value initialize(const source::TypeName& type, const source::Arguments& arguments, Hint hint);
  const Routine& memberwiseInitializer(const TypeDeclaration& declared);
  std::optional<Value> memberwise(const Target& target, const std::vector<Value>& arguments);

  // functions.cpp
  [[nodiscard]] static Frame frameFor(const Target& target);
  Shape inputShape(const Target& target, std::size_t position);
  Shape resultShape(const Target& target);
  Call instantiate(const Target& target);
  FunctionId declare(const Target& target, std::vector<Generic> generics,
                     const Function* getter = nullptr);
  void addParameters(Function& function, const Routine& routine, const Shapes& shapes,
                     const Function* getter = nullptr);
  void chooseRole(Function& function, const Target& target);
  void define(Function& function, const Routine& routine);
  [[nodiscard]] const Routine* derivativeOf(const Routine& routine, bool ofSetter) const;
  bool registerDerivative(Function& function, const Routine& derivative,
                          const std::vector<Value>& inputs);
  void summarize(Function& function, const std::vector<Value>& inputs);
  void needSetters(const Expression& place);
  void addOverrides();
  Value lower(const source::Lambda& node, Hint hint);
  void detachCaptures(Function& closure);

  // statements.cpp
  void emit(Statement statement);
  Block nested(const Then& fill);
  void lines(const source::Lines& written, const Sink* sink = nullptr);
  void line(const source::Line& written, const Sink* sink);
  void run(const source::Declaration& node);
  void run(const source::Effect& node);
  void run(const source::Guarded& node);
  void run(const source::ForIn& node);
  void run(const source::WhileLoop& node);
  void run(const source::RepeatLoop& node);
  void run(const source::Exit& node);
  void run(const source::Scoped& node);
  void run(const source::Deferred& node);
  void run(const source::Nested& node);
  void bindPattern(const Term& pattern, const Value& given, Binding::Keyword keyword);
  void giveBack(const Term& term);
  Value initialValue(const StoredField& field);
  Value initialized();
  void assignFields(const Value& whole);
  void loop(Loop head, const Then& body);

  // branches.cpp
  void branch(const source::Conditional& node, const Sink* sink);
  void branch(const source::Selection& node, const Sink* sink);
  void test(std::span<const source::Condition> conditions, const Then& then, const Then& otherwise);
  void select(std::span<const source::Selection::Case> cases, const Subject& subject,
              const Sink* sink);
  void matchPattern(const Term& pattern, const Subject& subject, Binds binds, const Then& then,
                    const Then& otherwise);
  void matchElements(const source::Arguments& patterns, std::size_t first, const Value& tuple,
                     Binds binds, const Then& then, const Then& otherwise);
  void forEachCase(const Value& subject, const std::function<void(const Subject&)>& arm);

  // probe.cpp
  Target rootTarget(const Routine& root);
  std::optional<Shape> conformerTo(const std::string& protocol);
  void packInputs(Function& caller, Probe& probe);
  Value measure(const Value& output);
  [[nodiscard]] std::vector<Function> usedFunctions(const Probe& probe) const;

  const source::Package& package_;
  const Routine* root_ = nullptr;
  Attempt attempt_;
  std::mt19937 random_;
  std::size_t length_ = 0;  // Of all arrays in the inputs, since code expects them to match.
  FreshIds ids_;
  Program program_;  // Without its functions.
  std::map<FunctionId, Function> functions_;
  std::vector<std::pair<Target, FunctionId>> instances_;
  std::vector<std::pair<std::string, FunctionId>> helpers_;
  std::vector<std::pair<Shape, NominalId>> nominals_;
  std::map<const TypeDeclaration*, NominalId> subclasses_;
  std::map<NominalId, Fields> fields_;
  std::map<const TypeDeclaration*, Routine> memberwise_;
  std::map<const source::GenericName*, GenericId> generics_;
  Frame frame_;
  Block* block_ = nullptr;  // Where statements go, also those that an expression needs before it.
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace wrtcheck::lift
