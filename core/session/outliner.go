package session

import (
	"footfall/core/graph"
	"footfall/core/policy/explore"
	"footfall/core/value"
)

// Outliner reads the live page as a person meets it, and knows the controls in it by ref. The page may be a message away, so
// every answer may come late. Each call reads the page anew. A ref is two small letters and some digits, such as "kq48212".
type Outliner interface {
	// Read gives a part of the outline.
	Read(q OutlineQuery, answer func(OutlinePart, *OutlineRefusal))
	// Changes gives the lines that differ from those of the last Read or Changes. For a new document or view it gives the first part.
	Changes(room OutlineRoom, answer func(OutlinePart, *OutlineRefusal))
	// Resolve finds controls, all as of one moment, or refuses at the first that it cannot.
	Resolve(targets []Target, answer func([]Resolved, *OutlineRefusal))
	// Elements gives the element that each ref means now, or 0. It is the check just before a control is used.
	Elements(refs []string, answer func([]int))
	// AfterTicking is for a ref that was under "0 selected". It gives its element if, as of the last read, all that has changed
	// is that this says count. Otherwise it gives 0.
	AfterTicking(ref string, count int) int
	// Likeliest gives the few controls that a locator which matches nothing may have meant, the best first.
	Likeliest(missing Missing, answer func([]Candidate))
}

// Missing is what is known of a control that an action's locator no longer finds.
type Missing struct {
	Locator *graph.Locator
	// Purpose is the map's words for it, and Instance the key of its row or record, or "".
	Purpose, Instance string
	// Inside has the elements that it must be in, unless it is nil. With InPopup, a menu or a dialog will do too.
	Inside []int
	// Beside has the action's other controls.
	Beside                       []int
	InPopup, HoldsValue, Submits bool
}

// Candidate is a control that may be the missing one. Words is its role and name, masked.
type Candidate struct {
	Ref, Words string
	Element    int
	// Locators may find it, as a map would write them.
	Locators []value.Value
}

// OutlineRoom says how much of an outline an answer can take.
type OutlineRoom struct {
	Most int
	Cost func(line string) int
	// Known is the Landmarks of the last part that this agent got. Changes gives each of them one line.
	Known []string
}

// OutlineQuery picks lines. Its zero fields pick them all.
type OutlineQuery struct {
	Find, Ref string
	From      int
	Room      OutlineRoom
}

// OutlinePart is some lines of an outline. They are masked.
type OutlinePart struct {
	Text string
	// Next is the From of what follows, or 0.
	Next int
	// Whole says that Changes gave the outline from its start.
	Whole bool
	// Landmarks stands for the banner, navigation and the like that the agent now knows, in any document.
	Landmarks []string
}

// Target is a ref, or else a control's name with perhaps its role, and words of the row, dialog or section that holds it.
type Target struct {
	Ref, Role, Name, In string
	// Field keeps to controls that hold a value. Name may then also be a ref, or a field's name attribute.
	Field bool
}

// Resolved is a control as the page has it now. Its words are masked, and its addresses are not.
type Resolved struct {
	explore.Control
	// Element is the page's own number for it, which queries and touches take.
	Element int
	// Editable says that it takes text though it is no input.
	Editable bool
	// HasNamesake says that another control has the same role and name.
	HasNamesake bool
	// Sender is the control that stands for its form when Enter is pressed: the first submit button, or else the first field.
	Sender *explore.Control
}

// The reasons of an OutlineRefusal.
const (
	StaleRef         = "STALE_REF"
	ControlNotFound  = "CONTROL_NOT_FOUND"
	ControlAmbiguous = "CONTROL_AMBIGUOUS"
	PageUnreadable   = "PAGE_UNREADABLE"
)

// OutlineRefusal says why an Outliner has no answer.
type OutlineRefusal struct {
	// Why is a sentence of our own, which quotes nothing.
	Reason, Why string
	// Target is the index of the one that was refused.
	Target int
	// Candidates has the lines of the likeliest controls, or is "".
	Candidates string
}

// SetOutliner gives the session the reader of its live page, or with nil takes it away.
func (s *Session) SetOutliner(outliner Outliner) { s.outliner = outliner }

// Outliner is nil unless the session has a live page.
func (s *Session) Outliner() Outliner { return s.outliner }
