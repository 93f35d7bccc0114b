#include "harness/package/gradcheck/driver/edits.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/syntax/extent.h"

namespace wrtcheck::gradcheck {
namespace {

using Purpose = Edit::Purpose;

// On one line, without comments.
std::string textOf(const File& file, TokenRange range) {
  std::string text;
  for (std::size_t i = range.begin; i < range.end; ++i)
    text += std::string(file.tokens[i].isAttached() ? "" : " ") + std::string(file.tokens[i].text);
  return text;
}

bool hasWord(const File& file, TokenRange range, std::string_view word) {
  for (std::size_t i = range.begin; i < range.end; ++i) {
    if (file.tokens[i].is(word)) return true;
  }
  return false;
}

Replacement before(const File& file, std::size_t token, std::string text) {
  return {file.startOf(token), file.startOf(token), std::move(text)};
}
Replacement after(const File& file, std::size_t token, std::string text) {
  return {file.endOf(token), file.endOf(token), std::move(text)};
}
Replacement instead(const File& file, std::size_t token, std::string text) {
  return {file.startOf(token), file.endOf(token), std::move(text)};
}

std::vector<Replacement> erased(const File& file, TokenRange range) {
  std::vector<Replacement> all;
  for (std::size_t i = range.begin; i < range.end; ++i) {
    std::string lineBreaks(file.tokens[i].text);
    std::erase_if(lineBreaks, [](char each) { return each != '\n' && each != '\r'; });
    all.push_back(instead(file, i, lineBreaks));
  }
  return all;
}

class Editor {
 public:
  Editor(const Outline& outline, const TypeTable& types, const Plan& plan)
      : outline_(outline), types_(types), plan_(plan) {
    for (const Declaration& declaration : plan.declarations) {
      for (const Claim& claim : declaration.claims) {
        if (claim.rule) behindRules_.insert({declaration.function, *claim.rule});
      }
    }
    for (const Function& function : outline.functions) {
      if (!function.isStored || !function.scope) continue;
      if (!function.isNoDerivative) ordinaryFields_.insert(function.name);
      if (function.isNoDerivative && mayVary(function))
        cutFields_.emplace(function.name, &function);
    }
  }

