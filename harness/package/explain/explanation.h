#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/package/modules/module_compiler.h"
#include "model/signature/verdict.h"
#include "model/spec/model.h"
#include "model/syntax/parser.h"

// The model's verdict on source files, in the words of those files.
namespace wrtcheck::harness {

struct SourcePlace {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

// A function, accessor or function type that can be differentiated.
struct ExplainedFunction {
  ast::Differentiation differentiation;
  std::vector<std::string> wrt;      // A parameter without a name goes by its index.
  std::vector<std::string> results;  // `return` or `return.0` for a formal result.
  std::optional<std::string> stub{};
  std::optional<std::string> whyNoStub{};
};

struct FixIt {
  std::string note;
  SourcePlace place;
  std::string insertion;
  std::string attribute;  // With the insertion made.
};

// An error that no rule of the model stands for.
struct OtherError {
  std::string diagnostic;
  std::string message;
};

struct ExplainedSite {
  enum class Kind : std::uint8_t {
    Attribute,
    Derivative,
    Transpose,
    Type,
    Conversion,
    Override,
    Conformance,
    Overload,
  };

  Kind kind;
  SourcePlace place;
  std::string name;           // Of the declaration at or around the site; empty for top-level code.
  std::string qualifiedName;  // `S.f(x:)`
  std::string subject;        // What stands at the site, such as the attribute.
  ast::Outcome outcome;       // Illegal without a violation only if there is an `otherError`.
  std::string principle{};    // If it is legal, the rule that gives its wrt set.
  std::vector<ExplainedFunction> functions{};
  std::optional<FixIt> fixIt{};
  std::vector<spec::Quirk> quirks{};  // Those that, each by itself, would change the outcome.
  std::optional<OtherError> otherError{};
  std::vector<std::string>
      details{};  // The parameters and types at fault, and the compiler's words.
  std::optional<std::string> decidedBy{};  // The version of a compiler, if it was not the model.
  std::uint32_t lastLine = 0;              // Up to where the compiler's errors are about it.
  bool inCode = false;                     // It is in a body or an expression.

  // Whether it is an attribute or a type, rather than a relation between two things.
  [[nodiscard]] bool isWritten() const { return kind <= Kind::Type; }
};

struct ExplainedError {
  SourcePlace place;
  std::optional<ast::Rule> rule;
  std::string diagnostic;
  std::string message;
};

struct ExplainOptions {
  ast::Dialect dialect = ast::Dialect::Shipped;
  std::optional<std::string> release{};  // One of spec::listedVersions(), whose quirks apply.
  std::optional<ast::Rule> omitted{};
};

struct Explanation {
  ExplainOptions options;
  ast::Legality legality;
  std::vector<ExplainedSite> sites{};    // In source order.
  std::vector<ExplainedError> errors{};  // In the compiler's order.
  std::vector<SourcePlace> hidden{};     // The attributes that `#if` turns off.
};

// Asks `compiler`, if there is one, about what the model refuses or cannot decide. Throws
// syntax::ParseError, and InputError for a release that is not listed.
[[nodiscard]] Explanation explainModules(const SourceModules& modules,
                                         const ExplainOptions& options, spec::Model& model,
                                         ModuleCompiler* compiler);
// The same for the files of one module, by the model alone.
[[nodiscard]] Explanation explain(const std::vector<syntax::Source>& sources,
                                  const ExplainOptions& options, spec::Model& model);

}  // namespace wrtcheck::harness
