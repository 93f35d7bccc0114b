import _Differentiation
final class C: Differentiable {
  @differentiable(reverse) var p: [Float]
  @differentiable(reverse) init(p: [Float]) { self.p = p }
}
@differentiable(reverse) func f(_ x: C) -> Float {
  if Float(2) < 2 { return (Float(2) < 2) ? 2 : x.p[0] }
  return 2
}
