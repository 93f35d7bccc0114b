#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "harness/package/explain/premises.h"
#include "harness/package/explain/wording.h"
#include "model/syntax/extent.h"

// The tree keeps bodies as text, so this goes by tokens and names. It only has to be sure of what
// it lets pass or refuses: the rest is the compiler's to judge.
namespace wrtcheck::harness {
namespace {

using ast::DeclRef;
using ast::Type;
using syntax::Token;
using syntax::TokenRange;
using Names = std::set<std::string, std::less<>>;

constexpr auto differentialOperators = std::to_array<std::string_view>(
    {"gradient", "valueWithGradient", "pullback", "valueWithPullback", "derivative",
     "valueWithDerivative", "differential", "valueWithDifferential"});

const ast::FunctionType* functionIn(const Type& type) {
  const auto* library = type.as<ast::LibraryType>();
  const bool wrapped = type.is(ast::Library::Optional) && !library->arguments.empty();
  return wrapped ? functionIn(library->arguments.front()) : type.as<ast::FunctionType>();
}

bool isDifferentiableFunction(const Type& type) {
  return functionIn(type) != nullptr && functionIn(type)->differentiability.has_value();
}

// An argument of any other type shows that the call is to a namesake.
bool mayBeFunction(const Type& type) {
  return functionIn(type) != nullptr ||
         (type.as<ast::LibraryType>() == nullptr && type.as<ast::DeclaredType>() == nullptr);
}

// What the declarations of a whole case say of each name.
struct Vocabulary {
  // The arguments that are differentiable functions, by callee: a label, or else `#` and a
  // position.
  std::map<std::string, Names, std::less<>> arguments;
  Names differentiable;  // Variables of such a type.
  Names others;          // Variables that are or may be plain functions.

  void add(const ast::Lookup& lookup, const DeclRef& ref) {
    const ast::Decl& decl = ref.decl();
    const std::string owner = ref.owner() != nullptr ? ref.owner()->name : "";
    if (const auto* variable = decl.as<ast::VariableDecl>()) {
      const Type type = lookup.canonical(variable->type.value_or(ast::UnknownType{}), ref);
      const bool fits = isDifferentiableFunction(type);
      if (mayBeFunction(type)) (fits ? differentiable : others).insert(decl.name);
      if (fits && !owner.empty()) arguments[owner].insert(decl.name);  // Memberwise.
    }
    if (const ast::Signature* signature = signatureOf(decl)) {
      for (std::size_t i = 0; i < signature->parameters.size(); ++i) {
        const ast::Parameter& parameter = signature->parameters[i];
        if (!isDifferentiableFunction(lookup.canonical(parameter.type.type, ref))) continue;
        const std::string key = parameter.label.empty() ? "#" + std::to_string(i) : parameter.label;
        arguments[decl.name].insert(key);
        if (decl.name == "init" && !owner.empty()) arguments[owner].insert(key);
      }
    }
    if (const auto* members = membersOf(decl)) {
      for (const ast::Decl& member : *members) add(lookup, ref.child(member));
    }
  }
};

class ValueFinder {
 public:
  ValueFinder(const ast::Lookup& lookup, const Vocabulary& vocabulary, const ast::SourceFile& file,
              const SourceTokens& tokens)
      : lookup_(lookup),
        vocabulary_(vocabulary),
        file_(file),
        source_(tokens),
        tokens_(tokens.cursor()) {}

  void addScope(const DeclRef& ref) {
    const std::size_t open = source_.headerEnd(ref.decl().origin);
    if (tokens_[open].is("{")) scopes_.emplace(open, ref);
  }

  void run(const std::set<std::size_t>& judged, std::vector<ExplainedSite>& sites) {
    const auto look = [&](TokenRange value) {
      if (value.size() == 0 || judged.contains(value.begin)) return;
      if (auto outcome = judge(value)) sites.push_back(entryFor(value, std::move(*outcome)));
    };
    for (std::size_t i = 0; i < source_.size(); ++i) {
      while (!open_.empty() && tokens_.after(open_.back()) <= i) open_.pop_back();
      if (scopes_.contains(i)) open_.push_back(i);
      const Token& token = tokens_[i];
      if (!token.isWord() || (i > 0 && (tokens_[i - 1].is("func") || tokens_[i - 1].is("@"))))
        continue;
      if (token.is("return") && returnsDifferentiable())
        look({i + 1, codeEnd(tokens_, i + 1, syntax::CodeKind::Statement)});
      if (tokens_[i + 1].is("=") && vocabulary_.differentiable.contains(token.name()) &&
          !tokens_[i - 1].is("let") && !tokens_[i - 1].is("var")) {
        look({i + 2, codeEnd(tokens_, i + 2, syntax::CodeKind::Statement)});
      }
      if (isCall(i)) std::ranges::for_each(differentiableArguments(i), look);
    }
  }