  Edits run(const std::vector<std::size_t>& scripts) && {
    openPrivateDeclarations();
    for (const std::size_t file : scripts) silenceScript(file);
    for (std::size_t i = 0; i < outline_.functions.size(); ++i) {
      const Function& function = outline_.functions[i];
      if (!function.body || function.isLocal) continue;
      if (!function.registrations.empty()) observeRule(i);
      if (function.isNoDerivative && !function.isStored) observeConstantFunction(i);
      for (std::size_t token = function.body->begin; token < function.body->end; ++token) {
        observeLibraryCut(i, token);
        observeFieldWrite(i, token);
      }
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string hostOf(const Function& function) const {
    return function.scope ? outline_.scopes[*function.scope].path : "";
  }

  [[nodiscard]] bool mayVary(const Function& function) const {
    const Type type = types_.expanded(function.result);
    return !type.isVoid() && !type.is("Int") && !type.is("Bool") && !type.is("String") &&
           type.kind != Type::Kind::Function;
  }

  void openPrivateDeclarations() {
    std::map<std::size_t, std::set<std::size_t>> words;
    for (const Declaration& declaration : plan_.declarations) {
      std::vector<std::size_t> functions{declaration.function};
      for (const Claim& claim : declaration.claims) {
        if (claim.rule) functions.push_back(*claim.rule);
      }
      for (const std::size_t index : functions) {
        const Function& function = outline_.functions[index];
        words[function.file].insert(function.privateWords.begin(), function.privateWords.end());
      }
    }
    for (const Probe& probe : plan_.probes) words[probe.file];
    for (auto& [index, tokens] : words) {
      const File& file = outline_.files[index];
      tokens.insert(file.privateTypes.begin(), file.privateTypes.end());
      for (const std::size_t token : tokens) {
        result_.edits.push_back(
            {Purpose::Access, index, {token, token + 1}, {instead(file, token, "fileprivate")}});
      }
    }
  }

  // Statements go into functions that nothing calls, so that their errors still show. Variables
  // become those of a library, which are initialized when they are first used.
  void silenceScript(std::size_t index) {
    const File& file = outline_.files[index];
    for (const TokenRange& code : file.statements) {
      if (code.size() == 0) continue;
      const std::string head =
          fmt::format("@MainActor private func wrtcheckStatement{}() {}throws {{ ", code.begin,
                      hasWord(file, code, "await") ? "async " : "");
      result_.edits.push_back({Purpose::Script,
                               index,
                               code,
                               {before(file, code.begin, head), after(file, code.end - 1, " }")},
                               erased(file, code)});
    }
    for (const auto& [code, keyword] : file.globals) {
      const TokenRange prefix{code.begin, keyword};
      Edit edit{Purpose::Script, index, code, {}, erased(file, code)};
      if (!hasWord(file, prefix, "nonisolated") && !hasWord(file, prefix, "MainActor"))
        edit.replacements.push_back(before(file, keyword, "nonisolated(unsafe) "));
      for (std::size_t i = keyword; i < code.end; i = file.cursor().after(i)) {
        if (file.tokens[i].is("try") && !file.tokens[i + 1].isAttached())
          edit.replacements.push_back(after(file, i, "!"));
      }
      result_.edits.push_back(std::move(edit));
    }
  }

  void observeRule(std::size_t index) {
    const Function& rule = outline_.functions[index];
    const File& file = outline_.files[rule.file];
    std::vector<std::string> cells;
    if (rule.scope && !rule.isStatic) cells.emplace_back("Wrtcheck.Cell(self)");
    for (const Parameter& parameter : rule.parameters) {
      const Type type = types_.expanded(types_.concrete(parameter.type, rule.scope, {}));
      if (type.name == "Type") continue;
      // Without all its inputs the call is reported, but cannot be repeated.
      if (parameter.name.empty() || type.kind == Type::Kind::Function) {
        cells.clear();
        break;
      }
      cells.push_back(fmt::format("Wrtcheck.Cell({})", identifier(parameter.name)));
    }
    const Type pair = types_.expanded(types_.concrete(rule.result, rule.scope, {}));
    if (pair.parts.size() != 2 || pair.parts[1].label != "pullback" || rule.isAsync) return;
    std::string seeds;
    for (std::size_t i = 0; i + 1 < pair.parts[1].parts.size(); ++i)
      seeds += pair.parts[1].parts[i].isInout ? 'i' : 'v';
    const bool isSupported = seeds == "v" || seeds == "vv" || seeds == "i" || seeds == "vi";
    const std::string head = fmt::format(
        " let wrtcheckCall = Wrtcheck.enter({}) {{ [{}] }}; defer {{ Wrtcheck.leave() }}; "
        "let wrtcheckBoth = {}{{ () {}-> {} in ",
        index, fmt::join(cells, ", "), rule.isThrowing ? "try " : "",
        rule.isThrowing ? "throws " : "", textOf(file, rule.resultTokens));
    const std::string tail =
        isSupported
            ? fmt::format(
                  " }}(); return (wrtcheckBoth.0, Wrtcheck.{}(wrtcheckCall, wrtcheckBoth.1)) ",
                  seeds)
            : " }(); return wrtcheckBoth ";
    result_.edits.push_back(
        {Purpose::Observation,
         rule.file,
         {rule.keyword, rule.body->end},
         {after(file, rule.body->begin, head), before(file, rule.body->end - 1, tail)},
         {},
         index});
  }

  // Gives the start of the call that observes it.
  std::string addCut(std::string construct, std::size_t function, std::size_t token) {
    const std::size_t file = outline_.functions[function].file;
    result_.cuts.push_back({std::move(construct), file, outline_.files[file].lineOf(token),
                            behindRules_.contains(function)});
    return fmt::format("wrtcheckCut({}, ", result_.cuts.size() - 1);
  }

  void observeConstantFunction(std::size_t index) {
    const Function& function = outline_.functions[index];
    const File& file = outline_.files[function.file];
    if (!mayVary(function) || function.hasAccessors || function.isAsync ||
        function.resultTokens.size() == 0) {
      return;
    }
    const std::string head = fmt::format(
        " {}at: {}{{ () {}-> {} in ",
        addCut(fmt::format("@noDerivative on '{}'", function.name), index, function.keyword),
        function.isThrowing ? "try " : "", function.isThrowing ? "throws " : "",
        textOf(file, function.resultTokens));
    result_.edits.push_back({Purpose::Observation,
                             function.file,
                             {function.keyword, function.body->end},
                             {after(file, function.body->begin, head),
                              before(file, function.body->end - 1, " }()) ")}});
  }

  void observeLibraryCut(std::size_t function, std::size_t token) {
    const std::size_t index = outline_.functions[function].file;
    const File& file = outline_.files[index];
    const syntax::Cursor at = file.cursor();
    const bool isQualified = at[token - 1].is(".");
    if (!at[token].is("withoutDerivative") || !at[token + 1].is("(") ||
        (isQualified && !at[token - 2].is("_Differentiation"))) {
      return;
    }
    const TokenRange call{token, at.after(token + 1)};
    if (at[call.end - 2].is("count") || at[call.end - 2].is("indices")) return;
    Edit edit{Purpose::Observation,
              index,
              call,
              {instead(file, token, addCut("withoutDerivative", function, token)),
               instead(file, token + 1, "")}};
    if (isQualified) edit.replacements.push_back(instead(file, token - 2, "WrtcheckRuntime"));
    result_.edits.push_back(std::move(edit));
  }

  // The value that the name at `token` is given: by `=`, `+=`, `append` or a memberwise
  // initializer.
  [[nodiscard]] std::optional<TokenRange> valueWritten(const Function& writer,
                                                       const Function& field,
                                                       std::size_t token) const {
    const syntax::Cursor at = outline_.files[writer.file].cursor();
    const bool isInHost = hostOf(writer) == hostOf(field);
    const auto code = [&](std::size_t from, syntax::CodeKind kind) {
      return TokenRange{from, syntax::codeEnd(at, from, kind)};
    };
    if (at[token + 1].is(":") && (at[token - 1].is(",") || at[token - 1].is("("))) {
      std::size_t open = token - 1;
      while (at[open].kind != syntax::Token::Kind::Open || at[open].close < token) --open;
      const std::string host = hostOf(field);
      const bool isInitializer = host.substr(host.rfind('.') + 1) == at[open - 1].name() ||
                                 (isInHost && (at[open - 1].is("Self") || at[open - 1].is("init")));
      const bool isMemberwise =
          std::none_of(outline_.functions.begin(), outline_.functions.end(), [&](const auto& each) {
            return each.kind == Function::Kind::Init && each.scope == field.scope;
          });
      if (!isInitializer || !isMemberwise) return std::nullopt;
      return code(token + 2, syntax::CodeKind::Argument);
    }
    if (at[token - 1].is(".")) {
      const bool isOwn = isInHost && at[token - 2].is("self");
      if (!isOwn && ordinaryFields_.contains(field.name)) return std::nullopt;
    } else if (!isInHost || isShadowed(writer, field.name)) {
      return std::nullopt;
    }
    std::size_t next = token + 1;
    while (at[next].is("[") && at[next].isAttached()) next = at.after(next);
    if (at[next].is(".") && at[next + 1].is("append") && !at[next + 4].is(":"))
      return code(next + 3, syntax::CodeKind::Argument);
    if (at[next].is("+") || at[next].is("-") || at[next].is("*") || at[next].is("/")) ++next;
    if (!at[next].is("=")) return std::nullopt;
    return code(next + 1, syntax::CodeKind::Statement);
  }

  [[nodiscard]] bool isShadowed(const Function& function, const std::string& name) const {
    const std::vector<syntax::Token>& tokens = outline_.files[function.file].tokens;
    for (std::size_t i = function.body->begin + 1; i < function.body->end; ++i) {
      if (tokens[i].name() == name && (tokens[i - 1].is("var") || tokens[i - 1].is("let")))
        return true;
    }
    return std::any_of(function.parameters.begin(), function.parameters.end(),
                       [&](const Parameter& each) { return each.name == name; });
  }

  void observeFieldWrite(std::size_t function, std::size_t token) {
    const Function& writer = outline_.functions[function];
    const File& file = outline_.files[writer.file];
    if (!file.tokens[token].isName() || writer.isStored) return;
    for (auto [each, end] = cutFields_.equal_range(file.tokens[token].name()); each != end;
         ++each) {
      const std::optional<TokenRange> value = valueWritten(writer, *each->second, token);
      if (!value || value->size() == 0) continue;
      // A literal or an enum's case depends on nothing.
      const syntax::Token& first = file.tokens[value->begin];
      if ((value->size() == 1 && !first.isName()) || (value->size() == 2 && first.is("."))) return;
      const std::string start =
          addCut(fmt::format("@noDerivative on '{}'", each->first), function, token);
      result_.edits.push_back(
          {Purpose::Observation,
           writer.file,
           *value,
           {before(file, value->begin, start + "at: "), after(file, value->end - 1, ")")}});
      return;
    }
  }

  const Outline& outline_;
  const TypeTable& types_;
  const Plan& plan_;
  std::set<std::size_t> behindRules_;
  std::set<std::string> ordinaryFields_;
  std::multimap<std::string, const Function*, std::less<>> cutFields_;
  Edits result_;
};

}  // namespace

Edits planEdits(const Outline& outline, const TypeTable& types, const Plan& plan,
                const std::vector<std::size_t>& scripts) {
  return Editor(outline, types, plan).run(scripts);
}

std::string applied(const std::string& text, std::vector<Replacement> replacements) {
  // At one place, what closes an inner construct was added later but has to come first.
  const auto rank = [](const Replacement& each) {
    return std::tuple(each.begin, each.end, each.text != ")");
  };
  std::stable_sort(replacements.begin(), replacements.end(),
                   [&](const auto& one, const auto& other) { return rank(one) < rank(other); });
  std::string result;
  std::size_t done = 0;
  for (const Replacement& each : replacements) {
    if (each.begin < done) continue;
    result.append(text, done, each.begin - done).append(each.text);
    done = each.end;
  }
  return result.append(text, done);
}

}  // namespace wrtcheck::gradcheck
