package teach

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/tools/mapedit"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// example is one showing of an action: its last gesture, and those that led up to it.
type example struct {
	*gesture
	// opener revealed the control, or is nil.
	opener  *gesture
	lessons []int
	list    *list
	// lostRow says that the control is in a row which cannot be named.
	lostRow  bool
	personal personal
	inputs   []field
}

// examplesOf joins the gestures that make one action.
func examplesOf(gestures []*gesture) (examples []*example) {
	for _, g := range gestures {
		if g.onlyFocuses() {
			continue
		}
		e := &example{gesture: g, lessons: []int{g.lesson}}
		var rest []*example
		for _, earlier := range examples {
			if e.includes(earlier.gesture) {
				e.lessons = append(e.lessons, earlier.lessons...)
			} else {
				rest = append(rest, earlier)
			}
		}
		e.list, e.lostRow = listOf(g)
		if len(rest) > 0 && e.follows(rest[len(rest)-1]) {
			rest = rest[:len(rest)-1]
		}
		slices.Sort(e.lessons)
		rest = append(rest, e)
		examples = rest
	}
	return examples
}

func (g *gesture) onlyFocuses() bool {
	return (g.kind == "click" || g.kind == "dblclick") && g.control.isField() && !g.control.toggles
}

// includes reports whether an earlier gesture only filled in a field of this one, or began it.
func (e *example) includes(g *gesture) bool {
	if g.before.document != e.before.document || g.kind == "point" || e.kind == "point" {
		return false
	}
	if g.control.number == e.control.number {
		return e.kind == "dblclick" && g.kind == "click" && g.writes() == nil || g.kind == "edit" && (e.kind == "enter" || e.kind == "pick")
	}
	isSent := slices.ContainsFunc(e.fields, func(f element) bool { return f.number == g.control.number })
	return isSent && g.control.isField() && (e.submits || g.requests == nil)
}

// follows takes in the example before this one, if that opened its popup.
func (e *example) follows(earlier *example) bool {
	g := earlier.gesture
	switch {
	case g.before.document != e.before.document || e.kind != "click":
		return false
	case !e.inPopup || !g.opensPopup() || g.control.isField() || earlier.opener != nil || g.last().page != g.before.page:
		return false
	case e.fields != nil && earlier.list != nil:
		return false // The dialog's form is an action of its own.
	}
	e.opener, e.list, e.lostRow = g, earlier.list, earlier.lostRow
	e.lessons = append(e.lessons, earlier.lessons...)
	return true
}

// entered lists what was typed or picked.
func (g *gesture) entered() (texts []string) {
	for _, f := range append(slices.Clip(g.fields), g.control) {
		if f.edited && !f.toggles {
			texts = include(texts, f.value)
		}
	}
	return texts
}

// actuation returns what a map calls the gesture, with a verb for it.
func (g *gesture) actuation() (actuation, verb string) {
	switch c := &g.control; {
	case g.kind == "pick" || c.tag == "select":
		return "select", "Choose in"
	case c.inputType == "file":
		return "upload", "Give a file to"
	case c.isRadio():
		return "type", "Choose among"
	case c.toggles:
		return "check", "Switch on or off"
	case g.kind == "edit" || g.kind == "enter":
		return "type", "Type into"
	case g.kind == "dblclick":
		return g.kind, "Double-click"
	case g.kind == "rightclick":
		return g.kind, "Right-click"
	case g.fields != nil:
		return "click", "Fill in the form and press"
	}
	return "click", "Click"
}

func (g *gesture) hadEffect() bool {
	differs := func(v *view) bool {
		return v.digest != g.before.digest || v.page != g.before.page || len(v.popups) != len(g.before.popups)
	}
	return g.requests != nil || g.dialogs != nil || slices.ContainsFunc(g.after, differs)
}

