package live_test

import (
	"cmp"
	"errors"
	"testing"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/sensor/internal/fakepage"
)

const held, failed, unevaluable = filter.Held, filter.Failed, filter.Unevaluable

// inList is a map whose one action, with the given keys, is in rows that are known by their <b>.
func inList(keys string) string {
	return `{pages: {p: {areas: {list: {repeats: true, rows: {selector: li, key: {text: b}}, actions: {it: {does: It, ` + keys + `}}}}}}}`
}

func action(s *fakepage.Site) *graph.Action { return s.Surface().Actions.All()[0] }

// begin starts a page check on the page as it is.
func begin(s *fakepage.Site, instance *string, payload string) settle.PageCheck {
	pageCheck := s.Live.NewCheck(action(s), instance)
	pageCheck.Expect(s.Parse(cmp.Or(payload, "undefined")))
	pageCheck.Before(func() {})
	s.Host.Drain()
	return pageCheck
}

func ask(s *fakepage.Site, pageCheck settle.PageCheck) (answer settle.Answer) {
	pageCheck.Ask(func(given settle.Answer) { answer = given })
	s.Host.Drain()
	return answer
}

const todos = `<ul id="list"><li id="a"><b id="name">Green tea</b><input type="checkbox" checked/></li>` +
	`<li id="b"><b>Milk</b><input type="checkbox" disabled/></li></ul><p id="note" hidden>$5 for $payload</p>`

func TestWhatACheckSaysOfAPage(t *testing.T) {
	const names, boxes = `target: {selector: b}, `, `target: {role: checkbox}, `
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range []struct {
			check, payload string
			want           filter.Verdict
		}{
			{`target: {selector: p}`, "", held},
			{`target: {selector: h1}`, "", failed},
			{`target: {selector: p}, is: visible`, "", failed},
			{`target: {selector: p}, is: absent`, "", failed},
			{`target: {selector: h1}, is: absent`, "", held},
			{names + `is: visible`, "", held},
			{boxes + `is: enabled`, "", held},
			{boxes + `is: enabled, inRow: true`, "", failed},
			{boxes + `is: checked`, "", failed},
			{boxes + `is: unchecked, inRow: true`, "", held},
			{`target: {selector: h1}, is: unchecked`, "", failed},
			{`target: {selector: li}, inRow: true, count: {eq: 1}`, "", held},
			{names + `count: {gte: 1, lt: 2}`, "", failed},
			{`target: {selector: h1}, count: {eq: 0}`, "", held},
			{names + `text: tea`, "", held},
			{names + `textIs: tea`, "", failed},
			{names + `text: coffee, count: {gte: 1}`, "", failed},
			{names + `text: tea, is: absent`, "", failed},
			{names + `text: coffee, is: absent`, "", held},
			{names + `text: ' '`, "", failed},
			{names + `textIs: $payload`, "' Green  tea'", held},
			{names + `textIs: $payload`, "{value: Milk}", held},
			{names + `textIs: '$payload.colour $payload.the-drink'`, "{colour: Green, the-drink: tea}", held},
			{names + `textIs: $instance`, "", held},
			{`target: {selector: p}, textIs: '$5 for $payload'`, "$payload", held},
			{names + `text: 'Milk$payload'`, "' '", failed},
			{names + `text: $payload, is: absent`, "''", failed},
			{names + `text: $payload`, "", unevaluable},
			{names + `text: $payload.name`, "{name: [Milk]}", unevaluable},
			{names + `text: $payload`, "'[REDACTED]'", unevaluable},
			{`route: /items/:id`, "", held},
			{`route: /items`, "", failed},
			{`route: /items/$payload`, "7", held},
			{`route: /items/$payload`, "':any'", failed},
			{`route: '#/active'`, "", held},
			{`route: '#/items/7'`, "", failed},
			{`query: {tag: b, page: 2}`, "", held},
			{`query: {q: $payload}`, "'green tea'", held},
			{`query: {q: green}`, "", failed},
			{names + `route: /other`, "", failed},
		} {
			s := fakepage.Open(t, late, inList(`verifyPage: {`+c.check+`}`), `{}`, todos)
			s.Href = "/items/7?q=green+tea&tag=a&tag=b#/active?page=2"
			pageCheck := begin(s, new("Milk"), c.payload)
			if got := ask(s, pageCheck); got.Verdict != c.want || got.Hopeless != (c.want == unevaluable) || pageCheck.HeldBefore() != (c.want == held) {
				t.Errorf("%s with %s: got %+v, held before: %v; want %v", c.check, c.payload, got, pageCheck.HeldBefore(), c.want)
			}
		}
	})
}

