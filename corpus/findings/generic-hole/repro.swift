// swiftc -typecheck repro.swift
// Expected error: can only differentiate with respect to parameters that conform to 'Differentiable'
// Actual: 6.2.3 and 6.3.1 accept it

import _Differentiation

@differentiable(reverse, wrt: x)
func weight<T>(of x: T) -> Float {
  1
}
