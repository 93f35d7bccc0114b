import _Differentiation
final class C: Differentiable {
  @differentiable(reverse) var p: Float
  @differentiable(reverse) var q: [Float]
  @differentiable(reverse) init(p: Float, q: [Float]) { self.p = p; self.q = q }
  func f(_ x: C?) -> Float { 2 }
}
do {
  let d = gradient(at: C(p: 2, q: [2]), of: C(p: 2, q: [2]).f as @differentiable(reverse) (C) -> Float)
  print(d.p, d.q[0])
}  // expected: 0.0 0.0
