import _Differentiation
protocol P: Differentiable {
  @differentiable(reverse)
  var p: Float { get }
}
struct S: P { var p: Float }
