import _Differentiation
protocol P: Differentiable {
  @differentiable(reverse)
  subscript() -> Float { get }
}
