#include "harness/subjects/signature/fragment.h"

#include <algorithm>
#include <set>

#include "harness/subjects/signature/names.h"
#include "model/syntax/printer.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using swift::mentions;
using Names = std::set<std::string, std::less<>>;

// Whether the text has something on which a verdict is due, or which other files cannot see.
bool isUnshareable(std::string_view text) {
  for (const std::string_view part : {"@differentiable", "@derivative", "@transpose", "private"}) {
    if (mentions(text, part)) return true;
  }
  // The attribute is harmless before a stored property, and a site anywhere else.
  for (std::string_view rest = text; !(rest = swift::after(rest, "@noDerivative")).empty();) {
    const std::string_view next = swift::trimmed(rest);
    if (!next.starts_with("var ") && !next.starts_with("let ")) return true;
  }
  return false;
}

bool isMalformed(const std::vector<ast::Attribute>& attributes) {
  return std::any_of(attributes.begin(), attributes.end(), [](const ast::Attribute& attribute) {
    if (const auto* differentiable = std::get_if<ast::DifferentiableAttribute>(&attribute)) {
      return differentiable->fault.has_value();
    }
    const auto* registration = std::get_if<ast::RegistrationAttribute>(&attribute);
    return registration != nullptr &&
           registration->kind == ast::RegistrationAttribute::Kind::Transpose &&
           std::any_of(registration->wrt.begin(), registration->wrt.end(), [](const auto& entry) {
             return std::holds_alternative<ast::WrtName>(entry);
           });
  });
}

bool isMalformed(const ast::Decl& decl) {
  bool malformed = isMalformed(decl.attributes);
  if (const auto* accessors = accessorsOf(decl)) {
    for (const ast::Accessor& accessor : *accessors) malformed |= isMalformed(accessor.attributes);
  }
  if (const auto* members = membersOf(decl)) {
    for (const ast::Decl& member : *members) malformed |= isMalformed(member);
  }
  if (const ast::Body* body = bodyOf(decl)) {
    for (const ast::Statement& statement : body->statements) {
      if (const auto* local = std::get_if<ast::Decl>(&statement.node)) {
        malformed |= isMalformed(*local);
      }
    }
  }
  return malformed;
}

// Wherever it is written: on a declaration, in a type, or in a body.
bool hasUnknownKind(std::string_view text) {
  while (!(text = swift::after(text, "@differentiable(")).empty()) {
    const std::string_view kind = text.substr(0, text.find_first_of(",): "));
    if (kind != "reverse" && kind != "_linear" && kind != "wrt" && kind != "where") return true;
  }
  return false;
}

// The top-level declaration of the case that `type` is, or is inside. Empty for a library's type.
std::string rootName(const ast::Type& type) {
  if (const auto* member = type.as<ast::MemberType>()) return rootName(member->base);
  const auto* declared = type.as<ast::DeclaredType>();
  if (declared == nullptr) return {};
  return declared->parent ? rootName(*declared->parent) : declared->name;
}

bool isNameless(const ast::Decl& member) {
  return member.as<ast::InitializerDecl>() != nullptr || member.as<ast::SubscriptDecl>() != nullptr;
}

bool declares(const ast::Decl& decl, std::string_view name) {
  const auto* members = membersOf(decl);
  return decl.name == name || (members != nullptr &&
                               std::any_of(members->begin(), members->end(),
                                           [&](const auto& each) { return declares(each, name); }));
}

class Splitter {
 public:
  explicit Splitter(const std::vector<ast::Decl>& declarations) : declarations_(declarations) {
    std::uint32_t line = 1;
    for (const ast::Decl& decl : declarations) {
      std::string text = syntax::print(decl);
      const auto lines = static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
      compartment_.malformed |= isMalformed(decl) || hasUnknownKind(text);
      if (decl.as<ast::ImportDecl>() != nullptr) {
        compartment_.imports += text;
      } else {
        const auto* extension = decl.as<ast::ExtensionDecl>();
        const std::string owner = extension != nullptr ? rootName(extension->extended) : decl.name;
        parts_.push_back({&decl, owner, {std::move(text), line}});
      }
      line += lines;
    }
  }

  std::optional<Fragment> split() && {
    for (Part& part : parts_) {
      if (!claimOriginals(*part.decl, part.owner) || !claimNames(part)) return std::nullopt;
    }
    for (Part& part : parts_) part.words = swift::wordsOf(part.piece.text);
    while (spreadOwnership()) {
    }
    Fragment fragment{compartment_, {}, {}, traitsOf(declarations_)};
    for (const std::string& name : own_) fragment.names[name] = std::nullopt;
    for (Part& part : parts_) {
      if (!isShared(part)) continue;
      const auto [entry, isFirst] = fragment.names.try_emplace(part.owner);
      if (isFirst) entry->second = identityOf(part.owner);
      part.piece.shared = entry->second;
    }
    for (Part& part : parts_) fragment.pieces.push_back(std::move(part.piece));
    return fragment;
  }

