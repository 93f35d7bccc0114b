import _Differentiation
func f(_ x: Float) async -> Float { x }
do {
  struct Whole { var function: @differentiable(reverse) (Float) async -> Float }
  struct Parts { var original, jvp: () -> Void; var vjp: (Float) async -> (Float, (Float) -> Float) }
  let (value, back) = await unsafeBitCast(Whole(function: f), to: Parts.self).vjp(Float(2))
  let d = back(1)
  print(value, d)
}  // expected: 2.0 1.0