func TestAChangeIsJudgedAgainstThePageBeforeTheGesture(t *testing.T) {
	changes := []func(s *fakepage.Site){
		func(*fakepage.Site) {},
		func(s *fakepage.Site) { s.Append("list", `<li><b>Jam</b></li>`) },
		func(s *fakepage.Site) { s.Remove("a") },
		func(s *fakepage.Site) { s.Get("name").Text = "Black tea" },
	}
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		// The verdicts are for no change, a new row, the fire's row leaving, and its renaming.
		for check, verdicts := range map[string][4]filter.Verdict{
			`target: {selector: li}, count: more`:               {failed, held, failed, failed},
			`target: {selector: li}, count: fewer`:              {failed, failed, held, failed},
			`target: {selector: b}, changed: true`:              {failed, held, held, held},
			`target: {selector: i}, changed: true, inRow: true`: {failed, failed, held, held},
		} {
			for i, change := range changes {
				s := fakepage.Open(t, late, inList(`verifyPage: {`+check+`}`), `{}`, todos)
				pageCheck := begin(s, new("Green tea"), "")
				change(s)
				if got := ask(s, pageCheck).Verdict; got != verdicts[i] {
					t.Errorf("%s, change %d: got %v, want %v", check, i, got, verdicts[i])
				}
			}
		}
	})
}

func TestAGlanceThatComesTooLateLeavesAChangeUnevaluable(t *testing.T) {
	for late, want := range map[bool]filter.Verdict{false: held, true: unevaluable} {
		s := fakepage.Open(t, late, inList(`verifyPage: {target: {selector: li}, count: fewer}`), `{}`, todos)
		pageCheck := s.Live.NewMarkedCheck(action(s), nil)
		s.Remove("a")
		if got := ask(s, pageCheck).Verdict; got != want {
			t.Errorf("late=%v: got %v, want %v", late, got, want)
		}
	}
}

func TestARowIsFollowedUnderTheNameThatTypingGaveIt(t *testing.T) {
	s := fakepage.Open(t, false, inList(`binding: {kind: element, locator: {role: textbox}, actuation: type},
		verifyPage: {target: {role: checkbox}, inRow: true, is: checked}`), `{}`, todos)
	pageCheck, rowless := begin(s, new("Green tea"), "'Black  tea'"), begin(s, nil, "")
	s.Get("name").Text = "Black tea"
	if got, without := ask(s, pageCheck).Verdict, ask(s, rowless).Verdict; got != held || without != unevaluable {
		t.Errorf("got %v, and %v with no instance", got, without)
	}
}

func TestEvidenceNamesEachFailedCheckAndNothingFromThePage(t *testing.T) {
	s := fakepage.Open(t, false, inList(`verifyPage: [{target: {selector: b}}, {target: {selector: b}, textIs: $payload}, {route: /$instance}]`), `{}`, todos)
	answer := ask(s, begin(s, nil, "Jam"))
	testvalue.Want(t, "evidence", value.Array(answer.FailedChecks...), `[{check: 'verifyPage[1]', expected: {target: {selector: b}, textIs: $payload}, result: false}]`)
	if answer.Verdict != failed {
		t.Errorf("a failed check beside an unevaluable one gives %v", answer.Verdict)
	}
}

func TestOnlyAnErrorThatAppearsOrChangesIsARejection(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range [][3]string{
			{"", "Old", ""},
			{"", "New", "New"},
			{`<p class="error">Too long</p>`, "Old", "Old,Too long"},
			{`<p class="error"/><p class="error" hidden>Too long</p>`, "Old", ""},
			{`<input class="error" name="Title" value="private"/>`, "", "Title"},
		} {
			s := fakepage.Open(t, late, inList(`rejectedWhen: {selector: .error}`), `{}`, `<p id="old" class="error">Old</p>`)
			pageCheck, got := begin(s, nil, ""), ""
			s.Append("body", c[0])
			s.Get("old").Text = c[1]
			if no := ask(s, pageCheck).Rejection; no != nil {
				got = value.Strings(no.Messages).Text()
			}
			if got != c[2] {
				t.Errorf("%q: got %q", c, got)
			}
		}
	})
}

func TestAPageThatIsLeavingOrUnreadableGivesNoVerdict(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		s := fakepage.Open(t, late, inList(`verifyPage: {route: /}`), `{}`, ``)
		s.Departure = 1
		pageCheck := begin(s, nil, "")
		if ask(s, pageCheck).Leaving {
			t.Error("a load that began before the gesture is put down to it")
		}
		s.Departure = 2
		if !ask(s, pageCheck).Leaving {
			t.Error("a new load is not noticed")
		}
		s.Broken = errors.New("no answer")
		if got := ask(s, pageCheck); got.Verdict != unevaluable || got.Hopeless {
			t.Errorf("a page that may answer again gives %+v", got)
		}
		s.Live.Detach()
		if got := ask(s, pageCheck); got.Verdict != unevaluable || !got.Hopeless {
			t.Errorf("a page that is no longer watched gives %+v", got)
		}
	})
}