 private:
  struct Part {
    const ast::Decl* decl;
    std::string owner;  // The name that it declares or extends.
    Fragment::Piece piece;
    bool guest = false;  // An extension that adds the case's own members to a type of others.
    std::vector<std::string_view> words{};
  };

  [[nodiscard]] bool isShared(const Part& part) const {
    return !part.guest && !own_.contains(part.owner);
  }

  // Notes the names that the part makes the case's own. False if that cannot keep it apart.
  bool claimNames(Part& part) {
    const auto* extension = part.decl->as<ast::ExtensionDecl>();
    const bool shareable = !isUnshareable(part.piece.text);
    if (extension == nullptr) {
      if (!shareable || part.decl->as<ast::VariableDecl>() != nullptr) own_.insert(part.owner);
      return !isReservedName(part.owner);
    }
    const bool canCopyType = isNominal(part.owner);
    if (canCopyType && (shareable || own_.contains(part.owner))) return true;
    if (extension->inherited.empty() && makeGuest(part)) return true;
    own_.insert(part.owner);
    return canCopyType;
  }

  // A derivative changes its original, so that has to be the case's own too.
  bool claimOriginals(const ast::Decl& decl, const std::string& owner) {
    for (const ast::Attribute& attribute : decl.attributes) {
      const auto* registration = std::get_if<ast::RegistrationAttribute>(&attribute);
      if (registration == nullptr) continue;
      const std::string& original = registration->original.name;
      if (!isReservedName(original) && !isImported(original)) {
        own_.insert(original);
      } else if (isNominal(owner)) {
        own_.insert(owner);
      } else {
        return false;
      }
    }
    const auto* members = membersOf(decl);
    return members == nullptr ||
           std::all_of(members->begin(), members->end(),
                       [&](const ast::Decl& member) { return claimOriginals(member, owner); });
  }

  [[nodiscard]] bool isNominal(std::string_view name) const {
    return std::any_of(parts_.begin(), parts_.end(), [&](const Part& part) {
      return part.decl->name == name && part.decl->as<ast::NominalDecl>() != nullptr;
    });
  }

  [[nodiscard]] bool isImported(std::string_view name) const {
    return std::none_of(parts_.begin(), parts_.end(),
                        [&](const Part& part) { return declares(*part.decl, name); });
  }

  // Gives the members of an extension names of their own, which costs the compiler far less than
  // a copy of the type would.
  bool makeGuest(Part& part) {
    Names names;
    std::optional<ast::Decl> relabelled;
    const std::vector<ast::Decl>& members = *membersOf(*part.decl);
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (!isReservedName(members[i].name)) {
        names.insert(members[i].name);
        continue;
      }
      if (!canRelabel(members[i])) return false;
      if (!relabelled) relabelled = *part.decl;
      std::string& label = signatureOf((*membersOf(*relabelled))[i])->parameters.front().label;
      label += "Label";
      names.insert(label);
    }
    if (relabelled) part.piece.text = syntax::print(*relabelled);
    own_.merge(names);
    part.guest = true;
    return true;
  }

  // An initializer or subscript is told apart by its first label, if nothing depends on that.
  [[nodiscard]] bool canRelabel(const ast::Decl& member) const {
    if (!isNameless(member) || signatureOf(member)->parameters.empty()) return false;
    return std::none_of(parts_.begin(), parts_.end(), [&](const Part& part) {
      const std::string& text = part.piece.text;
      const bool required =
          part.decl->as<ast::NominalDecl>() != nullptr && declares(*part.decl, member.name);
      return required || mentions(text, "." + member.name) || mentions(text, "of: " + member.name);
    });
  }

  // Whatever mentions one of the case's own names is its own as well. True if that was news.
  bool spreadOwnership() {
    const std::size_t before = own_.size();
    for (const Part& part : parts_) {
      const auto isOwn = [&](std::string_view word) { return own_.contains(word); };
      if (isShared(part) && std::any_of(part.words.begin(), part.words.end(), isOwn)) {
        own_.insert(part.owner);
      }
    }
    return own_.size() != before;
  }

  [[nodiscard]] Identity identityOf(const std::string& name) const {
    std::set<std::string_view> reached{name};
    std::set<std::string_view> texts;
    for (std::size_t known = 0; known != reached.size();) {
      known = reached.size();
      for (const Part& part : parts_) {
        if (!isShared(part) || !reached.contains(part.owner)) continue;
        if (texts.insert(part.piece.text).second)
          reached.insert(part.words.begin(), part.words.end());
      }
    }
    std::string whole = name;
    for (const std::string_view text : texts) whole.append("\n").append(text);
    return std::hash<std::string>()(whole);
  }

  const std::vector<ast::Decl>& declarations_;
  Compartment compartment_;
  std::vector<Part> parts_;
  Names own_;
};

}  // namespace

std::optional<Fragment> fragmentOf(const ast::Case& program) {
  if (program.modules.size() != 1 || program.modules[0].files.size() != 1) return std::nullopt;
  return Splitter(program.modules[0].files[0].declarations).split();
}

}  // namespace wrtcheck::harness
