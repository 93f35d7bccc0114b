import _Differentiation
protocol P: Differentiable {
  @differentiable(reverse) subscript(f x: Self) -> Float { get }
  @differentiable(reverse) var g: Self { get }
}
extension Float: P { subscript(f x: Float) -> Float { 2 }; var g: Float { 2 } }
