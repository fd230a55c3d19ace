package surface

import (
	"footfall/core/base/text"
	"footfall/core/graph"
)

// A node that stays mounted while another page is current suggests that the app forgot a sync or a release.

func (s *Surface) startDormancy(node *graph.Node) {
	if node.Page != s.env.World.Node && !s.dormantSince.Has(node) {
		s.dormantSince.Set(node, s.env.Now())
	}
}

// PageReported restarts the dormancy clocks after the app has reported a new page.
func (s *Surface) PageReported() {
	for node := range s.dormantSince.All() {
		if node.Page == s.env.World.Node {
			s.dormantSince.Delete(node)
		}
	}
	for path := range s.Presence.mounts.All() {
		s.startDormancy(s.env.Graph.Nodes.Get(path))
	}
}

// CheckDormancy warns of each node that has been dormant too long, once, and calls drifted with what is wrong.
func (s *Surface) CheckDormancy(drifted func(problem string)) {
	for node, since := range s.dormantSince.All() {
		page := s.env.World.Node
		if !s.Presence.IsPresent(node.Path) || node.Page == page {
			s.dormantSince.Delete(node)
		} else if s.env.Now()-since >= s.env.GraceMs && s.env.Warn.First("dormant", node.Path) {
			problem := text.Quote(node.Path) + " is still mounted while the current page is " + text.Quote(page) + "."
			s.env.Warn.Warn(problem + " Release its mount when it leaves the screen, or sync the page that is showing.")
			drifted(problem)
		}
	}
}
