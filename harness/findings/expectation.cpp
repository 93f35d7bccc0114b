#include "harness/findings/expectation.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using swift::after;
using swift::before;
using Texts = std::vector<std::string>;

// `rejected with a (rule x), b (rule y)` gives `[a]` and `[b]`.
Texts diagnosticsIn(std::string_view verdict) {
  Texts ids;
  for (const std::string_view part : swift::split(after(verdict, "rejected with "), ',')) {
    const std::string_view id = before(swift::trimmed(part), " ");
    if (swift::mentions(id, "_")) ids.push_back(fmt::format("[{}]", id));
  }
  return ids;
}

// `f [parameters 0]; f.set wrt: (x)` gives what follows each name.
Texts claimsIn(std::string_view text) {
  Texts claims;
  if (text.starts_with("nothing for ")) return claims;
  for (const std::string_view part : swift::split(text, ';')) {
    claims.emplace_back(after(swift::trimmed(part), " "));
  }
  return claims;
}

// `@differentiable(reverse) on f; ...` gives the attributes.
Texts attributesIn(std::string_view text) {
  Texts attributes;
  for (const std::string_view part : swift::split(text, ';')) {
    if (swift::mentions(part, "@")) attributes.emplace_back(before(swift::trimmed(part), " on "));
  }
  return attributes;
}

// The compiler prints `wrt: (x)` as `wrt: x`.
Texts asPrinted(Texts texts) {
  for (std::string& text : texts) {
    const std::string_view list = before(after(text, "wrt: ("), ")");
    if (list.empty() || swift::mentions(list, ",")) continue;
    text =
        fmt::format("{}wrt: {}{}", before(text, "wrt: ("), list, after(after(text, "wrt: ("), ")"));
  }
  return texts;
}

// The lines that the metadata program prints, from `flags 0x1, parameters 0x2 0x0 for T`.
Texts metadataLinesIn(std::string_view text) {
  if (!text.starts_with("flags ")) return {"resolves to itself"};
  Texts lines;
  std::string_view label;
  for (const std::string_view word : swift::wordsOf(before(text, " for "))) {
    if (word.starts_with("0x")) {
      lines.push_back(fmt::format("{} {}", label == "parameters" ? "parameter" : label, word));
    } else {
      label = word;
    }
  }
  return lines;
}

std::optional<std::string> interfaceWrittenBy(const std::vector<std::string>& command) {
  const auto flag = std::find(command.begin(), command.end(), "-emit-module-interface-path");
  if (command.end() - flag < 2) return std::nullopt;
  return *std::next(flag);
}

// What the last command that matters has printed or written.
std::string_view relevantOutput(const Variant& variant, const std::optional<std::string>& product) {
  const std::string_view output = variant.output;
  if (product) return before(after(output, "$ cat " + *product + "\n"), "\n$ ");
  const std::size_t last = output.rfind("\n$ ");
  return last == std::string_view::npos ? output : after(output.substr(last + 1), "\n");
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos;
       at += part.size()) {
    ++count;
  }
  return count;
}

// The wrong output may have all that is wanted, for other declarations. Then it takes the absence
// of the wrong text, or else one more of the right, to tell the two apart.
void tellApart(Expectation& expectation, const Texts& observed, std::string_view output) {
  Texts& wanted = expectation.wanted;
  std::erase(wanted, "");
  const auto timesWanted = [&](const std::string& text) {
    return static_cast<std::size_t>(std::count(wanted.begin(), wanted.end(), text));
  };
  if (std::any_of(wanted.begin(), wanted.end(), [&](const std::string& text) {
        return occurrences(output, text) < timesWanted(text);
      })) {
    return;
  }
  for (const std::string& text : observed) {
    const bool isNew =
        std::count(expectation.unwanted.begin(), expectation.unwanted.end(), text) == 0;
    if (isNew && !text.empty() && timesWanted(text) == 0 && swift::mentions(output, text)) {
      expectation.unwanted.push_back(text);
    }
  }
  if (!expectation.unwanted.empty() || wanted.empty()) return;
  const std::string missing = wanted.back();
  wanted.insert(wanted.end(), occurrences(output, missing) + 1 - timesWanted(missing), missing);
}

// Where no rule names the error, the check does: it has planted a wrong type, or an undeclared one.
std::string unnamedError(const Variant& variant) {
  if (variant.check != checks::Check::DerivativeTypes) return "cannot find type";
  const std::string_view text = variant.sources.back().text;
  const bool isTranspose = swift::mentions(before(text, "Wrong"), "@transpose");
  return fmt::format(
      "[{}]", name(isTranspose ? ast::Diagnostic::autodiff_attr_original_decl_none_valid
                               : ast::Diagnostic::derivative_attr_result_func_type_mismatch));
}

Expectation rightAnswer(const Variant& variant) {
  Expectation expectation;
  Texts observed{variant.observed};
  if (variant.check == checks::Check::Legality) {
    expectation = {.rejected = true, .wanted = diagnosticsIn(variant.expected)};
    observed = diagnosticsIn(variant.observed);
  } else if (swift::mentions(variant.output, ": error: ")) {
    return {};  // The wrong answer has made the compiler refuse the program.
  } else if (variant.check == checks::Check::Indices) {
    expectation.wanted = asPrinted(claimsIn(variant.expected));
    observed = asPrinted(claimsIn(variant.observed));
  } else if (variant.check == checks::Check::Serialization) {
    expectation.wanted = asPrinted(attributesIn(variant.expected));
    observed = asPrinted(attributesIn(variant.observed));
  } else if (variant.check == checks::Check::Metadata) {
    expectation.wanted = metadataLinesIn(variant.expected);
  } else {
    expectation.wanted = {variant.expected};
  }
  tellApart(expectation, observed, relevantOutput(variant, productOf(variant)));
  return expectation;
}

}  // namespace

Expectation expectationOf(const Variant& variant) {
  const bool runs = !variant.commands.empty() && variant.commands.back().at(0).starts_with("./");
  if (runs && variant.expectedOutput) return {.exactOutput = variant.expectedOutput};
  if (variant.kind == checks::Kind::WrongAnswer || variant.kind == checks::Kind::WrongGradient)
    return rightAnswer(variant);
  if (!variant.expected.starts_with("rejected")) return {};
  const Texts errors = diagnosticsIn(variant.expected);
  return {.rejected = true, .wanted = errors.empty() ? Texts{unnamedError(variant)} : errors};
}

std::optional<std::string> productOf(const Variant& variant) {
  if (variant.check != checks::Check::Serialization || variant.kind != checks::Kind::WrongAnswer ||
      swift::mentions(variant.output, ": error: "))
    return std::nullopt;
  std::optional<std::string> product;
  for (const auto& command : variant.commands) {
    if (std::ranges::count(command, "-print-ast") > 0) product.reset();
    if (auto path = interfaceWrittenBy(command)) product = std::move(path);
  }
  return product;
}

}  // namespace wrtcheck::harness
