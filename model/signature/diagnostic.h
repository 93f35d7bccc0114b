#pragma once

#include <cstdint>
#include <string_view>

// The compiler's diagnostics, spelled as it spells them so that they can be searched for upstream.
#define WRTCHECK_DIAGNOSTICS(X)                                       \
  X(diff_params_clause_expected_parameter)                            \
  X(diff_params_clause_expected_parameter_unnamed)                    \
  X(attr_differentiable_expected_label)                               \
  X(unexpected_separator)                                             \
  X(expected_type)                                                    \
  X(differentiable_attr_empty_where_clause)                           \
  X(attr_differentiable_kind_not_supported)                           \
  X(attr_differentiable_unknown_kind)                                 \
  X(bridged_error)                                                    \
  X(parser_new_parser_errors)                                         \
  X(attr_used_without_required_module)                                \
  X(attr_only_one_decl_kind)                                          \
  X(invalid_decl_attribute)                                           \
  X(autodiff_attr_opaque_result_type_unsupported)                     \
  X(differentiable_attr_nonfinal_class_init_unsupported)              \
  X(differentiable_attr_class_member_dynamic_self_result_unsupported) \
  X(differentiable_attr_protocol_req_where_clause)                    \
  X(differentiable_attr_where_clause_for_nongeneric_original)         \
  X(differentiable_attr_layout_req_unsupported)                       \
  X(diff_function_no_parameters)                                      \
  X(diff_params_clause_self_instance_method_only)                     \
  X(diff_params_clause_self_must_be_first)                            \
  X(diff_params_clause_param_name_unknown)                            \
  X(diff_params_clause_param_index_out_of_range)                      \
  X(diff_params_clause_params_not_original_order)                     \
  X(diff_params_clause_no_inferred_parameters)                        \
  X(autodiff_attr_original_void_result)                               \
  X(autodiff_attr_original_multiple_semantic_results)                 \
  X(autodiff_attr_result_not_differentiable)                          \
  X(diff_params_clause_param_not_differentiable)                      \
  X(differentiable_attr_duplicate)                                    \
  X(overriding_decl_missing_differentiable_attr)                      \
  X(type_does_not_conform)                                            \
  X(attribute_requires_function_type)                                 \
  X(attribute_does_not_apply_to_type)                                 \
  X(duplicate_attribute)                                              \
  X(differentiable_programming_attr_used_without_required_module)     \
  X(autoclosure_function_input_nonunit)                               \
  X(attr_only_on_parameters)                                          \
  X(attr_only_on_parameters_of_differentiable)                        \
  X(attr_not_on_variadic_parameters)                                  \
  X(differentiable_function_type_invalid_parameter)                   \
  X(differentiable_function_type_no_differentiability_parameters)     \
  X(differentiable_function_type_invalid_result)                      \
  X(differentiable_function_type_void_result)                         \
  X(invalid_differentiable_function_conversion_expr)                  \
  X(invalid_c_function_pointer_conversion_expr)                       \
  X(cannot_convert_to_return_type)                                    \
  X(cannot_convert_initializer_value)                                 \
  X(cannot_convert_default_arg_value)                                 \
  X(converting_noattrfunc_to_type)                                    \
  X(general_noattrfunc_to_attr)                                       \
  X(invalid_redecl)                                                   \
  X(derivative_attr_expected_result_tuple)                            \
  X(derivative_attr_invalid_result_tuple_value_label)                 \
  X(derivative_attr_invalid_result_tuple_func_label)                  \
  X(cannot_find_in_scope)                                             \
  X(autodiff_attr_original_decl_none_valid)                           \
  X(autodiff_attr_original_decl_ambiguous)                            \
  X(derivative_attr_unsupported_accessor_kind)                        \
  X(derivative_attr_original_stored_property_unsupported)             \
  X(derivative_attr_class_setter_unsupported)                         \
  X(derivative_attr_nonfinal_class_init_unsupported)                  \
  X(derivative_attr_class_member_dynamic_self_result_unsupported)     \
  X(derivative_attr_static_method_mismatch_original)                  \
  X(derivative_attr_access_level_mismatch)                            \
  X(derivative_attr_result_func_type_mismatch)                        \
  X(derivative_attr_original_already_has_derivative)                  \
  X(transpose_attr_invalid_linearity_parameter_or_result)             \
  X(transpose_attr_static_method_mismatch_original)                   \
  X(transpose_attr_wrt_self_must_be_static)

namespace wrtcheck::ast {

enum class Diagnostic : std::uint8_t {
#define WRTCHECK_ENUMERATOR(id) id,
  WRTCHECK_DIAGNOSTICS(WRTCHECK_ENUMERATOR)
#undef WRTCHECK_ENUMERATOR
};

// What -debug-diagnostic-names prints.
[[nodiscard]] std::string_view name(Diagnostic diagnostic);

}  // namespace wrtcheck::ast
