package drive

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/graph"
	"footfall/core/input/upload"
	"footfall/core/policy/explore"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

const (
	scrollGesture = "scroll"
	visitKind     = "visit"
	mostFields    = 100
)

var scrollWays = []string{"down", "up", "top", "bottom"}

// planning turns one request into a plan. Each step calls the next, or answers.
type planning struct {
	*Driver
	session.UseRequest
	answer func(*session.UsePlan, *session.UseRefusal)

	// own is the control that gets the gesture, and to is where a drag ends. Either may be nil.
	own, to *session.Resolved
	fields  []plannedField
	// key is what a press presses, or "" for Enter.
	key string
	// here is the page's address. address is where a visit or a link leads, or nil.
	here    protocol.Address
	address *protocol.Address
	// known says that the page or the map has that address's path.
	known bool
	// These say what a click on the link would do.
	opensTab, downloads bool
}

type plannedField struct {
	*session.Resolved
	value value.Value
}

// Plan implements session.Planner.
func (d *Driver) Plan(request session.UseRequest, answer func(*session.UsePlan, *session.UseRefusal)) {
	p := &planning{Driver: d, UseRequest: request, answer: answer}
	if fault := p.fault(); fault != "" {
		p.refuse(session.UseInvalid, fault)
		return
	}
	d.live.Refresh(p.resolve)
}

func (p *planning) refuse(reason, why string) {
	p.answer(nil, &session.UseRefusal{Reason: reason, Why: why})
}

func (p *planning) hasTarget() bool { return p.Target.Ref != "" || p.Target.Name != "" }

// fault says what is wrong with the request whatever the page is like, or gives "".
func (p *planning) fault() string {
	switch {
	case p.URL != "":
		return ""
	case p.Gesture != "" && p.Gesture != scrollGesture && !slices.Contains(graph.Actuations, p.Gesture):
		return "gesture must be one of " + strings.Join(graph.Actuations, ", ") + ", or scroll."
	case !p.hasTarget() && p.Fields == nil && p.Gesture != scrollGesture:
		return "Give a ref from read_page, a role and a name, or fields."
	case !p.hasTarget() && p.Fields != nil && (p.Gesture != "" || p.Input.Given()):
		return "gesture and input need a ref."
	case len(p.Fields) > mostFields:
		return "There are too many fields. Send them in several calls."
	case p.Gesture == "drag" && p.To == "" || p.To != "" && p.Gesture != "" && p.Gesture != "drag":
		return "A drag needs to, and no other gesture takes it."
	case p.At != "" && (p.To == "" || p.At != "before" && p.At != "after"):
		return "at goes with to, and is before or after."
	case p.Dialog != "" && p.Dialog != "accept" && p.Dialog != "dismiss":
		return "dialog must be accept or dismiss."
	case p.Gesture == scrollGesture && (p.Fields != nil || p.Input.Given() && !slices.ContainsFunc(scrollWays, p.Input.Is)):
		return "A scroll takes no fields, and its input is one of " + strings.Join(scrollWays, ", ") + "."
	}
	return ""
}

// resolve finds all the request's controls as of one moment.
func (p *planning) resolve() {
	var targets []session.Target
	for _, field := range p.Fields {
		targets = append(targets, cmp.Or(p.FieldTargets[field.Key], session.Target{Name: field.Key, Field: true}))
	}
	if p.hasTarget() {
		targets = append(targets, p.Target)
	}
	if p.To != "" {
		targets = append(targets, session.Target{Ref: p.To})
	}
	outliner := p.session.Outliner()
	switch {
	case outliner == nil:
		p.unreadable()
	case targets == nil:
		p.readAddress()
	default:
		outliner.Resolve(targets, p.resolved)
	}
}

func (p *planning) unreadable() {
	p.refuse(session.PageUnreadable, "The page could not be read. Try again.")
}

func (p *planning) resolved(controls []session.Resolved, refusal *session.OutlineRefusal) {
	if refusal != nil {
		no := &session.UseRefusal{Reason: refusal.Reason, Why: refusal.Why, Candidates: refusal.Candidates}
		if refusal.Target < len(p.Fields) {
			no.Field = p.Fields[refusal.Target].Key
		}
		p.answer(nil, no)
		return
	}
	for i, field := range p.Fields {
		p.fields = append(p.fields, plannedField{&controls[i], fitted(&controls[i], field.Value)})
	}
	if p.hasTarget() {
		p.own = &controls[len(p.Fields)]
	} else {
		last := p.fields[len(p.fields)-1]
		p.own, p.Input, p.fields = last.Resolved, last.value, p.fields[:len(p.fields)-1]
	}
	if p.To != "" {
		p.to = &controls[len(controls)-1]
	}
	p.Input = fitted(p.own, p.Input)
	p.chooseGesture()
	if fault := p.unfit(); fault != "" {
		p.refuse(session.UseInvalid, fault)
		return
	}
	p.readAddress()
}

func toggles(c *session.Resolved) bool { return (&protocol.Element{RoleAttribute: c.Role}).Toggles() }

