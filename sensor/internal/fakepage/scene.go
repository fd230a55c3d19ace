package fakepage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"footfall/sensor/protocol"
)

// history is what a document remembers in order to say how it has changed.
type history struct {
	marks     map[int]mark
	seen      map[*Node]look
	touched   map[*Node]int
	messages  []message
	content   string
	changedAt int
	// submitted is the form whose button was last pressed.
	submitted   *Node
	submittedAt int
	filled      string
}

// look is what has to differ for an element to count as inserted, rewritten or revealed.
type look struct {
	ref      int
	text     string
	rendered bool
}

type message struct {
	node *Node
	protocol.Message
}

type mark struct {
	href string
	// shown has the markup of each element that was showing, in order, and invalid the fields that were marked.
	shown   []shown
	invalid []*Node
}

type shown struct {
	node   *Node
	markup string
}

// NextTick gives a tick later than every change so far, as a signal gets.
func (d *DOM) NextTick() int {
	d.notice()
	d.tick++
	return d.tick
}

// Mark notes how the page stands, as it does at a person's gesture.
func (d *DOM) Mark() int {
	tick := d.NextTick()
	if d.marks == nil {
		d.marks = map[int]mark{}
	}
	d.marks[tick] = mark{d.Href, d.shown(), every(d.body.all(), "[invalid]")}
	return tick
}

// Load replaces the document with one that has no marks and nothing touched. It announces no change.
func (d *DOM) Load(href, markup string, document protocol.Document) {
	d.Href, d.Document, d.Departure, d.Focused, d.history = href, document, 0, "body", history{}
	d.body.children, d.body.Text = nil, ""
	d.Append("body", markup)
	d.notice()
}

// Submit notes that the form around an element was submitted. The driver's press of a button does so by itself.
func (d *DOM) Submit(id string) { d.submit(d.Get(id)) }

// Submission is what the signal of a load says of the form that was last submitted.
func (d *DOM) Submission() protocol.Submission {
	if d.submitted == nil {
		return protocol.Submission{}
	}
	return protocol.Submission{Tick: d.submittedAt, Form: d.submitted.fields("name")}
}

func (d *DOM) submit(n *Node) {
	if form := first(n.lineage(), "form"); form != nil {
		d.submittedAt = d.NextTick()
		d.submitted, d.filled = form, form.fields("value")
	}
}

// notice gives one tick to all that a test has changed since it last looked.
func (d *DOM) notice() {
	isNew, tick := d.seen == nil, d.tick+1
	if isNew {
		d.seen, d.touched, tick = map[*Node]look{}, map[*Node]int{}, 0
	}
	for _, n := range d.body.all() {
		now := look{n.ref, n.Text, n.rendered()}
		if d.seen[n] != now && now.rendered {
			d.touched[n], d.tick = tick, max(d.tick, tick)
		}
		d.seen[n] = now
	}
	content := markupOf(d.shown(), nil)
	if content != d.content {
		d.content, d.changedAt, d.tick = content, tick, max(d.tick, tick)
	}
	showing := d.showing(messageRoles)
	for i, m := range d.messages {
		d.messages[i].Gone = !slices.Contains(showing, m.node) || m.node.text() != m.Text
	}
	for _, n := range showing {
		if n.text() != "" {
			d.messages = slices.DeleteFunc(d.messages, func(m message) bool { return m.Text == n.text() })
			d.messages = append(d.messages, message{n, protocol.Message{Text: n.text(), Alert: n.Attr["role"] == "alert", Marks: n.Attr["class"], Tick: d.touchedAt(n)}})
		}
	}
}

const messageRoles = "[role=alert],[role=status]"

func (d *DOM) touchedAt(n *Node) (tick int) {
	for _, part := range n.all() {
		tick = max(tick, d.touched[part])
	}
	return tick
}

func (d *DOM) showing(css string) []*Node {
	return slices.DeleteFunc(every(d.body.all(), css), func(n *Node) bool { return !n.rendered() })
}

func (d *DOM) shown() (all []shown) {
	for _, n := range d.body.all() {
		if n.rendered() {
			all = append(all, shown{n, fmt.Sprintln(n.tag, n.Text, n.Attr["value"], n.Has("checked"), n.Has("expanded"), n.Has("disabled"))})
		}
	}
	return all
}

func markupOf(all []shown, except *Node) string {
	var markup strings.Builder
	for _, s := range all {
		if !slices.Contains(s.node.lineage(), except) {
			markup.WriteString(s.markup)
		}
	}
	return markup.String()
}

// fields joins one attribute of each of a form's fields.
func (n *Node) fields(attribute string) string {
	var all []string
	for _, field := range every(n.all(), "input,select,textarea") {
		all = append(all, field.Attr[attribute])
	}
	return strings.Join(all, " ")
}

func (d *DOM) scene(since int) protocol.Scene {
	then, known := d.marks[since]
	now := d.shown()
	cameUp := func(n *Node) bool {
		return !slices.ContainsFunc(then.shown, func(s shown) bool { return s.node == n })
	}
	differs := func(except *Node) bool {
		return !known || then.href != d.Href || markupOf(then.shown, except) != markupOf(now, except)
	}
	s := protocol.Scene{
		Changed: differs(nil), ChangedOutsideForm: differs(nil), Hidden: d.Hidden,
		Undo:   slices.ContainsFunc(d.showing("button"), func(n *Node) bool { return n.text() == "Undo" && cameUp(n) }),
		Busy:   slices.ContainsFunc(d.showing("[role=progressbar]"), cameUp),
		SignIn: slices.ContainsFunc(d.showing("[type=password]"), cameUp),

		Anonymous: d.offers("Sign in") && !d.offers("Sign out"),
	}
	if d.changedAt > since {
		s.ChangedAt = d.changedAt
	}
	for _, m := range d.messages {
		if !known || m.Tick > since {
			s.Messages = append(s.Messages, m.Message)
		}
	}
	for _, form := range d.showing("form") {
		s.Forms = append(s.Forms, form.fields("name"))
	}
	if d.submittedAt > since {
		s.Submitted, s.ChangedOutsideForm = true, differs(d.submitted)
		s.FormKept = slices.Contains(d.showing("form"), d.submitted) && d.submitted.fields("value") == d.filled
	}
	for _, field := range d.showing("input,select,textarea") {
		inForm := s.Submitted && slices.Contains(field.lineage(), d.submitted)
		blocked := inForm && s.FormKept && field.Has("required") && field.Attr["value"] == ""
		if blocked || field.Has("invalid") && (inForm || !slices.Contains(then.invalid, field)) {
			s.Invalid = append(s.Invalid, protocol.InvalidField{Ref: field.ref, Name: field.Attr["name"], Message: cmp.Or(field.Attr["invalid"], "Required")})
		}
	}
	return s
}

func (d *DOM) offers(caption string) bool {
	return slices.ContainsFunc(d.showing("button"), func(n *Node) bool { return n.text() == caption })
}