 private:
  [[nodiscard]] bool isCall(std::size_t index) const {
    const bool declares = (tokens_[index].is("init") || tokens_[index].is("subscript")) &&
                          (index == 0 || !tokens_[index - 1].is("."));
    return !declares && tokens_[index + 1].is("(") && !tokens_[index + 1].startsLine();
  }

  [[nodiscard]] std::vector<TokenRange> differentiableArguments(std::size_t callee) const {
    std::vector<TokenRange> found;
    const auto wanted = vocabulary_.arguments.find(tokens_[callee].name());
    if (wanted == vocabulary_.arguments.end()) return found;
    const std::size_t close = tokens_[callee + 1].close;
    for (std::size_t begin = callee + 2, position = 0; begin < close; ++position) {
      std::size_t end = begin;
      while (end < close && !tokens_[end].is(",")) end = tokens_.after(end);
      const bool labelled = tokens_[begin].isWord() && tokens_[begin + 1].is(":");
      // In `f(of:_:)` nothing is passed.
      if (labelled && tokens_[end - 1].is(":")) break;
      if (wanted->second.contains(labelled ? std::string(tokens_[begin].name())
                                           : "#" + std::to_string(position)))
        found.push_back({begin + (labelled ? 2 : 0), end});
      begin = end + 1;
    }
    return found;
  }

  [[nodiscard]] bool returnsDifferentiable() const {
    if (open_.empty()) return false;
    const DeclRef& scope = scopes_.at(open_.back());
    const ast::Signature* signature = signatureOf(scope.decl());
    return signature != nullptr
               ? isDifferentiableFunction(lookup_.canonical(signature->result, scope))
               : vocabulary_.differentiable.contains(scope.decl().name);
  }

  enum class Binding : std::uint8_t { None, Fits, Unknown };

  // What the code before `use` binds its name to, from the `{` at `open` on.
  [[nodiscard]] Binding bindingOf(std::size_t use, std::size_t open) const {
    for (std::size_t i = use; i-- > open + 1;) {
      if (tokens_[i].text != tokens_[use].text) continue;
      const Token& before = tokens_[i - 1];
      if (before.is("func")) return Binding::Fits;
      if (before.is("let") || before.is("var") || before.is("for") || tokens_[i + 1].is("in"))
        return tokens_[i + 1].is(":") && tokens_[i + 3].is("differentiable") ? Binding::Fits
                                                                             : Binding::Unknown;
    }
    return Binding::None;
  }

  // None if the value is as it should be.
  [[nodiscard]] std::optional<ast::Outcome> judge(TokenRange value) const {
    const ast::Outcome inDoubt = ast::Undecided{"the type of the value would have to be inferred"};
    const Token& first = tokens_[value.begin];
    if (first.is("{") || first.is("nil") || first.is("let") || first.is("var") || first.is("_") ||
        first.is("fatalError") || first.kind == Token::Kind::Operator)
      return std::nullopt;
    std::size_t last = value.begin;
    while (tokens_[last + 1].is(".") && last + 2 < value.end) last += 2;
    const bool withLabels = tokens_[last + 1].is("(") && tokens_[value.end - 2].is(":");
    if (withLabels) return std::nullopt;
    if (last + 1 != value.end || !tokens_[last].isWord() || tokens_[last].text.starts_with('$'))
      return inDoubt;
    const std::string_view name = tokens_[last].name();
    for (auto open = open_.rbegin(); last == value.begin && open != open_.rend(); ++open) {
      if (const Binding binding = bindingOf(last, *open); binding != Binding::None)
        return binding == Binding::Fits ? std::nullopt : std::optional(inDoubt);
      const DeclRef& scope = scopes_.at(*open);
      const ast::Signature* signature = signatureOf(scope.decl());
      if (signature == nullptr) continue;
      const auto parameter = std::ranges::find(signature->parameters, name, &ast::Parameter::name);
      if (parameter == signature->parameters.end()) continue;
      const Type type = lookup_.canonical(parameter->type.type, scope);
      if (isDifferentiableFunction(type) || !mayBeFunction(type)) return std::nullopt;
      // A closure's parameter may hide it, and an overload of the callee may take it as it is.
      bool certain = functionIn(type) != nullptr && isOnlyForDifferentiable(value);
      for (std::size_t i = *open; certain && i < last; ++i)
        certain = tokens_[i].text != tokens_[last].text;
      return certain ? cannotBeFormed() : inDoubt;
    }
    return vocabulary_.others.contains(name) ? std::optional(inDoubt) : std::nullopt;
  }

