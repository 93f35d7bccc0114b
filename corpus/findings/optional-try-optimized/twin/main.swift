import _Differentiation
func f(_ x: Float) throws -> Float { x }
func h(_ x: Float, _ y: inout Float?) throws -> Bool { let z = try f(x); y = z; return true }
@differentiable(reverse) func g(_ x: Float) -> Float? { var y: Float? = nil; _ = try? h(x, &y); return y }
