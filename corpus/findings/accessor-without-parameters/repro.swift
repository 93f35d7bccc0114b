// swiftc -typecheck -diagnostic-style llvm repro.swift
// Expected error: has no parameters to differentiate with respect to
// Actual: 6.0.3 and 6.2.3 crash while they print that error

import _Differentiation

struct Constant {
  // The bug needs the getter on the same line as the parameter list.
  subscript() -> Float { @differentiable(reverse) get { return 1 } }
}
