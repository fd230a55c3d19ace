package graph

import (
	"slices"
	"strconv"

	"footfall/core/filter"
	"footfall/core/value"
)

// countKey is the key on which a check's Count is a filter.
const countKey = "count"

// Check is one thing that the page must show once an action has worked. All its given parts must hold.
// Text, TextIs, Route and Query may have placeholders for the fire's payload and instance.
type Check struct {
	// Field is where it stands in its action, and Authored how it was written.
	Field    string
	Authored value.Value

	Target *Locator
	InRow  bool
	// Is is "present", "absent", "visible", "enabled", "checked", "unchecked" or empty.
	Is           string
	Text, TextIs *string
	Count        filter.Filter
	// Trend is "more" or "fewer" than before the gesture, or empty.
	Trend   string
	Changed bool

	Route *string
	Query []QueryValue
}

// QueryValue is one parameter that an address must have.
type QueryValue struct{ Name, Value string }

func readChecks(f fields, key string) (checks []Check) {
	authored := f.data(key)
	if !authored.IsArray() {
		if authored.Given() {
			checks = append(checks, readCheck(f, key))
		}
		return checks
	}
	if len(authored.Entries().Items()) == 0 {
		f.fault(key, "is an empty list. Give it a check, or leave it out")
	}
	for i, item := range authored.Entries().Items() {
		label := key + "[" + strconv.Itoa(i) + "]"
		f.authored = value.Object(value.F(label, item))
		checks = append(checks, readCheck(f, label))
	}
	return checks
}

func readCheck(owner fields, key string) Check {
	f := owner.child(key)
	for _, part := range targetKeys {
		if f.get(part.Name).Given() && !f.get("target").Given() {
			f.fault(part.Name, `needs a "target" beside it`)
		}
	}
	c := Check{
		Field: key, Authored: owner.data(key), Target: f.locator("target"), InRow: f.flag("inRow"), Changed: f.flag("changed"),
		Is: f.text("is"), Text: f.optionalText("text"), TextIs: f.optionalText("textIs"), Route: f.optionalText("route"),
	}
	c.readCount(f)
	f.each("query", func(name string, wanted value.Value) {
		if wanted.IsNullish() || !wanted.IsPrimitive() {
			f.child("query").fault(name, "must be a string, not "+wanted.TypeName())
		}
		c.Query = append(c.Query, QueryValue{name, wanted.Text()})
	})
	switch {
	case c.Target == nil && c.Route == nil && c.Query == nil:
		owner.fault(key, `checks nothing. Give it a "target", a "route" or a "query"`)
	case c.Is == "absent" && c.Trend == "more" && c.Text == nil && c.TextIs == nil:
		f.fault("count", `is "more", which a target that is "absent" can never be`)
	case c.Is == "absent" && c.Text == nil && c.TextIs == nil && slices.ContainsFunc(c.Count, func(on filter.Condition) bool { return !on.Holds(value.Int(0)) }):
		f.fault("count", `rules out 0, which is the count of a target that is "absent"`)
	case c.Target != nil && c.Is == "" && c.Count == nil && c.Trend == "" && !c.Changed:
		c.Is = "present"
	}
	return c
}

func (c *Check) readCount(f fields) {
	switch count := f.get("count"); {
	case !count.Given():
	case count.IsString():
		c.Trend = count.Str()
	default:
		var err error
		c.Count, err = filter.Parse(value.Object(value.F(countKey, count)))
		if err != nil || slices.ContainsFunc(c.Count, func(condition filter.Condition) bool { return !isNumeric(condition.Operand) }) {
			f.fault("count", `must be "more", "fewer" or a comparison with a number, such as {gte: 1}, not `+count.Literal())
		}
	}
}

func isNumeric(operand value.Value) bool {
	return operand.Walk(func(v value.Value) bool { return v.Kind() == value.KindNumber || v.Kind() == value.KindArray })
}

// checkRowsOf refuses a check that looks in a row, on an action that is in none.
func checkRowsOf(f fields, a *Action, node *Node) {
	for _, check := range a.Verify.Page {
		if check.InRow && node.RowsNode() == nil {
			f.fault(check.Field+".inRow", `needs the action to be in a container that has "rows"`)
		}
	}
}

// NeedsPresence reports whether a check asks for an address, or for something to be there.
func (c Check) NeedsPresence() bool {
	switch {
	case c.Route != nil || c.Query != nil:
		return true
	case c.Is == "absent":
		return false
	}
	failsAtZero := func(count filter.Condition) bool { return !count.Holds(value.Int(0)) }
	return c.Is != "" || c.Text != nil || c.TextIs != nil || c.Trend == "more" || slices.ContainsFunc(c.Count, failsAtZero)
}
