import _Differentiation
import lib
print(gradient(at: Float(2), of: g))  // expected: 0.0
