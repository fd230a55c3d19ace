package outline

import (
	"strconv"
	"strings"
	"testing"

	"footfall/core/session"
)

// rows keeps each place's elements, as a list with no keys does.
func rows(tag string, records ...string) (markup string) {
	for i, record := range records {
		markup += "<" + tag + "><p>" + strings.ReplaceAll(record, "|", "</p><p>") + `</p><button id="` + strconv.Itoa(i) + `">Go</button></` + tag + ">"
	}
	return "<div>" + markup + "</div>"
}

func redrawn(markup string) string { return strings.ReplaceAll(markup, " id=", " was=") }

func firstGo(t *testing.T, r *Reader) (ref string) {
	t.Helper()
	r.Page(func(p *Page, _ *session.OutlineRefusal) {
		for _, c := range p.Controls {
			if ref == "" && (c.Name == "Go" || c.Name == "Delete") {
				ref = c.Ref
			}
		}
	})
	if ref == "" {
		t.Fatal("no such control")
	}
	return ref
}

func TestWhenARefLasts(t *testing.T) {
	const lone = `<button id="0">Go</button>`
	editable := func(a, b string) string {
		return `<ul><li><input _type="text" _value="` + a + `"/>` + lone + `</li><li><input _type="text" _value="` + b + `"/><button id="1">Go</button></li></ul>`
	}
	menu := func(first, second string) string {
		return `<ul><li>Ann<i role="button" aria-haspopup="menu" aria-expanded="` + first + `"/></li><li>Bo<i role="button" aria-haspopup="menu" aria-expanded="` +
			second + `"/></li></ul><div role="menu">` + lone + `</div>`
	}
	for _, c := range []struct {
		name, before, after, href string
		lasts                     bool
	}{
		{"its row is edited", rows("li", "Ann|open", "Bo|open"), rows("li", "Ann|done", "Bo|open"), "/", true},
		{"another row goes", rows("li", "Ann", "Bo"), rows("li", "Ann"), "/", true},
		{"another card goes", rows("div", "Ann", "Bo"), rows("div", "Ann"), "/", true},
		{"it is drawn anew elsewhere", rows("li", "Ann", "Bo"), redrawn(rows("li", "Bo", "Ann")), "/", true},
		{"it is drawn anew beside other words", lone + `<p>idle</p>`, redrawn(lone + `<p>done</p>`), "/", true},
		{"a count beside it changes", `<p>Count: <b>1</b></p>` + lone, `<p>Count: <b>2</b></p>` + lone, "/", true},
		{"its row's field is typed in", editable("Ann", "Bo"), editable("Anna", "Bo"), "/", true},
		{"a dialog has its namesake", `<div>` + lone + `</div>`, `<div>` + lone + `</div><div><dialog><button>Go</button></dialog></div>`, "/", true},
		{"the page is searched", lone, lone, "/?q=a&perPage=5", true},

		{"rows move up", rows("li", "Ann", "Bo"), rows("li", "Bo"), "/", false},
		{"cards are sorted", rows("div", "Ann", "Bo"), rows("div", "Bo", "Ann"), "/", false},
		{"only its row shows another", rows("li", "1|Ann", "2|Bo"), rows("li", "1|Cy", "2|Bo"), "/", false},
		{"the next week has the same days", rows("li", "Mon|Gym", "Tue|Vet"), rows("li", "Mon|Bank", "Tue|Bar"), "/", false},
		{"one of two twins goes", rows("li", "Ann", "Ann"), rows("li", "Ann"), "/", false},
		{"rows of fields swap", editable("Ann", "Bo"), editable("Bo", "Ann"), "/", false},
		{"it has two successors", rows("li", "Ann"), redrawn(rows("li", "Ann", "Ann")), "/", false},
		{"its name changes", lone, `<button id="0">Stop</button>`, "/", false},
		{"the route changes", lone, lone, "/?id=2", false},
		{"the heading changes", `<h2>Ann</h2><div><p>Tools</p>` + lone + `</div>`, `<h2>Bo</h2><div><p>Tools</p>` + lone + `</div>`, "/", false},
		{"the number above it changes", `<p>Order <b>12</b></p>` + lone, `<p>Order <b>13</b></p>` + lone, "/", false},
		{"any number above Delete changes", `<p>No: 1</p><button id="0">Delete</button>`, `<p>No: 2</p><button id="0">Delete</button>`, "/", false},
		{"its dialog asks about another", `<dialog><h2>Sure?</h2><p>Ann</p>` + lone + `</dialog>`, `<dialog><h2>Sure?</h2><p>Bo</p>` + lone + `</dialog>`, "/", false},
		{"its menu is another row's", menu("true", "false"), menu("false", "true"), "/", false},
	} {
		s, r := open(c.before)
		ref := firstGo(t, r)
		r.Elements([]string{ref}, func(elements []int) {
			if elements[0] == 0 {
				t.Errorf("%s: no element before the change", c.name)
			}
		})
		s.markup, s.href = c.after, c.href
		r.Elements([]string{ref}, func(elements []int) {
			if (elements[0] != 0) != c.lasts {
				t.Errorf("%s: got element %d", c.name, elements[0])
			}
		})
		if _, refusal := resolve(r, session.Target{Ref: ref}); (refusal.Reason != session.StaleRef) != c.lasts {
			t.Errorf("%s: got %q", c.name, refusal.Reason)
		}
	}
}

func TestARefOfAnotherDocumentIsStale(t *testing.T) {
	s, r := open(rows("li", "Ann"))
	ref := firstGo(t, r)
	s.document = "2"
	if _, refusal := resolve(r, session.Target{Ref: ref}); refusal.Reason != session.StaleRef {
		t.Errorf("got %+v", refusal)
	}
}

func TestRefsOfWhatHasGoneAreKeptOnlySoFar(t *testing.T) {
	s, r := open("")
	for n := range 2 * mostAbsent {
		s.markup = redrawn(rows("li", "Order "+strconv.Itoa(n)))
		read(r, "")
	}
	if len(r.refs.known) > mostAbsent+1 {
		t.Errorf("%d refs are kept", len(r.refs.known))
	}
}

func TestAButtonForSelectedRowsIsKnownAfterJustThoseTicks(t *testing.T) {
	bar := func(words string) string { return `<div><p>` + words + `</p><button id="0">Delete</button></div>` }
	for _, c := range []struct {
		before, after string
		known         bool
	}{
		{"0 items selected", "2 items selected", true},
		{"0 items selected", "3 items selected", false},
		{"1 item selected", "2 items selected", false},
		{"Order 0", "Order 2", false},
	} {
		s, r := open(bar(c.before))
		ref := firstGo(t, r)
		s.markup = bar(c.after)
		if firstGo(t, r) == ref || (r.AfterTicking(ref, 2) != 0) != c.known {
			t.Errorf("%+v", c)
		}
	}
}
