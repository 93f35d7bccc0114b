import _Differentiation
struct S: Differentiable {
  typealias TangentVector = Optional<Float>.TangentVector
  var stored: Float?
  var p: Float? { stored }
  init(p: Float?) { stored = p }
  mutating func move(by: TangentVector) {}
  @derivative(of: p) func get() -> (value: Float?, pullback: (TangentVector) -> TangentVector) { (p, { $0 }) }
  @derivative(of: init(p:)) static func make(p: Float?) -> (value: Self, pullback: (TangentVector) -> TangentVector) { (Self(p: p), { $0 }) }
}
func f(_ x: S?) -> Float { 2 }
do {
  let d = gradient(at: S(p: 2), of: f as @differentiable(reverse) (S) -> Float)
  print((d.value ?? .zero))
}  // expected: 0.0
