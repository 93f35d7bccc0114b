import _Differentiation
struct S: Differentiable {
  var p: Float { didSet {} }
  var q: Float { get { p } set { p = newValue } }
}
@differentiable(reverse) func f(_ x: S) -> Float { var y = x; y.q += 1; return y.p }
