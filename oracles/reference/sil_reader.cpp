#include "oracles/reference/sil_reader.h"

#include <algorithm>
#include <cctype>
#include <exception>
#include <string>
#include <utility>

#include "oracles/reference/standard_library.h"

namespace wrtcheck::reference {
namespace {

using ast::Type;

struct Unreadable : std::exception {};

class SilTypeReader {
 public:
  explicit SilTypeReader(std::string_view text) : rest_(text) {}

  SilDerivativeType derivative() {
    SilDerivativeType type;
    accept("$");
    if (accept("@convention(method)")) {
      type.representation = Representation::Method;
    } else {
      expect("@convention(thin)");
    }
    accept("@Sendable");
    type.original.async = accept("@async");
    while (accept("<")) genericClause(type.requirements);
    std::optional<SilSignature> map;
    signature(type.original, [&] {
      // A function that can be differentiated returns no closure of its own.
      if (map) throw Unreadable();
      if (!accept("@owned @callee_guaranteed")) return false;
      map = linearMap();
      return true;
    });
    if (!map || !atEnd()) throw Unreadable();
    type.linearMap = std::move(*map);
    return type;
  }

 private:
  static constexpr std::size_t maxNesting = 256;

  static Type foreign() { return ast::UnknownType{"_"}; }

  static bool isNameCharacter(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
  }

  bool atEnd() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return rest_.empty();
  }

  // A token that ends in a letter does not match the start of a longer word.
  bool sees(std::string_view token) {
    return !atEnd() && rest_.starts_with(token) &&
           (rest_.size() == token.size() || !isNameCharacter(token.back()) ||
            !isNameCharacter(rest_[token.size()]));
  }

  bool accept(std::string_view token) {
    if (!sees(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) throw Unreadable();
  }

  std::string name() {
    const bool quoted = accept("`");
    const auto length = static_cast<std::size_t>(
        std::find_if_not(rest_.begin(), rest_.end(), isNameCharacter) - rest_.begin());
    if (length == 0) throw Unreadable();
    std::string text(rest_.substr(0, length));
    rest_.remove_prefix(length);
    if (quoted) expect("`");
    return text;
  }

  // The opening bracket has been read.
  template <class ReadOne>
  void list(std::string_view close, const ReadOne& readOne) {
    if (accept(close)) return;
    do {
      readOne();
    } while (accept(","));
    expect(close);
  }

  void genericClause(std::vector<ast::Requirement>& requirements) {
    do {
      name();
    } while (accept(","));
    if (!accept("where")) return expect(">");
    list(">", [&] {
      Type subject = type();
      const bool equal = accept("==");
      if (!equal) expect(":");
      requirements.push_back(equal ? sameType(std::move(subject), type())
                                   : conformance(std::move(subject), type()));
    });
  }

  // `special` may read a result in its own way, and then returns true.
  template <class Special>
  void signature(SilSignature& read, const Special& special) {
    expect("(");
    list(")", [&] { read.parameters.push_back(value()); });
    expect("->");
    const auto result = [&] {
      if (accept("@error")) {
        read.error = type();
      } else if (!special()) {
        read.results.push_back(value());
      }
    };
    if (accept("(")) {
      list(")", result);
    } else {
      result();
    }
  }

  SilSignature linearMap() {
    SilSignature map;
    map.async = accept("@async");
    std::vector<std::string> placeholders;
    if (accept("@substituted")) {
      expect("<");
      list(">", [&] { placeholders.push_back(name()); });
    }
    signature(map, [] { return false; });
    if (placeholders.empty()) return map;
    expect("for");
    expect("<");
    std::vector<ast::Substitution> substitutions;
    list(">", [&] {
      if (substitutions.size() == placeholders.size()) throw Unreadable();
      substitutions.push_back({placeholders[substitutions.size()], type()});
    });
    if (substitutions.size() != placeholders.size()) throw Unreadable();
    for (auto* values : {&map.parameters, &map.results}) {
      for (SilValue& each : *values) each.type = substitute(each.type, substitutions);
    }
    return map;
  }

  SilValue value() {
    skipRemarks();
    SilValue read;
    for (const Passing passing : {Passing::Owned, Passing::Guaranteed, Passing::In,
                                  Passing::InGuaranteed, Passing::Inout, Passing::Out}) {
      if (accept(spelling(passing))) read.passing = passing;
    }
    skipRemarks();
    if (sees("@pack_guaranteed") || sees("@pack_owned") || sees("@error_indirect")) {
      throw Unreadable();
    }
    read.type = type();
    return read;
  }

  void skipRemarks() {
    while (accept("@sil_sending") || accept("@sil_isolated") || accept("@noDerivative")) {
    }
  }

  Type type() {
    if (++nesting_ > maxNesting) throw Unreadable();
    const std::string_view start = rest_;
    Type read;
    const bool isForeign = sees("@") || sees("any");
    if (!isForeign) read = accept("(") ? tuple() : path();
    if (isForeign || sees("->") || sees("throws") || sees("async") || sees("&")) {
      rest_ = start;
      skipType();
      read = foreign();
    }
    --nesting_;
    return read;
  }

  Type tuple() {
    // Inside a generic argument a function is spelled as in Swift, and also starts with `(`.
    const std::string_view elements = rest_;
    do {
      skipType();
    } while (accept(","));
    expect(")");
    if (sees("->") || sees("throws") || sees("async")) return foreign();
    rest_ = elements;
    ast::TupleType read;
    list(")", [&] {
      std::string label;
      if (labelFollows()) {
        label = name();
        expect(":");
      }
      read.elements.push_back({type(), std::move(label)});
    });
    return read.elements.size() == 1 ? read.elements.front().type : Type(std::move(read));
  }

  bool labelFollows() {
    if (atEnd()) return false;
    const auto* end = std::find_if_not(rest_.begin(), rest_.end(), isNameCharacter);
    return end != rest_.end() && *end == ':';
  }

  Type path() {
    std::optional<Type> read;
    std::size_t length = 0;
    do {
      if (++length > maxNesting) throw Unreadable();
      ast::DeclaredType part{name(), {}, read};
      if (rest_.starts_with('<') && accept("<")) {
        list(">", [&] { part.arguments.push_back(type()); });
      }
      const bool generic = !read && part.name.starts_with("τ_");
      read = generic ? Type(ast::GenericParameterType{part.name}) : Type(std::move(part));
    } while (accept("."));
    const auto* last = read->as<ast::DeclaredType>();
    return last != nullptr && last->name == "Type" ? foreign() : *read;
  }

  // Moves to the comma or the closing bracket that ends a type.
  void skipType() {
    for (std::size_t open = 0; !atEnd();) {
      if (accept("->")) continue;
      const char next = rest_.front();
      const bool closes = next == ')' || next == '>';
      if (open == 0 && (closes || next == ',')) return;
      if (closes) --open;
      if (next == '(' || next == '<') ++open;
      rest_.remove_prefix(1);
    }
  }

  std::string_view rest_;
  std::size_t nesting_ = 0;
};

}  // namespace

std::optional<SilDerivativeType> readSilDerivativeType(std::string_view text) {
  try {
    return SilTypeReader(text).derivative();
  } catch (const Unreadable&) {
    return std::nullopt;
  }
}

}  // namespace wrtcheck::reference
