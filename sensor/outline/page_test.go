package outline

import (
	"encoding/xml"
	"hash/fnv"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"footfall/core/graph"
	"footfall/core/session"
	"footfall/sensor/protocol"
	"footfall/sensor/secret"

	"github.com/google/go-cmp/cmp"
)

// site is a page written as XML. An attribute that starts with "_" is a fact of the browser's.
// An element with an id is the same one in each version of the page, and any other is new each time.
type site struct {
	markup, href, document string
	elements               int
}

func (s *site) Transcribe(answer func(protocol.Transcribed, error)) {
	answer(protocol.Transcribed{Text: s.transcript(), Document: s.document, Origin: "http://shop.test", Href: s.href}, nil)
}

func (s *site) transcript() string {
	out, decoder := mark+"TShop", xml.NewDecoder(strings.NewReader(s.markup))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch t := token.(type) {
		case xml.CharData:
			out += mark + "t" + string(t)
		case xml.EndElement:
			out += mark + ">"
		case xml.StartElement:
			s.elements++
			kind, element := "<", s.elements
			if slices.Contains([]string{"a", "b", "span", "i"}, t.Name.Local) {
				kind = "("
			}
			out += mark + kind + t.Name.Local
			for _, a := range t.Attr {
				out += mark + "@" + strings.Replace(a.Name.Local, "_", ":", 1) + "=" + a.Value
				if a.Name.Local == "id" {
					sum := fnv.New32a()
					sum.Write([]byte(a.Value))
					element = int(sum.Sum32()>>2) + 1e6
				}
			}
			out += mark + "@:ref=" + strconv.Itoa(element)
		}
	}
	return out
}

func newMasker() Masker {
	return secret.New(&graph.Graph{}, secret.Store{}, func() float64 { return 0 })
}

func open(markup string) (*site, *Reader) {
	s := &site{markup: markup, href: "/", document: "1"}
	return s, NewReader(s, newMasker(), func() float64 { return 0 })
}

func roomFor(bytes int) session.OutlineRoom {
	return session.OutlineRoom{Most: bytes, Cost: func(line string) int { return len(line) }}
}

var refPattern = regexp.MustCompile(`\[[a-z]{2}\d+\]`)

func shapeOf(text string) string {
	return strings.TrimPrefix(refPattern.ReplaceAllString(text, "[]"), `page "Shop" at "/"`+"\n")
}

func read(r *Reader, find string) (text string) {
	r.Read(session.OutlineQuery{Find: find, Room: roomFor(1e6)}, func(part session.OutlinePart, _ *session.OutlineRefusal) { text = part.Text })
	return shapeOf(text)
}

func resolve(r *Reader, target session.Target) (found session.Resolved, refusal session.OutlineRefusal) {
	r.Resolve([]session.Target{target}, func(all []session.Resolved, refused *session.OutlineRefusal) {
		if refused != nil {
			refusal = *refused
		} else {
			found = all[0]
		}
	})
	return found, refusal
}

