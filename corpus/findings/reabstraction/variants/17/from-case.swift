import _Differentiation
protocol Container { associatedtype Item }
struct Host<T: Container> where T.Item: Differentiable { var p: @differentiable(reverse) (T.Item?, Float) -> Double }
