package live

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/route"
	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// expectation is a check with its placeholders filled in.
type expectation struct {
	*graph.Check
	// fillable is what filling them came to. Unless it is Held, the parts that have placeholders are not tried.
	fillable     filter.Verdict
	target       *graph.Locator
	text, textIs *string
	pattern      route.Pattern
	query        []graph.QueryValue
}

func expect(check *graph.Check, about graph.Subject) expectation {
	e := expectation{Check: check}
	e.target, e.fillable = check.Target.For(about)
	fill := func(template *string) *string {
		if template == nil {
			return nil
		}
		filled, verdict := graph.ParseTemplate(*template).Fill(about)
		e.fillable = both(e.fillable, verdict)
		return &filled
	}
	e.text, e.textIs = fill(check.Text), fill(check.TextIs)
	if e.fillable == filter.Held && (isEmpty(e.text) || isEmpty(e.textIs)) {
		e.fillable = filter.Failed
	}
	if check.Route != nil {
		e.pattern = route.Parse(*check.Route).Rewrite(func(template string) string { return *fill(&template) })
	}
	for _, wanted := range check.Query {
		filled, verdict := graph.ParseTemplate(wanted.Value).Fill(about)
		if verdict == filter.Unevaluable { // A blank value is compared as it is.
			e.fillable = both(e.fillable, verdict)
		}
		e.query = append(e.query, graph.QueryValue{Name: wanted.Name, Value: filled})
	}
	if check.InRow && about.Instance == nil {
		e.fillable = both(e.fillable, filter.Unevaluable)
	}
	return e
}

func isEmpty(s *string) bool { return s != nil && *s == "" }

// targetQuery asks for no more than the check looks at. row is the scope of the fire's row.
func targetQuery(check *expectation, row protocol.Scope) protocol.Query {
	q := protocol.Query{Find: check.target}
	if check.target.Placeholders() != nil {
		q.Want |= protocol.Identity
	}
	if check.InRow {
		q.Scope = row
	}
	if check.Text != nil || check.TextIs != nil || check.Changed {
		q.Want |= protocol.Text
	}
	switch check.Is {
	case "visible":
		q.Want |= protocol.Rendered
	case "enabled", "checked", "unchecked":
		q.Want |= protocol.State
	}
	if q.Want != 0 {
		q.Limit = protocol.Every
	}
	return q
}

// narrow keeps those of the targets, found before the placeholders could be filled in, that are this fire's.
func (e *expectation) narrow(targets protocol.Result) protocol.Result {
	targets.Found = slices.DeleteFunc(slices.Clone(targets.Found), func(f protocol.Found) bool {
		f = f.Unmasked()
		return !e.target.FitsWords(f.Element.Name(), f.Element.OwnText())
	})
	targets.Count = len(targets.Found)
	return targets
}

func tallyOf(targets protocol.Result, rows int) settle.Tally {
	texts := []string{text.Count(rows, "row")}
	for _, found := range targets.Found {
		texts = append(texts, found.Unmasked().Text)
	}
	return settle.Tally{Count: targets.Count, Digest: int(text.Digest(strings.Join(texts, "\n")))}
}

// try gives a check's verdict. before is nil if the page was not seen before the gesture.
func (e *expectation) try(address protocol.Address, targets protocol.Result, now settle.Tally, before *settle.Tally) filter.Verdict {
	if e.fillable != filter.Held {
		return e.fillable
	}
	verdict := holds(e.fitsAddress(address))
	switch {
	case e.Target == nil:
		return verdict
	case targets.Faulty:
		return both(verdict, filter.Unevaluable)
	}
	verdict = both(verdict, holds(e.fitsTargets(targets) && !slices.ContainsFunc(e.Count, func(c filter.Condition) bool { return !c.Holds(value.Int(now.Count)) })))
	switch {
	case e.Trend == "" && !e.Changed:
		return verdict
	case before == nil:
		return both(verdict, filter.Unevaluable)
	}
	trendHolds := e.Trend == "" || e.Trend == "more" && now.Count > before.Count || e.Trend == "fewer" && now.Count < before.Count
	return both(verdict, holds(trendHolds && (!e.Changed || now != *before)))
}

func (e *expectation) fitsAddress(address protocol.Address) bool {
	location := locationFor(e.pattern, address)
	if location == nil {
		return false
	}
	query := map[string][]string{}
	for _, part := range []*protocol.Location{&address.Path, cmp.Or(address.Fragment, &protocol.Location{})} {
		for name, given := range part.Query {
			query[name] = append(query[name], squashed(given)...)
		}
	}
	if _, fits := e.pattern.Match(squashed(location.Segments), query); e.Route != nil && !fits {
		return false
	}
	return !slices.ContainsFunc(e.query, func(wanted graph.QueryValue) bool { return !slices.Contains(query[wanted.Name], wanted.Value) })
}

func squashed(texts []string) []string {
	texts = slices.Clone(texts)
	for i := range texts {
		texts[i] = text.Squash(texts[i])
	}
	return texts
}

// withText keeps the targets that have the check's text, if it has one.
func (e *expectation) withText(targets protocol.Result) protocol.Result {
	if e.text != nil || e.textIs != nil {
		targets.Found = slices.DeleteFunc(slices.Clone(targets.Found), func(f protocol.Found) bool {
			shown := text.Compose(f.Unmasked().Text)
			return e.text != nil && !strings.Contains(shown, *e.text) || e.textIs != nil && shown != *e.textIs
		})
		targets.Count = len(targets.Found)
	}
	return targets
}

// fitsTargets applies "is" to the targets that have the text. A checked state must be that of them all.
func (e *expectation) fitsTargets(targets protocol.Result) bool {
	byText := e.text != nil || e.textIs != nil
	targets = e.withText(targets)
	switch e.Is {
	case "absent":
		return targets.Count == 0
	case "visible":
		return anyRendered(targets)
	case "enabled":
		return slices.ContainsFunc(targets.Found, func(f protocol.Found) bool { return f.Enabled })
	case "checked", "unchecked":
		return targets.Count > 0 && !slices.ContainsFunc(targets.Found, func(f protocol.Found) bool { return f.Checked != (e.Is == "checked") })
	}
	return targets.Count > 0 || e.Is == "" && !byText
}

// evidence names the check as it was written, and holds nothing from the page.
func (e *expectation) evidence() value.Value {
	return value.Object(value.F("check", value.String(e.Field)), value.F("expected", e.Authored), value.F("result", value.Bool(false)))
}

// both joins verdicts that must both hold. The zero Verdict is none.
func both(a, b filter.Verdict) filter.Verdict {
	if a == filter.Failed || b == filter.Failed {
		return filter.Failed
	}
	return max(a, b)
}

func holds(condition bool) filter.Verdict {
	if condition {
		return filter.Held
	}
	return filter.Failed
}