func TestHowAPageReads(t *testing.T) {
	card := func(name, price string) string {
		return `<div class="card"><h3>` + name + `</h3><p>Price: ` + price + `</p><button>Buy</button></div>`
	}
	for _, c := range []struct{ name, markup, want string }{
		{"cards name their columns once", card("Lamp", "3") + card("Desk", "4") + card("Rug", "5"),
			"columns \" | Price\"\nrow \"Lamp | 3\"\n [] button \"Buy\"\nrow \"Desk | 4\"\n [] button \"Buy\"\nrow \"Rug | 5\"\n [] button \"Buy\""},
		{"spans keep cells under their columns", `<table><tr><td rowspan="2">a</td><td>b</td><td>c</td></tr><tr><td colspan="2">d|e</td></tr></table>`,
			"[] table\n row \"a | b | c\"\n row \" | d\\u007ce\""},
		{"a grid says how many rows it has", `<div role="grid" aria-rowcount="90"><div role="row"><div role="gridcell">a</div></div></div>`,
			"[] grid (1 of 90 rows)\n row \"a\""},
		{"a label is said once", `<table><tr><td>Name:</td><td><input _type="text" _label="Name"/></td></tr></table>`, "[] table\n [] textbox \"Name\""},
		{"text that a name lacks is kept", `<button aria-label="Cart">3 items</button>`, `[] button "Cart" shows "3 items"`},
		{"a wrapper is no second control", `<div _pointer=""><button>Go</button></div>`, `[] button "Go"`},
		{"what can be dragged is listed", `<div draggable="true">Task</div>`, `[] clickable "Task" draggable`},
		{"a message comes before the main content", `<main><p>Hello</p></main><div role="alert">Failed</div>`, "alert \"Failed\"\nmain\n \"Hello\""},
		{"namesakes show their addresses", `<a href="/a" _address="http://shop.test/a">More</a><a href="/b" _address="http://shop.test/b">More</a>`,
			"[] link \"More\" to \"/a\"\n[] link \"More\" to \"/b\""},
		{"a link does not give a piece of a secret away", `<p>Card <a href="/">4242 4242</a> 4242 4242</p>`, "\"Card [REDACTED]\"\n [] link \"[REDACTED]\""},
	} {
		_, r := open(c.markup)
		if diff := cmp.Diff(c.want, read(r, "")); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

const people = `<h2>Staff</h2><table><tr><th>Name</th><th>Town</th></tr>
<tr><td>Ann 1</td><td>Leeds</td><td><button>Delete</button></td></tr><tr><td>Ann 10</td><td>York</td><td><button>Delete</button></td></tr></table>`

func TestFindGivesARowWithItsColumnsAndControls(t *testing.T) {
	_, r := open(people)
	want := "h2 \"Staff\"\n[] table\n columns \"Name | Town\"\n row \"Ann 10 | York\"\n  [] button \"Delete\""
	for _, find := range []string{"YORK", "york delete"} {
		if diff := cmp.Diff(want, read(r, find)); diff != "" {
			t.Errorf("%s: %s", find, diff)
		}
	}
}

func TestANameIsResolvedOnlyIfItMeansOneControl(t *testing.T) {
	s, r := open(people)
	if found, _ := resolve(r, session.Target{Name: "delete", In: "Ann 1"}); found.Record != "Ann 1 | Leeds" || found.Within != "Staff" || found.HasTwin {
		t.Errorf("got %+v", found)
	}
	for target, want := range map[session.Target]string{
		{Name: "Delete"}: session.ControlAmbiguous, {Name: "Delete", In: "Hull"}: session.ControlNotFound, {Name: "Delete row"}: session.ControlNotFound,
	} {
		if _, refusal := resolve(r, target); refusal.Reason != want || strings.Count(refusal.Candidates, `"Delete"`) != 2 {
			t.Errorf("%+v: got %+v", target, refusal)
		}
	}
	s.markup += `<dialog _modal="" aria-label="Sure?"><button>Delete</button></dialog>`
	if found, _ := resolve(r, session.Target{Name: "Delete"}); found.Within != "Sure?" {
		t.Errorf("with a dialog open, got %+v", found)
	}
}

func TestADrawnListWithNoNameIsFoundByItsText(t *testing.T) {
	_, r := open(`<div role="combobox">Milestone</div><a href="/m">Milestones</a>`)
	if found, refusal := resolve(r, session.Target{Name: "Milestone"}); found.Role != "combobox" {
		t.Errorf("got %+v, %+v", found, refusal)
	}
}

func TestChangesAreTheLinesThatDiffer(t *testing.T) {
	s, r := open(people + `<p>Two people</p>`)
	changes := func() (got session.OutlinePart) {
		r.Changes(roomFor(1e6), func(part session.OutlinePart, _ *session.OutlineRefusal) { got = part })
		return got
	}
	if !changes().Whole || changes().Text != "" {
		t.Error("want the whole page, and then nothing")
	}
	s.markup = people + `<p>Saved</p>`
	if diff := cmp.Diff("h2 \"Staff\"\n\"Saved\"\ngone: \"Two people\"", changes().Text); diff != "" {
		t.Error(diff)
	}
	s.document = "2"
	if !changes().Whole {
		t.Error("a new document must come whole")
	}
}

// wellFormed has the page's words only in quotes, and a ref only at the start.
var wellFormed = regexp.MustCompile(`^ *(\[[a-z]{2}\d+\] )?(("(\\.|[^"\\])*"|[a-zA-Z0-9 =(),.:-])*)$`)

func FuzzAnyTranscriptGivesWellFormedLines(f *testing.F) {
	for _, markup := range []string{
		people, `<ul><li>a<a href="/">[ab1] "x"</a></li></ul><dialog><select _type="select-one"/></dialog>`,
		`<div role="heading" aria-level="3" _pointer="">a</div><div role="menu"><i role="menuitem" class="fa-x"/></div>`,
		`<div role="grid"><div role="row">a<summary>b</summary></div></div><span>a</span><button>b</button>`,
	} {
		f.Add((&site{markup: markup}).transcript())
	}
	f.Add(strings.Repeat(mark+"<li", 1000) + mark + ">" + mark + "@" + mark + "s")
	f.Fuzz(func(t *testing.T, transcript string) {
		p := Read(protocol.Transcribed{Text: transcript}, newMasker())
		newRefs(1).assign(p.Controls)
		all := p.print()
		for _, line := range all {
			if !wellFormed.MatchString(line.text) || len(refPattern.FindAllString(line.text, -1)) > 1 || strings.Contains(line.text, "\n") {
				t.Errorf("%q", line.text)
			}
		}
		for _, c := range p.Controls {
			p.resolved(c)
			partAround(all, c)
			p.find(session.Target{Name: c.Name, In: "a"})
		}
		partOf(matching(all, "a"), 0, roomFor(50))
	})
}

func TestAKnownLandmarkIsOneLineOnTheNextPage(t *testing.T) {
	const menu = `<nav><button>Home</button><button>Help</button></nav>`
	s, r := open(menu + `<main><p>One</p></main>`)
	room := roomFor(1e6)
	turnTo := func(markup string) (got session.OutlinePart) {
		s.markup, s.document = markup, s.document+"1"
		r.Changes(room, func(part session.OutlinePart, _ *session.OutlineRefusal) { got = part })
		room.Known = got.Landmarks
		return got
	}
	r.Read(session.OutlineQuery{Find: "Home", Room: room}, func(part session.OutlinePart, _ *session.OutlineRefusal) { room.Known = part.Landmarks })
	if got := turnTo(s.markup).Text; !strings.Contains(got, "Help") {
		t.Errorf("a landmark that was seen in part was folded: %s", got)
	}
	want := "main\n \"Two\"\n[] navigation (as before: use its controls by name)"
	if diff := cmp.Diff(want, shapeOf(turnTo(menu+`<main><p>Two</p></main>`).Text)); diff != "" {
		t.Error(diff)
	}
	if _, refusal := resolve(r, session.Target{Name: "Help"}); refusal.Reason != "" || !strings.Contains(read(r, ""), "Help") {
		t.Errorf("its controls are out of reach: %+v", refusal)
	}
	if got := turnTo(strings.Replace(menu, "Home", "Inbox", 1)).Text; !strings.Contains(got, "Help") {
		t.Errorf("a landmark that has changed was folded: %s", got)
	}
}
