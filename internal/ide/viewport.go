package ide

import (
	"slices"
	"sync"

	"github.com/widl-lang/widl/analysis"
)

// mostViewports allows for a document that is split or folded, whose parts an editor asks for one by one.
const mostViewports = 4

// A viewport is a range of lines, both ends included. Lines move less with edits than offsets do.
type viewport struct{ first, last int }

// viewports remembers which parts of each document an editor last asked about.
type viewports struct {
	// mutex is held until the demands that follow from the viewports have been made.
	mutex  sync.Mutex
	byPath map[string]*documentViews
}

// An documentViews is a document's viewports, latest first, with the plan last made for the latest.
type documentViews struct {
	all   []viewport
	basis planBasis
	plan  previewPlan
}

// A planBasis is all that a plan depends on.
type planBasis struct {
	clock    uint64
	file     *analysis.File
	settings *Settings
	loading  bool
	view     viewport
}

// use calls a function with a document's views, if it has any after adding any viewport that is given.
func (v *viewports) use(path string, latest *viewport, demand func(*documentViews)) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	o := v.byPath[path]
	if latest != nil {
		if o == nil {
			o = &documentViews{}
			v.byPath[path] = o
		}
		o.all = slices.DeleteFunc(o.all, func(old viewport) bool { return old.first < latest.last && latest.first < old.last || old == *latest })
		o.all = slices.Insert(o.all[:min(len(o.all), mostViewports-1)], 0, *latest)
	}
	if o != nil {
		demand(o)
	}
}

func (v *viewports) forget(path string) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	delete(v.byPath, path)
}
