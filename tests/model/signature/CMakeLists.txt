wrtcheck_tests(ast_tests syntax ast)
