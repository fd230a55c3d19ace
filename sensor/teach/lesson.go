// Package teach learns a map from the use of a site, a person's or an agent's, and edits maps.
//
// It is a pure function of lessons, which are plain data in the order in which things happened:
//
//	view     how the page stands: its address, controls, messages, and where entries show
//	gesture  what was done, with every simple way of finding its control, its row and its fields again
//	point    a text that the person wants agents to read
//	leaving  the page has asked for another document
//	break    what follows is not the last gesture's doing
//
// The signals of sensor/protocol for requests, loads and native dialogs are lessons too.
package teach

import (
	"slices"

	"footfall/core/value"
	"footfall/sensor/protocol"
)

// handle is a simple selector, or with by "label" a role and a name. by is what it rests on, and word the value of that.
type handle struct {
	by, word, css string
	// count is its matches in the page. alone is how many holders up it has no rival, or -1 if it has none at all.
	count, alone int
}

type element struct {
	tag, role, name, text string
	hoverName             bool
	handles               []handle
	// holders has the handles of each ancestor, from the inside out.
	holders [][]handle

	// These are for a control. number is the same for one element of one document, and path is where a link leads.
	number                                                            int
	inputType, value, path                                            string
	takesText, toggles, multiple, required, secret, edited, inHeading bool
	options                                                           []string
	// sought is the entry that it shows.
	sought string
}

// row is what may be one of a list.
type row struct {
	element
	// level counts the holders up from the control. size counts its like, and twins the others that have such a control.
	level, size, twins int
	// marked says that the markup calls it a row or an item.
	marked bool
	// shared has the selectors that all its like match.
	shared []string
	parts  []part
}

// part is what could be a row's key. missing and repeated count the rows that it would fail.
type part struct {
	handle
	text              string
	isControl         bool
	missing, repeated int
}

type view struct {
	// document tells one load from the next, and digest one state of its text from another.
	document, digest                   float64
	address                            address
	roots                              []handle
	headings, crumbs                   []string
	controls, popups, messages, echoes []element
	main, table                        element
	// entry is what the field that is being edited holds.
	entry   string
	rowGone bool
	page    *page
}

type request struct {
	protocol.Signal
	status int
}

type gesture struct {
	// kind is "click", "dblclick", "rightclick", "enter", "edit", "pick" or "point".
	kind string
	// use is the id of the agent's use that made it, or "".
	use     string
	lesson  int
	control element
	rows    []row
	fields  []element

	byAgent, dragged, submits, inForm, inDialog, inPopup, inFrame bool

	before   *view
	after    []*view
	requests []*request
	dialogs  []protocol.Signal
	// leaves says that it asked for another document.
	leaves bool
}

// last is the page as the gesture left it.
func (g *gesture) last() *view {
	if len(g.after) == 0 {
		return g.before
	}
	return g.after[len(g.after)-1]
}

// ownWithinMs is how long after a gesture a request can still be its own.
const ownWithinMs = 2500

// reader gives each gesture what came of it.
type reader struct {
	gestures []*gesture
	views    []*view
	// open is the gesture whose outcome is being read, or nil.
	open *gesture
	sent map[int]*request
}

func readLessons(lessons value.Value) *reader {
	r := &reader{sent: map[int]*request{}}
	for i, lesson := range lessons.Items() {
		switch lesson.Get("kind").Str() {
		case "view":
			r.see(readView(lesson))
		case "gesture", "point":
			r.begin(readGesture(i, lesson))
		case "break":
			r.open = nil
		case "leaving":
			if r.open != nil {
				r.open.leaves = true
			}
		default:
			r.hear(protocol.ReadSignal(lesson))
		}
	}
	return r
}

func (r *reader) begin(g *gesture) {
	if len(r.views) > 0 {
		g.before = r.views[len(r.views)-1]
		r.gestures, r.open = append(r.gestures, g), g
	}
}

func (r *reader) see(v *view) {
	r.views = append(r.views, v)
	g := r.open
	if g == nil {
		return
	}
	if v.document != g.last().document {
		if !g.leaves {
			r.open = nil
			return
		}
		g.leaves = false
	}
	g.after = append(g.after, v)
	if g.kind == "edit" && v.entry != "" {
		g.control.value = v.entry
	}
}

func (r *reader) hear(s protocol.Signal) {
	g := r.open
	switch {
	case s.Kind == protocol.Answered && r.sent[s.ID] != nil:
		r.sent[s.ID].status = s.Status
	case s.Kind == protocol.Sent && isWrite(s) && r.undoable() != nil:
		r.send(r.undoable(), s)
	case g == nil:
	case s.Kind == protocol.Sent && s.IdleMs < ownWithinMs && g.last().document == g.before.document && s.IdleMs < s.AgeMs:
		r.send(g, s)
	case s.Kind == protocol.Loading && (s.InGesture || s.Submit):
		g.leaves = true
		r.send(g, s)
	case s.Kind == protocol.DialogOpened || s.Kind == protocol.DialogClosed:
		g.dialogs = append(g.dialogs, s)
	}
}

func (r *reader) send(g *gesture, s protocol.Signal) {
	r.sent[s.ID] = &request{Signal: s}
	g.requests = append(g.requests, r.sent[s.ID])
}

// undoable finds a recent gesture that the app offered to undo. Its write is put off, perhaps until the next gesture.
func (r *reader) undoable() *gesture {
	for _, g := range r.gestures[max(0, len(r.gestures)-2):] {
		offered := !g.before.offersUndo() && slices.ContainsFunc(g.after, (*view).offersUndo)
		if offered && (g.writes() == nil || g == r.open) && (g == r.open || g.last().offersUndo()) {
			return g
		}
	}
	return nil
}

func (v *view) offersUndo() bool {
	return slices.ContainsFunc(v.controls, func(c element) bool { return mentionsAny(c.name, "undo") })
}

// isWrite leaves out a request that a map could not name, or whose answer the app cannot read.
func isWrite(s protocol.Signal) bool {
	return s.MayWrite() && s.Method != "" && s.Via != protocol.Blind
}

func (r *request) isOwnSubmit() bool { return r.Kind == protocol.Loading && r.InGesture && r.Submit }

// writes leaves out what the page sent beside a load that the gesture itself asked for.
func (g *gesture) writes() []*request {
	if i := slices.IndexFunc(g.requests, (*request).isOwnSubmit); i >= 0 {
		return keep(g.requests[i:i+1], func(r *request) bool { return isWrite(r.Signal) })
	}
	return keep(g.requests, func(r *request) bool { return isWrite(r.Signal) })
}
