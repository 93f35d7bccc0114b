import _Differentiation
protocol P: Differentiable {
  @differentiable(reverse) var f: Float { get }
  @differentiable(reverse) func g() -> Float
}
extension Float: P { var f: Float { 2 }; func g() -> Float { 2 } }
