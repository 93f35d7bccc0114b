// swiftc -c -Xfrontend -validate-tbd-against-ir=missing repro.swift
// Expected: it compiles
// Actual: the async function pointers of the derivatives are 'in generated IR file, but not in TBD file'

import _Differentiation

@differentiable(reverse)
public func square(_ x: Float) async -> Float {
  x * x
}
