import _Differentiation
actor S {}
func f() {
  var p: (@differentiable(reverse) (isolated @noDerivative S, inout Float) -> Void, Float) { fatalError() }
}