  static ast::Outcome cannotBeFormed() {
    return ast::Illegal{
        {{ast::Rule::ConvForm, ast::Diagnostic::invalid_differentiable_function_conversion_expr}}};
  }

  // Whether it is the `of:` of a differential operator that the case does not overload.
  [[nodiscard]] bool isOnlyForDifferentiable(TokenRange value) const {
    if (value.begin < 2 || !tokens_[value.begin - 2].is("of") || !tokens_[value.end].is(")"))
      return false;
    std::size_t open = value.begin;
    while (tokens_[open].kind != Token::Kind::Open || tokens_[open].close != value.end) --open;
    const std::string_view callee = tokens_[open - 1].text;
    return std::ranges::count(differentialOperators, callee) > 0 &&
           lookup_.globals(callee).empty() && !tokens_[open - 2].is(".") &&
           !lookup_.firstUnseen(lookup_.imports(file_));
  }

  [[nodiscard]] ExplainedSite entryFor(TokenRange value, ast::Outcome outcome) const {
    const ast::Origin origin = tokens_.origin(value.begin);
    const DeclRef* scope = open_.empty() ? nullptr : &scopes_.at(open_.back());
    const std::string text = tokens_.text(value);
    ExplainedSite site{
        ExplainedSite::Kind::Conversion,
        {file_.name, origin.line, origin.column},
        scope != nullptr ? scope->decl().name : "",
        scope != nullptr ? qualifiedName(*scope) : "",
        "use of " + text.substr(0, text.find_first_of("\r\n")) + " as a differentiable function",
        std::move(outcome)};
    if (std::holds_alternative<ast::Illegal>(site.outcome))
      site.details.push_back("parameter '" + text +
                             "' is a function value whose type is not '@differentiable'");
    site.lastLine = tokens_.origin(value.end - 1).line;
    site.inCode = true;
    return site;
  }

  const ast::Lookup& lookup_;
  const Vocabulary& vocabulary_;
  const ast::SourceFile& file_;
  const SourceTokens& source_;
  syntax::Cursor tokens_;
  std::map<std::size_t, DeclRef> scopes_;  // Functions and computed properties, by their `{`.
  std::vector<std::size_t> open_;          // Those around the current token.
};

}  // namespace

std::vector<ExplainedSite> doubtfulValues(const ParsedModule& module) {
  const ast::Lookup& lookup = module.subject.lookup;
  Vocabulary vocabulary;
  for (const std::string_view name : differentialOperators)
    vocabulary.arguments[std::string(name)] = {"of"};
  for (const ast::Module& each : lookup.program().modules) {
    for (const ast::SourceFile& file : each.files) {
      for (const ast::Decl& decl : file.declarations) vocabulary.add(lookup, {&file, {&decl}});
    }
  }
  std::map<const ast::SourceFile*, std::vector<DeclRef>> scopes;
  for (const DeclRef& ref : module.declarations()) {
    if (bodyOf(ref.decl()) != nullptr ||
        (accessorsOf(ref.decl()) != nullptr && !isStored(ref.decl())))
      scopes[ref.file].push_back(ref);
  }
  std::map<const ast::SourceFile*, std::set<std::size_t>> judged;
  for (const ast::Site& site : module.subject.sites) {
    if (site.as<ast::ConversionSite>() != nullptr)
      judged[site.place.file].insert(module.tokensOf(*site.place.file).indexAt(site.origin));
  }
  std::vector<ExplainedSite> sites;
  for (const ast::SourceFile& file : module.tree().files) {
    ValueFinder finder(lookup, vocabulary, file, module.tokensOf(file));
    for (const DeclRef& ref : scopes[&file]) finder.addScope(ref);
    finder.run(judged[&file], sites);
  }
  return sites;
}

}  // namespace wrtcheck::harness
