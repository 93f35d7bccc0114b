import _Differentiation
func f(_ x: [Float]) -> Float { x[0] }
let d = gradient(at: [2] as [Float], of: f)
print(([0] - d)[0])
