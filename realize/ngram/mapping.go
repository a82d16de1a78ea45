package ngram

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/edsrzf/mmap-go"
)

var errRewritten = errors.New("the model's file was overwritten while it was in use")

// A mapping is a file that another program may cut short, or write over, at any moment.
type mapping struct {
	path string
	data mmap.MMap
	// head and tail are the file's ends as they were. Writing another model over it changes the checksum
	// in the head before anything else, and cutting it short loses the tail.
	head, tail fileEnd
}

type fileEnd [32]byte

func mapBinary(file *os.File) (m *Model, err error) {
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	unmap := func(data mmap.MMap) { _ = data.Unmap() }
	mapped := &mapping{path: file.Name(), data: data}
	if len(data) < len(mapped.head) || faults(func() {
		mapped.head, mapped.tail = mapped.ends()
		m, err = viewChecked(data)
	}) {
		err = errRewritten
	}
	if err != nil {
		unmap(data)
		return nil, err
	}
	m.mapping = mapped
	runtime.AddCleanup(m, unmap, data)
	return m, nil
}

func (f *mapping) ends() (head, tail fileEnd) {
	return fileEnd(f.data), fileEnd(f.data[len(f.data)-len(tail):])
}

func (f *mapping) rewritten() bool {
	var head, tail fileEnd
	return faults(func() { head, tail = f.ends() }) || head != f.head || tail != f.tail
}

// faults calls read, and reports whether it met memory whose file is gone.
func faults(read func()) (faulted bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		cause := recover()
		if _, faulted = cause.(interface{ Addr() uintptr }); cause != nil && !faulted {
			panic(cause)
		}
	}()
	read()
	return false
}

// Every goroutine that reads a model's data does so under "defer m.release(m.hold())". That keeps the
// mapping alive, and turns a fault, or an answer from a file that has changed, into a panic that says so.
func (m *Model) hold() (panickedOnFault bool) {
	return m.mapping != nil && debug.SetPanicOnFault(true)
}

func (m *Model) release(panickedOnFault bool) {
	if m.mapping == nil {
		return
	}
	debug.SetPanicOnFault(panickedOnFault)
	if m.mapping.rewritten() {
		_ = recover() // Whatever went wrong, this is why.
		panic(&fs.PathError{Op: "read", Path: m.mapping.path, Err: errRewritten})
	}
	runtime.KeepAlive(m)
}
