package ide

import (
	"slices"
	"sync"
)

// mostViewports allows for a document that is split or folded, whose parts an editor asks for one by one.
const mostViewports = 4

// A viewport is a range of lines, both ends included. Lines move less with edits than offsets do.
type viewport struct{ first, last int }

// viewports remembers which parts of each document an editor last asked about.
type viewports struct {
	// mutex is held until the demands that follow from the viewports have been made.
	mutex  sync.Mutex
	byPath map[string][]viewport
}

// use calls a function with a document's viewports, latest first, after adding any that is given.
func (v *viewports) use(path string, latest *viewport, demand func([]viewport)) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	all := v.byPath[path]
	if latest != nil {
		all = slices.DeleteFunc(all, func(old viewport) bool { return old.first < latest.last && latest.first < old.last || old == *latest })
		all = slices.Insert(all[:min(len(all), mostViewports-1)], 0, *latest)
		if v.byPath == nil {
			v.byPath = map[string][]viewport{}
		}
		v.byPath[path] = all
	}
	if len(all) > 0 {
		demand(all)
	}
}

func (v *viewports) forget(path string) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	delete(v.byPath, path)
}
