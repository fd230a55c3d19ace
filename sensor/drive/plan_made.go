package drive

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/policy/explore"
	"footfall/core/session"
	"footfall/core/value"
)

const (
	longestStem = 24
	longestKey  = 60
)

// made makes the action for a use that the map lacks. Its description has no text of the page, since a model reads it as ours.
func (p *planning) made() *session.UsePlan {
	plan := &session.UsePlan{Action: &graph.Action{On: []string{p.session.World().Node}, Role: "action"}, Use: p.use()}
	action := plan.Action
	if p.visits() {
		action.Description = "Open an address of this site"
		action.Control = graph.Control{Kind: visitKind, Actuation: "click", Address: p.address.Unmasked(), Locator: pin(p.own)}
		action.ID = graph.VisitPrefix + stemOf(withoutQuery(p.address.Href)) + markOf(p.address.Href+p.address.Masked)
		plan.Payload, plan.Binds = value.String(p.address.Href), p.address.Masked
		// The request of an address that names a change is a write, and is not repeated blindly.
		if explore.NeedsYes(plan.Use) && p.URL != graph.Back && p.loads() {
			action.Request = &graph.Request{Method: "GET", Path: p.address.Pathname}
		}
		if p.URL == graph.Back {
			action.ID, action.Description, action.Control.Address = graph.BackID, "Go back", graph.Back
		}
	} else {
		p.bind(plan)
	}
	plan.Draft = draftOf(plan)
	return plan
}

// loads reports whether a visit asks the server for a page, which a move to a fragment of this one does not.
func (p *planning) loads() bool {
	wanted, _, hasFragment := strings.Cut(p.address.Unmasked(), "#")
	here, _, _ := strings.Cut(p.here.Unmasked(), "#")
	return !hasFragment || wanted != here
}

// visits reports whether the use is made by going to its address. A link that would open another tab is kept in this one.
func (p *planning) visits() bool {
	if p.own == nil || p.address == nil {
		return p.address != nil
	}
	if p.Gesture != "click" || p.fields != nil || p.sentForm() != nil || p.Dialog != "" || p.downloads {
		return false
	}
	return p.session.Explore() != explore.Free && explore.FollowedByAddress(p.own.Control) || p.opensTab && len(p.own.Marks) == 0
}

func (p *planning) use() explore.Use {
	use := explore.Use{Gesture: p.Gesture, Known: p.known}
	if p.own == nil && p.address != nil {
		use.Address = p.address.Unmasked()
	}
	if p.own != nil {
		use.Control = &p.own.Control
	}
	clicksLink := p.own != nil && p.Gesture == "click" && !p.visits() && explore.FollowedByAddress(p.own.Control)
	use.AcceptsDialog, use.ClicksLink = p.Dialog == "accept", clicksLink && p.session.Explore() != explore.Free
	if p.to != nil {
		use.To = &p.to.Control
	}
	if p.Gesture == "press" {
		use.Input = value.String(cmp.Or(p.key, "Enter"))
	}
	for _, field := range p.fields {
		use.Fields = append(use.Fields, explore.Field{Control: &field.Control, Ticks: field.value.IsTrue()})
	}
	return use
}

func pin(c *session.Resolved) *graph.Locator {
	if c == nil {
		return nil
	}
	return &graph.Locator{Ref: c.Ref, Element: c.Element, Role: c.Role, Names: graph.Named(c.Name)}
}

// bind ties a plan's action to the controls. Its id is the same for the same control after a reload, so that a blind retry is known.
func (p *planning) bind(plan *session.UsePlan) {
	action := plan.Action
	action.Control = graph.Control{Kind: "element", Locator: pin(p.own), Actuation: p.Gesture, To: pin(p.to), At: p.At, Dialog: p.Dialog, Chord: p.key}
	if p.Gesture == "press" && p.Input.Given() && takesText(p.own) {
		action.Control.Actuation, action.Control.SubmitKey = "type", true
	}
	keys, entries := []string{"value"}, []value.Field(nil)
	for _, field := range p.fields {
		name := field.Name
		if field.HasNamesake && field.Record != "" {
			name = text.Cut(name, longestKey/2) + ": " + strings.Trim(field.Record, " |")
		}
		key := freeKey(name, keys)
		keys, entries = append(keys, key), append(entries, value.F(key, field.value))
		action.Control.Fields = append(action.Control.Fields, graph.FormField{Key: key, Locator: pin(field.Resolved)})
	}
	plan.Payload = payloadOf(entries, p.Input, false)
	plan.Binds = strings.Join([]string{p.Gesture, p.key, p.At, p.Dialog}, " ")
	for _, l := range action.Pinned() {
		plan.Binds += " " + l.Ref
	}
	if p.own == nil {
		action.ID, action.Description = graph.UsePrefix+scrollGesture, "Scroll the page"
		return
	}
	action.Description = explore.Verb(p.Gesture) + " a control of the page"
	if p.key != "" {
		action.Description = "Press " + p.key + " on a control of the page"
	}
	if p.clicksWritingLink() {
		action.Control.WritingPath = p.address.Pathname
	}
	// Enter in a field sends what its form's button does, so it has that button's id.
	known := &p.own.Control
	if p.submits() && p.own.Sender != nil {
		known = p.own.Sender
	}
	stem := graph.UsePrefix + stemOf(cmp.Or(known.Name, known.Role))
	if p.changesNothing() {
		stem = graph.UsePrefix + p.Gesture + "/" + stemOf(p.own.Name)
	}
	action.ID = cmp.Or(p.session.MadeFor(known.Ref, stem), stem+markOf(strings.Join([]string{p.here.Pathname, known.Role, known.Name, known.Record}, "\n")))
}

// clicksWritingLink reports whether the use may load a link's address that names a change, or carries a token.
func (p *planning) clicksWritingLink() bool {
	isLink := p.address != nil && p.sentForm() == nil && !p.downloads && p.loads()
	return isLink && explore.NeedsYes(explore.Use{Address: p.address.Unmasked(), Known: p.known})
}

// freeKey makes a field's key of its name, with a number if that is taken.
func freeKey(name string, taken []string) string {
	stem := cmp.Or(text.Cut(name, longestKey), "field")
	key := stem
	for n := 2; slices.Contains(taken, key); n++ {
		key = stem + " " + strconv.Itoa(n)
	}
	return key
}

// payloadOf puts a control's own input beside the values of fields.
func payloadOf(entries []value.Field, own value.Value, asObject bool) value.Value {
	if entries == nil && !asObject {
		return own
	}
	return value.Sparse(append(entries, value.F("value", own))...)
}

// stemOf gives a name's first words as a part of an id, each with a hyphen after it.
func stemOf(name string) (stem string) {
	for _, word := range strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
		if len(stem)+len(word) > longestStem {
			break
		}
		stem += word + "-"
	}
	return stem
}

func withoutQuery(href string) string {
	path, _, _ := strings.Cut(href, "?")
	return path
}

func markOf(identity string) string { return strconv.FormatUint(uint64(text.Digest(identity)), 36) }
