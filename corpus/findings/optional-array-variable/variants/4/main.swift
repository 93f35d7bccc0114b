import _Differentiation
struct S: Differentiable { var p: Float; var q: Float }
func f(_ x: Float, _ y: inout [Float]?) {}
@differentiable(reverse) func g(_ x: Float) -> S {
  var y: [Float]? = [2]
  f(x, &y)
  let z = y
  return S(p: z![1], q: withoutDerivative(at: y![0]))
}
