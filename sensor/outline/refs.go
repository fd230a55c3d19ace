package outline

import "strconv"

// mostAbsent is how many refs are kept for controls that are not on the page now, and may come back.
const mostAbsent = 2000

// refs knows the controls of one document.
type refs struct {
	// prefix sets its refs apart from those of other documents and tabs.
	prefix string
	count  int
	// known has the newest first. present counts those at its start that are on the page.
	known   []knownRef
	present int
	// unticked has, by ref, the controls that have stood under "0 selected".
	unticked map[string]knownRef
}

type knownRef struct {
	ref      string
	element  int
	identity identity
	// unique says that no other control was the same when it was last seen.
	unique bool
}

func newRefs(seed digest) *refs {
	letters := []byte{'a' + byte(seed%26), 'a' + byte(seed/26%26)}
	return &refs{prefix: string(letters) + strconv.Itoa(100+int(seed/676%900)), unticked: map[string]knownRef{}}
}

// assign gives each control the ref that it has had, or that of the one which it plainly succeeds, or a new one.
// A ref whose element has come to mean something else is forgotten for good.
func (r *refs) assign(controls []*Control) {
	byElement, alike := make(map[int]*Control, len(controls)), make(map[digest]*Control, len(controls))
	for _, c := range controls {
		if c.Element != 0 {
			byElement[c.Element] = c
		}
		if _, met := alike[c.identity.successor]; met {
			alike[c.identity.successor] = nil
		} else {
			alike[c.identity.successor] = c
		}
	}
	var absent []knownRef
	reused := map[*Control]bool{}
	for _, k := range r.known {
		switch c := byElement[k.element]; {
		case c == nil:
			absent = append(absent, k)
		case c.Ref == "" && c.identity.continues(k.identity):
			c.Ref = k.ref
		default:
			reused[c] = true
		}
	}
	kept := absent[:0]
	for _, k := range absent {
		c := alike[k.identity.successor]
		switch {
		case c != nil && c.Ref == "" && k.unique && !reused[c]:
			c.Ref = k.ref
		case len(kept) < mostAbsent && !k.identity.passing && k.element != 0:
			kept = append(kept, k)
		}
	}
	r.known = r.known[:0]
	if len(r.unticked) > mostAbsent {
		clear(r.unticked)
	}
	for _, c := range controls {
		if c.Ref == "" {
			r.count++
			c.Ref = r.prefix + strconv.Itoa(r.count)
		}
		r.known = append(r.known, knownRef{c.Ref, c.Element, c.identity, alike[c.identity.successor] == c})
		if c.identity.selection != 0 && c.identity.selected == 0 {
			r.unticked[c.Ref] = r.known[len(r.known)-1]
		}
	}
	r.known, r.present = append(r.known, kept...), len(controls)
}

// elementOf gives 0 for a ref that is not on the page.
func (r *refs) elementOf(ref string) int {
	for _, k := range r.known[:r.present] {
		if k.ref == ref {
			return k.element
		}
	}
	return 0
}
