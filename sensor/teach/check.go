package teach

import (
	"slices"

	"footfall/core/value"
)

func (o *outcome) showsChange() bool { return o != nil && (o.rowGone || o.changes != nil) }

// proposeCheck picks the change that says most: a new address, the typed text, the row leaving, or else any other.
func (p *Proposal) proposeCheck(g *gesture) {
	o := g.outcome
	switch {
	case o == nil:
	case o.address.route() != p.Route:
		p.goesTo = o.address.route()
		p.contract, p.Check = value.Object(value.F("route", value.String(p.goesTo))), "The address becomes "+p.goesTo
	case p.checkEcho(o.echo):
	case o.rowGone && p.list != nil && o.shrank():
		p.check(p.list.selector, "count", value.String("fewer"), "The list has fewer rows")
	default:
		p.checkChange(o.changes)
	}
}

// shrank tells a row that was removed from one that was only drawn again.
func (o *outcome) shrank() bool {
	return o.changes == nil || slices.ContainsFunc(o.changes, func(c change) bool { return c.after < c.before && c.isSturdy() })
}

func (p *Proposal) check(css, key string, wanted value.Value, words string) {
	p.contract, p.Check = value.Object(value.F("target", bySelector(css)), value.F(key, wanted)), words
}

func (p *Proposal) checkEcho(e *echo) bool {
	if e == nil || p.keys != nil && (e.field < 0 || e.field >= len(p.keys) || p.keys[e.field] == "") {
		return false
	}
	var css string
	placeholder := "$payload"
	if p.keys != nil {
		placeholder += "." + p.keys[e.field]
	}
	if e.row != nil && e.row.find() != nil {
		css = e.row.find().selector
	} else if h := e.element.bestHandle(false, sturdiest); h != nil {
		css = h.css
	} else {
		return false
	}
	p.check(css, "text", value.String(placeholder), "What was typed shows in "+css)
	return true
}

// checkChange prefers a notice that appears, then the text of one element, then a count.
func (p *Proposal) checkChange(changes []change) {
	find := func(fits func(change) bool) *change {
		for _, by := range sturdiest {
			if at := slices.IndexFunc(changes, func(c change) bool { return c.by == by && !isGenerated(c.word) && fits(c) }); at >= 0 {
				return &changes[at]
			}
		}
		return nil
	}
	isNotice := func(c change) bool {
		return c.appeared && mentionsAny(c.word, "status", "dialog", "alertdialog", "menu", "toast")
	}
	if c := find(isNotice); c != nil {
		p.check(c.css, "is", value.String("visible"), c.css+" appears")
	} else if c := find(func(c change) bool { return c.textChanged && c.before == 1 && c.after == 1 && c.isSturdy() }); c != nil {
		p.check(c.css, "changed", value.Bool(true), "The text of "+c.css+" changes")
	} else if c := find(func(c change) bool { return c.before != c.after }); c != nil {
		p.check(c.css, "changed", value.Bool(true), "The number of "+c.css+" changes")
	} else if c := find(func(c change) bool { return c.appeared && c.isSturdy() }); c != nil {
		p.check(c.css, "is", value.String("visible"), c.css+" appears")
	}
}
