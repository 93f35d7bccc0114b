import _Differentiation
struct S: Differentiable {
  var p: Float
  @noDerivative var q: Float
  var f: Float { get { 2 } @differentiable(reverse) set { var x = self.q; x[g: newValue] *= 3; self.p += x } }
}
extension Float { subscript(g x: Float) -> Float { get { 2 } set {} } }
