// Package protocol is the language in which Go and a DOM adapter talk: questions about elements, touches, and plain data in reply.
//
// The adapter may be a message away, so every answer may come late.
package protocol

import (
	"footfall/core/graph"
	"footfall/core/value"
)

// Reader answers questions about a page, all as of one moment.
type Reader interface {
	Read(queries []Query, answer func(Snapshot, error))
}

// ReadNow is for a caller that cannot wait. It reports whether the answer came at once.
func ReadNow(r Reader, queries []Query) (snapshot Snapshot, answered bool) {
	var early *Snapshot
	r.Read(queries, func(s Snapshot, err error) {
		if err == nil {
			early = &s
		}
	})
	if early == nil {
		return Snapshot{}, false
	}
	return *early, true
}

// Want is a set of facts about each element that is found. Its Ref and Row always come.
type Want uint32

// The facts, by the fields of Found that they fill.
const (
	Rendered Want = 1 << iota
	// State is Enabled and Checked.
	State
	Text
	Value
	Entry
	Secret
	// Unsent is Draft.
	Unsent
	// Identity is Element, with its name.
	Identity
	// Usability is Use, for those that are visible.
	Usability
	Form
	// Syntax looks nothing up, and says only whether the query is Faulty.
	Syntax
	// Fresh is Touched and Live.
	Fresh
	// Mark looks nothing up. The page notes how it stands, and gives the Result's Mark. Within one gesture that is done only once.
	Mark
	// Changes looks nothing up, and gives the Result's Scene since the query's Since.
	Changes
	// Scrolling gives the Result's Scroller: that of a Scope's rows if they are windowed, or that of the options Near a control,
	// of which Ref may be one. A scroller that is known already is given as Near.
	Scrolling
	// Transcript looks nothing up, and gives the Result's Transcript.
	Transcript
)

var wantNames = [...]string{"rendered", "state", "text", "value", "entry", "secret", "unsent", "identity", "use", "form", "syntax", "fresh", "mark", "changes", "scrolling", "transcript"}

// Every is the Limit of a query that wants all that it finds, within reason.
const Every = 10_000

// Query looks elements up. With nothing to Find, no Ref and no Focused, it gives the last step of its Scope.
type Query struct {
	Find    *graph.Locator
	Scope   Scope
	Ref     int
	Focused bool
	// Under limits it to what an element contains, or says that it controls.
	Under int
	// Near limits it to where the options of a control could be.
	Near int
	// OutsideRowsOf leaves out whatever is in a row of a node.
	OutsideRowsOf *graph.Node

	Want Want
	// Limit is the most elements to describe. All are counted.
	Limit int
	// Since is a mark. It goes with Changes. For the rows of a long list it is the Mark of an earlier Result, whose Found is left out if it stands.
	Since int
	// Plan goes with Usability.
	Plan *Plan
	// Set and Unset go with Form: the fields that the input sets, and those to include even if they are outside the form.
	Set, Unset []*graph.Locator
	// Visit looks nothing up. It gives Addresses for an address or "back", unless that leaves the origin, and counts the links that have its path.
	// Ref is then the link that it came from, if any. Links gives Addresses for where the matches lead.
	Visit string
	Links bool
	// AsField gives, in each match's place, the element that a person would use to set it, with its Field.
	AsField bool
	// Part then gives that box of it, counted from 1. Day gives what to click next in its calendar.
	Part int
	Day  string
}

// Encode writes the query.
func (q Query) Encode(w value.Writer) {
	w.Object()
	putLocator(w, "find", q.Find)
	value.WriteAll(w.Key("scope"), q.Scope)
	putRef(w, "ref", q.Ref)
	putRef(w, "under", q.Under)
	putRef(w, "near", q.Near)
	putRef(w, "since", q.Since)
	value.PutFlag(w, "focused", q.Focused)
	value.PutText(w, "visit", q.Visit)
	value.PutFlag(w, "links", q.Links)
	if q.AsField {
		value.PutFlag(w, "asField", true)
		putRef(w, "part", q.Part)
		w.Key("day").String(q.Day)
	}
	if q.OutsideRowsOf != nil {
		encodeRows(w.Key("outsideRows"), q.OutsideRowsOf)
	}
	w.Key("limit").Int(q.Limit)
	w.Key("want").Object()
	for bit, name := range wantNames {
		value.PutFlag(w, name, q.Want>>bit&1 != 0)
	}
	w.End()
	if q.Plan != nil {
		q.Plan.Encode(w.Key("plan"))
	}
	if q.Want&Form != 0 {
		encodeLocators(w.Key("set"), q.Set)
		encodeLocators(w.Key("unset"), q.Unset)
	}
	w.End()
}

func putRef(w value.Writer, key string, ref int) {
	if ref != 0 {
		w.Key(key).Int(ref)
	}
}

func encodeLocators(w value.Writer, locators []*graph.Locator) {
	w.Array()
	for _, l := range locators {
		encodeLocator(w, l)
	}
	w.End()
}
