import _Differentiation
@differentiable(reverse) func f(_ x: inout [Float], _ y: Float?) { do { var z: Float = 2; let a = (y, y); _ = try h(a, &z); x.append(z); x = g(x[0]) } catch {} }
func g(_ x: Float) -> [Float] { [2] }
func h(_ x: (Float?, Float?), _ y: inout Float) throws -> Int { 1 }
