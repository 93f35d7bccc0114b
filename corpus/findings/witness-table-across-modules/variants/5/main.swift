import _Differentiation
import lib
public func h(_ x: Float) -> Float { g(x, Float(6) as any P) }
print(gradient(at: Float(2), of: h))  // expected: 0.0
