package watch

import (
	"slices"

	"footfall/core/value"
)

// The facts that a page reports about where an event came from. Each is a flag of the gesture.
const (
	// trusted: the browser, or the app's own `trust`, vouches for the event or for the one that it was passed on from.
	trusted = "trusted"
	// byBrowser: the browser itself dispatched it.
	byBrowser = "byBrowser"
	// byDriver: the driver was sending events at the time.
	byDriver = "byDriver"
	// byCommand: it is an edit that the browser did not announce, as with execCommand.
	byCommand = "byCommand"
	// afterScriptedClick: it is the edit of a checkbox or radio button whose latest click was no person's.
	afterScriptedClick = "afterScriptedClick"
	// afterScriptedEdit: it is the edit of a field whose text a script or the driver was the last to change.
	afterScriptedEdit = "afterScriptedEdit"
	// afterTyping: it is the focus leaving a field that a person has typed in.
	afterTyping = "afterTyping"
)

// CreditRule says whether an event with all of some facts is a person's.
type CreditRule struct {
	Facts    []string `json:"facts"`
	ByPerson bool     `json:"byPerson"`
}

// CreditRules decides who made a gesture. The first row that fits is the answer, and with none it is no person's.
// The page has a generated copy, for where it cannot wait for Go.
var CreditRules = []CreditRule{
	{[]string{byDriver}, false},
	{[]string{byCommand}, false},
	// The typing was theirs, whatever then moved the focus.
	{[]string{afterTyping}, true},
	// The browser vouches for the events that follow from what a script did.
	{[]string{byBrowser, afterScriptedClick}, false},
	{[]string{byBrowser, afterScriptedEdit}, false},
	{[]string{trusted}, true},
}

func isByPerson(gesture value.Value) bool {
	isAbsent := func(fact string) bool { return !gesture.Get(fact).IsTrue() }
	for _, rule := range CreditRules {
		if !slices.ContainsFunc(rule.Facts, isAbsent) {
			return rule.ByPerson
		}
	}
	return false
}
