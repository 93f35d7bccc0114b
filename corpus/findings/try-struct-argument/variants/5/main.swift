import _Differentiation
struct S: Differentiable { var p: Float }
func f(_ x: Float, _ y: S) throws -> Float { 2 }
@differentiable(reverse) func g(_ x: S) -> Float {
  do { let y = x; return try f(y.p, x) } catch {}
  return 2
}
