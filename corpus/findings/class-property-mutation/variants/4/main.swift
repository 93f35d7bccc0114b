import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: [Float]; init(p: [Float]) { self.p = p } }
func f(_ x: Float) -> Float {
  let y: [Float] = [x, 6]
  let z = C(p: y)
  z.p.append(2)
  return z.p[1] - y[0]
}
print(gradient(at: Float(2), of: f))  // expected: -1.0