// objection says why the gesture is no action, or is "".
func (e *example) objection() string {
	switch c := &e.control; {
	case e.dragged && (c.role == "" || e.writes() != nil && c.path == ""):
		return "A drag cannot be taught. Declare it in the map."
	case c.path != "" && c.path[0] != '/':
		return "It leads to another site."
	case e.lostRow:
		return "Its row has no text or id that tells it from the other rows."
	case c.isField() && e.kind != "enter" && e.inForm && e.requests == nil && e.list == nil:
		return "It is part of a form. Press the form's button to teach the whole of it."
	case c.role == "" && !c.isField() && !e.hadEffect():
		return "It is not a control, and nothing came of it."
	case slices.ContainsFunc(e.dialogs, func(s protocol.Signal) bool { return s.Declined }):
		return "Its question was answered with no."
	}
	return ""
}

const cannotBeFound = "Nothing lasting tells it from the rest of the page. A label or a data-testid would."

// draft gives the action, or says why there is none.
func (e *example) draft(s *site) (d *Draft, why string) {
	if why := e.objection(); why != "" {
		return nil, why
	}
	actuation, verb := e.actuation()
	locator, opener := e.locators()
	title, name := e.titles()
	if actuation != "click" && actuation != "dblclick" && actuation != "rightclick" {
		own := e.personal.fieldOf(&e.control, e.level())
		e.inputs, locator = []field{own}, own.locator
	} else if e.opensUnlisted() {
		e.inputs = []field{{element: &element{}, label: "The words of the link"}}
		locator = value.Sparse(value.TextField("role", "link"), value.TextField("name", "$payload"))
	} else if fields, lost := e.personal.formOf(e.fields, e.level()); lost == nil {
		e.inputs = fields
	} else {
		return nil, "Nothing lasting tells its field " + text.Quote(lost[0]) + " from the others. A label would."
	}
	if !locator.Given() || e.opener != nil && !opener.Get("locator").Given() {
		return nil, cannotBeFound
	}
	d = &Draft{name: name, page: e.before.page, list: e.list, byAgent: e.byAgent, lessons: e.lessons, fields: e.inputs, failed: e.failed()}
	d.binding = value.Sparse(value.TextField("kind", "element"), value.F("locator", locator), value.TextField("actuation", actuation), value.F("opener", opener),
		value.F("fields", locatorsOf(e.inputs)))
	d.gesture, d.title = verb+" "+title, title
	if e.kind == "enter" {
		d.binding, d.gesture = mapedit.With(d.binding, []string{"submitKey"}, value.String("Enter")), d.gesture+" and press Enter"
	}
	if e.list != nil {
		d.gesture += " in a row"
	}
	e.addDialog(d)
	d.request, d.risky, d.sends = e.request(s), e.isRisky(), e.writes() != nil || e.submits
	d.check.rank = len(checks)
	if !d.failed {
		d.check = e.check()
		if to := e.last().page; to != d.page {
			d.goesTo, d.cameBack = to, e.writes() != nil && e.last().hasControl(e.control.name) && !e.message().declared.Given()
		}
	}
	if e.inFrame && e.writes() == nil && e.opener == nil {
		d.on = s.pagesWith(e.control.name, d.page)
	}
	return d, ""
}

func (e *example) level() int {
	if e.list == nil || e.opener != nil {
		return wholePage
	}
	return e.list.row.level
}

// opensUnlisted recognises a link to a record that is in no list, as in running text.
func (e *example) opensUnlisted() bool {
	c := &e.control
	isNamedThere := slices.ContainsFunc(e.last().headings, func(h string) bool { return strings.Contains(strings.ToLower(h), strings.ToLower(c.name)) })
	isInQuery := slices.ContainsFunc(readAddress(c.path).query, func(q pair) bool { return sameWords(q.value, c.name) })
	return e.list == nil && !e.inFrame && c.role == "link" && c.name != "" && (isNamedThere || isInQuery) && e.opensRecord(nil, c.name) && !soundsRisky(c.name)
}

func (e *example) locators() (locator, opener value.Value) {
	locate := func(g *gesture) value.Value {
		if e.list != nil {
			return e.list.locate(&g.control, e.personal)
		}
		return g.apartFromNamesakes(e.personal.locate(&g.control, wholePage))
	}
	if e.opener == nil {
		return locate(e.gesture), value.Undefined
	}
	actuation, _ := e.opener.actuation()
	return e.personal.locate(&e.control, wholePage), value.Sparse(value.F("locator", locate(e.opener)), value.TextField("actuation", actuation))
}

