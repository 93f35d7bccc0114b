import _Differentiation
struct S: Differentiable { var p: Float }
func f(_ x: S) throws -> S { x }
@differentiable(reverse) func g(_ x: S) -> Float { do { return (try f(x)).p } catch {}; return 2 }
