package lint

import (
	"slices"
	"strconv"

	"footfall/core/base/text"
	"footfall/core/graph"
)

const fewestWaypoints = 3

func (l *linter) actionsByPage() map[string][]*graph.Action {
	byPage := map[string][]*graph.Action{}
	for _, action := range l.graph.Actions.All() {
		for _, page := range action.On {
			byPage[page] = append(byPage[page], action)
		}
	}
	return byPage
}

func (l *linter) pages() {
	reached, byPage := keySet{l.start: true}, l.actionsByPage()
	for _, action := range l.graph.Actions.All() {
		reached[action.GoTo] = true
	}
	for _, page := range l.graph.Pages.Keys() {
		if !reached[page] {
			l.report(Finding{
				Code: "unreachable-page", Severity: Warning, Page: page, Message: "No action goes to the page " + text.Quote(page) + ".",
				Remedy: `Give the action that leads there a "goTo", or link pages with crossLinks. Remove the page if the app has lost it.`,
			})
		}
		if leaves := func(a *graph.Action) bool { return a.GoTo != "" && a.GoTo != page }; l.graph.Pages.Len() > 1 && !slices.ContainsFunc(byPage[page], leaves) {
			l.report(Finding{
				Code: "dead-end-page", Severity: Info, Page: page, Message: "No action leads away from the page " + text.Quote(page) + ".",
				Remedy: "That is fine for a last page. Otherwise declare the way back.",
			})
		}
	}
}

func (l *linter) waypoints() {
	byPage := l.actionsByPage()
	waypoints := slices.DeleteFunc(l.graph.Pages.Keys(), func(page string) bool {
		return byPage[page] == nil || slices.ContainsFunc(byPage[page], func(a *graph.Action) bool { return a.GoTo == "" })
	})
	if len(waypoints) >= fewestWaypoints && 2*len(waypoints) >= l.graph.Pages.Len() {
		l.report(Finding{
			Code: "waypoint-page", Severity: Info,
			Message: strconv.Itoa(len(waypoints)) + " of " + strconv.Itoa(l.graph.Pages.Len()) + " pages offer nothing but ways to other pages: " + text.List(waypoints) + ".",
			Remedy:  "Declare what can be done on them. If they are really parts of one page, make them its tabs or areas.",
		})
	}
}

// barrenTabs reports the tabs that no fire could ever show to be open.
func (l *linter) barrenTabs() {
	evidenced, byPage := map[*graph.Node]bool{}, l.actionsByPage()
	for _, action := range l.graph.Actions.All() {
		for _, node := range action.Nodes {
			for ; node != nil; node = node.Parent {
				evidenced[node] = true
			}
		}
		evidenced[l.graph.Nodes.Get(action.Control.Tab)] = true
	}
	for _, parent := range l.graph.Nodes.All() {
		var barren []string
		for _, child := range parent.Children {
			if child.Kind == graph.KindTab && !evidenced[child] && child.Element == nil && byPage[child.Page] != nil {
				barren = append(barren, child.Path)
			}
		}
		if barren != nil {
			l.report(Finding{
				Code: "unevidenceable-tab", Severity: Info, Page: parent.Page,
				Message: "No action is in, or opens, " + text.List(barren) + ", so no fire can show that a person is there.",
				Remedy:  "Call observeFocus or show when such a tab opens, or declare an action for it.",
			})
		}
	}
}
