package graph

import "strings"

// The ids of actions that are made on the spot start with one of these. No declared id has a slash.
const (
	UsePrefix   = "use/"
	VisitPrefix = "go/"
)

// Back is the address that stands for the previous page, and BackID the id of the action that goes there.
const (
	Back   = "back"
	BackID = VisitPrefix + Back
)

// IsMade reports whether an id is that of an action made on the spot, for a control or an address that the map lacks.
func IsMade(id string) bool {
	return strings.HasPrefix(id, UsePrefix) || strings.HasPrefix(id, VisitPrefix)
}

// Pinned returns the locators that stand for a ref of the outline.
func (a *Action) Pinned() (pinned []*Locator) {
	for _, l := range a.Locators() {
		if l.Ref != "" {
			pinned = append(pinned, l)
		}
	}
	return pinned
}
