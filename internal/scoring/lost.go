package scoring

import "io/fs"

// RecoverLostModel is to be deferred. It turns into an error the panic of a model whose mapped file was
// overwritten. Any other panic goes on.
func RecoverLostModel(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *fs.PathError:
		*err = cause
	default:
		panic(cause)
	}
}
