import _Differentiation
func f() -> @MainActor () -> sending Float { fatalError() }
