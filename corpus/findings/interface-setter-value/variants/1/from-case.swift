import _Differentiation
struct S: Differentiable {
  @differentiable(reverse)
  var p: Float { didSet {} }
}
