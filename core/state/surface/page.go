package surface

import (
	"footfall/core/base/ordered"
	"footfall/core/graph"
	"footfall/core/value"
)

// onPage is what a live page has told the surface.
type onPage struct {
	// drives reports whether the driver can perform an action. It is nil if there is no driver.
	drives func(*graph.Action) bool
	rows   map[*graph.Node]*ordered.Map[string, struct{}]
	// windowed holds the nodes whose lists draw only the rows that are scrolled to.
	windowed map[*graph.Node]bool
	// record is the instance that the address names, while the cursor is on recordPage.
	record     *string
	recordPage string
}

// byDriver stands for the handler of an action that the driver performs. It is never called.
var byDriver = value.Func(nil)

// IsDriver reports whether what Handler returned is the driver.
func IsDriver(handler value.Value) bool { return handler.Handle() == byDriver.Handle() }

// SetDriver says which actions can be performed with no handler. Nil means none.
func (s *Surface) SetDriver(drives func(*graph.Action) bool) {
	s.page.drives = drives
	s.structure.set(pagePart, "driver", presentIf(drives != nil))
	s.env.Touched()
}

func (s *Surface) driven(action *graph.Action) bool {
	return s.page.drives != nil && s.page.drives(action)
}

// SetRows gives the keys of a repeating node's rendered rows.
func (s *Surface) SetRows(node *graph.Node, keys []string) {
	delete(s.page.rows, node)
	s.AddRows(node, keys...)
}

// SetWindowed says whether a node's list draws only the rows that are scrolled to.
func (s *Surface) SetWindowed(node *graph.Node, windowed bool) {
	if s.page.windowed == nil {
		s.page.windowed = map[*graph.Node]bool{}
	}
	s.page.windowed[node] = windowed
}

// Windowed returns what SetWindowed last said.
func (s *Surface) Windowed(node *graph.Node) bool { return s.page.windowed[node] }

// AddRows is SetRows for rows that are known to be there, whatever else is.
func (s *Surface) AddRows(node *graph.Node, keys ...string) {
	if s.page.rows == nil {
		s.page.rows = map[*graph.Node]*ordered.Map[string, struct{}]{}
	}
	if s.page.rows[node] == nil {
		s.page.rows[node] = &ordered.Map[string, struct{}]{}
	}
	for _, key := range keys {
		s.page.rows[node].Set(key, struct{}{})
	}
}

// SetRecord says which record a page is showing, or with nil that this is not known.
func (s *Surface) SetRecord(page string, instance *string) {
	setting := ""
	if instance != nil {
		instance = new(cleanKey(*instance))
		setting = Key(page, instance)
	}
	before := s.structure.revision
	s.page.record, s.page.recordPage = instance, page
	s.structure.set(pagePart, "record", setting)
	if s.structure.revision != before {
		s.env.Touched()
	}
}

// RecordOf returns the instance that the address gives an action, or nil. A card has its own, and a root action none.
func (s *Surface) RecordOf(action *graph.Action) *string {
	if s.page.record == nil || s.page.recordPage != s.env.World.Node || action.IsRoot() {
		return nil
	}
	node := action.NodeOn(s.page.recordPage)
	for at := node; at != nil; at = at.Parent {
		if at.Repeats {
			return nil
		}
	}
	if node == nil {
		return nil
	}
	return s.page.record
}

// Revision moves with each change to what is mounted, bound or visible, before that is announced.
func (s *Surface) Revision() int { return s.structure.revision }