func takesText(c *session.Resolved) bool {
	return c.Editable || (&protocol.Element{Tag: c.Tag, Type: c.Type}).TakesText()
}

// fitted reads the text that a client sends in place of a boolean.
func fitted(c *session.Resolved, given value.Value) value.Value {
	if toggles(c) && (given.Is("true") || given.Is("false")) {
		return value.Bool(given.Is("true"))
	}
	return given
}

func (p *planning) chooseGesture() {
	p.Gesture = cmp.Or(p.Gesture, p.naturalGesture())
	isKey := p.Input.IsString() && parseChord(p.Input.Str()) != nil
	if p.Gesture == "press" && isKey && (!takesText(p.own) || isCommandKey(p.Input.Str())) {
		p.key, p.Input = p.Input.Str(), value.Undefined
	}
	if p.Gesture == "check" && !p.Input.Given() {
		p.Input = value.Bool(true)
	}
}

func (p *planning) naturalGesture() string {
	c := p.own
	switch {
	case p.to != nil:
		return "drag"
	case c.Type == "file" || upload.IsGiven(p.Input):
		return "upload"
	case !p.Input.Given():
		return "click"
	case p.Input.Kind() == value.KindBool && !takesText(c):
		return "check"
	case c.Role == "combobox" && takesText(c) && !p.hasTarget():
		return "select"
	case takesText(c) || c.Role == "slider" || c.Role == "spinbutton" || c.Role == "textbox":
		return "type"
	case p.Dialog == "accept" && c.Tag != "select":
		return "click" // The input is for a prompt.
	}
	return "select"
}

// isCommandKey tells a key from text that is to be typed before Enter.
func isCommandKey(chord string) bool {
	keys := parseChord(chord)
	if len(keys) != 1 {
		return false
	}
	key := keys[0]
	return key.Ctrl || key.Meta || key.Alt || key.Mod || key.Shift || strings.HasPrefix(chord, "Arrow") ||
		slices.Contains([]string{"Enter", "Escape", "Tab", "Backspace"}, chord)
}

// unfit says why the control cannot take the gesture, or gives "".
func (p *planning) unfit() string {
	setsValue := slices.Contains([]string{"type", "select", "check", "upload"}, p.Gesture)
	takesInput := setsValue || p.Gesture == scrollGesture || p.Gesture == "press" && takesText(p.own) || p.Dialog == "accept"
	isPressed := p.own.Role == "link" || p.own.Submits || p.own.Role == "button" && p.own.Popup == "" && !p.own.Expands && p.Gesture != "check"
	switch {
	case setsValue && p.Input.IsNullish() || slices.ContainsFunc(p.fields, func(f plannedField) bool { return f.value.IsNullish() }):
		return `A value is missing. To empty a field, give "".`
	case p.Input.Given() && !takesInput || setsValue && p.Gesture != "upload" && isPressed:
		return "This control takes no input with this gesture. Give a form's values as fields."
	case len(parseChord(p.key)) > 1:
		return "Press one key in each call."
	}
	return ""
}

// changesNothing is true of the gestures that only look.
func (p *planning) changesNothing() bool {
	return p.fields == nil && (p.Gesture == scrollGesture || p.Gesture == "hover")
}

// submits reports whether a key is pressed that may send a form.
func (p *planning) submits() bool {
	return p.Gesture == "press" && keysOf(p.key)[0].Name == "Enter"
}

// sentForm is the form that the gesture would send, or nil.
func (p *planning) sentForm() *explore.Form {
	if p.own == nil || p.changesNothing() || !p.own.Submits && !p.submits() {
		return nil
	}
	return p.own.Form
}

// readAddress has the page work out where the use leads, and refuses what leaves the origin.
func (p *planning) readAddress() {
	wanted := p.URL
	if form := p.sentForm(); form != nil {
		wanted = form.Address
	} else if p.own != nil && !p.changesNothing() && !strings.HasPrefix(strings.ToLower(p.own.Address), "javascript:") {
		wanted = p.own.Address // A script in a link is its handler, and leads nowhere.
	}
	q := protocol.Query{Visit: wanted}
	if p.own != nil && wanted != "" {
		q.Ref = p.own.Element
	}
	p.hand.Read([]protocol.Query{q}, func(s protocol.Snapshot, err error) {
		if err != nil {
			p.unreadable()
			return
		}
		p.here = s.Address
		switch found := s.Results[0]; {
		case wanted == "":
			p.checkMap()
		case len(found.Addresses) == 1:
			p.address, p.opensTab, p.downloads = &found.Addresses[0], found.OpensTab, found.Downloads
			_, routed := p.session.Graph().Routes.Match(p.address.Unmasked())
			p.known = found.Count > 0 || routed || wanted == graph.Back
			p.checkMap()
		case wanted == graph.Back:
			p.refuse(session.AddressRefused, "There is no earlier page of this site to go back to. Give its address.")
		default:
			p.refuse(session.AddressRefused, "This leads away from the site, or is no plain web address. Only the page's own origin can be explored. Hand it to the person.")
		}
	})
}
