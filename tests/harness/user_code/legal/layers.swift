import _Differentiation
protocol Layer: Differentiable {
  associatedtype Input: Differentiable
  associatedtype Output: Differentiable
  @differentiable(reverse) func callAsFunction(_ input: Input) -> Output
}
struct Dense: Layer {
  var w: Float = 1, b = Float(0)
  @noDerivative let act: @differentiable(reverse) (Float) -> Float
  init(act: @escaping @differentiable(reverse) (Float) -> Float = { $0 }) { self.act = act }
  @differentiable(reverse) func callAsFunction(_ input: Float) -> Float { act(input * w + b) }
}
struct Chain<A: Layer, B: Layer>: Layer where A.Output == B.Input {
  var a: A; var b: B
  @differentiable(reverse) func callAsFunction(_ input: A.Input) -> B.Output { b(a(input)) }
}
func relu(_ x: Float) -> Float { x }
func train() { var d = Dense(act: relu); let g = gradient(at: d) { $0(1) }; d.move(by: g); _ = gradient(at: Float(1), of: relu) }
@propertyWrapper struct Kept<V> { var wrappedValue: V }
extension Kept: Differentiable where V: Differentiable {}
struct Cell: Differentiable { @Kept var v: Float; @differentiable(reverse) func twice() -> Float { v * 2 } }
enum Space { struct Body: Differentiable { var m: Double
  @differentiable(reverse) init(m: Double) { self.m = m }
  @differentiable(reverse) static func + (a: Body, b: Body) -> Body { Body(m: a.m + b.m) } } }
struct Plain: Differentiable { var a: Float
  @derivative(of: init) static func vjpInit(a: Float) -> (value: Plain, pullback: (TangentVector) -> Float) { fatalError() } }
