package teach

import (
	"errors"
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/tools/mapfile"
	"footfall/core/value"
)

// Review is a person's word on one proposal.
type Review struct {
	Key, Name, Does string
	// Risky makes the action wait for approval, and Verify keeps its check.
	Risky, Verify bool
}

// draft is a map that is being added to.
type draft struct{ value.Value }

// Merge adds the reviewed proposals to a map, which may have only its id, and checks the result.
// An action of the map that has the same name and binding is updated, and keeps all that was not taught. Nothing else in it changes.
func Merge(base, lessons value.Value, reviews []Review) (value.Value, error) {
	d, proposals := &draft{base}, Propose(lessons)
	for _, review := range reviews {
		at := slices.IndexFunc(proposals, func(p *Proposal) bool { return p.Key == review.Key })
		if at < 0 {
			return base, errors.New(host.Prefix + "the action " + text.Quote(review.Name) + " is not among those that were taught.")
		}
		if err := d.add(proposals[at], review); err != nil {
			return base, err
		}
	}
	_, err := mapfile.Read(d.Value, "that was taught")
	return d.Value, err
}

func (d *draft) add(p *Proposal, review Review) error {
	name := text.Trim(review.Name)
	if !graph.IsName(name) || text.IsBlank(review.Does) {
		return errors.New(host.Prefix + "each action needs a name without any of . [ ] # / | and a few words on what it does. Check " + text.Quote(name) + ".")
	}
	path := []string{"pages", d.page(p.Route)}
	if p.list != nil {
		path = append(path, "areas", d.area(path, p.list))
	}
	path = append(path, "actions", name)
	binding := value.Object(p.binding...)
	if earlier := d.at(path...); earlier.Given() && !value.Equal(earlier.Get("binding"), binding) {
		return errors.New(host.Prefix + "another action there is called " + text.Quote(name) + ". Give this one a different name.")
	}
	for _, other := range d.at(path[:len(path)-1]...).Fields() {
		if other.Key != name && value.Equal(other.Value.Get("binding"), binding) {
			return errors.New(host.Prefix + "the action " + text.Quote(other.Key) + " already uses the control of " + text.Quote(name) + ". Give it that name, or leave it out.")
		}
	}
	action := []value.Field{value.F("does", value.String(text.Trim(review.Does))), value.F("input", p.input), value.F("binding", binding)}
	if p.goesTo != "" {
		action = append(action, value.F("goTo", value.String(d.page(p.goesTo))))
	}
	if review.Verify && p.contract.Given() {
		action = append(action, value.F("verifyPage", p.contract))
	}
	if review.Risky {
		action = append(action, value.F("confirm", value.Bool(true)))
	}
	for _, field := range action {
		d.Value = with(d.Value, append(slices.Clip(path), field.Key), field.Value)
	}
	return nil
}

func (d *draft) at(path ...string) value.Value {
	v := d.Value
	for _, key := range path {
		v = v.Get(key)
	}
	return v
}

// entry returns the name of a table's entry that fits, which is added if there is none.
func (d *draft) entry(table []string, name string, fits func(value.Value) bool, fields ...value.Field) string {
	for _, entry := range d.at(table...).Fields() {
		if fits(entry.Value) {
			return entry.Key
		}
	}
	name = unused(name, d.at(table...).Owns)
	d.Value = with(d.Value, append(slices.Clip(table), name), value.Object(fields...).Defined())
	return name
}

func (d *draft) page(route string) string {
	record := value.Undefined
	if parameter := lastParameter(route); parameter != "" {
		record = value.String(parameter)
	}
	fits := func(page value.Value) bool { return page.Get("route").Is(route) }
	return d.entry([]string{"pages"}, pageName(route), fits, value.F("route", value.String(route)), value.F("instance", record))
}

// area shows each row's text to the agent, unless that is its key already.
func (d *draft) area(page []string, l *list) string {
	shows := value.Undefined
	if l.label != "" && !l.key.Owns("text") {
		shows = with(shows, []string{"text", "text"}, bySelector(l.label))
	}
	fits := func(area value.Value) bool { return area.Get("rows").Get(selectorField).Is(l.selector) }
	rows := value.Object(value.F(selectorField, value.String(l.selector)), value.F("key", l.key))
	return d.entry(append(slices.Clip(page), "areas"), l.name, fits, value.F("repeats", value.Bool(true)), value.F("rows", rows), value.F("shows", shows))
}
