import _Differentiation
struct S: Differentiable {
  var p: Float { didSet {} }
  @differentiable(reverse) init(p: Float) { self.p = p }
}
