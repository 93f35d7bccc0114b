#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Z3's own handle types, so that its headers stay out of ours.
struct _Z3_context;
struct _Z3_ast;
struct _Z3_sort;
struct _Z3_func_decl;

namespace wrtcheck::spec {

// A Z3 term: a Boolean, an integer or a tree. It has no conversion to bool, so C++ cannot branch
// on one without asking Z3. Valid while its Logic lives.
class Term {
 public:
  Term(_Z3_context* context, _Z3_ast* node) : context_(context), node_(node) {}

  [[nodiscard]] _Z3_context* context() const { return context_; }
  [[nodiscard]] _Z3_ast* node() const { return node_; }

  // An integer constant of the same Logic.
  [[nodiscard]] Term number(int value) const;
  // Enumerators are integers.
  template <class... Enum>
  requires(std::is_enum_v<Enum>&&...) [[nodiscard]] Term is(Enum... values) const {
    return isOneOf({static_cast<int>(values)...});
  }

 private:
  [[nodiscard]] Term isOneOf(std::initializer_list<int> values) const;

  _Z3_context* context_;
  _Z3_ast* node_;
};

using Terms = std::vector<Term>;
[[nodiscard]] std::vector<_Z3_ast*> nodesOf(const Terms& terms);

Term operator!(Term operand);
Term operator&&(Term left, Term right);
Term operator||(Term left, Term right);
Term operator==(Term left, Term right);
Term operator!=(Term left, Term right);
Term operator<(Term left, Term right);
Term operator<=(Term left, Term right);
Term operator+(Term left, Term right);
Term operator-(Term left, Term right);
Term operator==(Term left, int right);
Term operator!=(Term left, int right);
Term operator>(Term left, int right);
Term operator<=(Term left, int right);
Term implies(Term premise, Term conclusion);
Term ite(Term condition, Term then, Term otherwise);

// A Z3 context. It keeps every term that it makes, so replace it now and then in long runs.
class Logic {
 public:
  Logic();
  Logic(const Logic&) = delete;
  Logic& operator=(const Logic&) = delete;
  ~Logic();

  [[nodiscard]] _Z3_context* context() const { return context_; }

  [[nodiscard]] Term truth(bool value) const;
  [[nodiscard]] Term number(std::ptrdiff_t value) const;
  template <class Enum>
  requires std::is_enum_v<Enum>
  [[nodiscard]] Term constant(Enum value) const { return number(static_cast<int>(value)); }
  // The same integer for the same text.
  [[nodiscard]] Term symbol(std::string_view text);

  // Variables; the same name gives the same one.
  [[nodiscard]] Term boolean(const std::string& name) const;
  [[nodiscard]] Term integer(const std::string& name) const;
  [[nodiscard]] Term tree(const std::string& name) const;

  [[nodiscard]] Term all(const Terms& terms) const;
  [[nodiscard]] Term any(const Terms& terms) const;
  [[nodiscard]] Term sum(const Terms& terms) const;
  [[nodiscard]] Term count(const Terms& conditions) const;
  // The same as `count(conditions) <= limit`, and much quicker to solve.
  [[nodiscard]] Term atMost(const Terms& conditions, int limit) const;

  // Trees of integers, in which types are spelled so that Z3 can compare them.
  [[nodiscard]] Term nil() const;
  [[nodiscard]] Term leaf(Term value) const;
  [[nodiscard]] Term pair(Term left, Term right) const;

 private:
  _Z3_context* context_;
  _Z3_sort* integerSort_;
  _Z3_sort* treeSort_;
  _Z3_func_decl* nil_ = nullptr;
  _Z3_func_decl* leaf_ = nullptr;
  _Z3_func_decl* pair_ = nullptr;
  std::map<std::string, int, std::less<>> symbols_;
};

}  // namespace wrtcheck::spec
