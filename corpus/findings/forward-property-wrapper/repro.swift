// swiftc -c -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift
// Expected: it compiles
// Actual: it is refused, as 'Layer.TangentVector' has no stored property '_weight'

import _Differentiation

@propertyWrapper
struct Parameter<Value> {
  var wrappedValue: Value
}

extension Parameter: Differentiable where Value: Differentiable {}

struct Layer: Differentiable {
  @Parameter var weight: Float
}

@differentiable(reverse)
func weight(of layer: Layer) -> Float {
  layer.weight
}