// titles gives the control in words, and the action's name.
func (e *example) titles() (title, name string) {
	c := &e.control
	own := e.personal.title(c)
	switch {
	case e.opener != nil:
		first := e.personal.title(&e.opener.control)
		title = text.Quote(own) + " after " + text.Quote(first)
		if e.inDialog {
			own = first
		}
		return title, identifier(own, "use")
	case e.opensUnlisted():
		return "the link with these words", "open"
	case e.list != nil && c.toggles && (c.name == "" || e.personal.isIn(c.name)):
		return "the checkbox", "select"
	case e.list != nil && !c.isField() && (e.list.key.isControl || c.role == "" && c.text != "" || c.role == "row"):
		return "the record", "open"
	}
	return text.Quote(own), identifier(own, "use")
}

// addDialog has the driver accept what the person did. A prompt takes the payload.
func (e *example) addDialog(d *Draft) {
	if e.dialogs == nil {
		return
	}
	d.binding = mapedit.With(d.binding, []string{"dialog"}, value.String("accept"))
	if e.dialogs[0].Dialog == "prompt" && d.fields == nil {
		d.fields = []field{{element: &element{}, label: "The answer to the page's question"}}
	}
}

func (e *example) isRisky() bool {
	words := e.wordsOn(&e.control)
	if e.opener != nil {
		words += " " + e.wordsOn(&e.opener.control)
	}
	for _, r := range e.writes() {
		words += " " + r.Method + " " + r.Path[strings.LastIndex(r.Path, "/")+1:] + " " + r.Operation
	}
	// A page that asks first knows best. A link that only leads to a form has done nothing yet.
	asks := slices.ContainsFunc(e.dialogs, func(s protocol.Signal) bool { return s.Dialog == "confirm" })
	onlyOpens := e.opensPopup() || e.writes() == nil && e.control.isField()
	return asks || soundsRisky(words) && !onlyOpens
}

// wordsOn gives a control's title, and what its name says beside the record's text, as the "Delete" of "Delete Emma".
func (e *example) wordsOn(c *element) string {
	if e.writes() == nil && c.role != "button" {
		return e.personal.title(c)
	}
	return e.personal.title(c) + " " + e.personal.strip(c.name)
}

// request names the action's write, if it has just one kind, whose address says what it is.
func (e *example) request(s *site) (declared value.Value) {
	// A search box may post for suggestions, and its form's load cuts that off.
	if i := slices.IndexFunc(e.requests, (*request).isOwnSubmit); i >= 0 && e.requests[i].Method == "GET" && e.requests[i].Host == "" {
		return value.Sparse(value.TextField("method", "GET"), value.TextField("path", s.routeOf(readAddress(e.requests[i].Path), e.personal...)))
	}
	for i, r := range e.writes() {
		if i > 0 && r.Kind == protocol.Loading {
			continue // The app has had its answer, and only moves on.
		}
		path := s.routeOf(readAddress(r.Path), slices.Concat(e.personal, e.before.headings)...)
		own := value.Sparse(value.TextField("method", r.Method), value.TextField("path", path))
		isPlain := r.Host == "" && r.GraphQL == "" && slices.Contains([]string{"POST", "PUT", "PATCH", "DELETE"}, r.Method)
		if !isPlain || declared.Given() && !value.Equal(declared, own) {
			return value.Undefined
		}
		declared = own
	}
	return declared
}

// notePersonal gathers the texts of the record that is being shown.
func (e *example) notePersonal(s *site, entered []string) {
	e.personal = slices.Concat(entered, s.recordsIn(e.before.address))
	if e.list != nil {
		e.personal = slices.Concat(e.personal, e.list.row.texts(), []string{e.list.key.text})
	}
	isRecordPage := e.before.page.parameter() != ""
	if heading := cmp.Or(e.before.headings...); isRecordPage && strings.Contains(e.control.name, " "+heading) {
		e.personal = include(e.personal, heading)
	}
}
